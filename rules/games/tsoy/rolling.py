"""One side of a check: where its dice come from, and how they are rolled and kept."""

from rules.games.tsoy import pools
from rules.games.tsoy.check import Check, Edge, Extra, Side
from rules.games.tsoy.levels import level_of
from rules.games.tsoy.sheet import BONUS_KINDS, Sheet
from rules.games.tsoy.skills import POOLS, PoolId, Skill
from rules.games.tsoy.state import Character, Held, Table, Turn
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

MOST_DICE = 30
HEALING_SKILLS = ("first_aid", "counsel")


def wound_penalty(sheet: Sheet) -> int:
    return int(sheet.harm.state != "unhurt")


def why_not_act(character: Character, pool: PoolId | None) -> Refusal | None:
    if character.sheet.harm.state != "broken" or (pool and character.sheet.pools[pool].current):
        return None
    if not pool:
        return Refusal("needs_pool", _("{name} is broken: choose the pool that pays for this.", name=character.name))
    message = _("{name} is broken and has no {pool} left to act with.", name=character.name, pool=POOLS[pool].name)
    return Refusal("cannot_act", message, {"pool": pool})


def toll(character: Character, side: Side) -> int:
    return int(side.waiting and side.owes_toll and character.sheet.harm.state == "broken")


def cannot_pay_toll(table: Table, side: Side) -> bool:
    character = table.characters.get(side.character)
    return bool(character and side.pool and toll(character, side) and why_not_act(character, side.pool))


def needs_toll_pool(table: Table, side: Side) -> bool:
    """Whether someone broken has yet to say which pool pays for Stay Up."""
    character = table.characters.get(side.character)
    return bool(character and side.skill and not side.pool and toll(character, side))


def new_side(character: Character, skill: Skill | None, pool: PoolId | None = None) -> Side:
    return Side(
        character=character.id,
        name=character.name,
        npc=character.is_npc,
        skill=skill.id if skill else "",
        score=character.sheet.score(skill.id) if skill else 0,
        pool=(skill.pool if skill else None) or pool,
    )


def choose_skill(turn: Turn, check: Check, side: Side, skill: Skill, pool: PoolId | None = None) -> None:
    """Gives a waiting side another skill. What was bought for the old one is refunded."""
    if skill.id != side.skill:
        refund(turn, side, ("pool", "secret"))
        side.skill, side.pool = skill.id, None
        side.weapon = None if side.weapon and side.weapon.bonus else side.weapon
    side.pool = skill.pool or pool or side.pool
    side.score = turn.table.characters[side.character].sheet.score(skill.id)
    line_up(check)


def rescore(turn: Turn, character: Character) -> None:
    """A roll that is still to be made follows a change of its skill."""
    for check, side in turn.state.open_sides(character.id):
        if side.waiting and side.skill and side.score != character.sheet.score(side.skill):
            side.score = character.sheet.score(side.skill)
            line_up(check)


def follow_gear(table: Table, side: Side) -> None:
    """A roll that is still to be made takes its bonuses as they now stand on the sheet, even after an undo."""
    if side.sheetless or not side.waiting:
        return
    for kind in BONUS_KINDS:
        if (edge := getattr(side, kind)) and edge.bonus:
            setattr(side, kind, renewed(table.characters[side.character].sheet, edge))


def renewed(sheet: Sheet, edge: Edge | None) -> Edge | None:
    """A bonus that was chosen earlier, as it stands now."""
    return next((Edge.of(item, bonus) for item, bonus in sheet.bonuses() if edge and bonus.id == edge.bonus), None)


def follow(table: Table, check: Check, side: Side) -> None:
    """Renews what was copied for a roll that is still to be made."""
    if not side.waiting:
        return
    follow_gear(table, side)
    if not side.sheetless:
        side.name = table.characters[side.character].name
    if check.kind in ("resisted", "round"):
        check.ties_lose = table.settings.tie_hurts_instigator


def line_up(check: Check) -> None:
    """A team rolls from the highest score down, in an order that is fixed by its first roll."""
    for team in {side.team for side in check.sides if side.team}:
        places = [place for place, side in enumerate(check.sides) if side.team == team]
        members = [check.sides[place] for place in places]
        if not any(side.faces for side in members):
            for place, side in zip(places, sorted(members, key=lambda side: -side.score), strict=True):
                check.sides[place] = side


def charge(character: Character, side: Side, pool: PoolId, points: int) -> None:
    pools.pay(character, pool, points)
    side.paid[pool] = side.paid.get(pool, 0) + points


