"""The life of a check: it opens, its rollers accept it, and only then do its effects apply."""

from rules.games.tsoy.state import Character, Check, Side, Turn
from rules.refusals import Refused
from rules.words import _

RECENT_CHECKS = 12


class Rolled(Check):
    """A check, with the roller's own side repeated at the top."""

    faces: list[int]
    total: int | None
    level: int | None

    @classmethod
    def of(cls, check: Check, side: Side) -> "Rolled":
        return cls(**dict(check), faces=side.faces, total=side.total, level=side.level)


def find_check(turn: Turn, id: str) -> Check:
    for check in turn.state.checks:
        if check.id == id:
            return check
    raise Refused("no_check", _("That check is no longer on the table."))


def open_check(turn: Turn, check: Check) -> Check:
    closed = [each.id for each in turn.state.checks if not each.open]
    turn.state.checks = [each for each in turn.state.checks if each.id not in closed[:-RECENT_CHECKS]] + [check]
    return check


def make_way(turn: Turn, character: Character) -> None:
    """A new roll accepts the character's own plain check; any other must be settled first."""
    for check in turn.state.open_checks:
        for side in check.sides:
            if side.character != character.id or side.accepted:
                continue
            if check.kind == "damage":
                message = _("{name} has a damage check open. Accept it first.", name=character.name)
                raise Refused("check_open", message, check=check.id, kind=check.kind)
            if not side.faces:
                message = _("{name} has a roll waiting for its dice. Roll it or cancel it first.", name=character.name)
                raise Refused("check_open", message, check=check.id, kind="waiting")
            settle(turn, check, side)


def settle(turn: Turn, check: Check, side: Side) -> None:
    if side.total is None:
        raise Refused("not_rolled", _("{name} has not rolled yet.", name=side.name))
    side.accepted = True
    if check.wound and check.target:
        _damage_check_closed(turn, turn.character(side.character), check.wound.cause, side.total >= check.target)


def _damage_check_closed(turn: Turn, character: Character, cause: str, held: bool) -> None:
    harm = character.sheet.harm
    if not held and harm.state != "broken":
        harm.state, harm.cause = "bloodied" if harm.state == "unhurt" else "broken", cause
    turn.tell("damage_settled", character, held=held, state=harm.state, cause=cause)
