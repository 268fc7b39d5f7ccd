"""What the games' checks have in common. Each game has its own model of one."""

from collections.abc import Mapping
from typing import TypeVar

from rules.inputs import Id, Input
from rules.refusals import Refused
from rules.words import _

T = TypeVar("T")


class OnCheck(Input):
    check: Id


def check_among(checks: Mapping[str, T], id: str) -> T:
    if id not in checks:
        raise Refused("no_check", _("That check is no longer on the table."))
    return checks[id]


def must_be_open(secret: bool) -> None:
    if secret:
        raise Refused("open_check", _("A check is rolled in the open. Use /r, or /gr with free dice."))


def oldest_first(by_id: Mapping[str, T]) -> list[T]:
    """Sorts by `Turn.new_id`. Dictionaries let one entry be undone alone, but PostgreSQL does not keep their order."""
    return [by_id[id] for id in sorted(by_id, key=lambda id: [*map(int, id.split("-"))])]