def refund(turn: Turn, side: Side, sources: tuple[str, ...] | None = None) -> None:
    """Hands back a side's pool points, and its dice from `sources` (by default, from all of them).

    A secret that has not been rolled goes with its cost.
    """
    characters = turn.table.characters
    if side.use and not side.faces:
        turn.tell("secret_cancelled", characters[side.character], secret=side.use.secret)
        side.use = None
    for pool, points in side.paid.items():
        pools.refund(characters[side.character], pool, points)
    side.paid = {}
    for extra in [each for each in side.extras if sources is None or each.source in sources]:
        side.extras.remove(extra)
        give_back(turn, extra)


def give_back(turn: Turn, extra: Extra) -> None:
    if extra.seat and extra.seat in turn.state.gift_dice:  # no stock outlasts its game session
        turn.state.gift_dice[extra.seat] += 1
    elif extra.pool and extra.origin in turn.table.characters:
        pools.refund(turn.table.characters[extra.origin], extra.pool, 1)
    for blessing in turn.state.blessings:
        blessing.dice += extra.source == "blessing" and blessing.id == extra.origin


def why_no_dice(side: Side) -> Refusal | None:
    if side.accepted:
        return Refusal("accepted", _("{name} has already accepted this roll.", name=side.name))
    if not side.takes_dice:
        return Refusal("net_penalty", _("A roll made with a penalty cannot take dice afterwards."))
    return None


def enhanced(character: Character, skill: str) -> bool:
    return any(each.id == "enhancement" and each.skill == skill for each in character.sheet.traits.secrets)


def why_no_pool_die(payer: Character, side: Side, pool: PoolId | None = None) -> Refusal | None:
    if not (pool := pool if side.picks_pool else side.pool):
        return Refusal("needs_pool", _("This roll has no linked pool: choose the one that buys the die."))
    own = payer.id == side.character
    if not (own and enhanced(payer, side.skill)) and any(
        extra.source == "pool" and (extra.pool == pool or not side.any_pool) for extra in side.extras
    ):
        return Refusal("one_pool_die", _("A check takes only one die from a pool."))
    return why_no_dice(side) or pools.why_not_pay(payer, pool, 1 + (own and toll(payer, side)))


def pool_die(payer: Character, side: Side, pool: PoolId | None = None) -> Extra:
    refuse_if(why_no_pool_die(payer, side, pool))
    if not side.any_pool:
        pool = side.pool = side.pool or pool
    assert pool
    if payer.id == side.character:
        charge(payer, side, pool, 1)
        return Extra(source="pool", dice=1, pool=pool)
    pools.pay(payer, pool, 1)
    return Extra(source="pool", dice=1, pool=pool, label=payer.name, origin=payer.id)


def link_from(check: Check, side: Side) -> Extra:
    """What a roll hands to the next: its level in bonus dice, or one penalty die for a failure."""
    level = check.link_level(side)
    return Extra(source="chain", dice=-1 if level is None else level, label=side.name, skill=side.skill)


def coming(table: Table, check: Check, side: Side) -> list[Extra]:
    """The dice that a waiting side gets without asking, at the moment it is rolled."""
    if not side.waiting or side.sheetless:
        return []
    sheet, extras = table.characters[side.character].sheet, []
    if check.kind != "damage" and wound_penalty(sheet) and (table.settings.wound_penalty_always or side.touches_wound):
        extras.append(Extra(source="harm", dice=-1, label=sheet.harm.state))
    if tool := sheet.tool_for(side.skill):
        extras.append(Extra(source="item", dice=1, label=tool.name))
    if (links := check.links_before(side)) and links[-1].accepted:
        extras.append(link_from(check, links[-1]))
    return extras + [each.extra for each in _held_for(table, check, side)]


def expected_net(table: Table, check: Check, side: Side) -> int:
    return side.net + sum(extra.dice for extra in coming(table, check, side))


def next_net(table: Table, character: Character, skill: str) -> int:
    """What a character's next roll of this skill starts with."""
    wound = table.settings.wound_penalty_always and wound_penalty(character.sheet)
    held = sum(extra.dice for extra in table.state.held_for(character.id))
    return held + bool(character.sheet.tool_for(skill)) - wound


def _held_for(table: Table, check: Check, side: Side) -> list[Held]:
    return [
        each
        for each in table.state.held
        if each.character == side.character
        and check.kind != "damage"
        and (side.npc or not check.gm_only)
        and (check.kind != "healing" or each.extra.skill in (None, *HEALING_SKILLS))
    ]


