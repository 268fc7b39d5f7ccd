"""A fighter's sheet: the build that the GM approves, and what fighting has done to it."""

from typing import Literal

from pydantic import BaseModel, Field

from rules.games.skirmish.numbers import NUMBERS, Gauge, NumberId
from rules.words import _

LastingId = Literal["stun", "subdue", "bleed", "no_healing", "taunt", "pain"]

MOST_ENTRIES = 8  # weapons, and stances of each kind
MOST_LODGED = 99
TAUNTED_STEPS = 3


class Weapon(BaseModel):
    name: str
    die: int
    low: int
    high: int
    reach: int = 0
    ranged: bool = False


class Guard(BaseModel):
    """A guard stance."""

    name: str
    block: int
    cost: int = 0
    pays: Literal["stamina", "health"] = "stamina"
    shield: bool = False


class Stride(BaseModel):
    """A movement stance."""

    name: str
    terrain: Literal["hill", "gap"]
    length: int


class Build(BaseModel):
    numbers: dict[NumberId, int] = Field(default_factory=lambda: {id: each.usual for id, each in NUMBERS.items()})
    weapons: list[Weapon] = []
    guard_stances: list[Guard] = []
    movement_stances: list[Stride] = []


class Lasting(BaseModel):
    rounds: int
    fresh: bool = True  # laid or renewed in this round, so it does not drop at its end
    running: bool = False  # it was there when this round began


class Condition(BaseModel):
    lost: dict[Gauge, int] = {"health": 0, "stamina": 0, "injury": 0}
    effects: dict[LastingId, Lasting] = {}
    lodged: int = 0  # missiles in the armour
    dead: bool = False


class Sheet(BaseModel):
    build: Build = Field(default_factory=Build)
    condition: Condition = Condition()

    def __getitem__(self, id: NumberId) -> int:
        return self.build.numbers[id]

    def left(self, gauge: Gauge) -> int:
        if gauge == "health" and self.condition.dead:  # even if the maximum has been raised since
            return 0
        return max(0, self[gauge] - self.condition.lost[gauge])

    def set_left(self, gauge: Gauge, value: int) -> None:
        self.condition.lost[gauge] = self[gauge] - max(0, min(value, self[gauge]))

    def lose(self, gauge: Gauge, amount: int) -> None:
        self.set_left(gauge, self.left(gauge) - amount)

    def has(self, effect: LastingId) -> bool:
        return effect in self.condition.effects

    @property
    def standing(self) -> bool:
        return self.left("health") > 0

    @property
    def able(self) -> bool:
        return self.standing and not self.has("stun")

    @property
    def shield(self) -> int:
        return 0 if self.has("pain") else self["shield"]

    @property
    def steps(self) -> int:
        """The squares that they can walk in a turn, as things stand."""
        return 0 if self.has("subdue") else self["movement"] + TAUNTED_STEPS * self.has("taunt")

    @property
    def arms(self) -> list[Weapon]:
        """What they can attack with."""
        return self.build.weapons or [Weapon(name=str(_("Bare hands")), die=4, low=0, high=0)]
