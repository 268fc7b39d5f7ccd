"""What is on the table besides the sheets: checks and gift dice."""

from typing import Literal

from pydantic import BaseModel, computed_field

from rules import actions, table
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Sheet, Wound
from rules.games.tsoy.skills import PoolId

Source = Literal["circumstance", "harm", "pool", "gift", "gm"]


class Extra(BaseModel):
    """Bonus dice, or penalty dice when negative, and where they came from."""

    source: Source
    dice: int
    pool: PoolId | None = None
    seat: str | None = None  # whose gift
    label: str = ""


class Side(BaseModel):
    """One character's part in a check. It has no faces until it is rolled."""

    character: str
    name: str
    skill: str
    score: int
    pool: PoolId | None
    extras: list[Extra] = []
    paid: dict[PoolId, int] = {}  # refunded if the GM voids the roll
    faces: list[int] = []
    kept: list[int] = []  # positions in `faces`
    typed: bool = False
    total: int | None = None
    level: int | None = None
    accepted: bool = False

    @property
    def net(self) -> int:
        return sum(extra.dice for extra in self.extras)

    @property
    def takes_dice(self) -> bool:
        return not self.accepted and (not self.faces or self.net >= 0)


class Check(BaseModel):
    id: str
    kind: Literal["plain", "damage"] = "plain"
    sides: list[Side]
    wound: Wound | None = None  # what a damage check is for
    target: int | None = None  # the total that it must reach

    @computed_field  # type: ignore[prop-decorator]
    @property
    def open(self) -> bool:
        return not all(side.accepted for side in self.sides)


class State(BaseModel):
    checks: list[Check] = []  # every open one, and the latest few that have closed
    gift_dice: dict[str, int] = {}  # by seat

    @property
    def open_checks(self) -> list[Check]:
        return [check for check in self.checks if check.open]


Character = table.Character[Sheet]
Table = table.Table[Sheet, State, Settings]
Turn = actions.Turn[Sheet, State, Settings]
