"""A table for any game, with no database.

table = Harness(game("tsoy"), starting_xp=5)
hero = table.ready(table.owner, "warrior")
check = table.do(table.owner, "roll", dice=[6, 5], character=hero, skill="melee")
assert table.refused(table.other, "accept", check=check["id"]) == "not_yours"
"""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

import pytest

from rules.actions import GM, Action, Event, Who, action, actions_in
from rules.dice import Dice, LoadedDice
from rules.inputs import Input
from rules.play import Outcome, play
from rules.refusals import Refusal, Refused
from rules.system import AnyCharacter, AnySystem, AnyTable
from rules.table import Character, Seat, Status, document_of
from rules.undo import Receipt, restore

#: The actions that may change the table with no line in the log: edits to a draft, and steps within a check.
QUIET = (
    "accept add_die build choose_skill close_check declare heal name_stat paint pick place_fighter reshape_field "
    "roll send set_protection take_post take_step throw use_gear use_modifier void write_epilogue "
    "write_guard_stance write_movement_stance write_weapon"
)


class FixedDice(LoadedDice):
    """Rolling more or fewer than these fails the test."""

    def finish(self) -> None:
        assert self.rolled == self.faces, f"rolled {len(self.rolled)} of the dice {self.faces}"


class Harness:
    """Seats `gm`, `owner` and `other`. Keywords are house rules, on top of the preset."""

    def __init__(self, system: AnySystem, preset: str | None = None, **house_rules: Any) -> None:
        rules = system.preset(preset)
        assert house_rules.keys() <= type(rules).model_fields.keys()
        self.system = system
        self.actions = actions_in("rules.common") | system.actions
        self.table: AnyTable = system.table.model_validate({"settings": dict(rules) | house_rules, "state": {}})
        self.log: list[Event] = []
        self.ledger: Counter[str] = Counter()
        self.last: Outcome | None = None
        self.chance = Random(0)
        self.gm, self.owner, self.other = self.seat("GM", gm=True), self.seat("Owner"), self.seat("Other")

    def __getitem__(self, character: str) -> AnyCharacter:
        """The character as it is now. Each action replaces it, so hold on to the id."""
        return self.table.characters[character]

    @property
    def state(self) -> Any:
        return self.table.state

    @property
    def rules(self) -> Any:
        return self.table.settings

    @property
    def receipt(self) -> Receipt | None:
        """What undoes the last action, if anything can."""
        return self.last and self.last.undo

    def seat(self, name: str, gm: bool = False) -> Seat:
        seat = Seat(id=str(len(self.table.seats) + 1), name=name, gm=gm)
        self.table.seats[seat.id] = seat
        return seat

    def give(self, seat: Seat, sheet: Any, status: Status = "approved", xp: int = 0, name: str = "") -> str:
        """Seats a copy of `sheet`, and returns the character's id."""
        id = f"c{len(self.ledger) + 1}"
        character = Character(id=id, owner=seat.id, name=name or id, status=status, xp=xp, sheet=sheet)
        document = self.table.model_dump()
        document["characters"][id] = character.model_dump(serialize_as_any=True)
        self.table, self.ledger[id] = self.system.table.model_validate(document), xp
        return id

    def ready(self, seat: Seat, which: str | None = None, status: Status = "approved", xp: int = 0) -> str:
        """One of the game's ready characters (by default the first), with `xp` unspent."""
        choices = self.system.ready_characters(self.rules)
        ready = choices[which or next(iter(choices))]
        return self.give(seat, ready.sheet, status, xp, str(ready.name))

    def draft(self, seat: Seat) -> str:
        """A blank sheet, with the campaign's starting XP."""
        return self.give(seat, self.system.blank_sheet(self.rules), "draft", self.rules.starting_xp)

    def do(self, seat: Seat, name: str, /, dice: Iterable[int] | None = None, **given: Any) -> Any:
        """The action's result, as JSON. Without `dice`, they are fair and seeded."""
        return self._play(self.actions[name], seat, given, Dice(self.chance) if dice is None else FixedDice(dice))

    def refusal(self, seat: Seat, name: str, /, dice: Iterable[int] | None = None, **given: Any) -> Refusal:
        with pytest.raises(Refused) as caught:
            self.do(seat, name, dice, **given)
        assert str(caught.value.refusal.message)  # every placeholder has its value
        return caught.value.refusal

    def refused(self, seat: Seat, name: str, /, dice: Iterable[int] | None = None, **given: Any) -> str:
        """The code with which the action is refused."""
        return self.refusal(seat, name, dice, **given).code

    def undo(self, seat: Seat, receipt: Receipt | None = None) -> None:
        """Undoes the last action, or an earlier one whose `receipt` was kept. Raises `Refused` if it cannot."""
        undone = receipt or self.receipt
        assert undone, "the last action left no receipt"

        @action(Who.MEMBER)
        def undo(turn: Any, given: Input) -> None:
            restore(turn, undone, turn.tell("undone"))

        self._play(undo, seat, {}, Dice())

    def view(self, seat: Seat) -> AnyTable:
        return self.system.view(self.table, seat)

    def told(self, type: str) -> list[dict[str, Any]]:
        """The facts of each event of this type, oldest first."""
        return [event.facts for event in self.log if event.type == type]

    def heard_by(self, seat: Seat) -> list[Event]:
        marks = {seat.id, GM} if seat.gm else {seat.id}
        return [event for event in self.log if not event.audience or marks & set(event.audience)]

    def _play(self, action: Action, seat: Seat, given: dict[str, Any], dice: Dice) -> Any:
        before = document_of(self.table)
        self.last = play(self.system, action, before, seat, given, dice)
        if not self.last.events and action.name not in QUIET.split():
            assert self.last.stored | {"seq": before["seq"]} == before, f"{action.name} left no line in the log"
        self.table = self.last.table
        # Pages are drawn from this very table, before it has been read back.
        assert self.table == self.system.table.model_validate(self.last.stored), f"{action.name} does not round-trip"
        self.log += self.last.events
        for event in self.last.events:
            self.ledger.update(event.xp)
        for id, character in self.table.characters.items():
            assert character.xp == self.ledger[id] >= 0, f"{action.name} broke the ledger"
        return self.last.result
