"""What a game session's recap lists."""

from collections.abc import Mapping
from typing import Any

from rules.recap import ADVANCES, AWARDS, HARM, Part
from rules.words import _in


def _changed_harm(facts: Mapping[str, Any]) -> bool:
    return "worse" in facts["picks"] if "picks" in facts else facts.get("taken") != 0


PARTS = (
    Part(_in("recap", "Jumps"), ("jumped",)),
    Part(_in("recap", "Clashes"), ("clash_started", "want_said", "clashed")),
    Part(HARM, ("harmed", "chose", "downed", "recovered"), _changed_harm),
    AWARDS,
    Part(ADVANCES, ("advanced",)),
)
