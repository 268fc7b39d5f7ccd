"""The sheet in a character file. A hand-written one needs only `stats`."""

from typing import Annotated, Literal

from pydantic import Field

from rules.games.starfarers.gear import MOST_FOLLOWERS, MOST_WEAPONS
from rules.games.starfarers.modifiers import MOST_MODIFIERS
from rules.games.starfarers.sheet import ModifierKind, Sheet
from rules.games.starfarers.stats import Score, TypedStat
from rules.inputs import NAME_LENGTH, Digits, Flag, Folded, Id, Input, Line, Name, Tidy
from rules.system import Document

Figure = Annotated[int, Field(ge=0, le=99), Digits]
Shift = Annotated[int, Field(ge=-999, le=999), Digits]
Question = Annotated[Literal["present", "past", "future", "threat", "way", "watch"], Folded]


class Listed(Input):
    id: Id | None = Field(None, description="What actions call it. An import gives new ones.")


class FileWeapon(Listed):
    name: Annotated[str, Field(max_length=NAME_LENGTH), Tidy] = ""
    harm: Figure


class FileFollower(Listed):
    name: Name
    note: Line = ""


class FileModifier(Listed):
    kind: Annotated[ModifierKind, Folded] = "gm"
    amount: Score
    note: Annotated[str, Field(max_length=250), Tidy] = ""
    question: Question | None = None
    ready: Flag = False


class FileSheet(Input):
    stats: dict[TypedStat, Shift] = Field({}, description="As they now stand.")
    advances: dict[TypedStat, Annotated[Shift, Field(ge=0)]] | None = Field(
        None, description="How much of each stat was bought with XP. A file without this is a new character."
    )
    corrections: dict[TypedStat, Shift] = Field({}, description="How much of each stat is the GM's doing.")
    harm: Figure = 0
    armour: Figure = 0
    shield: Figure = 0
    weapons: list[FileWeapon] = Field([], max_length=MOST_WEAPONS)
    followers: list[FileFollower] = Field([], max_length=MOST_FOLLOWERS)
    modifiers: list[FileModifier] = Field([], max_length=MOST_MODIFIERS)


def from_file(written: FileSheet) -> tuple[Sheet, bool]:
    sheet = written.model_dump()
    for part in ("advances", "corrections"):
        sheet[part] = {stat: by for stat, by in (sheet[part] or {}).items() if stat in written.stats}
    sheet["assigned"] = {
        stat: now - sheet["advances"].get(stat, 0) - sheet["corrections"].get(stat, 0)
        for stat, now in written.stats.items()
    }
    for listed in ("weapons", "followers", "modifiers"):
        sheet[listed] = [each | {"id": f"{listed[0]}{place}"} for place, each in enumerate(sheet[listed], 1)]
    return Sheet.model_validate(sheet), written.advances is not None


def to_file(sheet: Sheet) -> Document:
    written = sheet.model_dump(exclude={"assigned"}, exclude_none=True)
    for each in written["followers"] + written["modifiers"]:
        for id_of in ("check", "foe"):  # which mean nothing at another table
            each.pop(id_of, None)
    return {"stats": sheet.stats} | written
