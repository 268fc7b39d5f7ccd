"""An NPC's line of stats, in games where it is a run of names and numbers: “Laser 3, Armour 1”."""

import re
import unicodedata
from collections.abc import Iterator

from rules.refusals import Refused
from rules.words import _

_PART = re.compile(r"(\D*)(\d*)")
_BETWEEN = " ,;:=/·、"


def named_numbers(line: str) -> Iterator[tuple[str, int]]:
    """A number that stands alone has an empty name."""
    for words, digits in _PART.findall(unicodedata.normalize("NFKC", line)):
        name = words.strip(_BETWEEN)
        if digits:
            yield name, int(digits)
        elif name:
            raise Refused("npc_stats", _("“{name}” needs a number after it.", name=name))
