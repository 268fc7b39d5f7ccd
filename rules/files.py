"""The character file: the envelope that every game shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, create_model

from rules.games import game
from rules.inputs import MOST_XP_HELD, Digits, Folded, Input, Line, Name, Prose, Serial, Slug, Tidy, fold, parse
from rules.reading import read_json
from rules.refusals import Kind, Refusal, Refused
from rules.settings import HouseRules
from rules.system import AnyCharacter, AnySystem
from rules.words import _

VERSION = 1
MOST_OWN_FIELDS = 20
LONGEST_LEDGER = 500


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


class XpLine(Input):
    xp: Annotated[int, Field(ge=-MOST_XP_HELD, le=MOST_XP_HELD), Digits]
    reason: Line = ""
    at: Annotated[datetime, Tidy] | None = None


class Header(Input):
    model_config = ConfigDict(extra="ignore")

    format: Annotated[Literal["yestersheet.character"], Folded]
    version: Annotated[int, Field(ge=1), Digits]


class CharacterFile(Header):
    """Anything else at this level, such as an id, an owner or a status, is ignored: a file never carries approval."""

    game: Slug
    name: Name
    sheet: dict[str, Any]
    xp: Serial | None = Field(None, le=MOST_XP_HELD, description="Unspent XP; ignored for a new character.")
    ledger: list[XpLine] | None = Field(
        None, max_length=LONGEST_LEDGER, description="Every movement of XP, oldest first. It adds up to `xp`."
    )
    notes: Notes = Notes()
    fields: list[OwnField] = Field([], max_length=MOST_OWN_FIELDS)


@dataclass(frozen=True)
class Opened:
    sheet: Any
    xp: int | None  # None for a new character, who is due the campaign's starting XP


def read_envelope(data: object) -> CharacterFile:
    if not isinstance(data, dict) or "format" not in map(fold, data):
        message = _("That is not a Yestersheet character file: it has no “format”.")
        raise Refused("malformed", message, Kind.MALFORMED, field="format")
    if parse(Header, data).version > VERSION:
        message = _("This file was made by a newer Yestersheet. Upgrade this one to open it.")
        raise Refused("newer_file", message, Kind.MALFORMED, newest=VERSION)
    return parse(CharacterFile, data)


def read_file(data: bytes) -> CharacterFile:
    return read_envelope(read_json(data))


def open_file(file: CharacterFile, system: AnySystem, rules: HouseRules) -> Opened:
    if game(file.game) is not system:
        message = _("This character is for {theirs}, not {ours}.", theirs=game(file.game).name, ours=system.name)
        raise Refused("other_game", message)
    sheet, played = system.from_file(parse(system.file_sheet, file.sheet, "sheet"), rules)
    if file.ledger is None:
        return Opened(sheet, (file.xp or 0) if played else None)
    total = sum(line.xp for line in file.ledger)
    if total < 0 or file.xp not in (None, total):
        message = _("The ledger adds up to {total}, but xp is {xp}. Correct one of them.", total=total, xp=file.xp or 0)
        raise Refused("ledger_mismatch", message, Kind.MALFORMED, field="ledger")
    return Opened(sheet, total)


def problems_in(data: bytes) -> list[Refusal]:
    """The default rules that a file breaks. One that cannot be read is refused."""
    file = read_file(data)
    system = game(file.game)
    return system.problems(open_file(file, system, system.preset()).sheet, system.preset())


def to_file(
    character: AnyCharacter,
    system: AnySystem,
    rules: HouseRules,
    notes: Notes,
    fields: list[OwnField],
    ledger: Sequence[XpLine] | None = None,
) -> CharacterFile:
    return CharacterFile(
        format="yestersheet.character",
        version=VERSION,
        game=system.slug,
        name=character.name,
        sheet=system.to_file(character.sheet, rules),
        xp=character.xp,
        ledger=None if ledger is None else _within_limit(ledger),
        notes=notes,
        fields=fields,
    )


def _within_limit(ledger: Sequence[XpLine]) -> list[XpLine]:
    if len(ledger) <= LONGEST_LEDGER:
        return list(ledger)
    oldest, rest = ledger[: 1 - LONGEST_LEDGER], ledger[1 - LONGEST_LEDGER :]
    return [XpLine(xp=sum(line.xp for line in oldest), reason=str(_("Everything earlier")), at=oldest[-1].at), *rest]


def json_schema(system: AnySystem) -> dict[str, Any]:
    """Of a tidy file for this game. The reader is more lenient."""
    fields: dict[str, Any] = {"game": (Literal[system.slug], ...), "sheet": (system.file_sheet, ...)}
    model: type[CharacterFile] = create_model("CharacterFile", __base__=CharacterFile, **fields)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **model.model_json_schema()}
