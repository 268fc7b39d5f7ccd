"""Starfarers: a Korean home-made space game in the Apocalypse World family."""

from rules.games.starfarers.system import Starfarers

SYSTEM = Starfarers()
PLACE = 2
