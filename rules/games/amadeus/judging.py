"""What one die is worth, and the exact odds of a roll."""

from collections import Counter
from functools import cache
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from rules.games.amadeus.abilities import DICE, Rank
from rules.games.amadeus.colours import Colour
from rules.inputs import Digits
from rules.words import Text, _in

Outcome = Literal["fumble", "failure", "success", "special"]

OUTCOMES: dict[Outcome, Text] = {  # worst first
    "fumble": _in("action die", "Fumble"),
    "failure": _in("action die", "Failure"),
    "success": _in("action die", "Success"),
    "special": _in("action die", "Special"),
}
MOODS: dict[int, Colour] = {1: "black", 2: "red", 3: "blue", 4: "green", 5: "white"}  # a 6 is any colour
TARGET = 4
SPECIAL = 6

MOST_MODIFIER, HIGHEST_TARGET = 20, 30

Modifier = Annotated[int, Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER), Digits]
Target = Annotated[int, Field(ge=0, le=HIGHEST_TARGET), Digits]
Special = Annotated[int, Field(ge=1, le=7, description="The lowest natural face that is a special; 7: none."), Digits]


def judge(face: int, modifier: int, target: int = TARGET, special: int = SPECIAL) -> Outcome:
    if face == 1:
        return "fumble"
    if face >= special:
        return "special"
    return "success" if face + modifier >= target else "failure"


def kept(rank: Rank, faces: list[int]) -> list[int]:
    """The positions of the dice that are left to choose from."""
    return [faces.index(min(faces))] if rank == "D" else list(range(len(faces)))


@cache
def odds(rank: Rank, modifier: int, target: int = TARGET, special: int = SPECIAL) -> dict[Outcome, float]:
    """The chance of each result being the best on offer. A higher face is never a worse result."""
    best = min if rank == "D" else max
    rolls = product(range(1, 7), repeat=DICE[rank])
    counts = Counter(judge(best(faces), modifier, target, special) for faces in rolls)
    return {outcome: counts[outcome] / counts.total() for outcome in OUTCOMES}


def chance(rank: Rank, modifier: int) -> float:
    """Of being offered a success or a special."""
    return odds(rank, modifier)["success"] + odds(rank, modifier)["special"]
