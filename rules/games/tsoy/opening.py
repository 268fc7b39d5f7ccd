"""Checks coming onto the table, being found there, and being told of."""

from typing import Any

from pydantic import Field

from rules.actions import GM
from rules.checks import OnCheck
from rules.games.tsoy import hopes, rolling
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.state import Table, Turn
from rules.inputs import Id
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.table import Seat
from rules.words import _

RECENT_CHECKS = 12
MOST_OPEN_CHECKS = 60


class OnSide(OnCheck):
    character: Id | None = Field(None, description="Picks the side, when there are several.")


class Rolled(Check):
    """A check, with the roller's own side repeated at the top."""

    faces: list[int]
    total: int | None
    level: int | None
    one_more_die: hopes.Hope | None

    @classmethod
    def of(cls, turn: Turn, check: Check, side: Side) -> "Rolled":
        hope = hopes.one_more_die(check, side, turn.rules)
        return cls(**dict(check), faces=side.faces, total=side.total, level=side.level, one_more_die=hope)


def runs(table: Table, seat: Seat, side: Side) -> bool:
    return seat.gm or (not side.npc and table.characters[side.character].run_by(seat))


def must_run(turn: Turn, side: Side) -> None:
    if side.npc:
        turn.must_be_gm()
    else:
        turn.must_run(turn.character(side.character))


def find_check(turn: Turn, id: str) -> Check:
    for check in turn.state.checks:
        if check.id == id and (turn.actor.gm or not check.gm_only):
            return check
    raise Refused("no_check", _("That check is no longer on the table."))


def find_side(turn: Turn, given: OnSide, *, own: bool) -> tuple[Check, Side]:
    """Where no character is named, the only side that fits: the actor's own, or for a gift another player's."""
    check = find_check(turn, given.check)
    sides = [side for side in check.sides if given.character in (None, side.character)]
    if len(sides) > 1:
        sides = [
            side for side in sides if not side.npc and (turn.actor.gm or runs(turn.table, turn.actor, side) == own)
        ]
    if len(sides) != 1:
        raise Refused("which_side", _("Say which character in this check you mean."), Kind.MALFORMED)
    if own:
        must_run(turn, sides[0])
    return check, sides[0]


def why_not_recent(table: Table, check: Check) -> Refusal | None:
    if check.open or max(check.opened_at, check.closed_at) >= table.clock.moment:  # later, if a scene was undone
        return None
    return Refusal("earlier_scene", _("That roll belongs to an earlier scene."))


def recent_checks(table: Table) -> list[Check]:
    """This scene's checks, and any that is still open, latest first."""
    return [each for each in reversed(table.state.checks) if not why_not_recent(table, each)]


def find_recent(turn: Turn, id: str) -> Check:
    check = find_check(turn, id)
    refuse_if(why_not_recent(turn.table, check))
    return check


def open_check(turn: Turn, check: Check) -> Check:
    state = turn.state
    if check.kind not in ("damage", "round") and len(state.open_checks) >= MOST_OPEN_CHECKS:
        raise Refused("too_many_checks", _("{most} checks are open. Close some first.", most=MOST_OPEN_CHECKS))
    # GM-only rolls are counted apart, so that they never push a public one off the table.
    closed = [each for each in state.checks if not each.open and each.gm_only == check.gm_only]
    for old in closed[:-RECENT_CHECKS]:
        if old is not state.round:
            state.forget(old)
    check.opened_at = turn.table.clock.moment
    state.checks = [*state.checks, check]
    return check


def discard(turn: Turn, check: Check) -> None:
    """Takes a check off the table, refunding whoever had paid for a roll that will now not be made."""
    turn.state.checks = [each for each in turn.state.checks if each is not check]
    for side in check.sides:
        if side.waiting:
            rolling.refund(turn, side)


def report(turn: Turn, type: str, check: Check, side: Side | None = None, /, **facts: Any) -> None:
    """Tells of a check, or of one side of it, to whoever may see that check."""
    facts |= {"check": check.id, "kind": check.kind, "target": check.target, "gm_only": check.gm_only}
    if side:
        facts |= {"character": side.character, "name": side.name, "side": side if check.gm_only else side.public()}
    turn.tell(type, audience=(GM,) if check.gm_only else None, **facts)


def roll_side(turn: Turn, check: Check, side: Side) -> None:
    rolling.throw(turn, check, side)
    report(turn, "rolled", check, side)
