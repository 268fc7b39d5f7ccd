"""The sheet as a character file holds it."""

from typing import Annotated

from pydantic import Field

from rules.games.skirmish import notation
from rules.games.skirmish.builder import TypedGuard, TypedStride
from rules.games.skirmish.care import MOST_ROUNDS, Lodged, TypedGauge
from rules.games.skirmish.numbers import GAUGES, NUMBERS, Points, TypedNumbers, checked, within
from rules.games.skirmish.sheet import MOST_ENTRIES, Guard, Lasting, LastingId, Sheet, Stride
from rules.inputs import Digits, Flag, Folded, Input, Phrase
from rules.system import Document


class FileLasting(Input):
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS), Digits]
    fresh: Flag = False
    running: Flag = True


class FileCondition(Input):
    left: dict[TypedGauge, Points] = Field({}, description="A gauge that is left out is full.")
    effects: dict[Annotated[LastingId, Folded], FileLasting] = {}
    lodged: Lodged = 0
    dead: Flag = False


class FileSheet(Input):
    numbers: TypedNumbers = Field({}, description="One that is left out is as on a blank sheet.")
    weapons: list[Phrase] = Field([], max_length=MOST_ENTRIES, description="Such as `Short sword 10 1d10 23-54 +1`.")
    guard_stances: list[TypedGuard] = Field([], max_length=MOST_ENTRIES)
    movement_stances: list[TypedStride] = Field([], max_length=MOST_ENTRIES)
    condition: FileCondition | None = None


def from_file(written: FileSheet) -> Sheet:
    sheet, lines = Sheet(), [notation.read(line) for line in written.weapons]
    build = sheet.build
    build.numbers |= checked(written.numbers)
    if (base := notation.one_base(lines, written.numbers.get("base_damage"))) is not None:
        build.numbers["base_damage"] = base
    build.weapons = [line.weapon for line in lines]
    build.guard_stances = [Guard(**dict(each)) for each in written.guard_stances]
    build.movement_stances = [Stride(**dict(each)) for each in written.movement_stances]
    if condition := written.condition:
        for gauge, left in condition.left.items():
            sheet.set_left(gauge, within(left, 0, sheet[gauge], NUMBERS[gauge].name))
        sheet.condition.effects = {id: Lasting(**dict(each)) for id, each in condition.effects.items()}
        sheet.condition.lodged, sheet.condition.dead = condition.lodged, condition.dead
    return sheet


def to_file(sheet: Sheet) -> Document:
    return sheet.build.model_dump() | {
        "weapons": [notation.write(weapon, sheet["base_damage"], "ranged") for weapon in sheet.build.weapons],
        "condition": {"left": {id: sheet.left(id) for id in GAUGES}} | sheet.condition.model_dump(exclude={"lost"}),
    }
