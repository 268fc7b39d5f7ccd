"""What a game session's recap lists."""

from rules.recap import ADVANCES, HARM, Part
from rules.words import _in

PARTS = (
    Part(_in("recap", "Keys paid"), ("key_claimed", "key_bought_off")),
    Part(HARM, ("damaged", "damage_settled", "round_resolved", "healed"), lambda facts: not facts.get("held")),
    Part(ADVANCES, ("advanced", "transcended"), lambda facts: not facts.get("draft")),
)
