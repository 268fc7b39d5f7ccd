"""Harm through armour and shield, the critical hit that may follow, and rest."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from rules.actions import GM, Who, action
from rules.checks import OnCheck
from rules.games.starfarers import checks
from rules.games.starfarers.checks import Standing
from rules.games.starfarers.moves import CRITICAL_OPTIONS
from rules.games.starfarers.sheet import Sheet
from rules.games.starfarers.state import Character, Check, Choice, Side, Turn
from rules.inputs import Digits, Flag, Line, OnCharacter
from rules.refusals import Refused
from rules.words import _

MOST_AT_ONCE = 20


class TakeHarm(OnCharacter):
    amount: Annotated[int, Field(ge=1, le=MOST_AT_ONCE), Digits] = Field(description="Before armour and shield.")
    cause: Line = ""


class StrikeBack(OnCheck):
    amount: Annotated[int, Field(ge=0, le=MOST_AT_ONCE), Digits] = Field(
        description="Before the picks, armour and shield. After a miss, 0 lands them in trouble instead."
    )


class Rest(OnCharacter):
    medic: Flag = False


class Harmed(BaseModel):
    taken: int
    harm: int
    check: Standing | None = Field(description="The critical hit that is now waiting to be rolled.")


@action(Who.OWNER, undoable=True)
def take_harm(turn: Turn, given: TakeHarm) -> Harmed:
    """Deals harm, less armour and shield. Any that gets through calls for a critical hit roll."""
    return suffer(turn, turn.in_play(given.character), given.amount, cause=given.cause)


@action(Who.GM, undoable=True)
def strike_back(turn: Turn, given: StrikeBack) -> Harmed:
    """Gives the harm that the foe deals in a fight."""
    check = checks.find_check(turn, given.check, "harm")
    character, check.step = turn.character(check.sides[0].character), "closed"
    if not given.amount and check.sides[0].band == "miss":
        turn.tell("in_trouble", character, check=check.id)
        return Harmed(taken=0, harm=character.sheet.harm, check=None)
    return suffer(turn, character, given.amount, check, guarded="guard" in check.picks)


@action(Who.OWNER, undoable=True)
def recover(turn: Turn, given: Rest) -> None:
    """A day of safe rest. It needs no roll."""
    checks.must_allow(turn.rules, "recover")
    character = turn.in_play(given.character)
    sheet = character.sheet
    if not sheet.harm:
        raise Refused("unhurt", _("{name} has no harm to clear.", name=character.name))
    cleared = min(sheet.harm, turn.rules.medic_heals if given.medic else turn.rules.rest_heals)
    set_harm(turn, character, sheet.harm - cleared)
    turn.tell("recovered", character, cleared=cleared, medic=given.medic, harm=sheet.harm)


def gets_through(sheet: Sheet, amount: int, guarded: bool = False) -> int:
    return max(0, amount - guarded - sheet.protection)


def suffer(
    turn: Turn, character: Character, amount: int, check: Check | None = None, cause: str = "", guarded: bool = False
) -> Harmed:
    sheet, most = character.sheet, turn.rules.most_harm
    taken, standing = gets_through(sheet, amount, guarded), sheet.harm < most
    mark(turn, character, taken, check)
    parts: dict[str, Any] = {"amount": amount, "guarded": guarded, "armour": sheet.armour, "shield": sheet.shield}
    source = check and check.id
    turn.tell("harmed", character, **parts, check=source, taken=taken, cause=cause, harm=sheet.harm, most=most)
    if standing:
        see_if_downed(turn, character, check)
    critical = None
    if taken and standing and turn.rules.critical_hit and not character.is_npc:
        side = Side(character=character.id, name=character.name, move="critical_hit", score=taken)
        critical = checks.open_check(turn, "critical_hit", side)
        critical.cause = check.id if check else None
    return Harmed(taken=taken, harm=sheet.harm, check=Standing.of(critical) if critical else None)


def see_if_downed(turn: Turn, foe: Character, check: Check | None = None) -> None:
    """For someone who was standing. An NPC's fall is told to everyone, and ends the fixes that they were in."""
    if not foe.is_npc or foe.sheet.harm < turn.rules.most_harm:
        return
    turn.announce("downed", foe, check=check and check.id)
    for holder in turn.table.characters.values():
        for fix in [each for each in holder.sheet.modifiers if each.foe == foe.id]:
            holder.sheet.modifiers.remove(fix)
            if check:
                check.ended.setdefault(holder.id, []).append(fix)


def mark(turn: Turn, character: Character, harm: int, check: Check | None) -> None:
    marked = max(0, min(harm, turn.rules.most_harm - character.sheet.harm))
    character.sheet.harm += marked
    if check:
        check.harmed[character.id] = check.harmed.get(character.id, 0) + marked


def set_harm(turn: Turn, character: Character, to: int) -> None:
    """Harm that no check dealt heals first, then the oldest check's. A void does not take that back again."""
    character.sheet.harm = left = to
    for check in reversed(turn.state.in_order):
        if character.id in check.harmed:
            check.harmed[character.id] = min(check.harmed[character.id], left)
            left -= check.harmed[character.id]


def correct_critical_hits(turn: Turn, character: Character, to: int) -> None:
    """A correction is taken to be of the latest hit that has yet to be rolled for. One left with no harm is off."""
    by = to - character.sheet.harm
    for check in reversed(turn.state.in_order):
        if check.move == "critical_hit" and not check.rolled and (side := check.side_of(character.id)):
            side.score, by = min(side.score + by, to), min(0, side.score + by)
            if side.score <= 0:
                del turn.state.checks[check.id]
                turn.tell("voided", checks=[], move=check.move, sides=[])


def after_roll(turn: Turn, check: Check) -> None:
    check.step = "shown"
    if check.sides[0].band == "full":
        check.step, check.choice = "pick", Choice(by=GM, options=list(CRITICAL_OPTIONS), count=1)
