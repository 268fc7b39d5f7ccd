"""Every face that has come up, against a fair die's."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt
from typing import Any

from django.db.models import Count
from pydantic import BaseModel, Field

from accounts import rows
from campaigns.models import Event, Seat
from rules.dice import Dice
from sheets.models import Face

ENOUGH = 5  # rolls for each side, below which the chi-squared test means little


class Tally(BaseModel):
    sides: int
    typed: bool = Field(description="Real dice, typed in.")
    counts: list[int] = Field(description="How often each face came up, from 1.")
    rolled: int
    chance: float | None = Field(description="That a fair die is at least this uneven; null with too few rolls.")

    @property
    def expected(self) -> float:
        return self.rolled / self.sides

    @property
    def leeway(self) -> float:
        """A fair die's count of one face stays this close to `expected`, about 19 times in 20."""
        return 1.96 * sqrt(self.expected * (1 - 1 / self.sides))

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.rolled


def record(dice: Dice, events: Sequence[Event]) -> None:
    """Ties an action's faces to the line that shows them; in doubt, to the one that the fewest can read."""
    if not dice.rolled or not events:
        return
    showing = [event for event in events if _shows_dice(event.facts)] or events
    event = min(showing, key=lambda each: (not each.audience, len(each.audience.split())))
    thrown = zip(dice.sides, dice.rolled, strict=True)
    rows.insert([Face(event_id=event.pk, sides=sides, face=face, typed=dice.typed) for sides, face in thrown])


def tallies(seat: Seat) -> list[Tally]:
    """By size of die, the most rolled first, and the app's dice before those typed in."""
    counts: dict[tuple[bool, int], list[int]] = {}
    seen = Face.objects.filter(event__in=Event.objects.heard_by(seat).values("pk"))
    for typed, sides, face, count in seen.values_list("typed", "sides", "face").annotate(count=Count("pk")):
        counts.setdefault((typed, sides), [0] * sides)[face - 1] = count
    found = [
        Tally(sides=sides, typed=typed, counts=each, rolled=sum(each), chance=chance_of(each))
        for (typed, sides), each in counts.items()
    ]
    return sorted(found, key=lambda tally: (tally.typed, -tally.rolled, tally.sides))


def chance_of(counts: Sequence[int]) -> float | None:
    """The p-value of Pearson's chi-squared test, by the finite series for whole degrees of freedom."""
    expected, freedom = sum(counts) / len(counts), len(counts) - 1
    if expected < ENOUGH:
        return None
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    if not half:
        return 1.0
    powers = [step + freedom % 2 / 2 for step in range(freedom // 2)]
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + (erfc(sqrt(half)) if freedom % 2 else 0))


def _shows_dice(facts: Any) -> bool:
    if isinstance(facts, dict):
        return bool(facts.get("faces") or facts.get("face")) or any(map(_shows_dice, facts.values()))
    return isinstance(facts, list) and any(map(_shows_dice, facts))
