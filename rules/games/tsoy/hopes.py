"""What one more die could do for a roll."""

from dataclasses import dataclass

from rules import odds
from rules.games.tsoy.levels import TRANSCENDENT, thresholds
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.state import Check, Side


@dataclass(frozen=True)
class Hope:
    """What one more die could do: the chance of reaching `level`, or the check's target where that is None."""

    chance: float
    level: int | None


def one_more_die(check: Check, side: Side, rules: Settings) -> Hope | None:
    if side.total is None or side.level is None or side.level == TRANSCENDENT or not side.takes_dice:
        return None
    goal = check.target or thresholds(rules)[side.level]
    if side.total >= goal:
        return None
    held = tuple(side.faces[position] for position in side.kept)
    return Hope(odds.at_least(goal - side.score, 1, True, held), None if check.target else side.level + 1)
