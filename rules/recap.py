"""A game's part in a game session's recap: its `recap.py` lists these as `PARTS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.words import Text, _in

HARM, ADVANCES = _in("recap", "Harm and healing"), _in("recap", "Advances")


@dataclass(frozen=True)
class Part:
    """A heading, and the types of event whose log lines go under it, if their facts pass `when`."""

    title: Text
    types: tuple[str, ...]
    when: Callable[[Mapping[str, Any]], object] = lambda facts: True


AWARDS = Part(
    _in("recap", "Awards"), ("awarded", "xp_corrected", "session_ended"), lambda facts: facts.get("awards", True)
)
