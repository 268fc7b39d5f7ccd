"""An unofficial sheet for Amadeus, by Toichiro Kawashima and Adventure Planning Service. None of its text is here."""

from rules.games.amadeus.system import Amadeus

SYSTEM = Amadeus()
PLACE = 3
