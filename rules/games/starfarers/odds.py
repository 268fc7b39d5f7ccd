"""The exact chance of each result."""

from pydantic import BaseModel, Field

from rules.games.starfarers.moves import Band, band_of
from rules.odds import keep_two


class Odds(BaseModel):
    miss: float = Field(description="6 or less.")
    partial: float = Field(description="7 to 9.")
    full: float = Field(description="10 or more.")


def odds_with(modifier: int) -> Odds:
    def chance(band: Band) -> float:
        return float(sum(each for dice, each in keep_two(2).items() if band_of(dice + modifier) == band))

    return Odds(miss=chance("miss"), partial=chance("partial"), full=chance("full"))


def to_beat(modifier: int, theirs: int, rolled: bool) -> float:
    """The chance of winning a clash against a total that is `rolled`, or else against 2d6 plus `theirs`."""
    totals = {theirs: 1.0} if rolled else {dice + theirs: float(each) for dice, each in keep_two(2).items()}
    return sum(
        float(mine) * chance
        for dice, mine in keep_two(2).items()
        for total, chance in totals.items()
        if dice + modifier > total
    )
