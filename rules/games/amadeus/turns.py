"""Ready and done: main actions, support actions and gifts, in scenes, cycles and rounds."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.common import clock
from rules.games.amadeus import acting, encounter, vitality
from rules.games.amadeus.state import Character, Table, Turn
from rules.inputs import Folded, Id, Input, Line, OnCharacter
from rules.refusals import Refused, refuse_if
from rules.words import Text, _, _in

Deed = Literal["investigate", "bond", "meditate", "rest", "attack", "move"]

# A rite is a main action in both phases, and is made by using its gift.
ADVENTURE: dict[Deed, Text] = {
    "investigate": _in("main action", "Investigate"),
    "bond": _in("main action", "Bond"),
    "meditate": _in("main action", "Meditate"),
    "rest": _in("main action", "Rest"),
}
COMBAT: dict[Deed, Text] = {"attack": _in("main action", "Attack"), "move": _in("main action", "Move")}
DEEDS = ADVENTURE | COMBAT


class Called(OnCharacter):
    gift: Id | None = Field(None, description="The gift that calls for it, which may let someone who is down act.")


class MainAction(Called):
    kind: Annotated[Deed, Folded]
    area: encounter.Area | None = Field(None, description="Where a move ends, on the encounter sheet.")


class SupportAction(Called):
    note: Line = ""


class OnGift(OnCharacter):
    gift: Id


def deeds(table: Table) -> dict[Deed, Text]:
    return COMBAT if table.state.round else ADVENTURE


def still_to_act(table: Table) -> list[Character]:
    return [each for each in table.party if not each.sheet.done and _can_act(table, each)]


def _can_act(table: Table, character: Character) -> bool:
    rites = [gift for gift in character.sheet.build.gifts if gift.kind == "rite"]
    return not acting.why_down(character) or any(not acting.why_dormant(table, character, rite) for rite in rites)


@action(Who.OWNER, undoable=True)
def main_action(turn: Turn, given: MainAction) -> None:
    """Takes a main action, which makes the character done. For a rite, see `use_gift`."""
    character = acting.pc(turn, given.character)
    if given.kind not in deeds(turn.table):
        message = _("The main actions now are: {names}.", names=[*deeds(turn.table).values(), _in("gift", "Rite")])
        raise Refused("wrong_phase", message)
    if given.area and given.kind != "move":
        raise Refused("not_a_move", _("Only a move goes to another area."))
    gift = acting.calling_gift(turn.table, character, given.gift)
    # What a gift lets the fallen do is part of that gift, and takes no turn of its own.
    if not (gift and acting.why_down(character)):
        refuse_if(acting.why_no_main_action(turn.table, character))
        _spend_turn(turn, character)
    if given.area:
        encounter.put(turn, character, given.area)
    turn.announce("acted", character, kind=given.kind, area=given.area, gift=gift)


@action(Who.OWNER, undoable=True)
def support_action(turn: Turn, given: SupportAction) -> None:
    """Takes a support action that is not a gift. It never ends a turn, and is allowed when done."""
    character = acting.pc(turn, given.character)
    gift = acting.calling_gift(turn.table, character, given.gift)
    if not gift:
        refuse_if(acting.why_down(character))
    turn.announce("supported", character, note=given.note, gift=gift)


@action(Who.OWNER, undoable=True)
def use_gift(turn: Turn, given: OnGift) -> None:
    """Uses a support gift, once a scene or round for each copy; or a rite, as a main action."""
    character = acting.pc(turn, given.character)
    gift = acting.gift_of(character, given.gift)
    refuse_if(acting.why_not_use(turn.table, character, gift))
    character.sheet.used[gift.id] = True
    if gift.kind == "rite":
        _spend_turn(turn, character)
    turn.announce("gift_used", character, gift=gift)


@action(Who.GM, undoable=True)
def give_turn(turn: Turn, given: OnCharacter) -> None:
    """Starts a new scene with this scene player; in combat, makes it their turn."""
    character = acting.pc(turn, given.character)
    if character.sheet.done:
        refuse_if(acting.why_not_their_turn(turn.table, character))
    if not turn.state.round:
        clock.start_scene.rule(turn, clock.StartScene())
    turn.state.acting = character.id
    turn.announce("turn_given", character, combat=bool(turn.state.round))


@action(Who.GM, undoable=True)
def next_cycle(turn: Turn, given: Input) -> None:
    """Readies everyone, in the adventure phase."""
    if turn.state.round:
        raise Refused("in_combat", _("Combat runs in rounds. End it before the next cycle."))
    turn.state.cycle += 1
    if turn.state.acting:
        new_scene(turn)  # the next scene player may step up without being named
    ready_everyone(turn)
    turn.tell("cycle_started", number=turn.state.cycle)


@action(Who.GM, undoable=True)
def next_round(turn: Turn, given: Input) -> None:
    """Starts combat, or its next round: everyone is ready, and support gifts can be used again."""
    turn.state.round += 1
    ready_everyone(turn)
    _renew_gifts(turn)
    turn.tell("round_started", number=turn.state.round)


@action(Who.GM, undoable=True)
def end_combat(turn: Turn, given: Input) -> None:
    """Returns to the adventure phase."""
    if not turn.state.round:
        raise Refused("no_combat", _("No combat is under way."))
    _leave_combat(turn)


def new_scene(turn: Turn) -> None:
    if turn.state.round:
        _leave_combat(turn)
    turn.state.acting = None
    _hold_turns(turn)
    _renew_gifts(turn)
    for character in turn.table.characters.values():
        if character.sheet.wound and not character.sheet.wound_open:
            character.sheet.wound = None  # too late to void
            vitality.hold(turn, character)
        if character.sheet.rising and not character.sheet.dead and character.status != "retired":
            character.sheet.set_vitality(1)
            turn.announce("came_round", character)


def ready_everyone(turn: Turn) -> None:
    turn.state.acting = None
    for character in turn.table.characters.values():
        character.sheet.done = False
    _hold_turns(turn)


def _renew_gifts(turn: Turn) -> None:
    for character in turn.table.characters.values():
        character.sheet.used = {}


def _leave_combat(turn: Turn) -> None:
    turn.state.round, turn.state.acting = 0, None
    _hold_turns(turn)
    turn.tell("combat_ended")


def _hold_turns(turn: Turn) -> None:
    """Once someone has acted in the new scene, round or phase, an undo would carry their turn into the old one."""
    turn.relies_on += [("state", "acting"), *(("characters", each.id, "sheet", "done") for each in turn.table.party)]


def _spend_turn(turn: Turn, character: Character) -> None:
    """A scene stays its scene player's to the end; a combat turn is over, and anyone who is ready may go next."""
    character.sheet.done = True
    turn.state.acting = None if turn.state.round else character.id
    turn.relies_on.append(("state", "round"))
