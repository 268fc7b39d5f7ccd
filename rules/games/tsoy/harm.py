"""Damage, and the damage check that follows it."""

from typing import Annotated

from pydantic import BaseModel, Field

from rules.actions import Who, action
from rules.games.tsoy import rolling
from rules.games.tsoy.checks import roll_side
from rules.games.tsoy.settling import Rolled, make_way, open_check
from rules.games.tsoy.sheet import Sheet, Wound
from rules.games.tsoy.skills import SKILLS, STAY_UP, PoolId, TypedPool
from rules.games.tsoy.state import Character, Check, Turn
from rules.inputs import Digits, Line, OnCharacter, WithDice

MOST_WOUNDS = 30


class Damage(OnCharacter, WithDice):
    amount: Annotated[int, Field(ge=0, le=99), Digits]
    cause: Line = ""
    pool: TypedPool = Field(description="The linked pool of the skill that dealt it.")


class Damaged(BaseModel):
    damage: int
    check: Rolled | None


def shrugs_off(sheet: Sheet) -> int:
    """The highest damage total at which a damage check cannot fail."""
    return sheet.score(STAY_UP) + 2


@action(Who.GM, undoable=True)
def take_damage(turn: Turn, given: Damage) -> Damaged:
    """Deals damage, and rolls the damage check unless it cannot fail."""
    character = turn.in_play(given.character)
    check = hurt(turn, character, given.amount, given.cause, given.pool)
    return Damaged(damage=character.sheet.harm.damage, check=Rolled.of(check, check.sides[0]) if check else None)


def hurt(turn: Turn, character: Character, amount: int, cause: str, pool: PoolId | None) -> Check | None:
    harm = character.sheet.harm
    needs_check = amount > 0 and harm.damage + amount > shrugs_off(character.sheet)
    if needs_check:
        make_way(turn, character)
    wound = Wound(id=turn.new_id(), amount=amount, cause=cause)
    if amount:
        harm.wounds.append(wound)
    if len(harm.wounds) > MOST_WOUNDS:
        harm.wounds[0].amount += harm.wounds.pop(1).amount
    turn.tell("damaged", character, amount=amount, cause=cause, damage=harm.damage)
    if not needs_check:
        return None
    side = rolling.new_side(character, SKILLS[STAY_UP], pool)
    check = open_check(turn, Check(id=turn.new_id(), kind="damage", sides=[side], wound=wound, target=harm.damage))
    roll_side(turn, check, side)
    return check
