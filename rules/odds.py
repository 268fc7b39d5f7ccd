"""Exact odds for rolls that keep two dice of several."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

Odds = Mapping[int, Fraction]


@cache
def keep_two(count: int, best: bool = True, held: tuple[int, ...] = ()) -> Odds:
    """The chance of each sum of the best (or worst) two, among `count` new d6 and the `held` faces."""
    hands = {held: Fraction(1)}
    for _die in range(count):
        after: defaultdict[tuple[int, ...], Fraction] = defaultdict(Fraction)
        for hand, chance in hands.items():
            for face in range(1, 7):
                after[tuple(sorted((*hand, face), reverse=best)[:2])] += chance / 6
        hands = after
    sums: defaultdict[int, Fraction] = defaultdict(Fraction)
    for hand, chance in hands.items():
        sums[sum(hand)] += chance
    return dict(sums)


@cache
def at_least(target: int, count: int, best: bool = True, held: tuple[int, ...] = ()) -> float:
    return float(sum(chance for total, chance in keep_two(count, best, held).items() if total >= target))
