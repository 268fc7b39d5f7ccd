"""One side of a check: where its dice come from, and how they are rolled and kept."""

from rules.games.tsoy import pools
from rules.games.tsoy.levels import level_of
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.skills import POOLS, PoolId, Skill
from rules.games.tsoy.state import Character, Extra, Side, Turn
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

MOST_DICE = 30


def wound_penalty(sheet: Sheet) -> int:
    return int(sheet.harm.state != "unhurt")


def why_not_act(character: Character, pool: PoolId | None) -> Refusal | None:
    if character.sheet.harm.state != "broken" or (pool and character.sheet.pools[pool].current):
        return None
    if not pool:
        return Refusal("needs_pool", _("{name} is broken: choose the pool that pays for this.", name=character.name))
    message = _("{name} is broken and has no {pool} left to act with.", name=character.name, pool=POOLS[pool].name)
    return Refusal("cannot_act", message, {"pool": pool})


def new_side(character: Character, skill: Skill, pool: PoolId | None = None) -> Side:
    return Side(
        character=character.id,
        name=character.name,
        skill=skill.id,
        score=character.sheet.score(skill.id),
        pool=skill.pool or pool,
    )


def suffer_harm(character: Character, side: Side) -> None:
    """The wound's penalty die, and the toll on the broken."""
    refuse_if(why_not_act(character, side.pool))
    if character.sheet.harm.state == "broken" and side.pool:
        charge(character, side, side.pool, 1)
    if wound_penalty(character.sheet):
        side.extras.append(Extra(source="harm", dice=-1, label=character.sheet.harm.state))


def charge(character: Character, side: Side, pool: PoolId, points: int) -> None:
    pools.pay(character, pool, points)
    side.paid[pool] = side.paid.get(pool, 0) + points


def why_no_dice(side: Side) -> Refusal | None:
    if side.accepted:
        return Refusal("accepted", _("{name} has already accepted this roll.", name=side.name))
    if not side.takes_dice:
        return Refusal("net_penalty", _("A roll made with a penalty cannot take dice afterwards."))
    return None


def why_no_pool_die(character: Character, side: Side) -> Refusal | None:
    if not side.pool:
        return Refusal("needs_pool", _("This roll has no linked pool to buy a die from."))
    enhanced = any(each.id == "enhancement" and each.skill == side.skill for each in character.sheet.traits.secrets)
    if not enhanced and any(extra.source == "pool" for extra in side.extras):
        return Refusal("one_pool_die", _("A check takes only one die from a pool."))
    return why_no_dice(side) or pools.why_not_pay(character, side.pool, 1)


def pool_die(character: Character, side: Side) -> Extra:
    refuse_if(why_no_pool_die(character, side))
    assert side.pool
    charge(character, side, side.pool, 1)
    return Extra(source="pool", dice=1, pool=side.pool)


def add(turn: Turn, side: Side, extra: Extra) -> None:
    """Before the roll, dice only gather; after it, just the new ones are rolled."""
    refuse_if(why_no_dice(side))
    if side.faces and extra.dice < 0:
        raise Refused("penalty_too_late", _("Penalty dice must come before the roll."))
    side.extras.append(extra)
    if sum(abs(each.dice) for each in side.extras) > MOST_DICE:
        raise Refused("too_many_dice", _("A roll takes {most} extra dice at most.", most=MOST_DICE))
    if side.faces:
        _land(turn, side, extra.dice)


def throw(turn: Turn, side: Side) -> None:
    _land(turn, side, 2 + abs(side.net))


def _land(turn: Turn, side: Side, count: int) -> None:
    side.faces += turn.dice.roll(count)
    side.typed |= turn.dice.typed
    side.kept = sorted(sorted(range(len(side.faces)), key=side.faces.__getitem__, reverse=side.net >= 0)[:2])
    side.total = side.score + sum(side.faces[position] for position in side.kept)
    side.level = level_of(side.total, turn.rules)
