"""An NPC in one line, such as “Health 40, Armour 2, Axe 8 1d8 10-20”."""

import re
from collections.abc import Iterator

from rules.games.skirmish import notation
from rules.games.skirmish.numbers import NUMBERS, NumberId, checked, written
from rules.games.skirmish.sheet import MOST_ENTRIES, Build, Sheet
from rules.inputs import NAME_LENGTH, squeeze
from rules.refusals import Refused
from rules.words import _

_WORDS = {squeeze(word): id for id, number in NUMBERS.items() for word in (id, *number.spellings)}
# A comma before a figure, or before a weapon's kind, is inside an entry.
_BETWEEN = re.compile(r"[,;·、](?! ?(?:\+?[0-9]+(?:[-~,]|$)|[0-9]*d[0-9]|ranged\b|melee\b|원거리|근접))", re.IGNORECASE)
_STAT = re.compile(r"([^0-9+-]*)([+-]? ?[0-9]+|[+-]|$)")


def number_called(name: str) -> NumberId | None:
    return _WORDS.get(squeeze(name))


def written_on(sheet: Sheet, stats: str) -> Sheet:
    """The line is the whole of an NPC's numbers and weapons; a number that it leaves out is the usual one."""
    sheet, weapons = sheet.model_copy(deep=True), []
    numbers: dict[NumberId, int] = {}
    for entry in _entries(notation.plain(stats)):
        if notation.DIE.search(entry):
            weapons.append(notation.read(entry))
            name = weapons[-1].weapon.name
            if _names_a_number(name) or number_called(name) not in (None, "shield"):
                raise Refused("npc_stats", _("Put a comma before each weapon."))
        else:
            numbers |= checked(_numbers(entry))
    if len(weapons) > MOST_ENTRIES:
        raise Refused("npc_stats", _("A sheet holds {most} of these at most.", most=MOST_ENTRIES))
    if (base := notation.one_base(weapons, numbers.get("base_damage"))) is not None:
        numbers["base_damage"] = base
    sheet.build.numbers = Build().numbers | numbers
    sheet.build.weapons = [line.weapon for line in weapons]
    return sheet


def stats_of(sheet: Sheet) -> str:
    weapons = [notation.write(weapon, sheet["base_damage"]) for weapon in sheet.build.weapons]
    numbers = [
        f"{number.name} {written(id, sheet[id])}"
        for id, number in NUMBERS.items()
        if id == "health" or (sheet[id] != number.usual and not (weapons and id == "base_damage"))
    ]
    return ", ".join(numbers + weapons)


def _entries(line: str) -> Iterator[str]:
    for entry in _BETWEEN.split(line):
        # “Health 35, 1d8 10-20” is a number and a nameless weapon, but “Axe 8, 1d8 10-20” is one weapon.
        first, *rest = re.split("[,;·、]", entry, maxsplit=1)
        yield from [first, *rest] if _names_a_number(first) and notation.DIE.search("".join(rest)) else [entry]


def _names_a_number(name: str) -> bool:
    return any(digits and number_called(words) for words, digits in _STAT.findall(name))


def _numbers(entry: str) -> dict[NumberId, int]:
    numbers: dict[NumberId, int] = {}
    for words, digits in _STAT.findall(entry):
        name = words.strip(" :=/,")
        if not name and not digits:
            continue
        if not (id := number_called(name)):
            message = _("“{name}” is neither a weapon nor one of these: {names}.")
            names = [number.name for number in NUMBERS.values()]
            raise Refused("npc_stats", message(name=(name or digits)[:NAME_LENGTH], names=names))
        if not digits[-1:].isdigit():
            raise Refused("npc_stats", _("“{name}” needs a number after it.", name=name))
        numbers[id] = int(digits.replace(" ", ""))
    return numbers
