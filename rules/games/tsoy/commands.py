"""Typed rolls: `/r sway +1`, `/r 영향력 -1`, `/r stay up vigor`."""

import re
import unicodedata

from pydantic import BaseModel

from rules.common.commands import Rollable
from rules.common.typed_names import nearest, squeezed
from rules.games.tsoy import checks
from rules.games.tsoy.skills import PoolId, Skill, skill_called, skills_of
from rules.games.tsoy.state import Character, Table, Turn
from rules.inputs import NAME_LENGTH, parse
from rules.refusals import Refused
from rules.words import _

_DICE = re.compile(r"([+-]) ?([0-9]+)")
_POOL_WORDS: dict[PoolId, tuple[str, str]] = {
    "vigor": ("vigor", "체력"),
    "instinct": ("instinct", "본능"),
    "reason": ("reason", "이성"),
}


def rollable(table: Table, character: Character) -> list[Rollable]:
    score = character.sheet.score
    skills = sorted(skills_of(table.settings).values(), key=lambda skill: -score(skill.id))
    return [Rollable(skill.name, str(score(skill.id)), skill.spellings) for skill in skills]


def roll_words(turn: Turn, character: Character, words: str, to_gm: bool) -> BaseModel | None:
    """A skill, then bonus dice as `+1` and penalty dice as `-1`."""
    if to_gm and not turn.actor.gm:
        raise Refused("open_check", _("A check is rolled in the open. Use /r, or /gr with free dice."))
    words = unicodedata.normalize("NFKC", words).replace("\N{MINUS SIGN}", "-")
    dice = _DICE.findall(words)
    skill, pool = _skill_and_pool(turn, _DICE.sub(" ", words).strip())
    given = {
        "character": character.id,
        "skill": skill.id,
        "pool": pool,
        "bonus": sum(int(count) for sign, count in dice if sign == "+"),
        "penalty": sum(int(count) for sign, count in dice if sign == "-"),
        "offer": True,
        "gm_only": to_gm,
    }
    return checks.roll.rule(turn, parse(checks.Roll, given))


def _skill_and_pool(turn: Turn, name: str) -> tuple[Skill, PoolId | None]:
    if skill := skill_called(name, turn.rules):
        return skill, None
    before, _space, last = name.rpartition(" ")
    if skill := skill_called(before, turn.rules):
        pool = next((id for id, words in _POOL_WORDS.items() if squeezed(last) in words), None)
        if pool and not skill.pool:
            return skill, pool
        message = _(
            "After the skill, write bonus dice as +1 and penalty dice as -1, not “{word}”.", word=last[:NAME_LENGTH]
        )
        raise Refused("bad_modifier", message)
    name = name[:NAME_LENGTH]
    known = [word for each in skills_of(turn.rules).values() for word in (str(each.name), *each.spellings)]
    if near := nearest(name, known):
        raise Refused(
            "no_skill", _("There is no skill “{name}”. Did you mean {near}?", name=name, near=near), skill=name
        )
    raise Refused("no_skill", _("There is no skill “{name}”.", name=name), skill=name)
