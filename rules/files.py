"""The character file: the envelope that every game shares."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from rules.games import game
from rules.inputs import MOST_XP_HELD, Digits, Folded, Input, Line, Name, Prose, Serial, Slug, parse
from rules.reading import MAX_BYTES, read_json
from rules.refusals import Kind, Refusal, Refused
from rules.settings import HouseRules
from rules.system import AnyCharacter, AnySystem
from rules.words import _

__all__ = ["MAX_BYTES", "MOST_OWN_FIELDS", "CharacterFile", "Notes", "OwnField", "open_file", "problems_in", "to_file"]

VERSION = 1
MOST_OWN_FIELDS = 20


class Notes(Input):
    concept: Line = ""
    appearance: Prose = ""
    backstory: Prose = ""
    relationships: Prose = ""
    notes: Prose = ""
    private: Prose = Field(default="", description="Only for the player and the GM.")


class OwnField(Input):
    label: Name
    text: Prose = ""


class Header(Input):
    model_config = ConfigDict(extra="ignore")

    format: Annotated[Literal["yestersheet.character"], Folded]
    version: Annotated[int, Field(ge=1), Digits]


class CharacterFile(Header):
    """Anything else at this level, such as an id, an owner or a status, is ignored: a file never carries approval."""

    game: Slug
    name: Name
    sheet: dict[str, Any]
    xp: Serial | None = Field(None, le=MOST_XP_HELD, description="Unspent XP; read only for a sheet with a history.")
    notes: Notes = Notes()
    fields: list[OwnField] = Field([], max_length=MOST_OWN_FIELDS)


@dataclass(frozen=True)
class Opened:
    sheet: Any
    xp: int | None  # None for a new character, who is due the campaign's starting XP


def read_envelope(data: object) -> CharacterFile:
    if parse(Header, data).version > VERSION:
        message = _("This file was made by a newer Yestersheet. Upgrade this one to open it.")
        raise Refused("newer_file", message, Kind.MALFORMED, newest=VERSION)
    return parse(CharacterFile, data)


def open_file(file: CharacterFile, system: AnySystem, rules: HouseRules) -> Opened:
    if game(file.game) is not system:
        message = _("This character is for {theirs}, not {ours}.", theirs=game(file.game).name, ours=system.name)
        raise Refused("other_game", message)
    sheet, played = system.from_file(parse(system.file_sheet, file.sheet, "sheet"), rules)
    return Opened(sheet, (file.xp or 0) if played else None)


def problems_in(data: bytes) -> list[Refusal]:
    """The default rules that a file breaks. One that cannot be read is refused."""
    file = read_envelope(read_json(data))
    system = game(file.game)
    return system.problems(open_file(file, system, system.preset()).sheet, system.preset())


def to_file(
    character: AnyCharacter, system: AnySystem, rules: HouseRules, notes: Notes, fields: list[OwnField]
) -> CharacterFile:
    return CharacterFile(
        format="yestersheet.character",
        version=VERSION,
        game=system.slug,
        name=character.name,
        sheet=system.to_file(character.sheet, rules),
        xp=character.xp,
        notes=notes,
        fields=fields,
    )
