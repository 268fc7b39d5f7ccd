"""Typed rolls: `/r warfare +1`, `/r 무용 @5 >=6`, or as a dice bot takes them, `/r RA+1@5>=4`."""

import re

from pydantic import BaseModel

from rules.checks import must_be_open
from rules.common.commands import Rollable
from rules.common.free_dice import plain
from rules.games.amadeus import checks, judging
from rules.games.amadeus.abilities import ABILITIES, KOREAN, ability_called
from rules.games.amadeus.state import Character, Table, Turn
from rules.inputs import NAME_LENGTH, parse
from rules.refusals import Kind, Refused
from rules.words import _

_OPTION = re.compile(r"(>=|≥|@|[+-]) ?([0-9]{1,3})")
_RANK = re.compile("r?([sabcd])")


def rollable(table: Table, character: Character) -> list[Rollable]:
    build = character.sheet.build
    ids = [] if character.is_npc else sorted(ABILITIES, key=lambda id: -build.ability(id).vitality)
    return [Rollable(ABILITIES[id], str(build.ability(id)), (id, KOREAN[id])) for id in ids]


def roll_words(turn: Turn, character: Character, words: str, to_gm: bool) -> BaseModel | None:
    must_be_open(secret=to_gm)
    options, name = _OPTION.findall(plain(words)), _OPTION.sub(" ", plain(words)).strip()
    ability, rank = ability_called(name), _RANK.fullmatch(name)
    if not (ability or rank):
        message = _("“{name}” is not an ability. Choose from: {names}. You can add +1, @5 or >=6.")
        raise Refused("no_ability", message(name=name[:NAME_LENGTH], names=list(ABILITIES.values())))
    given = {
        "character": character.id,
        "ability": ability,
        "rank": rank and rank[1],
        "bonus": sum(int(mark + number) for mark, number in options if mark in "+-"),
        **{"special" if mark == "@" else "target": number for mark, number in options if mark not in "+-"},
    }
    try:
        roll = parse(checks.Roll, given)
    except Refused:
        message = _("The modifier goes up to ±{most}, the target up to {target}, and the special mark from 1 to 7.")
        limits = message(most=judging.MOST_MODIFIER, target=judging.HIGHEST_TARGET)
        raise Refused("malformed", limits, Kind.MALFORMED) from None
    return checks.roll.rule(turn, roll)
