"""The life of a check: it opens, its sides roll, somebody decides, and it is put away."""

from pydantic import BaseModel

from rules.actions import GM
from rules.checks import check_among
from rules.games.starfarers import modifiers
from rules.games.starfarers.moves import NAMES, Band, band_of
from rules.games.starfarers.settings import Settings
from rules.games.starfarers.state import Character, Check, Choice, Side, Step, Table, Turn
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.table import Seat
from rules.words import Text, _, _in

RECENT_CHECKS = 12
MOST_WAITING = 30


class Standing(BaseModel):
    """Where a check stands, with the roller's own dice repeated at the top."""

    id: str
    move: str
    step: Step
    choice: Choice | None
    sides: list[Side]
    faces: list[int]
    total: int | None
    band: Band | None

    @classmethod
    def of(cls, check: Check, side: Side | None = None) -> "Standing":
        own = dict(side) if side else {"faces": [], "total": None, "band": None}
        return cls.model_validate(own | dict(check))


def open_check(turn: Turn, move: str, *sides: Side) -> Check:
    checks = turn.state.in_order
    if sum(check.waiting for check in checks) >= MOST_WAITING:
        message = _("{most} checks are already waiting. Settle or void some first.", most=MOST_WAITING)
        raise Refused("too_many_checks", message)
    for old in [check for check in checks if not check.waiting][:-RECENT_CHECKS]:
        del turn.state.checks[old.id]
    check = Check(id=turn.new_id(), move=move, sides=list(sides))
    turn.state.checks[check.id] = check
    return check


def find_check(turn: Turn, id: str, step: Step | None = None, move: str | None = None) -> Check:
    check = check_among(turn.state.checks, id)
    if step not in (None, check.step) or move not in (None, check.move):
        raise Refused("not_waiting", _("That check is not at this step."), step=check.step)
    return check


def throw_dice(turn: Turn, side: Side) -> None:
    """Rolls a side with its stat as it now stands, and spends every waiting modifier that fits."""
    character = turn.character(side.character)
    for check in turn.state.checks.values():
        if check.step == "shown" and check.side_of(character.id):
            check.step = "closed"
    if side.stat:
        side.score = character.sheet.score(side.stat)
    side.modifiers = modifiers.spend(character.sheet, side.move, side.stat)
    side.faces, side.typed = turn.dice.roll(2), turn.dice.typed
    side.total = sum(side.faces) + side.score + side.bonus + sum(each.amount for each in side.modifiers)
    side.band = None if side.move == "clash" else band_of(side.total)


def must_allow(rules: Settings, move: str) -> None:
    if not rules.allows(move):
        raise Refused("move_off", _("{move} is switched off in the house rules.", move=NAMES[move]), move=move)


def why_not_act(table: Table, character: Character) -> Refusal | None:
    if character.is_npc:
        return Refusal("npc_rolls", _("NPCs make no moves: only the crew rolls."))
    if character.sheet.harm >= table.settings.most_harm:
        return Refusal("out_of_action", _("{name} is out of action.", name=character.name))
    return None


def why_not_roll(table: Table, character: Character) -> Refusal | None:
    """What a character has yet to pick or to suffer may bear on their next roll, so it comes first."""
    for check in table.state.in_order:
        owes_dice = check.move == "critical_hit" and check.step == "roll" and check.side_of(character.id)
        if owes_dice or (check.choice and check.choice.by == character.id):
            message = _("{name} has to finish “{move}” first.", name=character.name, move=NAMES[check.move])
            return Refusal("check_open", message, {"check": check.id, "kind": check.move})
    return why_not_act(table, character)


def able(turn: Turn, id: str) -> Character:
    character = turn.in_play(id)
    refuse_if(why_not_act(turn.table, character))
    return character


def aboard(table: Table, seat: Seat) -> bool:
    return any(character.owner == seat.id for character in table.party) or seat.gm


def must_be_aboard(turn: Turn) -> None:
    if not aboard(turn.table, turn.actor):
        raise Refused("not_crew", _("Only the crew or the GM can do that."), Kind.FORBIDDEN)


def has_part(table: Table, seat: Seat, check: Check) -> bool:
    """A jump is the whole crew's; any other check is its rollers'."""
    if check.move == "jump":
        return aboard(table, seat)
    rollers = [table.characters.get(side.character) for side in check.sides]
    return seat.gm or any(each and each.run_by(seat) for each in rollers)


def on_the_table(table: Table) -> list[Check]:
    """The checks that are not put away. An undo can bring one back after a roller has gone, and that one stays out."""
    return [
        check
        for check in table.state.in_order
        if check.step != "closed"
        and (check.move == "jump" or all(side.character in table.characters for side in check.sides))
    ]


def awaited(table: Table, check: Check) -> set[str]:
    """The seats that a check waits for."""
    if check.step == "harm":
        return {GM}
    if check.choice:
        return {GM if check.choice.by == GM else table.characters[check.choice.by].owner}
    if check.step != "roll":
        return set()
    seats = {
        GM if side.move == "clash" and not side.stat else table.characters[side.character].owner
        for side in check.sides
        if not side.faces
    }
    if len(check.sides) < len(check.posts):
        seats |= {each.owner for each in table.party if not check.side_of(each.id) and not why_not_act(table, each)}
    return seats or {GM}


def waited_for(table: Table, check: Check) -> list[Text]:
    """Whom a check waits for, by name."""
    seats = awaited(table, check)
    people = [_in("person", "{name}", name=seat.name) for seat in table.seats.values() if seat.id in seats]
    return people + [_("the GM")] * bool(seats - table.seats.keys())  # who also stands in for a removed player


def leave(turn: Turn, character: Character) -> None:
    """A jump goes on without them, keeping any roll that they made. Their other checks end."""
    for check in turn.state.in_order:
        if side := check.side_of(character.id):
            if check.move != "jump":
                del turn.state.checks[check.id]
                if check.move == "clash" and check.waiting:
                    turn.tell("voided", checks=[], move=check.move, sides=[])
            elif not side.faces:
                check.sides.remove(side)
