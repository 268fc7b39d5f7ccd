"""What this game adds to the GM's inbox: a foe's harm, a critical hit's pick, a clash's stats."""

from rules.actions import GM
from rules.games.starfarers import checks
from rules.games.starfarers.state import Check, Table


def waiting(table: Table) -> list[Check]:
    return [check for check in checks.on_the_table(table) if GM in checks.awaited(table, check)]


def count(table: Table) -> int:
    return len(waiting(table))
