"""What a game session's recap lists."""

from rules.recap import HARM, Part
from rules.words import _in

PARTS = (
    Part(_in("recap", "Prophecies"), ("prophecy_added", "truth_shown")),
    Part(HARM, ("vitality_changed", "wound_rolled", "weapon_destroyed", "came_round", "revived")),
    Part(_in("recap", "Gifts gained"), ("gifts_added",)),
)
