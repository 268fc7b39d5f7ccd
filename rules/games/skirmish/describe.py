"""A build, put into words, and what can be wrong with one."""

from collections.abc import Mapping
from typing import Any

from rules.games.skirmish import notation
from rules.games.skirmish.grid import TERRAINS
from rules.games.skirmish.numbers import NUMBERS, written
from rules.games.skirmish.sheet import Build, Guard, Sheet, Stride
from rules.refusals import Refusal
from rules.words import Text, _, _in

BUILDER_STEPS = {
    "name": _("Name"),
    "numbers": _in("skirmish", "Numbers"),
    "weapons": _in("skirmish", "Weapons"),
    "stances": _in("skirmish", "Stances"),
    "review": _("Review"),
}
LISTS = {
    "weapons": _in("skirmish", "Weapons"),
    "guard_stances": _("Guard stances"),
    "movement_stances": _("Movement stances"),
}
_PROBLEMS = {
    "weapons_missing": _("Write down at least one weapon."),
    "stances_shield": _("{name} uses a shield, but the sheet’s shield is 0."),
}


def problem(code: str, details: Mapping[str, Any]) -> Refusal:
    return Refusal(code, _PROBLEMS[code](**details), details)


def problems(build: Build) -> list[Refusal]:
    unshielded = [each for each in build.guard_stances if each.shield and not build.numbers["shield"]]
    unarmed = [] if build.weapons else [problem("weapons_missing", {})]
    return unarmed + [problem("stances_shield", {"name": each.name}) for each in unshielded]


def step_of(problem: Refusal) -> str:
    """The builder's step at which a problem is put right."""
    return problem.code.partition("_")[0]


def guard(stance: Guard) -> str:
    return " · ".join(map(str, block_and_cost(stance)))


def block_and_cost(stance: Guard) -> tuple[Text, Text]:
    blocks = _("Blocks {block} with a shield") if stance.shield else _("Blocks {block}")
    return blocks(block=stance.block), _("Costs {cost} {gauge}", cost=stance.cost, gauge=NUMBERS[stance.pays].name)


def stride(stance: Stride) -> Text:
    return _("{terrain}: crosses it in {length:square|squares}", terrain=TERRAINS[stance.terrain], length=stance.length)


def summary(sheet: Sheet) -> dict[str, str]:
    build = sheet.build
    lists = {
        "weapons": [notation.write(each, sheet["base_damage"]) for each in build.weapons],
        "guard_stances": [f"{each.name} ({guard(each)})" for each in build.guard_stances],
        "movement_stances": [f"{each.name} ({stride(each)})" for each in build.movement_stances],
    }
    numbers = {str(number.name): written(id, sheet[id]) for id, number in NUMBERS.items()}
    return numbers | {str(LISTS[id]): "\n".join(entries) for id, entries in lists.items()}
