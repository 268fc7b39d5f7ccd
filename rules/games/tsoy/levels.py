"""Success levels, and the exact odds of reaching them."""

from bisect import bisect_right

from rules import odds
from rules.games.tsoy.settings import Settings
from rules.words import Text, _in

LEVELS = (
    _in("level", "Failure"),
    _in("level", "Mediocre"),
    _in("level", "Good"),
    _in("level", "Great"),
    _in("level", "Amazing"),
    _in("level", "Legendary"),
    _in("level", "Ultimate"),
    _in("level", "Transcendent"),
)
TRANSCENDENT = 7


def thresholds(rules: Settings) -> tuple[int, ...]:
    """The lowest total of each level from 1 up."""
    return (rules.lowest_success, 11, 14, 16, 18, 20, 22)


def level_of(total: int, rules: Settings) -> int:
    return bisect_right(thresholds(rules), total)


def level_name(level: int) -> Text:
    return LEVELS[level]


def geared_name(level: int, rolled: int) -> Text:
    """Gear raises the number without limit, but its name only to Ultimate."""
    return LEVELS[min(level, TRANSCENDENT if rolled == TRANSCENDENT else TRANSCENDENT - 1)]


def level_odds(score: int, net: int, rules: Settings) -> list[float]:
    totals = odds.keep_two(2 + abs(net), net >= 0)
    return [
        float(sum(chance for dice, chance in totals.items() if level_of(score + dice, rules) == level))
        for level in range(len(LEVELS))
    ]


def contest_odds(score: int, net: int, their_score: int, their_net: int) -> tuple[float, float, float]:
    """The chances of a higher total than theirs, the same, and a lower."""
    ours, theirs = (odds.keep_two(2 + abs(each), each >= 0) for each in (net, their_net))
    margins = [(score + a - their_score - b, p * q) for a, p in ours.items() for b, q in theirs.items()]
    win, tie = sum(p for margin, p in margins if margin > 0), sum(p for margin, p in margins if margin == 0)
    return float(win), float(tie), float(1 - win - tie)


def chance_of(total: int, score: int, net: int) -> float:
    return odds.at_least(total - score, 2 + abs(net), net >= 0)
