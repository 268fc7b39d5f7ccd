"""The encounter sheet: numbered areas, with the party's tokens and the GM's threat cards. A threat is an NPC."""

import re
from typing import Annotated

from pydantic import Field

from rules.actions import Who, action
from rules.games.amadeus.settings import MOST_AREAS
from rules.games.amadeus.sheet import MOST_VITALITY, Build, Sheet
from rules.games.amadeus.state import Character, Table, Turn
from rules.inputs import Digits, Flag, Input, OnCharacter
from rules.refusals import Refused, no_such_character
from rules.table import Seat
from rules.words import _, _in

Area = Annotated[int, Field(ge=1, le=MOST_AREAS), Digits]

_STATS = re.compile(r"(?:(?:vitality|생명력) ?:? ?)?(\d+)(?!d?\d|,\d{3})[ ,;:/·、，]*(.*)", re.IGNORECASE)


class Place(OnCharacter):
    area: Area | None = Field(None, description="Without one, the token leaves the sheet.")


class Flip(OnCharacter):
    face_up: Flag = True


def token(table: Table, id: str) -> Character:
    if id not in table.characters:
        raise no_such_character()
    return table.characters[id]


def area_of(table: Table, character: Character) -> int | None:
    """A token in an area that the house rules have since taken away is off the sheet."""
    area = table.state.tokens.get(character.id)
    return area if area and area <= table.settings.areas else None


def tokens_in(table: Table, area: int | None) -> list[Character]:
    return [each for each in table.party + table.npcs if area_of(table, each) == area]


def moves_freely(table: Table, seat: Seat, character: Character) -> bool:
    return seat.gm or not table.state.round or not area_of(table, character)


def put(turn: Turn, character: Character, area: int) -> None:
    if area > turn.rules.areas:
        raise Refused("no_area", _("The encounter sheet has {count} areas.", count=turn.rules.areas))
    turn.state.tokens[character.id] = area


@action(Who.OWNER, undoable=True)
def place_token(turn: Turn, given: Place) -> None:
    """Puts a token or a threat card in an area. In combat, a player's placed token moves only by `main_action`."""
    character = turn.in_play(given.character)
    if not moves_freely(turn.table, turn.actor, character):
        raise Refused("move_is_main_action", _("In combat, moving takes your main action."))
    if given.area:
        put(turn, character, given.area)
    else:
        turn.state.tokens.pop(character.id, None)
    turn.relies_on.append(("state", "round"))  # or an undo would be a free move in combat
    turn.announce("token_placed", character, area=given.area)


@action(Who.GM, undoable=True)
def clear_encounter(turn: Turn, given: Input) -> None:
    """Takes every token and card off the encounter sheet."""
    turn.state.tokens = {}
    turn.tell("encounter_cleared")


@action(Who.GM, undoable=True)
def flip_threat(turn: Turn, given: Flip) -> None:
    """Turns a threat's card face up, showing the players its vitality and notes, or face down again."""
    threat = turn.character(given.character)
    if not threat.is_npc:
        raise Refused("not_an_npc", _("{name} is not an NPC.", name=threat.name))
    if given.face_up:
        turn.reveal(threat)
    threat.sheet.face_up = given.face_up
    turn.announce("threat_flipped", threat, face_up=given.face_up)


def as_players_see(threat: Sheet) -> Sheet:
    """Of a card that is face down, they learn only that it has been beaten."""
    if threat.face_up:
        return Sheet(build=Build(base_vitality=threat.most), down_to=threat.down_to, notes=threat.notes, face_up=True)
    return Sheet(down_to=None if threat.vitality else 0)


def written_on(sheet: Sheet, stats: str) -> Sheet:
    """A threat in one line: its vitality, then its notes."""
    if not stats:
        return sheet
    found = _STATS.fullmatch(stats)
    if not found or not 1 <= int(found[1]) <= MOST_VITALITY:
        message = _("Start with the threat’s vitality, from 1 to {most}. Notes may follow it.", most=MOST_VITALITY)
        raise Refused("npc_stats", message)
    return sheet.model_copy(update={"build": Build(base_vitality=int(found[1])), "notes": found[2]})


def stats_of(sheet: Sheet) -> str:
    return ", ".join(filter(None, [f"{_in('demigod', 'Vitality')} {sheet.most}", sheet.notes]))