def hold(turn: Turn, character: Character, extra: Extra) -> None:
    _not_too_many([*turn.state.held_for(character.id), extra])
    turn.state.held.append(Held(character=character.id, extra=extra))


def hold_links_again(turn: Turn, check: Check, side: Side) -> None:
    """A link is chained only once, so its dice wait for the roll that takes a voided one's place."""
    if side.sheetless or check.opened_at < turn.table.clock.moment or (check.gm_only and not side.npc):
        return
    links = [each for each in side.extras if each.source == "chain"]
    # A team's own link is voided with the rest.
    before = [(each.name, each.skill) for each in check.links_before(side) if side.faces]
    if teams := next((each for each in links if (each.label, each.skill) in before), None):
        links.remove(teams)
    for extra in links:
        if check.kind != "healing" or extra.skill in HEALING_SKILLS:
            turn.state.held.append(Held(character=side.character, extra=extra))


def add(turn: Turn, check: Check, side: Side, extra: Extra) -> None:
    """Before the roll, dice only gather; after it, just the new ones are rolled."""
    refuse_if(why_no_dice(side))
    if side.faces and extra.dice < 0:
        raise Refused("penalty_too_late", _("Penalty dice must come before the roll."))
    side.extras.append(extra)
    _not_too_many(side.extras)
    if side.faces:
        _land(turn, check, side, extra.dice)


def add_circumstances(turn: Turn, check: Check, side: Side, bonus: int, penalty: int) -> None:
    for dice in (bonus, -penalty):
        if dice:
            add(turn, check, side, Extra(source="circumstance", dice=dice))


def why_not_next(check: Check, side: Side) -> Refusal | None:
    if first := next((each for each in check.links_before(side) if not each.accepted), None):
        return Refusal("out_of_turn", _("A group rolls from the highest score down: wait for {name}.", name=first.name))
    return None


def why_too_late(side: Side) -> Refusal | None:
    return None if side.waiting else Refusal("rolled", _("{name} has already rolled.", name=side.name))


def sleeps_through(table: Table, check: Check, side: Side) -> bool:
    return check.kind == "round" and side.character in table.state.asleep


def why_not_throw(table: Table, check: Check, side: Side) -> Refusal | None:
    if not side.waiting or side.sheetless:
        return why_too_late(side)
    if sleeps_through(table, check, side) and side.skill != "reaction":
        return Refusal("asleep", _("{name} is asleep, and can roll only Reaction, to wake.", name=side.name))
    if not side.skill:
        return Refusal("needs_skill", _("Choose the skill that {name} rolls.", name=side.name))
    return why_not_next(check, side) or (
        why_not_act(table.characters[side.character], side.pool) if side.owes_toll else None
    )


def throw(turn: Turn, check: Check, side: Side) -> None:
    refuse_if(why_not_throw(turn.table, check, side))
    follow(turn.table, check, side)
    side.defending |= sleeps_through(turn.table, check, side)
    if not side.sheetless:
        character = turn.table.characters[side.character]
        side.score = character.sheet.score(side.skill)
        if side.pool and toll(character, side):
            charge(character, side, side.pool, 1)
        side.extras = coming(turn.table, check, side) + side.extras
        for held in _held_for(turn.table, check, side):
            turn.state.held.remove(held)
    _land(turn, check, side, 2 + abs(side.net))


def _not_too_many(extras: list[Extra]) -> None:
    if sum(abs(each.dice) or 1 for each in extras) > MOST_DICE:
        raise Refused("too_many_dice", _("A roll takes {most} extra dice at most.", most=MOST_DICE))


def _land(turn: Turn, check: Check, side: Side, count: int) -> None:
    was = side.total or 0
    turn.dice.roller = side.name if turn.actor.gm or not check.gm_only else ""
    side.faces += turn.dice.roll(count)
    side.typed |= turn.dice.typed
    side.kept = sorted(sorted(range(len(side.faces)), key=side.faces.__getitem__, reverse=side.net >= 0)[:2])
    side.total = side.score + sum(side.faces[position] for position in side.kept)
    side.level = level_of(side.total, turn.rules)
    reopen_caught(check, side, was)


def reopen_caught(check: Check, side: Side, was: int = 0) -> None:
    """Whoever accepted while ahead of this side, and has now been caught, may answer with dice of their own."""
    for rival in check.sides:
        facing = check.kind == "competitive" or check.resister(rival) is side or check.resister(side) is rival
        if facing and rival is not side and rival.total and was <= rival.total <= (side.total or 0) != was:
            rival.accepted = rival.accepted and rival.chained
