"""What the API takes and gives, besides each action's own input and result."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from rules.files import CharacterFile
from rules.inputs import Input, Line, Name, Serial, Slug
from rules.table import Clock, Seat, Status


class Problem(BaseModel):
    code: str
    message: str
    details: dict[str, Any]


class Error(BaseModel):
    error: Problem


class Game(BaseModel):
    slug: str
    name: str
    presets: list[str]
    ready: list[str] = Field(description="Ready characters, for `take_ready`.")


class Games(BaseModel):
    results: list[Game]


class NewCampaign(Input):
    name: Name
    game: Slug
    preset: Slug | None = None
    creation_code: Line = ""  # on a server that asks for one


class Joining(Input):
    name: Name | None = Field(None, description="Your name at this table; by default, your account's.")


class Membership(BaseModel):
    id: str
    name: str
    game: str
    seat: Seat
    invite_code: str | None = Field(description="For a GM only.")


class Memberships(BaseModel):
    results: list[Membership]


class Listed(BaseModel):
    id: str
    name: str
    owner: str
    status: Status
    hidden: bool = Field(description="An NPC whom the players have not been shown.")
    revision: int
    xp: int


class Knocking(BaseModel):
    id: int
    seat: str
    number: int


class CampaignDetail(Membership):
    seq: int
    seats: list[Seat]
    here: list[str] = Field(description="The seats that have the table open.")
    knocks: list[Knocking] = Field(description="For a GM: people asking for a seat back.")
    characters: list[Listed]
    clock: Clock
    settings: dict[str, Any]
    state: dict[str, Any] = Field(description="The game's own: open checks and the like.")


class FieldRevision(BaseModel):
    field: str
    label: str
    revision: int


class Part(BaseModel):
    kind: str = Field(description="`item`, `bonus` or `gift`: the input that takes its id.")
    id: str
    name: str = Field(description="Of a bonus, its situation.")
    within: str | None = Field(description="The id of the item that a bonus is on.")


class CharacterDetail(CharacterFile):
    id: str
    campaign: str
    owner: str
    status: Status
    revision: int
    returned: str = Field(description="The GM's note on a build that was sent back.")
    problems: list[Problem] = Field(description="The rules that a build not yet approved breaks.")
    revisions: list[FieldRevision] = Field(description="Of each text field, for `write`.")
    parts: list[Part] = Field(description="The ids that `sheet` leaves out. Those of one kind are in its order.")


class Page(Input):
    after: Serial = 0


class LogEvent(BaseModel):
    """Its other fields depend on its type."""

    model_config = ConfigDict(extra="allow")

    seq: int
    type: str
    at: datetime
    actor: Seat
    undone: bool


class Events(BaseModel):
    results: list[LogEvent]
    next: str | None


class LedgerLine(BaseModel):
    xp: int
    event: LogEvent


class Ledger(BaseModel):
    results: list[LedgerLine]


class Done(BaseModel):
    seq: int
    result: Any
