"""What this game adds to the GM's inbox."""

from rules.games.tsoy import keys
from rules.games.tsoy.state import Character, Table
from rules.games.tsoy.traits import Made


def claims(table: Table) -> list[tuple[Character, str, Made]]:
    """The key claims that wait for an answer, oldest first."""
    waiting = [
        (character, id, claim)
        for character in table.characters.values()
        for id, claim in keys.made(character.sheet, True).items()
    ]
    return sorted(waiting, key=lambda each: each[2].seq)


def count(table: Table) -> int:
    return len(claims(table))
