"""Everything that a rule can read or change. Each game fills in its own sheet, state and settings."""

from typing import Generic, Literal, TypeVar

from pydantic import BaseModel

from rules.settings import HouseRules

Status = Literal["draft", "submitted", "approved"]


SheetT = TypeVar("SheetT", bound=BaseModel)
StateT = TypeVar("StateT", bound=BaseModel)
RulesT = TypeVar("RulesT", bound=HouseRules)


class Seat(BaseModel):
    id: str
    name: str
    gm: bool = False


class Clock(BaseModel):
    adventure: int = 1
    session: int = 0
    scene: int = 0  # counts on through the whole campaign
    scene_title: str = ""
    in_session: bool = False


class Character(BaseModel, Generic[SheetT]):
    id: str
    owner: str
    name: str
    status: Status = "draft"
    revision: int = 1
    xp: int = 0
    returned: str = ""  # the GM's note on a returned build
    sheet: SheetT

    @property
    def in_play(self) -> bool:
        return self.status in ("submitted", "approved")

    def run_by(self, seat: Seat) -> bool:
        return seat.gm or seat.id == self.owner


class Table(BaseModel, Generic[SheetT, StateT, RulesT]):
    id: str = ""
    seq: int = 0
    seats: dict[str, Seat] = {}
    characters: dict[str, Character[SheetT]] = {}
    clock: Clock = Clock()
    settings: RulesT
    state: StateT
