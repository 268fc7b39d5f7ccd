"""What a game must provide. Each subpackage of `rules.games` exports one of these as `SYSTEM`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, Generic, NamedTuple

from pydantic import BaseModel

from rules.actions import Action, Turn, actions_in
from rules.inputs import Input
from rules.refusals import Kind, Refusal, Refused
from rules.table import Character, RulesT, Seat, SheetT, StateT, Table
from rules.words import Text, _

Document = dict[str, Any]


@dataclass(frozen=True)
class Ready(Generic[SheetT]):
    """A finished character that a player can pick up and play."""

    name: Text
    role: Text
    concept: Text
    backstory: Text
    sheet: SheetT
    xp_spent: int = 0


@dataclass(frozen=True)
class Preset(Generic[RulesT]):
    name: Text
    settings: RulesT


@dataclass(frozen=True)
class Sample:
    """The sample table: who sits at it, and how its first scene opens."""

    title: Text
    ready: tuple[str, str, str]  # the visitor plays the first
    waiting: str  # a ready character left in the GM's inbox
    #: A player's place or None for the GM, then an action and its input. Any `faces` load the app's dice.
    opening: Sequence[tuple[int | None, str, Mapping[str, object]]]


class Part(NamedTuple):
    """Something on a sheet that actions take by its id."""

    kind: str  # the input that takes it
    id: str
    name: str
    within: str | None = None


class System(ABC, Generic[SheetT, StateT, RulesT]):
    slug: str
    name: Text
    credit: Text

    sheet: type[SheetT]
    state: type[StateT]
    table: type[Table[SheetT, StateT, RulesT]]
    presets: Mapping[str, Preset[RulesT]]  # the first is the default
    sample: Sample

    file_sheet: type[Input]
    odds_query: type[Input]
    new_npc = _("New NPC")
    #: An example of an NPC's line of stats, and what else the line can hold. Without one, an NPC is only a name.
    npc_example: Text | None = None
    npc_help: Text | None = None
    #: What `adventure_started` does, for the GM who is about to start one.
    adventure_help: Text | None = None
    #: What to call a field when it blocks an undo.
    field_names: Mapping[str, Text] = {}
    #: For "sheet", "state" and "settings": the functions that take a stored document from version 1 to 2, and so on.
    upgraders: Mapping[str, Sequence[Callable[[Document], Document]]] = {}

    @cached_property
    def actions(self) -> dict[str, Action]:
        return actions_in(f"rules.games.{self.slug}")

    @cached_property
    def package(self) -> ModuleType:
        """The game's modules. Its templates ask these, as `g`, so that no rule is written again in a template."""
        assert self.actions  # finding them imports every module
        return import_module(f"rules.games.{self.slug}")

    def version(self, document: str) -> int:
        return len(self.upgraders.get(document, ())) + 1

    @property
    def upgrades(self) -> int:
        return sum(map(len, self.upgraders.values()))

    def upgraded(self, document: str, version: int, stored: Document) -> Document:
        for upgrade in self.upgraders.get(document, ())[version - 1 :]:
            stored = upgrade(stored)
        return stored

    def preset(self, name: str | None = None) -> RulesT:
        name = name or next(iter(self.presets))
        if name not in self.presets:
            message = _("There is no preset “{name}”. Choose from: {names}.", name=name, names=list(self.presets))
            raise Refused("no_preset", message, Kind.MALFORMED, presets=list(self.presets))
        return self.presets[name].settings.model_copy(deep=True)

    def view(self, table: Table[SheetT, StateT, RulesT], viewer: Seat) -> Table[SheetT, StateT, RulesT]:
        """The table as `viewer` may see it. A game extends it for its state."""
        if viewer.gm:
            return table
        name_only = {"sheet": self.blank_sheet(table.settings), "xp": 0, "revision": 1} if table.npcs else {}
        characters = {
            id: each
            if each.run_by(viewer) or not (each.returned or each.is_npc)
            else each.model_copy(update={"returned": "", **(name_only if each.is_npc else {})})
            for id, each in table.characters.items()
            if not each.hidden
        }
        return table.model_copy(update={"characters": characters})

    def view_result(self, result: BaseModel, table: Table[SheetT, StateT, RulesT], viewer: Seat) -> BaseModel:
        """An action's result as its actor may see it. A game whose results repeat its state hides the same things."""
        return result

    def npc_sheet(self, stats: str, sheet: SheetT, rules: RulesT) -> SheetT:
        """`sheet` (a blank one, for a new NPC) with the GM's line of stats written on it, free of creation's limits."""
        if stats:
            raise Refused("no_npc_stats", _("This game’s NPCs take no line of stats."))
        return sheet

    def npc_stats(self, sheet: SheetT, rules: RulesT) -> str:
        """An NPC in one line, as `npc_sheet` reads it."""
        return ""

    def npc_copy(self, sheet: SheetT) -> SheetT:
        """Another of the same NPC. A game leaves out what play has done to this one."""
        return sheet.model_copy(deep=True)

    def parts(self, sheet: SheetT) -> Iterable[Part]:
        """Those whose ids the character file leaves out, so that a program can find them."""
        return ()

    def awaited(self, table: Table[SheetT, StateT, RulesT]) -> set[str]:
        """The seats that play is waiting for; `GM` stands for any GM."""
        return set()

    def scene_started(self, turn: Turn[SheetT, StateT, RulesT]) -> None:  # noqa: B027
        """Resets whatever lasts for one scene."""

    def session_started(self, turn: Turn[SheetT, StateT, RulesT], present: list[Seat]) -> None:  # noqa: B027
        """Resets whatever lasts for one game session."""

    def session_ended(self, turn: Turn[SheetT, StateT, RulesT]) -> None:  # noqa: B027
        """Takes away whatever cannot be used between game sessions."""

    def adventure_started(self, turn: Turn[SheetT, StateT, RulesT]) -> None:  # noqa: B027
        """Resets whatever lasts for one adventure."""

    def npc_made(self, turn: Turn[SheetT, StateT, RulesT], npc: Character[SheetT]) -> None:  # noqa: B027
        """Gives a new NPC its place in the table's state."""

    def npc_changed(self, turn: Turn[SheetT, StateT, RulesT], npc: Character[SheetT]) -> None:  # noqa: B027
        """Acts on an NPC's new line of stats."""

    def build_changed(self, turn: Turn[SheetT, StateT, RulesT], character: Character[SheetT]) -> None:  # noqa: B027
        """Brings up to date whatever the table's state has copied from this build."""

    def character_leaving(self, turn: Turn[SheetT, StateT, RulesT], character: Character[SheetT]) -> None:  # noqa: B027
        """Drops whatever in the table's state waits on this character."""

    def character_returning(self, turn: Turn[SheetT, StateT, RulesT], character: Character[SheetT]) -> None:  # noqa: B027
        """Drops whatever the table's state holds for this character's retirement."""

    @abstractmethod
    def blank_sheet(self, rules: RulesT) -> SheetT: ...

    @abstractmethod
    def ready_characters(self, rules: RulesT) -> Mapping[str, Ready[SheetT]]: ...

    @abstractmethod
    def build_of(self, sheet: SheetT) -> object:
        """The part of a sheet that the GM approves, and that its revision covers."""

    @abstractmethod
    def problems(self, sheet: SheetT, rules: RulesT) -> list[Refusal]:
        """Every rule that the build breaks."""

    @abstractmethod
    def problem(self, code: str, details: Mapping[str, Any], rules: RulesT) -> Refusal:
        """A problem put back into words from its stored facts."""

    @abstractmethod
    def summary(self, sheet: SheetT, rules: RulesT) -> dict[str, str]:
        """The build as labelled values, so that two submissions can be compared. A list has an entry to a line."""

    @abstractmethod
    def from_file(self, written: Any, rules: RulesT) -> tuple[SheetT, bool]:
        """The sheet that a `file_sheet` describes, and whether it has been played."""

    @abstractmethod
    def to_file(self, sheet: SheetT, rules: RulesT) -> Document: ...

    @abstractmethod
    def odds(self, query: Any) -> BaseModel: ...


AnySystem = System[Any, Any, Any]
AnyTable = Table[Any, Any, Any]
AnyCharacter = Character[Any]
