"""The Shadow of Yesterday, first edition, by Clinton R. Nixon (2004, CC BY-SA 2.0)."""

from rules.games.tsoy.system import Tsoy

SYSTEM = Tsoy()
PLACE = 1
