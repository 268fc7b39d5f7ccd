"""The odds of a roll that is under way."""

from dataclasses import dataclass

from rules import odds
from rules.games.tsoy import rolling
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.levels import TRANSCENDENT, chance_of, contest_odds, thresholds
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.state import Table

BEST_PAIR = 12


@dataclass(frozen=True)
class Hope:
    """What one more die could do: the chance of reaching `level`, or where that is None, of holding or winning."""

    chance: float
    level: int | None
    tie: float = 0  # the chance of only drawing level with whoever resists
    total: int | None = None  # what it takes to hold, against damage or a lullaby


def one_more_die(check: Check, side: Side, rules: Settings) -> Hope | None:
    if side.total is None or side.level is None or side.level == TRANSCENDENT or not side.takes_dice:
        return None
    held = tuple(side.faces[position] for position in side.kept)
    goal = check.target or _total_to_win(check, side, rules)
    if goal and side.total < goal:
        chance, other = odds.at_least(goal - side.score, 1, True, held), check.resister(side)
        draw = other.total if other and not check.wins_ties(other, side) else None
        level = odds.at_least(draw - side.score, 1, True, held) if draw else chance
        return Hope(chance, None, level - chance, None if other or _sings(check, side) else goal)
    if check.target:
        return None
    aim = max(side.level + 1, _level_to_banish(check, side))
    return Hope(odds.at_least(thresholds(rules)[aim - 1] - side.score, 1, True, held), aim)


def past_helping(check: Check, side: Side, rules: Settings) -> bool:
    """Whether one more die could not raise the total, change a lone roll's level, or catch up with whoever resists."""
    if side.waiting:
        return False
    if side.level == TRANSCENDENT or side.total == side.score + BEST_PAIR:
        return True
    hope = one_more_die(check, side, rules)
    if len(check.sides) > 1:
        return bool(hope and not (hope.level or hope.chance or hope.tie))
    return not (hope and hope.chance)


def chance_to_succeed(table: Table, check: Check, side: Side) -> float | None:
    """For a side yet to roll. None while it depends on a skill that is not chosen, or that the viewer cannot see."""
    other = check.resister(side)
    if not side.waiting or not side.skill or (other and other.waiting and not other.skill):
        return None
    if (singer := _singer(check, side)) and singer.waiting:
        return None
    net = rolling.expected_net(table, check, side)
    if other and other.waiting:
        win, tie, _lose = contest_odds(side.score, net, other.score, rolling.expected_net(table, check, other))
        return win + tie * check.wins_ties(side, other)
    need = max(check.need_of(side), _level_to_banish(check, side))
    goal = check.target or _total_to_win(check, side, table.settings) or thresholds(table.settings)[need - 1]
    return chance_of(goal, side.score, net)


def _total_to_win(check: Check, side: Side, rules: Settings) -> int | None:
    if _sings(check, side):
        return _total_to_lull(check, side, rules)
    if singer := _singer(check, side):
        return singer.total if singer.level else None
    other = check.resister(side)
    return other.total + (not check.wins_ties(side, other)) if other and other.total else None


def _singer(check: Check, listener: Side) -> Side | None:
    """Whose Dreamless Sleep this side must match to stay awake."""
    return next((each for each in check.sides if each is not listener and _sings(check, each)), None)


def _sings(check: Check, side: Side) -> bool:
    return bool(check.kind == "competitive" and side.use and side.use.secret.id == "dreamless_sleep")


def _total_to_lull(check: Check, singer: Side, rules: Settings) -> int | None:
    """What puts one more listener to sleep, once they have all rolled."""
    listeners = [each for each in check.sides if each not in check.team_of(singer)]
    if any(each.waiting for each in listeners):
        return None
    goals = [max((each.total or 0) + 1, rules.lowest_success) for each in listeners]
    return min((goal for goal in goals if goal > (singer.total or 0)), default=None)


def _level_to_banish(check: Check, side: Side) -> int:
    """The least that, with gear, matches a Purifying Weapon's spirit. Among other rolls, a lower level counts too."""
    strength = len(check.sides) == 1 and side.use and side.use.strength
    return next((level for level in range(1, TRANSCENDENT) if check.geared(side, level) >= (strength or 0)), 1)
