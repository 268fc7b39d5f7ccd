"""Runs one action: a pure function from a table, an input and dice to a new table and its events."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from rules.actions import Action, AnyTurn, Event, Turn, Who
from rules.dice import Dice, TypedDice
from rules.inputs import OnCharacter, WithDice, parse
from rules.refusals import Refused
from rules.system import AnySystem, AnyTable
from rules.table import Seat, document_of
from rules.undo import Change, Receipt, changes
from rules.words import _


@dataclass(frozen=True)
class Outcome:
    table: AnyTable
    events: list[Event]
    result: Any
    undo: Receipt | None
    dice: Dice

    @property
    def rolled(self) -> bool:
        return bool(self.dice.rolled)


def play(system: AnySystem, action: Action, table: AnyTable, actor: Seat, data: object, dice: Dice) -> Outcome:
    before = document_of(table)
    turn: AnyTurn = Turn(system.table.model_validate(before), actor, dice, system)
    if action.who is Who.GM:
        turn.must_be_gm()
    given = parse(action.input, data)
    if action.who is Who.OWNER:
        assert isinstance(given, OnCharacter)
        turn.must_run(turn.character(given.character))
    if isinstance(given, WithDice) and given.faces is not None:
        if not table.settings.physical_dice:
            raise Refused("no_physical_dice", _("This campaign rolls in the app: typed-in dice are switched off."))
        turn.dice = TypedDice(given.faces)

    result = action.rule(turn, given)
    turn.dice.finish()
    result = result and system.view_result(result, turn.table, actor)
    rebuilt = _revise_builds(system, table, turn.table)
    turn.table.seq += max(1, len(turn.events))

    undo = None
    if action.undoable and turn.events and not turn.dice.rolled:
        after = document_of(turn.table)
        undo = Receipt(
            gm_only=action.who is Who.GM,
            # A build that the GM has since been sent, or has approved, is no longer the player's to take back.
            changes=changes(before, after) + [Change.at(("characters", id, "status"), before, after) for id in rebuilt],
            xp=[event.xp for event in turn.events if event.xp],
            lines=len(turn.events),
        )
    return Outcome(turn.table, turn.events, to_jsonable_python(result), undo, turn.dice)


def _revise_builds(system: AnySystem, before: AnyTable, after: AnyTable) -> list[str]:
    """A changed build gets a new revision, and leaves the GM's inbox until it is sent again."""
    rebuilt = []
    for id, character in after.characters.items():
        was = before.characters.get(id)
        if was and system.build_of(was.sheet) != system.build_of(character.sheet):
            rebuilt.append(id)
            character.revision += 1
            if was.status == character.status == "submitted":
                character.status = "draft"
    return rebuilt
