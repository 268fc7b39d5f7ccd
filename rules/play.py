"""Runs one action: a pure function from a stored table, an input and dice to a new table and events."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from rules.actions import Action, AnyTurn, Event, Turn, Who
from rules.dice import Dice, TypedDice
from rules.inputs import OnCharacter, WithDice, parse
from rules.refusals import Refused
from rules.system import AnySystem, AnyTable, Document
from rules.table import Seat, document_of
from rules.undo import Change, Receipt, changes, presence
from rules.words import _


@dataclass(frozen=True)
class Outcome:
    table: AnyTable
    stored: Document  # the same table, as it is stored
    events: list[Event]
    result: Any
    undo: Receipt | None
    dice: Dice

    @property
    def rolled(self) -> bool:
        return bool(self.dice.rolled)


def play(system: AnySystem, action: Action, stored: Document, actor: Seat, data: object, dice: Dice) -> Outcome:
    turn: AnyTurn = Turn(system.table.model_validate(stored), actor, dice, system)
    # What was stored may leave out a default, which an undo must not take for a change.
    before = document_of(turn.table) if action.undoable else stored
    if action.who is Who.GM:
        turn.must_be_gm()
    given = parse(action.input, data)
    if action.who is Who.OWNER:
        assert isinstance(given, OnCharacter)
        turn.must_run(turn.character(given.character))
    if isinstance(given, WithDice) and given.faces is not None:
        if not turn.rules.physical_dice:
            raise Refused("no_physical_dice", _("This campaign rolls in the app: typed-in dice are switched off."))
        turn.dice = TypedDice(given.faces)

    result = action.rule(turn, given)
    turn.dice.finish()
    result = result and system.view_result(result, turn.table, actor)
    turn.table.seq += max(1, len(turn.events))
    after = document_of(turn.table)
    if rebuilt := _rebuilt(system, before, after, turn.table):
        _revise(before, turn.table, rebuilt)
        after = document_of(turn.table)

    undo = None
    if action.undoable and turn.events and not turn.dice.rolled:
        # A build that the GM has since been sent, or has approved, is no longer the player's to take back.
        watched = turn.relies_on + [("characters", id, "status") for id in rebuilt]
        made = changes(before, after)
        undo = Receipt(
            gm_only=action.who is Who.GM,
            changes=made + [Change.at(path, before, after) for path in watched],
            presence=presence(made, after),
            xp=[event.xp for event in turn.events if event.xp],
            lines=len(turn.events),
            character=turn.acted_for,
            upgrades=system.upgrades,
        )
    if rebuilt:
        # Left out of the receipt, since an undo comes this way too.
        for id in rebuilt:
            system.build_changed(turn, turn.table.characters[id])
        after = document_of(turn.table)
    return Outcome(turn.table, after, turn.events, to_jsonable_python(result), undo, turn.dice)


def _rebuilt(system: AnySystem, before: Document, after: Document, table: AnyTable) -> list[str]:
    """The characters whose build has changed."""
    return [
        id
        for id, was in before["characters"].items()
        if id in table.characters
        and was["sheet"] != after["characters"][id]["sheet"]
        and system.build_of(system.sheet.model_validate(was["sheet"])) != system.build_of(table.characters[id].sheet)
    ]


def _revise(before: Document, table: AnyTable, rebuilt: list[str]) -> None:
    """A changed build gets a new revision, and leaves the GM's inbox until it is sent again."""
    for id in rebuilt:
        character = table.characters[id]
        character.revision += 1
        if before["characters"][id]["status"] == character.status == "submitted":
            character.status = "draft"
