"""Damage from the GM's hand, and the occasions for healing it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.actions import Who, action
from rules.games.tsoy import harm, rolling, settling
from rules.games.tsoy.check import Occasion
from rules.games.tsoy.checks import Throwing, finish_roll
from rules.games.tsoy.opening import Rolled, roll_side
from rules.games.tsoy.skills import TypedPool
from rules.games.tsoy.state import Character, Rest, Table, Turn
from rules.inputs import Count, Digits, Folded, Line, OnCharacter, WithDice
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import Text, _

HEALING_COST = 5
OCCASIONS: dict[Occasion, Text] = {
    "scene": _("The scene after"),
    "sleep": _("A night’s sleep"),
    "pools": _("5 pool points"),
    "granted": _("Granted"),
}


class Damage(OnCharacter, WithDice):
    amount: Annotated[int, Field(ge=0, le=99), Digits]
    cause: Line = ""
    pool: TypedPool = Field(description="The linked pool of the skill that dealt it.")


class Damaged(BaseModel):
    damage: int
    check: Rolled | None


class Heal(OnCharacter, Throwing):
    occasion: Annotated[Literal["scene", "sleep", "pools", "granted"], Folded] = Field(
        description="`granted` is the GM's: it opens the check for its player to roll."
    )
    pay: dict[TypedPool, Count] = Field({}, description="For `pools`: 5 points in any mix.")


@action(Who.GM, undoable=True)
def take_damage(turn: Turn, given: Damage) -> Damaged:
    """Deals damage, and rolls the damage check unless it cannot fail."""
    character = turn.in_play(given.character)
    refuse_if(settling.why_not_yet(turn.table, character.id))
    check = harm.hurt(turn, character, given.amount, given.cause, given.pool)
    if check:
        roll_side(turn, check, check.sides[0])
    return Damaged(damage=character.sheet.harm.damage, check=check and Rolled.of(turn, check, check.sides[0]))


@action(Who.OWNER)
def heal(turn: Turn, given: Heal) -> Rolled:
    """Makes the one healing check that an occasion gives. First Aid or Counsel can be chained into it."""
    character = turn.in_play(given.character)
    if given.occasion == "granted":
        turn.must_be_gm()
    settling.make_way(turn, character, strict=False)
    refuse_if(why_not_heal(turn.table, character, given.occasion))
    check = harm.open_healing(turn, character, given.occasion)
    (side,) = check.sides
    rest = turn.state.rest.setdefault(character.id, Rest())
    if given.occasion == "scene":
        rest.due = False
    elif given.occasion == "sleep":
        rest.slept = True
    elif given.occasion == "pools":
        if (paid := sum(given.pay.values())) != HEALING_COST:
            raise Refused("healing_cost", _("Pay {cost} points in all, not {paid}.", cost=HEALING_COST, paid=paid))
        for pool, points in given.pay.items():
            rolling.charge(character, side, pool, points)
        turn.tell("healing_paid", character, cost={pool: points for pool, points in given.pay.items() if points})
    elif not character.is_npc:
        turn.tell("healing_granted", character)
        return Rolled.of(turn, check, side)
    return finish_roll(turn, check, side, given)


def why_not_heal(table: Table, character: Character, occasion: Occasion) -> Refusal | None:
    sheet, rest = character.sheet, table.state.rest.get(character.id, Rest())
    if unhurt := harm.why_no_healing(character):
        return unhurt
    if harm.open_of_kind(table.state, character.id, "healing"):
        return Refusal("check_open", _("{name} has a healing check open. Settle it first.", name=character.name))
    if occasion == "scene" and not rest.due:
        return Refusal("no_occasion", _("This comes once, when the GM starts a scene after the damage."))
    if occasion == "sleep" and rest.slept:
        return Refusal("no_occasion", _("One night gives one check. The next comes in a later scene."))
    if occasion == "pools" and sum(pool.current for pool in sheet.pools.values()) < HEALING_COST:
        return Refusal("not_enough_pool", _("{name} has fewer than 5 pool points left.", name=character.name))
    return None
