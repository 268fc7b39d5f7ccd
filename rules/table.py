"""Everything that a rule can read or change. Each game fills in its own sheet, state and settings."""

from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from rules.settings import HouseRules

Status = Literal["draft", "submitted", "approved", "npc", "retired"]


SheetT = TypeVar("SheetT", bound=BaseModel)
StateT = TypeVar("StateT", bound=BaseModel)
RulesT = TypeVar("RulesT", bound=HouseRules)


def document_of(model: BaseModel) -> dict[str, Any]:
    """As it is stored: without the computed fields, which are for the API."""
    return model.model_dump(mode="json", round_trip=True)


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
    archived: bool = False  # stopped: the campaign can be read, but not changed

    @property
    def moment(self) -> int:
        """Grows with each scene, and with each session, which starts a scene without a number of its own."""
        return self.session + self.scene


class Character(BaseModel, Generic[SheetT]):
    id: str
    owner: str
    name: str
    status: Status = "draft"
    revision: int = 1
    xp: int = 0
    returned: str = ""  # the GM's note on a returned build
    hidden: bool = False  # an NPC whom the players have not met
    portrait: str = ""  # its picture's digest; for pages to read, and never saved from here
    sheet: SheetT

    @property
    def is_npc(self) -> bool:
        return self.status == "npc"

    @property
    def being_built(self) -> bool:
        """Its player can still change the build."""
        return self.status in ("draft", "submitted")

    @property
    def in_party(self) -> bool:
        return self.status in ("submitted", "approved")

    @property
    def in_play(self) -> bool:
        return self.in_party or self.is_npc

    def run_by(self, seat: Seat) -> bool:
        return seat.gm or (seat.id == self.owner and not self.is_npc)


class Table(BaseModel, Generic[SheetT, StateT, RulesT]):
    id: str = ""
    seq: int = 0
    seats: dict[str, Seat] = {}
    characters: dict[str, Character[SheetT]] = {}
    clock: Clock = Clock()
    settings: RulesT
    state: StateT

    @property
    def party(self) -> list[Character[SheetT]]:
        """The players' characters who are in play."""
        return [character for character in self.characters.values() if character.in_party]

    @property
    def npcs(self) -> list[Character[SheetT]]:
        return [character for character in self.characters.values() if character.is_npc]
