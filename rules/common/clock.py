"""Scenes, game sessions and adventures, which the GM starts and ends."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from rules.actions import AnyTurn, Who, action
from rules.inputs import MOST_XP, Digits, Flag, Id, Input, Line
from rules.refusals import Refused
from rules.words import _

MOST_LISTED = 50

Award = Annotated[int, Field(ge=0, le=MOST_XP), Digits]


class StartScene(Input):
    title: Line = ""


class StartSession(Input):
    present: list[Id] | None = Field(
        None, max_length=MOST_LISTED, description="The players' seats; by default, all of them."
    )


class EndSession(Input):
    everyone: Award = Field(0, description="XP for each of the party.")
    awards: dict[Id, Award] = Field({}, max_length=MOST_LISTED, description="XP on top of that, by character.")
    reason: Line = ""
    end_adventure: Flag = Field(False, description="The adventure ends too, and the next begins.")


@action(Who.GM, undoable=True)
def start_scene(turn: AnyTurn, given: StartScene) -> None:
    """Starts the next scene."""
    clock = turn.table.clock
    clock.scene, clock.scene_title = clock.scene + 1, given.title
    turn.system.scene_started(turn)
    turn.tell("scene_started", number=clock.scene, title=given.title)


@action(Who.GM, undoable=True)
def start_session(turn: AnyTurn, given: StartSession) -> None:
    """Starts the next game session, whether or not the last was ended."""
    seats = turn.table.seats if given.present is None else dict.fromkeys(given.present)
    present = [seat for seat in map(turn.seat, seats) if not seat.gm]
    clock = turn.table.clock
    clock.session, clock.in_session, clock.scene_title = clock.session + 1, True, ""
    turn.relies_on.append(("clock", "in_session"))  # unchanged if the last was left open, yet an end bars the undo
    turn.system.session_started(turn, present)
    turn.tell("session_started", number=clock.session, present=[seat.name for seat in present])


@action(Who.GM, undoable=True)
def end_session(turn: AnyTurn, given: EndSession) -> None:
    """Ends the game session, with its awards and perhaps the adventure. One undo takes it all back."""
    clock = turn.table.clock
    if not clock.in_session:
        raise Refused("no_session", _("No game session is under way."))
    owed = Counter({each.id: given.everyone for each in turn.table.party}) + Counter(given.awards)
    awards = [(turn.in_play(id), xp) for id, xp in owed.items()]
    if any(character.is_npc for character, _xp in awards):
        raise Refused("npc_award", _("These awards are for the party, not for NPCs."))
    clock.in_session = False
    turn.system.session_ended(turn)
    adventure = clock.adventure if given.end_adventure else None
    if given.end_adventure:
        _next_adventure(turn)
    paid = [{"character": character.id, "name": character.name, "xp": xp} for character, xp in awards]
    event = turn.tell("session_ended", number=clock.session, awards=paid, reason=given.reason, adventure=adventure)
    for character, xp in awards:
        turn.pay(character, xp, event)


@action(Who.GM, undoable=True)
def start_adventure(turn: AnyTurn, given: Input) -> None:
    """Starts the next adventure, which can span several game sessions."""
    _next_adventure(turn)
    turn.tell("adventure_started", number=turn.table.clock.adventure)


def _next_adventure(turn: AnyTurn) -> None:
    turn.table.clock.adventure += 1
    turn.table.clock.scene_title = ""
    turn.system.adventure_started(turn)
