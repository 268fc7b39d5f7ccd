"""This game's part of a character file."""

from pydantic import Field

from rules.games.amadeus.abilities import ABILITIES, TypedAbility, read_ability
from rules.games.amadeus.colours import TypedColour
from rules.games.amadeus.gift_lines import Effect, TypedGift
from rules.games.amadeus.items import TypedItem
from rules.games.amadeus.sheet import MOST_GIFTS, MOST_ITEMS, Build, Item, Level, Points, Sheet, Vigour, Vitality
from rules.inputs import Flag, Input, Name
from rules.system import Document


class FileItem(TypedItem):
    destroyed: Flag = False


class FileSheet(Input):
    level: Level = 1
    god: Name | None = None
    colour: TypedColour | None = None
    abilities: dict[TypedAbility, Name] = Field({}, description="Each a rank and its modifier, such as `A+`.")
    base_vitality: Points | None = Field(None, description="In place of the one that Warfare and Spirit give.")
    gifts: list[TypedGift] = Field([], max_length=MOST_GIFTS)
    items: list[FileItem] = Field([], max_length=MOST_ITEMS)
    vigour: Vigour = 0
    vitality: Vitality | None = Field(None, description="What is left; by default, all of it.")
    dead: Flag = False
    notes: Effect = Field("", description="A threat's.")


def from_file(written: FileSheet) -> Sheet:
    build = Build(
        level=written.level,
        god=written.god or "",
        colour=written.colour,
        abilities={id: read_ability(text) for id, text in written.abilities.items()},
        base_vitality=written.base_vitality or None,
        gifts=[gift.as_gift(f"g{number}") for number, gift in enumerate(written.gifts, 1)],
    )
    items = [Item(id=f"i{number}", **dict(item)) for number, item in enumerate(written.items, 1)]
    sheet = Sheet(build=build, items=items, vigour=written.vigour, dead=written.dead, notes=written.notes)
    if written.vitality is not None:
        sheet.set_vitality(written.vitality)
    return sheet


def to_file(sheet: Sheet) -> Document:
    build = sheet.build
    grades = {id: str(build.abilities[id]) for id in ABILITIES if id in build.abilities}
    return {
        "level": build.level,
        "god": build.god or None,
        "colour": build.colour,
        "abilities": {id: grade.replace("\N{MINUS SIGN}", "-") for id, grade in grades.items()},
        "base_vitality": build.base_vitality,
        "gifts": [gift.model_dump(exclude={"id"}) for gift in build.gifts],
        "items": [item.model_dump(exclude={"id"}) for item in sheet.items],
        "vigour": sheet.vigour,
        "vitality": sheet.vitality,
        "dead": sheet.dead,
    } | ({"notes": sheet.notes} if sheet.notes else {})
