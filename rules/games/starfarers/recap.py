"""What a game session's recap lists."""

from rules.recap import ADVANCES, AWARDS, HARM, Part
from rules.words import _in

PARTS = (
    Part(_in("recap", "Jumps"), ("jumped",)),
    Part(_in("recap", "Clashes"), ("clash_started", "want_said", "clashed")),
    Part(HARM, ("harmed", "chose", "downed", "recovered"), lambda facts: "worse" in facts.get("picks", ["worse"])),
    AWARDS,
    Part(ADVANCES, ("advanced",)),
)
