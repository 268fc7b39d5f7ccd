"""Who can go where, and who can strike whom."""

from rules.games.skirmish import grid
from rules.games.skirmish.blows import NATURAL, Blow
from rules.games.skirmish.sheet import Weapon
from rules.games.skirmish.state import Character, Fight, Table
from rules.refusals import Refusal
from rules.words import _


def rank(fight: Fight, character: Character) -> int:
    """Their initiative. The stunned, and anyone who has not rolled, are lowest."""
    return (fight.fighters[character.id].initiative or 0) if character.sheet.able else 0


def in_order(table: Table, fight: Fight) -> list[Character]:
    # A tie is broken by name and id, since a stored document need not keep the order of its keys.
    fighters = [table.characters[id] for id in fight.fighters]
    return sorted(fighters, key=lambda each: (-rank(fight, each), fight.fighters[each.id].side, each.name, each.id))


def steps_left(fight: Fight, character: Character) -> int:
    return max(0, character.sheet.steps - (fight.walked if fight.active == character.id else 0))


def routes(fight: Fight, character: Character) -> dict[str, grid.Route]:
    if not (fight.grid and character.sheet.able):
        return {}
    fighter, strides = fight.fighters[character.id], character.sheet.build.movement_stances
    return fight.grid.routes(fighter.at, fighter.facing, steps_left(fight, character), strides, fight.taken)


def facing(fight: Fight, attacker: str, target: str) -> grid.Way:
    """The way that an attacker turns. On a diagonal, they turn only if they must."""
    own, other = fight.fighters[attacker], fight.fighters[target]
    ways = grid.ways_toward(own.at, other.at) if fight.grid else [own.facing]
    return own.facing if own.facing in ways else ways[0]


def swept(table: Table, fight: Fight, attacker: Character, target: str) -> list[str]:
    """Everyone whom a taunted fighter's attack strikes by being next to them."""
    if not (fight.grid and attacker.sheet.has("taunt")):
        return []
    at, way = fight.fighters[attacker.id].at, facing(fight, attacker.id, target)
    around = [id for square, id in sorted(fight.taken.items()) if grid.in_sweep(at, way, square)]
    return [id for id in around if table.characters[id].sheet.standing]


def aim(table: Table, fight: Fight, attacker: Character, target: Character, weapon: Weapon, said: int = 1) -> Blow:
    """What the ranges make of a blow. With no grid, the distance is what the attacker `said`."""
    ends = fight.fighters[attacker.id].at, fight.fighters[target.id].at
    distance = grid.distance(*ends) if fight.grid else said
    in_sweep = fight.grid and attacker.sheet.has("taunt") and max(map(abs, grid.offset(*ends))) == 1
    return aim_from(distance, attacker, target, weapon, bool(in_sweep))


def aim_from(distance: int, attacker: Character, target: Character, weapon: Weapon, in_sweep: bool) -> Blow:
    beyond = 0 if in_sweep else max(0, distance - attacker.sheet["attack_range"])
    sheet = target.sheet
    blow = Blow(target=target.id, name=target.name, distance=distance, penalty=beyond, lunge=beyond > weapon.reach)
    blow.need = max(0, distance - sheet["guard_range"] + 1)
    blind = blow.need >= NATURAL and sheet["insight"] <= 0
    blow.unseen = blind or sheet.has("taunt") or (sheet.has("stun") and blow.need > 0)
    if blind:
        blow.undefended = "blind"
    elif sheet.has("stun"):
        blow.undefended = "stunned"
    elif blow.unseen and weapon.ranged:
        blow.undefended = "missile"
    return blow


def why_not_now(table: Table, fight: Fight, character: Character) -> Refusal | None:
    """Why it is not for this fighter to move or attack."""
    if not fight.under_way:
        return Refusal("not_under_way", _("The fight is over.") if fight.over else _("The fight has not begun."))
    if fight.steps:
        name = table.characters[fight.steps[0].who].name
        return Refusal("step_pending", _("The table is waiting for {name}.", name=name))
    if fight.active != character.id:
        return Refusal("not_your_turn", _("It is not {name}’s turn.", name=character.name))
    return None


def why_not_target(fight: Fight, attacker: Character, target: Character) -> Refusal | None:
    if target.id == attacker.id:
        return Refusal("own_target", _("A fighter cannot attack themselves."))
    if not target.sheet.standing:
        return Refusal("target_out", _("{name} is out of the fight.", name=target.name))
    if rank(fight, target) >= rank(fight, attacker):
        message = _("Only a fighter with lower initiative can be attacked: {name} has {theirs}, against {own}.")
        return Refusal("not_lower", message(name=target.name, theirs=rank(fight, target), own=rank(fight, attacker)))
    return None


def why_not_reach(
    table: Table, fight: Fight, attacker: Character, target: Character, weapon: Weapon, said: int = 1
) -> Refusal | None:
    blow = aim(table, fight, attacker, target, weapon, said)
    if blow.penalty > weapon.reach + 1:
        reach = attacker.sheet["attack_range"] + weapon.reach
        message = _("{name} is {distance:square|squares} off. {weapon} reaches {reach}, or one more with a lunge.")
        return Refusal("too_far", message(name=target.name, distance=blow.distance, weapon=weapon.name, reach=reach))
    if fight.grid and fight.grid.screens(fight.fighters[attacker.id].at, fight.fighters[target.id].at):
        return Refusal("screened", _("An obstacle is in the way."))
    return None


def reaching(table: Table, fight: Fight, attacker: Character, target: Character, said: int = 1) -> dict[int, Weapon]:
    """The weapons that can strike the target, by their number on the sheet."""
    arms = enumerate(attacker.sheet.arms, 1)
    return {number: each for number, each in arms if not why_not_reach(table, fight, attacker, target, each, said)}


def lower_foes(table: Table, fight: Fight, attacker: Character) -> list[Character]:
    foes = [each for each in in_order(table, fight) if fight.fighters[each.id].side != fight.fighters[attacker.id].side]
    return [each for each in foes if not why_not_target(fight, attacker, each)]


def foes_in_reach(table: Table, fight: Fight, attacker: Character) -> list[Character]:
    return [each for each in lower_foes(table, fight, attacker) if reaching(table, fight, attacker, each)]


def screened_off(table: Table, fight: Fight, attacker: Character) -> bool:
    """Whether only an obstacle keeps them from striking some foe."""
    foes, arms = lower_foes(table, fight, attacker), attacker.sheet.arms
    refusals = (why_not_reach(table, fight, attacker, foe, weapon) for foe in foes for weapon in arms)
    return any(why and why.code == "screened" for why in refusals)


def only_by_lunge(table: Table, fight: Fight, attacker: Character, target: Character, said: int = 1) -> bool:
    return all(aim(table, fight, attacker, target, weapon, said).lunge for weapon in attacker.sheet.arms)
