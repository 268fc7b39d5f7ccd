"""What the table holds besides its sheets: the ship, and the checks."""

from typing import Literal

from pydantic import BaseModel, Field

from rules import actions, table
from rules.checks import oldest_first
from rules.games.starfarers.moves import Band, PostId
from rules.games.starfarers.settings import Settings
from rules.games.starfarers.sheet import Modifier, Sheet
from rules.games.starfarers.stats import StatId

#: Waiting for dice, for picks, or for the GM's harm figure; then on show until it is put away.
Step = Literal["roll", "pick", "harm", "shown", "closed"]


class Side(BaseModel):
    """One character's 2d6. It has no faces until it is rolled."""

    character: str
    name: str
    move: str = Field(description="A move, or a post in a jump.")
    stat: StatId | None = None
    score: int = Field(0, description="The stat; for a critical hit the harm, and for Recruit what is on offer.")
    bonus: int = 0
    modifiers: list[Modifier] = []
    want: str = ""  # in a clash
    faces: list[int] = []
    typed: bool = False
    total: int | None = None
    band: Band | None = None


class Choice(BaseModel):
    by: str = Field(description="A character's id, or `gm`. The GM can always make it.")
    options: list[str]
    count: int


class Check(BaseModel):
    id: str
    move: str
    step: Step = "roll"
    sides: list[Side] = []
    choice: Choice | None = None
    picks: list[str] = []
    posts: list[PostId] = []  # of a jump: the ones that have not been dropped
    destination: str = ""
    # What voiding it has to take back.
    cause: str | None = None  # the check that led to this one
    harmed: dict[str, int] = {}
    ended: dict[str, list[Modifier]] = {}  # by holder: the fixes on a foe whom it put out of action
    fuel: int = 0
    adrift: bool = False  # it changed whether the ship is adrift

    @property
    def waiting(self) -> bool:
        return self.step not in ("shown", "closed")

    @property
    def rolled(self) -> bool:
        return any(side.faces for side in self.sides)

    def side_of(self, character: str) -> Side | None:
        return next((side for side in self.sides if side.character == character), None)

    def at(self, post: str) -> Side | None:
        return next((side for side in self.sides if side.move == post), None)


class Fault(BaseModel):
    """Something that stays broken until it is repaired."""

    id: str
    kind: Literal["small", "serious", "device"]
    name: str = ""
    check: str | None = None


class Ship(BaseModel):
    name: str = ""
    fuel: int | None = Field(default=None, description="Null until it first changes: the starting fuel.")
    adrift: bool = False
    faults: list[Fault] = []


class State(BaseModel):
    ship: Ship = Ship()
    checks: dict[str, Check] = {}  # by id, so that undoing a pick minds no other check

    @property
    def in_order(self) -> list[Check]:
        return oldest_first(self.checks)

    @property
    def jump(self) -> Check | None:
        return next((check for check in self.checks.values() if check.move == "jump" and check.waiting), None)


Character = table.Character[Sheet]
Table = table.Table[Sheet, State, Settings]
Turn = actions.Turn[Sheet, State, Settings]
