"""What a game session's recap lists."""

from rules.recap import ADVANCES, HARM, Part
from rules.words import _in

PARTS = (
    Part(_in("recap", "Jumps"), ("jumped",)),
    Part(HARM, ("harmed", "downed", "recovered")),
    Part(ADVANCES, ("advanced",)),
)
