"""The GM's characters. Players never get an NPC's sheet, and get its name only once it is shown."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, Field

from rules.actions import AnyTurn, Who, action
from rules.files import Notes
from rules.inputs import Digits, Flag, Input, Name, OnCharacter, Slug, Tidy
from rules.refusals import Refused
from rules.system import AnyCharacter
from rules.words import _
from sheets.actions.characters import arrive, ready_character, unused_name, write_notes

Stats = Annotated[str, Field(max_length=1_000, description="The game's one line of stats."), Tidy]
HowMany = Annotated[int, Field(ge=1, le=10), Digits]


class NewNpc(Input):
    name: Name
    stats: Stats = ""
    ready: Slug | None = Field(None, description="A ready character's sheet, in place of `stats`.")
    count: HowMany = 1
    shown: Flag = False


class CopyNpc(OnCharacter):
    count: HowMany = 1


class Restat(OnCharacter):
    stats: Stats = ""


class ShowNpc(OnCharacter):
    shown: Flag = True


class NewNpcs(BaseModel):
    character: str = Field(description="The first of them.")
    characters: list[str]


@action(Who.GM)
def new_npc(turn: AnyTurn, given: NewNpc) -> NewNpcs:
    """Makes an NPC, or several alike, from one line. They are hidden until shown."""
    if given.ready and given.stats:
        raise Refused("npc_stats", _("Give a line of stats or a ready character, not both."))
    if given.ready:
        sheet = ready_character(turn, given.ready).sheet
    else:
        sheet = turn.system.npc_sheet(given.stats, turn.system.blank_sheet(turn.rules), turn.rules)
    return _enter(turn, given.name, sheet, given.count, given.shown)


@action(Who.GM)
def copy_npc(turn: AnyTurn, given: CopyNpc) -> NewNpcs:
    """Makes more of an NPC, numbered and unhurt."""
    npc = _npc(turn, given.character)
    return _enter(turn, re.sub(r" \d+$", "", npc.name), npc.sheet, given.count, not npc.hidden)


@action(Who.GM, undoable=True)
def restat_npc(turn: AnyTurn, given: Restat) -> None:
    """Rewrites an NPC's line of stats."""
    npc = _npc(turn, given.character)
    npc.sheet = turn.system.npc_sheet(given.stats, npc.sheet, turn.rules)
    turn.tell("npc_changed", npc)
    turn.system.npc_changed(turn, npc)


@action(Who.GM)
def show_npc(turn: AnyTurn, given: ShowNpc) -> None:
    """Shows the players an NPC's name, or takes the NPC off the stage again, and out of whatever it was part of."""
    npc = _npc(turn, given.character)
    if given.shown:
        turn.reveal(npc)
    elif not npc.hidden:
        turn.system.character_leaving(turn, npc)
        npc.hidden = True
        turn.tell("npc_hidden", npc)


def _npc(turn: AnyTurn, id: str) -> AnyCharacter:
    character = turn.character(id)
    if not character.is_npc:
        raise Refused("not_an_npc", _("{name} is not an NPC.", name=character.name))
    return character


def _enter(turn: AnyTurn, name: str, sheet: Any, count: int, shown: bool) -> NewNpcs:
    ids = []
    for _each in range(count):
        npc = arrive(turn, unused_name(turn, name), turn.system.npc_copy(sheet))
        npc.status, npc.hidden = "npc", not shown
        write_notes(turn, npc, Notes())
        turn.announce("npc_shown" if shown else "npc_made", npc)
        turn.system.npc_made(turn, npc)
        ids.append(npc.id)
    return NewNpcs(character=ids[0], characters=ids)
