"""Typed rolls: `/r hit +1`, `/r 방어`, `/r short sword`."""

import re

from pydantic import BaseModel

from rules.common.commands import Rollable
from rules.games.skirmish import notation, rolls, rounds, turns
from rules.games.skirmish.numbers import NUMBERS, written
from rules.games.skirmish.rolls import What
from rules.games.skirmish.state import Character, Table, Turn
from rules.inputs import NAME_LENGTH, parse, squeeze
from rules.refusals import Refused
from rules.words import _

_BONUS = re.compile(r"(?: ?[+-] ?[0-9]+)+$")
_SPELLINGS: dict[What, tuple[str, ...]] = {
    "hit": ("hit", "attack", "공격", *NUMBERS["hit"].spellings),
    "defence": ("defence", *NUMBERS["defence"].spellings),
    "insight": ("insight", "notice", "감지", *NUMBERS["insight"].spellings),
    "initiative": ("initiative", "init", "우선권"),
    "effect": ("effect", "insight table", "효과", "파악 효과표"),
    "damage": ("damage", "피해", "대미지", "데미지"),
}


def rollable(table: Table, character: Character) -> list[Rollable]:
    sheet = character.sheet
    dice = [
        Rollable(rolls.NAMES[what], "1d10" + (written(what, sheet[what]) if what in NUMBERS else ""), spellings)
        for what, spellings in _SPELLINGS.items()
        if what != "damage"
    ]
    return dice + [Rollable(each.name, notation.figures(each, sheet["base_damage"])) for each in sheet.arms]


def roll_words(turn: Turn, character: Character, words: str, to_gm: bool) -> BaseModel | None:
    """A roll's name or a weapon's, then any modifier. Initiative counts for the fight, if that is waiting for it."""
    name = notation.plain(words)
    weapons = {squeeze(each.name): number for number, each in enumerate(character.sheet.arms, 1)}
    bonus = 0
    if squeeze(name) not in weapons and (found := _BONUS.search(name)):
        name, bonus = name[: found.start()], sum(map(int, re.findall("[+-][0-9]+", found[0].replace(" ", ""))))
    what = next((id for id, spellings in _SPELLINGS.items() if squeeze(name) in map(squeeze, spellings)), None)
    if not what and squeeze(name) not in weapons:
        message = _("There is no roll “{name}”. Choose from: {names}.")
        names = [each.name for each in rollable(turn.table, character)]
        raise Refused("no_roll", message(name=name[:NAME_LENGTH], names=names))
    fight = turn.state.fight
    if what == "initiative" and fight and not (to_gm or bonus) and character in rounds.yet_to_roll(turn.table, fight):
        return turns.roll_initiative.rule(turn, turns.Initiative(character=character.id))
    given = {"what": what or "damage", "weapon": weapons.get(squeeze(name), 1), "bonus": bonus, "to_gm": to_gm}
    return rolls.roll.rule(turn, parse(rolls.LoneRoll, given | {"character": character.id}))
