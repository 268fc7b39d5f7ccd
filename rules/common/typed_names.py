"""Finding what someone meant among the names at the table."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import product

from rules.actions import GM, AnyTurn
from rules.inputs import NAME_LENGTH, fold, squeeze
from rules.refusals import Refused
from rules.words import _

_WORD = re.compile(r"\S+")


def nearest(word: str, known: Iterable[str]) -> list[str]:
    """What `word` may be a slip for. Hangul is compared letter by letter, not by syllable."""
    by_letters = {unicodedata.normalize("NFD", squeeze(each)): each for each in known}
    wanted = unicodedata.normalize("NFD", squeeze(word))
    begun = [each for each in by_letters if wanted and each.startswith(wanted)]
    return [by_letters[each] for each in begun[:3] or get_close_matches(wanted, by_letters, cutoff=0.7)]


def hearer_in(turn: AnyTurn, words: str) -> tuple[str, str]:
    """The seat (or `GM`) whose name `words` begin with, and the words after that name. It never guesses."""
    seats = turn.table.seats
    members = [(GM, GM), *((each.name, each.id) for each in seats.values() if fold(each.name) != GM)]
    played = [(each.name, each.owner) for each in turn.table.characters.values() if not each.is_npc]
    ends = [word.end() for word in _WORD.finditer(words)][:NAME_LENGTH]
    # A member's name comes before any character's, so that nobody can draw off whispers by renaming a sheet.
    # Spacing is ignored only where the name clearly ends, or “Al I stole it” would go to Ali.
    clear_ends = ends[:1] + [end for end in ends[1:] if fold(words[:end]).endswith(":")][:1]
    for names, (read, tried) in product((members, played), ((fold, ends), (squeeze, clear_ends))):
        found = {seat: end for end in tried for name, seat in names if _calls(read(words[:end]), read(name))}
        found = {seat: end for seat, end in found.items() if fold(words[:end]).endswith(":")} or found
        if len(found) > 1:
            message = _("That could mean more than one person. Write a member’s own name, then a colon.")
            raise Refused("which_hearer", message)
        if found:
            seat, end = found.popitem()
            return seat, words[end:]
    others = [seat.name for seat in seats.values() if seat.id != turn.actor.id] or ["GM"]
    message = _("Nobody here is called “{name}”. Choose from: {names}.")
    raise Refused("no_hearer", message(name=words[: ends[0]][:NAME_LENGTH].removesuffix(":"), names=others))


def _calls(typed: str, name: str) -> bool:
    return name in (typed, typed.removesuffix(":"), typed.removeprefix("@").rstrip(":,"))
