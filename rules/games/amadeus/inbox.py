"""What this game adds to the GM's inbox: black at its last stage, until the game session has been ended."""

from rules.games.amadeus import wheel
from rules.games.amadeus.state import Table


def count(table: Table) -> int:
    return int(wheel.doomed(table) and (table.clock.in_session or not table.clock.session))
