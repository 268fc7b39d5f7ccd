"""What is on the table besides the sheets: the wheel, checks, whose turn it is, prophecies and tokens."""

from pydantic import BaseModel, computed_field

from rules import actions, table
from rules.checks import oldest_first
from rules.games.amadeus.abilities import AbilityId, Rank
from rules.games.amadeus.colours import COLOURS, Colour
from rules.games.amadeus.judging import Outcome
from rules.games.amadeus.settings import Settings
from rules.games.amadeus.sheet import Sheet


class Check(BaseModel):
    """An automatic failure has no faces."""

    id: str
    character: str
    name: str
    ability: AbilityId | None
    rank: Rank
    modifier: int  # the ability's, plus `bonus`
    bonus: int
    target: int
    special: int
    gift: str = ""  # the name of the gift that called for it
    faces: list[int] = []
    outcomes: list[Outcome] = []  # of each face, were it the action die
    kept: list[int] = []  # these three are positions in `faces`
    action: int | None = None
    mood: int | None = None
    colour: Colour | None = None
    inga: int = 0  # what it really added, for the GM's void
    typed: bool = False

    @computed_field  # type: ignore[prop-decorator]
    @property
    def open(self) -> bool:
        return len(self.kept) > 1 and self.colour is None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def outcome(self) -> Outcome | None:
        if not self.faces:
            return "failure"
        return None if self.action is None else self.outcomes[self.action]


class Prophecy(BaseModel):
    id: str
    face: str
    truth: str = ""
    holder: str | None = None  # a seat; a spare card has none
    shown_to: list[str] = []  # seats
    shown_to_all: bool = False
    revision: int = 1


class State(BaseModel):
    wheel: dict[Colour, int] = dict.fromkeys(COLOURS, 0)
    checks: dict[str, Check] = {}  # every open one, and the latest few that have closed
    cycle: int = 1
    round: int = 0  # 0 outside combat
    acting: str | None = None  # the scene player's character; in combat, whose turn it is
    prophecies: dict[str, Prophecy] = {}
    tokens: dict[str, int] = {}  # each character's or threat's area on the encounter sheet

    @property
    def open_checks(self) -> list[Check]:
        return [check for check in oldest_first(self.checks) if check.open]

    @property
    def closed_checks(self) -> list[Check]:
        return [check for check in oldest_first(self.checks) if not check.open]


Character = table.Character[Sheet]
Table = table.Table[Sheet, State, Settings]
Turn = actions.Turn[Sheet, State, Settings]
