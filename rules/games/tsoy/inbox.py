"""The key claims that come before the GM: in the inbox, and at the end of a game session."""

from rules.games.tsoy import keys
from rules.games.tsoy.key_list import Tier
from rules.games.tsoy.state import Character, Table
from rules.games.tsoy.traits import Key, Made

Listed = list[tuple[Character, str, Made]]


def claims(table: Table) -> Listed:
    """Those that wait for an answer, oldest first."""
    return _listed(table, waiting=True)


def count(table: Table) -> int:
    return len(claims(table)) + len(table.state.requests)


def paid_this_session(table: Table) -> Listed:
    return [each for each in _listed(table, waiting=False) if each[2].session == table.clock.session]


def due_at_adventure_end(table: Table) -> list[tuple[Character, Key, Tier]]:
    return [
        (character, key, tier)
        for character in table.party
        for key in character.sheet.traits.keys
        for tier in key.kind.tiers
        if tier.at_adventure_end
    ]


def _listed(table: Table, waiting: bool) -> Listed:
    found = [
        (character, id, claim)
        for character in table.characters.values()
        for id, claim in keys.made(character.sheet, waiting).items()
    ]
    return sorted(found, key=lambda each: each[2].seq)
