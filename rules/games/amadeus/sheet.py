"""A character's sheet. A threat's is the same, with only its vitality and notes filled in."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.games.amadeus.abilities import Ability, AbilityId
from rules.games.amadeus.colours import Colour
from rules.inputs import Digits
from rules.words import Text, _in

GiftKind = Literal["standing", "support", "rite"]
Health = Literal["up", "incapacitated", "dead"]

KINDS: dict[GiftKind, Text] = {
    "standing": _in("gift", "Standing"),
    "support": _in("gift", "Support"),
    "rite": _in("gift", "Rite"),
}
HEALTH: dict[Health, Text] = {
    "up": _in("demigod", "Up"),
    "incapacitated": _in("demigod", "Incapacitated"),
    "dead": _in("demigod", "Dead"),
}
HIGHEST_LEVEL = 20
MOST_VITALITY = 999
MOST_GIFTS = 30
MOST_ITEMS = 50

Level = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL), Digits]
Points = Annotated[int, Field(ge=0, le=MOST_VITALITY), Digits]
Vigour = Annotated[int, Field(ge=0, le=6 * HIGHEST_LEVEL), Digits]
Vitality = Annotated[int, Field(ge=0, le=MOST_VITALITY + 6 * HIGHEST_LEVEL), Digits]


class Gift(BaseModel):
    id: str = ""  # of this copy; in the campaign's list, of the copy that put it there
    name: str
    kind: GiftKind
    condition: str = ""
    timing: str = ""
    effect: str = ""
    when_incapacitated: bool = False
    when_dead: bool = False

    def works(self, health: Health) -> bool:
        return {"up": True, "incapacitated": self.when_incapacitated, "dead": self.when_dead}[health]


class Item(BaseModel):
    id: str
    name: str
    note: str = ""
    weapon: bool = False
    destroyed: bool = False


class Build(BaseModel):
    level: int = 1
    god: str = ""
    colour: Colour | None = None
    abilities: dict[AbilityId, Ability] = {}
    base_vitality: int | None = None  # in place of the one that the abilities give
    gifts: list[Gift] = []

    def ability(self, id: AbilityId) -> Ability:
        return self.abilities.get(id, Ability())

    @property
    def natural_vitality(self) -> int:
        return max(1, self.ability("warfare").vitality + self.ability("spirit").vitality)

    @property
    def base(self) -> int:
        return self.base_vitality or self.natural_vitality


class Wound(BaseModel):
    """The latest fall to 0. It waits for its die, and then perhaps for a weapon to be chosen."""

    roll: str = ""  # an id, for its lines in the log
    face: int | None = None
    open: bool = True
    weapon: str | None = None  # the item that it destroyed
    inga: int = 0  # the black inga that it added


class BeforeVigour(BaseModel):
    """What a roll of vigour replaced, so that the GM can void it."""

    roll: str  # an id, for its line in the log
    vigour: int
    down_to: int | None
    rising: bool


class Sheet(BaseModel):
    build: Build = Build()
    items: list[Item] = []
    vigour: int = 0
    vigour_due: bool = True
    before_vigour: BeforeVigour | None = None  # until vitality next changes
    down_to: int | None = None  # None while vitality is full, so that it follows the maximum
    dead: bool = False
    wound: Wound | None = None
    rising: bool = False  # vitality returns to 1 next scene
    done: bool = False
    used: dict[str, bool] = {}  # the gifts used this scene or round, by id
    notes: str = ""  # a threat's
    face_up: bool = False  # a threat whose vitality and notes the players see

    @property
    def most(self) -> int:
        return self.build.base + self.vigour

    @property
    def vitality(self) -> int:
        return self.most if self.down_to is None else min(self.most, self.down_to)

    @property
    def health(self) -> Health:
        return "dead" if self.dead else "up" if self.vitality else "incapacitated"

    @property
    def weapons(self) -> list[Item]:
        return [item for item in self.items if item.weapon and not item.destroyed]

    @property
    def wound_open(self) -> bool:
        return bool(self.wound and self.wound.open)

    @property
    def vigour_voidable(self) -> bool:
        return bool(self.before_vigour) and not self.vigour_due

    def set_vitality(self, points: int) -> None:
        self.down_to = max(0, points) if points < self.most else None
        self.rising &= not self.vitality
        self.before_vigour = None
