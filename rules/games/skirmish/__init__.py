"""Skirmish (d10 전투), a Korean home-made combat game on a square grid."""

from rules.games.skirmish.system import Skirmish

SYSTEM = Skirmish()
PLACE = 4
