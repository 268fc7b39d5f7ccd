"""An NPC's line of stats, in games where it is a run of names and numbers: “Laser 3, Armour 1”."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from rules.refusals import Refused
from rules.words import _

_MODEL = r"\b[A-Za-z]{1,2}-?\d+(?= [^,;]*\d)"  # the M4 of “M4 carbine 2”
_IN_BRACKETS = r"(?<=[^\d ,;]) ?\((\d+)\)(?! \d)"  # “Blaster (3)”
_BETWEEN = " ,;:=/·、"


def named_numbers(line: str, known: Iterable[str] = ()) -> Iterator[tuple[str, int]]:
    """A number that stands alone has an empty name. A `known` name stays whole, whatever digits it has."""
    whole = [rf"{re.escape(name)}(?= \d)" for name in sorted(known, key=len, reverse=True)]
    part = rf"((?:{'|'.join([*whole, _MODEL])}|\D)*)(\d*)"
    line = re.sub(
        "|".join([*whole, _IN_BRACKETS]),
        lambda found: f" {found[1]}" if found[1] else found[0],
        unicodedata.normalize("NFKC", line),
    )
    for words, digits in re.findall(part, line):
        name = words.strip(_BETWEEN)
        if digits:
            yield name, int(digits)
        elif name:
            raise Refused("npc_stats", _("“{name}” needs a number after it.", name=name))
