"""The second half of an exchange: the damage, and then the effects."""

from collections.abc import Callable

from rules.games.skirmish import effects, grid
from rules.games.skirmish.blows import Blow, Damage, Landed, Roll
from rules.games.skirmish.effects import EffectId
from rules.games.skirmish.sheet import MOST_LODGED, LastingId
from rules.games.skirmish.state import Turn, attack_id
from rules.games.skirmish.steps import Choices, Now, step
from rules.words import _

FOOTING = 3  # a pushed fighter who rolls under this is subdued


def _carries(effect: EffectId) -> Callable[[Now], bool]:
    return lambda now: effect in now.exchange.carried(now.blow) and now.target.sheet.standing


def _lay(now: Now, effect: LastingId, rounds: int, *dice: Roll, amount: int = 0) -> None:
    effects.lay(now.target.sheet, effect, rounds)
    now.blow.landed.append(Landed(effect=effect, dice=list(dice), rounds=rounds, amount=amount))


def _dealt(now: Now) -> list[Blow]:
    return [blow for blow in now.exchange.blows if blow.outcome != "missed" and not blow.felled]


@step(_("Roll for instant death"), _carries("death"))
def doom(turn: Turn, now: Now, choice: str) -> None:
    now.exchange.doom = Roll.of(turn.dice, 100)
    if now.exchange.doom.top:
        now.target.sheet.set_left("health", 0)
        now.target.sheet.condition.dead, now.blow.felled = True, "dead"


@step(_("Roll damage"), _dealt)
def damage(turn: Turn, now: Now, choice: str) -> None:
    exchange, blows = now.exchange, _dealt(now)
    lunging = all(blow.lunge for blow in blows)
    exchange.damage = rolled = Damage.of(turn.dice, exchange.weapon, turn.rules.might_die, not lunging)
    for blow in blows:
        sheet = turn.table.characters[blow.target].sheet
        blow.parts = exchange.parts(blow, rolled, now.attacker.sheet["base_damage"], sheet)
        blow.damage = max(0, sum(amount for _part, amount in blow.parts))
        sheet.lose("health", blow.damage)
        blow.felled = None if sheet.standing else "out"
        blow.lodged = blow.unseen and exchange.weapon.ranged
        sheet.condition.lodged = min(MOST_LODGED, sheet.condition.lodged + blow.lodged)
    for effect, rounds in effects.ROUNDS.items():
        if _carries(effect)(now):
            _lay(now, effect, rounds)


@step(_("Roll the stun’s length"), _carries("stun"))
def stun(turn: Turn, now: Now, choice: str) -> None:
    rounds = Roll.of(turn.dice)
    _lay(now, "stun", rounds.face, rounds)


@step(_("Roll for pain: 1d3 rounds, 1d10 stamina"), _carries("pain"))
def pain(turn: Turn, now: Now, choice: str) -> None:
    rounds, stamina = Roll.of(turn.dice, 3), Roll.of(turn.dice)
    now.target.sheet.lose("stamina", stamina.face)
    _lay(now, "pain", rounds.face, rounds, stamina, amount=stamina.face)


def _ways(now: Now) -> list[grid.Way]:
    fighters = now.fight.fighters
    return grid.ways_toward(fighters[now.attacker.id].at, fighters[now.target.id].at) if now.fight.grid else []


def _ways_to_pick(now: Now) -> Choices:
    return {way: grid.WAY_NAMES[way] for way in _ways(now)} if len(_ways(now)) > 1 else {}


@step(_("Push them back"), _carries("push"), _ways_to_pick)
def push(turn: Turn, now: Now, choice: str) -> None:
    roll, victim = Roll.of(turn.dice, 3, bonus=1), now.fight.fighters[now.target.id]
    squares = roll.total
    if now.fight.grid:
        way = next(way for way in _ways(now) if choice in ("", way))
        start, victim.at = victim.at, now.fight.grid.slide(victim.at, way, squares, now.fight.taken)
        squares = grid.distance(start, victim.at)
    now.blow.landed.append(Landed(effect="push", dice=[roll], amount=squares))


@step(_("Roll to stay standing"), _carries("push"))
def footing(turn: Turn, now: Now, choice: str) -> None:
    roll = Roll.of(turn.dice)
    now.blow.landed[-1].dice.append(roll)
    if roll.face < FOOTING:
        _lay(now, "subdue", effects.ROUNDS["subdue"])


@step()
def close(turn: Turn, now: Now, choice: str) -> None:
    now.exchange.open = False
    turn.announce("exchanged", now.attacker, exchange=now.exchange, attack=attack_id(turn))
