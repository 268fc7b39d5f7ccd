"""The numbers on a sheet: what each is called, what it does, and its limits."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.inputs import Digits, called
from rules.refusals import Kind, Refused
from rules.words import Text, _, _in, signed

Gauge = Literal["health", "stamina", "injury"]
NumberId = Literal[
    Gauge,
    "base_damage",
    "natural_defence",
    "armour",
    "shield",
    "hit",
    "defence",
    "insight",
    "attack_range",
    "guard_range",
    "movement",
]
Points = Annotated[int, Field(ge=0, le=9999), Digits]


@dataclass(frozen=True)
class Number:
    name: Text
    about: Text
    usual: int  # on a blank sheet
    least: int
    most: int
    spellings: tuple[str, ...]  # besides its id


NUMBERS: dict[NumberId, Number] = {
    "health": Number(_in("skirmish", "Health"), _("At 0 you are out of the fight."), 60, 1, 9999, ("체력", "hp")),
    "stamina": Number(_in("skirmish", "Stamina"), _("Pays for guard stances."), 20, 0, 9999, ("활력",)),
    "injury": Number(
        _in("skirmish", "Injury gauge"),
        _("Bleeding wears it down."),
        100,
        0,
        9999,
        ("부상율", "부상률", "injury gauge"),
    ),
    "base_damage": Number(
        _in("skirmish", "Base damage"), _("Added to the die of every weapon."), 10, 0, 999, ("기본 피해", "base")
    ),
    "natural_defence": Number(
        _in("skirmish", "Natural defence"),
        _("Taken off each blow, even a piercing one, unless it comes from too far off to see."),
        0,
        0,
        999,
        ("기본 방어력", "natural", "natural defense"),
    ),
    "armour": Number(
        _in("skirmish", "Armour"),
        _("Taken off each blow, even one from too far off to see, unless it pierces."),
        0,
        0,
        999,
        ("갑옷", "armor"),
    ),
    "shield": Number(
        _in("skirmish", "Shield"),
        _("Taken off each blow, unless it pierces, it comes from too far off to see, or you are in pain."),
        0,
        0,
        999,
        ("방패",),
    ),
    "hit": Number(_in("skirmish", "Hit"), _("Added to your d10 when you attack."), 0, -20, 20, ("명중",)),
    "defence": Number(
        _in("skirmish", "Defence"), _("Added to your d10 when you are attacked."), 0, -20, 20, ("방어", "defense")
    ),
    "insight": Number(
        _in("skirmish", "Insight"), _("Added to insight contests and notice rolls."), 0, -20, 20, ("파악도", "파악")
    ),
    "attack_range": Number(
        _in("skirmish", "Attack range"), _("How far you strike with no penalty."), 1, 1, 40, ("공격 범위", "range")
    ),
    "guard_range": Number(
        _in("skirmish", "Guard range"),
        _("From this far off, you must notice an attack to meet it."),
        3,
        0,
        40,
        ("방어 범위", "guard"),
    ),
    "movement": Number(
        _in("skirmish", "Movement"),
        _("The squares that you can walk in a turn."),
        4,
        0,
        40,
        ("행동 범위", "이동", "move"),
    ),
}
Called = called({name: id for id, number in NUMBERS.items() for name in number.spellings})
TypedNumbers = dict[Annotated[NumberId, Called], Annotated[int, Digits]]

GAUGES: dict[Gauge, str] = {"health": "red", "stamina": "green", "injury": "blue"}  # and the tone of each
GROUPS: list[tuple[Text, tuple[NumberId, ...]]] = [
    (_in("skirmish", "Modifiers"), ("hit", "defence", "insight")),
    (_in("skirmish", "Protection"), ("natural_defence", "armour", "shield")),
    (_in("skirmish", "Ranges"), ("attack_range", "guard_range", "movement")),
]


def within(value: int, least: int, most: int, name: object) -> int:
    if not least <= value <= most:
        message = _("{field}: from {least} to {most}.", field=name, least=least, most=most)
        raise Refused("out_of_range", message, Kind.MALFORMED, least=least, most=most)
    return value


def checked(numbers: dict[NumberId, int]) -> dict[NumberId, int]:
    return {id: within(value, NUMBERS[id].least, NUMBERS[id].most, NUMBERS[id].name) for id, value in numbers.items()}


def written(id: NumberId, value: int) -> str:
    """A modifier carries its sign."""
    return signed(value) if NUMBERS[id].least < 0 else str(value)
