"""What a game session's recap lists."""

from collections.abc import Mapping
from typing import Any

from rules.recap import ADVANCES, AWARDS, HARM, Part
from rules.words import _in


def _had_effect(facts: Mapping[str, Any]) -> bool:
    """A secret that needs no roll succeeds as it is used, or as the GM allows it."""
    worked = facts.get("success") and (facts["secret"]["id"] != "shattering" or facts["level"])
    return bool(worked or facts.get("allowed"))


PARTS = (
    Part(_in("recap", "Keys paid"), ("key_claimed", "key_bought_off")),
    AWARDS,
    Part(
        _in("recap", "Conflicts"),
        ("pain_begun", "ambushed", "joined_pain", "round_resolved", "damage_divided", "left_pain", "pain_ended"),
    ),
    Part(_in("recap", "Secrets that worked"), ("secret_used", "secret_worked", "request_answered"), _had_effect),
    # A blow with a skill is listed with its conflict.
    Part(
        HARM,
        ("damaged", "damage_cancelled", "damage_settled", "npc_shaken", "healed"),
        lambda facts: facts.get("stepped", True) and not facts.get("skill"),
    ),
    Part(ADVANCES, ("advanced",), lambda facts: not facts.get("draft")),
    Part(_in("recap", "Transcendence"), ("transcended", "epilogue")),
)
