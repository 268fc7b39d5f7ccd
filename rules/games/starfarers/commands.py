"""Typed rolls: `/r fight`, `/r 교섭 +1`, `/r might` (to face trouble with it)."""

import re
import unicodedata

from pydantic import BaseModel

from rules.checks import must_be_open
from rules.common.commands import Rollable
from rules.common.typed_names import nearest
from rules.games.starfarers import rolls
from rules.games.starfarers.modifiers import added_to
from rules.games.starfarers.moves import MOVES
from rules.games.starfarers.state import Character, Table, Turn
from rules.games.starfarers.stats import STATS, signed
from rules.inputs import DASHES, NAME_LENGTH, parse, squeeze
from rules.refusals import Refused
from rules.words import _

_BONUS = re.compile(r"([+-]) ?([0-9]{1,9})")
_MOVE_WORDS = {word: id for id, move in MOVES.items() for word in (move.name.english, move.korean)}
_STAT_WORDS = {word: id for id, stat in STATS.items() for word in (stat.name.english, stat.korean)}
_ROLLS: dict[str, dict[str, str]] = {
    **{squeeze(word): {"move": "face_trouble", "stat": stat} for word, stat in _STAT_WORDS.items()},
    **{squeeze(word): {"move": move} for word, move in _MOVE_WORDS.items()},
    **{
        squeeze(move_word + stat_word): {"move": move, "stat": stat}
        for move_word, move in _MOVE_WORDS.items()
        for stat_word, stat in _STAT_WORDS.items()
    },
}


def rollable(table: Table, character: Character) -> list[Rollable]:
    sheet, trouble = character.sheet, MOVES["face_trouble"]
    moves = [
        Rollable(move.name, signed(added_to(sheet, id, move.stat)), (move.name.english, move.korean))
        for id, move in MOVES.items()
        if move is not trouble and table.settings.allows(id)
    ]
    approaches = [
        Rollable(
            stat.name,
            f"{trouble.name} {signed(added_to(sheet, 'face_trouble', id))}",
            (id, stat.korean, trouble.name.english, trouble.korean),
        )
        for id, stat in STATS.items()
    ]
    return [] if character.is_npc else moves + approaches


def roll_words(turn: Turn, character: Character, words: str, to_gm: bool) -> BaseModel | None:
    """A move or a stat, then anything to add as `+1` or `-1`."""
    must_be_open(secret=to_gm)
    words = unicodedata.normalize("NFKC", words).translate(DASHES)
    name = _BONUS.sub(" ", words).strip()[:NAME_LENGTH]
    if squeeze(name) not in _ROLLS:
        known = [str(each.name) for each in rollable(turn.table, character)]
        near = nearest(name, [*_MOVE_WORDS, *_STAT_WORDS])
        raise Refused("no_move", _("There is no move “{name}”. Choose from: {names}.", name=name, names=near or known))
    bonus = sum(int(sign + digits) for sign, digits in _BONUS.findall(words))
    return rolls.roll.rule(
        turn, parse(rolls.Roll, {"character": character.id, "bonus": bonus, **_ROLLS[squeeze(name)]})
    )
