"""An action is declared once, and serves the page, the API and OpenAPI."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from importlib import import_module
from inspect import getdoc
from pkgutil import iter_modules
from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from rules.dice import Dice
from rules.inputs import MOST_XP_HELD, Input
from rules.refusals import Kind, Refused, gm_only, no_such_character
from rules.table import Character, RulesT, Seat, SheetT, StateT, Table
from rules.words import _

GM = "gm"  # in an audience: whoever is a GM when they read it


class Who(Enum):
    MEMBER = auto()
    OWNER = auto()  # of the input's `character`; the GM may act for anyone
    GM = auto()


@dataclass
class Event:
    """Facts, never sentences. `xp` maps characters to what this event paid or cost them."""

    type: str
    facts: dict[str, Any]
    audience: tuple[str, ...] | None = None
    xp: dict[str, int] = field(default_factory=dict)


@dataclass
class Turn(Generic[SheetT, StateT, RulesT]):
    """One seat's action in progress. `table` is a private copy, so a rule changes it freely."""

    table: Table[SheetT, StateT, RulesT]
    actor: Seat
    dice: Dice
    system: Any
    events: list[Event] = field(default_factory=list)
    #: Paths in the table that this action leaves alone, but whose change rules out undoing it.
    relies_on: list[tuple[str, ...]] = field(default_factory=list)
    acted_for: str = ""  # the character that the actor had to run
    _ids: int = 0

    @property
    def rules(self) -> RulesT:
        return self.table.settings

    @property
    def state(self) -> StateT:
        return self.table.state

    def character(self, id: str) -> Character[SheetT]:
        """The character that an input names. To a player, a hidden NPC does not exist."""
        if id not in self.table.characters or (self.table.characters[id].hidden and not self.actor.gm):
            raise no_such_character()
        return self.table.characters[id]

    def in_play(self, id: str) -> Character[SheetT]:
        character = self.character(id)
        if character.status == "retired":
            raise Refused("retired", _("{name} has retired from play.", name=character.name))
        if not character.in_play:
            raise Refused("not_in_play", _("{name} is still a draft. Submit the sheet first.", name=character.name))
        return character

    def seat(self, id: str) -> Seat:
        if id not in self.table.seats:
            raise Refused("no_seat", _("There is no such member at this table."), Kind.UNKNOWN)
        return self.table.seats[id]

    def must_be_gm(self) -> None:
        if not self.actor.gm:
            raise gm_only()

    def must_run(self, character: Character[SheetT]) -> None:
        if not character.run_by(self.actor):
            raise Refused(
                "not_yours", _("Only {name}’s player or the GM can do that.", name=character.name), Kind.FORBIDDEN
            )
        self.acted_for = self.acted_for or character.id

    def must_have_seen(self, character: Character[SheetT], revision: int | None) -> None:
        if revision not in (None, character.revision):
            message = _("{name}’s sheet has changed since you saw it. Look again, then retry.", name=character.name)
            raise Refused("stale", message, Kind.STALE, revision=character.revision)

    def new_id(self) -> str:
        """Unique in the campaign, since every action takes a new sequence number."""
        self._ids += 1
        return f"{self.table.seq + 1}-{self._ids}"

    def tell(
        self,
        type: str,
        about: Character[SheetT] | None = None,
        /,
        audience: tuple[str, ...] | None = None,
        **facts: Any,
    ) -> Event:
        """Adds a line to the log. One about an NPC could give away its sheet, so by default only the GM reads it."""
        if about and about.is_npc:
            audience = audience or (GM,)
        named = {"character": about.id, "name": about.name} if about else {}
        self.events.append(Event(type, to_jsonable_python(named | facts), audience))
        return self.events[-1]

    def announce(self, type: str, about: Character[SheetT], /, **facts: Any) -> Event:
        """Tells of something done in the open, such as a roll: everyone reads it, unless it is a hidden NPC's."""
        event = self.tell(type, about, **facts)
        event.audience = (GM,) if about.hidden else None
        return event

    def reveal(self, character: Character[SheetT]) -> None:
        """Shows the players an NPC's name, if it is still hidden."""
        if character.hidden:
            character.hidden = False
            self.announce("npc_shown", character)

    def pay(self, character: Character[SheetT], xp: int, event: Event) -> None:
        """The only way that XP moves, so that it always equals the ledger."""
        if character.xp + xp < 0:
            message = _("That takes {cost} XP, and {name} has {xp}.", cost=-xp, name=character.name, xp=character.xp)
            raise Refused("not_enough_xp", message, cost=-xp, xp=character.xp)
        if character.xp + xp > MOST_XP_HELD:
            raise Refused("too_much_xp", _("A character holds {most} XP at most.", most=MOST_XP_HELD))
        character.xp += xp
        if xp:
            event.xp[character.id] = event.xp.get(character.id, 0) + xp


AnyTurn = Turn[Any, Any, Any]
InputT = TypeVar("InputT", bound=Input)
TurnT = TypeVar("TurnT", bound=AnyTurn)


@dataclass(frozen=True)
class Action:
    name: str
    summary: str
    input: type[Input]
    result: Any
    who: Who
    undoable: bool
    rule: Callable[[Any, Any], BaseModel | None]


def action(who: Who, *, undoable: bool = False) -> Callable[[Callable[[TurnT, InputT], BaseModel | None]], Action]:
    """Declares a rule `(turn, given) -> result` as an action with the function's name, docstring and types."""

    def declare(rule: Callable[[TurnT, InputT], BaseModel | None]) -> Action:
        types = get_type_hints(rule)
        return Action(rule.__name__, getdoc(rule) or "", types["given"], types["return"], who, undoable, rule)

    return declare


def actions_in(package: str) -> dict[str, Action]:
    """Every action that the package's modules declare."""
    modules = [import_module(f"{package}.{each.name}") for each in iter_modules(import_module(package).__path__)]
    return {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Action)}
