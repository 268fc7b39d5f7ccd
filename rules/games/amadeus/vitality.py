"""Vitality lost and regained, vigour, and the way back from death."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.actions import Who, action
from rules.common.corrections import must_be_trusted
from rules.games.amadeus import acting
from rules.games.amadeus.sheet import MOST_VITALITY, BeforeVigour, Wound
from rules.games.amadeus.state import Character, Table, Turn
from rules.inputs import Digits, Folded, OnCharacter, WithDice
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _


class ByPoints(OnCharacter):
    amount: Annotated[int, Field(ge=1, le=MOST_VITALITY), Digits] = 1


class RollFor(OnCharacter, WithDice):
    pass


class Revive(OnCharacter):
    by: Annotated[Literal["plea", "effect"], Folded] = "plea"


class Invigorated(BaseModel):
    faces: list[int]
    vigour: int
    vitality: int
    typed: bool


def why_wound_first(character: Character) -> Refusal | None:
    message = _("{name} must settle the fatal wound table first.", name=character.name)
    return Refusal("wound_open", message) if character.sheet.wound_open else None


def why_no_vigour(table: Table, character: Character) -> Refusal | None:
    if character.sheet.dead:
        return Refusal("dead", _("{name} is dead, and rolls no vigour until brought back.", name=character.name))
    if table.state.round and character.sheet.vitality < character.sheet.most:
        return Refusal("in_combat", _("Vigour fills vitality, so it waits until this combat is over."))
    return why_wound_first(character)


def why_not_lose(character: Character) -> Refusal | None:
    message = _("{name} is already at 0 vitality.", name=character.name)
    return None if character.sheet.vitality else Refusal("no_vitality", message)


def why_not_regain(character: Character) -> Refusal | None:
    if character.sheet.vitality == character.sheet.most:
        return Refusal("full_vitality", _("{name} is at full vitality.", name=character.name))
    return why_wound_first(character)


@action(Who.MEMBER, undoable=True)
def lose_vitality(turn: Turn, given: ByPoints) -> None:
    """Takes vitality from your own character, or from a threat. A character who drops to 0 owes `roll_fatal_wound`."""
    character = turn.in_play(given.character)
    if not character.is_npc:
        turn.must_run(character)
    refuse_if(why_not_lose(character))
    sheet = character.sheet
    sheet.set_vitality(sheet.vitality - given.amount)
    if not (sheet.vitality or sheet.dead or character.is_npc):
        sheet.wound = Wound()
    _tell(turn, character, -given.amount)


@action(Who.OWNER, undoable=True)
def regain_vitality(turn: Turn, given: ByPoints) -> None:
    """Restores vitality, up to the maximum. That ends incapacitation, but never death."""
    character = turn.in_play(given.character)
    refuse_if(why_not_regain(character))
    regained = min(given.amount, character.sheet.most - character.sheet.vitality)
    character.sheet.set_vitality(character.sheet.vitality + regained)
    character.sheet.wound = None  # too late to void
    hold(turn, character)
    _tell(turn, character, regained)


@action(Who.OWNER)
def roll_vigour(turn: Turn, given: RollFor) -> Invigorated:
    """Rolls a die for each level, once a game session. It replaces the last roll, and vitality starts full."""
    character = acting.pc(turn, given.character)
    sheet = character.sheet
    if not sheet.vigour_due:
        raise Refused("vigour_rolled", _("{name} has already rolled vigour this game session.", name=character.name))
    refuse_if(why_no_vigour(turn.table, character))
    faces = turn.dice.roll(sheet.build.level)
    before = BeforeVigour(roll=turn.new_id(), vigour=sheet.vigour, down_to=sheet.down_to, rising=sheet.rising)
    sheet.vigour, sheet.vigour_due, sheet.wound = sum(faces), False, None
    sheet.set_vitality(sheet.most)
    sheet.before_vigour = before
    rolled = Invigorated(faces=faces, vigour=sheet.vigour, vitality=sheet.vitality, typed=turn.dice.typed)
    turn.announce("vigour_rolled", character, roll=before.roll, **dict(rolled))
    return rolled


@action(Who.GM, undoable=True)
def void_vigour(turn: Turn, given: OnCharacter) -> None:
    """Strikes out a roll of vigour, until vitality next changes. The sheet is as it was, and owes a new roll."""
    character = acting.pc(turn, given.character)
    sheet, before = character.sheet, character.sheet.before_vigour
    if not (before and sheet.vigour_voidable):
        message = _("{name} has no roll of vigour that can still be voided. Correct the sheet instead.")
        raise Refused("no_vigour", message(name=character.name))
    turn.announce("vigour_voided", character, roll=before.roll, vigour=sheet.vigour)
    sheet.vigour, sheet.down_to, sheet.rising = before.vigour, before.down_to, before.rising
    sheet.vigour_due, sheet.before_vigour = True, None
    hold(turn, character)


@action(Who.OWNER, undoable=True)
def revive(turn: Turn, given: Revive) -> None:
    """Undoes death, by a plea or a special effect, with at least 1 vitality. For the GM, or a trusted table."""
    must_be_trusted(turn)
    character = acting.pc(turn, given.character)
    sheet = character.sheet
    if not sheet.dead:
        raise Refused("not_dead", _("{name} is not dead.", name=character.name))
    sheet.dead, sheet.wound = False, None
    sheet.set_vitality(max(1, sheet.vitality))
    hold(turn, character)
    turn.announce("revived", character, by=given.by)


def hold(turn: Turn, character: Character) -> None:
    """These fields make sense only together, so an undo puts none back once another has moved."""
    fields = ("down_to", "dead", "wound", "before_vigour")
    turn.relies_on += [("characters", character.id, "sheet", field) for field in fields]


def pass_turn(turn: Turn, character: Character) -> None:
    """Nobody waits on someone who has fallen or left."""
    if turn.state.acting == character.id:
        turn.state.acting = None


def _tell(turn: Turn, character: Character, by: int) -> None:
    sheet = character.sheet
    left = sheet.vitality if sheet.face_up or not character.is_npc else None
    turn.announce("vitality_changed", character, by=by, left=left, fell=not sheet.vitality, threat=character.is_npc)
