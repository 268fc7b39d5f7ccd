"""Spending and refreshing pools."""

from rules.actions import Who, action
from rules.games.tsoy.skills import POOLS, PoolId, TypedPool
from rules.games.tsoy.state import Character, Turn
from rules.inputs import Amount, OnCharacter
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _


class OnPool(OnCharacter):
    pool: TypedPool


class Spend(OnPool):
    amount: Amount = 1


def why_not_pay(character: Character, pool: PoolId, points: int) -> Refusal | None:
    left = character.sheet.pools[pool].current
    if left >= points:
        return None
    message = _("That takes {points} {pool}, and {name} has {left}.")
    return Refusal(
        "not_enough_pool",
        message(points=points, pool=POOLS[pool].name, name=character.name, left=left),
        {"pool": pool, "cost": points, "current": left},
    )


def pay(character: Character, pool: PoolId, points: int) -> None:
    refuse_if(why_not_pay(character, pool, points))
    character.sheet.spent[pool] += points


def refund(character: Character, pool: PoolId, points: int) -> None:
    character.sheet.spent[pool] = max(0, character.sheet.spent[pool] - points)


@action(Who.OWNER, undoable=True)
def spend(turn: Turn, given: Spend) -> None:
    """Spends points from a pool."""
    character = turn.in_play(given.character)
    pay(character, given.pool, given.amount)
    turn.tell("spent", character, pool=given.pool, amount=given.amount, left=character.sheet.pools[given.pool].current)


@action(Who.OWNER, undoable=True)
def refresh(turn: Turn, given: OnPool) -> None:
    """Fills one pool, after a fitting scene."""
    character = turn.in_play(given.character)
    if not character.sheet.spent[given.pool]:
        raise Refused("pool_full", _("{pool} is already full.", pool=POOLS[given.pool].name))
    character.sheet.spent[given.pool] = 0
    turn.tell("refreshed", character, pool=given.pool)
