"""Typed rolls: `/r sway +1`, `/r 영향력 -1`, `/r stay up vigor`, `/r theft the gaoler's keys`."""

import re
import unicodedata

from pydantic import BaseModel

from rules.checks import must_be_open
from rules.common.commands import Rollable
from rules.common.typed_names import nearest
from rules.games.tsoy import checks, creation
from rules.games.tsoy.skills import PoolId, Skill, pool_called, skill_called, skills_of
from rules.games.tsoy.state import Character, Table, Turn
from rules.inputs import DASHES, NAME_LENGTH, parse
from rules.refusals import Refused
from rules.words import _

_DICE = re.compile(r"([+-]) ?([0-9]+)")
# A dash that stands apart is punctuation before “2nd” or “3명”, but not before a bare number or a count of dice.
_COUNTS_DICE = r"\b|개(?!월)|다이스|주사위|페널티|d(?![a-z])|di[ec]|pen"
_LIKE_DICE = re.compile(
    rf"(?<!\S)[(\[]?(?:(?:\+ ?|[-—―])[0-9](?![0-9]*(?:st|nd|rd|th)\b)|- [0-9]+(?:{_COUNTS_DICE}))\S*"
)
_MOST_WORDS = 12  # before the comment


def rollable(table: Table, character: Character) -> list[Rollable]:
    score = character.sheet.score
    skills = sorted(creation.skills_for(character.sheet.traits, table.settings), key=lambda skill: -score(skill.id))
    return [Rollable(skill.name, str(score(skill.id)), skill.spellings) for skill in skills]


def roll_words(turn: Turn, character: Character, words: str, to_gm: bool) -> BaseModel | None:
    """A skill, then bonus dice as `+1` and penalty dice as `-1`, then any comment."""
    must_be_open(secret=to_gm and not turn.actor.gm)
    parts = words.split()
    for count in range(min(len(parts), _MOST_WORDS), 0, -1):
        head = _plain(parts[:count])
        if found := _skill_and_pool(turn, _DICE.sub(" ", head).strip()):
            break
    else:
        raise _no_skill(turn, _DICE.sub(" ", _plain(parts)).strip())
    (skill, pool), dice, comment = found, _DICE.findall(head), parts[count:]
    _must_be_a_comment(_plain(comment), after_dash=head.endswith(" -"))
    given = {
        "character": character.id,
        "skill": skill.id,
        "pool": pool,
        "bonus": sum(int(count) for sign, count in dice if sign == "+"),
        "penalty": sum(int(count) for sign, count in dice if sign == "-"),
        "note": " ".join(comment),
        "offer": True,
        "gm_only": to_gm,
    }
    return checks.roll.rule(turn, parse(checks.Roll, given))


def _plain(parts: list[str]) -> str:
    return unicodedata.normalize("NFKC", " ".join(parts)).translate(DASHES)


def _skill_and_pool(turn: Turn, name: str) -> tuple[Skill, PoolId | None] | None:
    if skill := skill_called(name, turn.rules):
        return skill, None
    before, _space, last = name.rpartition(" ")
    skill, pool = skill_called(before, turn.rules), pool_called(last)
    return (skill, pool) if skill and pool and not skill.pool else None


def _must_be_a_comment(text: str, after_dash: bool) -> None:
    """What was probably meant to change the roll must not pass for a remark: dice cannot be taken back."""
    words, slips = text.split(), _LIKE_DICE.findall("- " * after_dash + text)
    if len(words) == 1 and (words[0].isdigit() or pool_called(words[0]) or words[0][0] in "+-"):
        slips = words
    if slips:
        message = _("Write the skill, then dice as +1 or -1, then any comment. “{word}” does not fit there.")
        raise Refused("bad_modifier", message(word=slips[0][:NAME_LENGTH]))


def _no_skill(turn: Turn, words: str) -> Refused:
    name = words[:NAME_LENGTH]
    known = [word for each in skills_of(turn.rules).values() for word in (str(each.name), *each.spellings)]
    for guess in (name, name.partition(" ")[0]):
        if near := nearest(guess, known):
            message = _("There is no skill “{name}”. Did you mean {near}?", name=guess, near=near)
            return Refused("no_skill", message, skill=guess)
    return Refused("no_skill", _("There is no skill “{name}”.", name=name), skill=name)
