"""What a game session's recap lists."""

from collections.abc import Mapping
from typing import Any

from rules.recap import HARM, Part
from rules.words import _in


def _hurt(facts: Mapping[str, Any]) -> bool:
    if not (exchange := facts.get("exchange")):
        return True
    return not facts.get("voids") and any(blow["damage"] or blow["felled"] for blow in exchange["blows"])


PARTS = (
    Part(_in("recap", "Fights"), ("fight_won",)),
    Part(HARM, ("exchanged", "exchange_voided", "bled", "gauge_changed", "recovered"), _hurt),
)
