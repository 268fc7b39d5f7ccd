"""How a game describes a sheet, once, for every format. Its `abroad.py` has `describe(sheet, rules) -> Described`."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.words import Text, signed

Words = Text | str


@dataclass(frozen=True, eq=False)
class Gauge:
    """What goes up and down in play."""

    name: Words
    current: int
    most: int | None = None
    note: Words = ""
    boxes: int = 0  # to tick on a blank sheet; with none, the number is written in
    fills: bool = False  # it counts up to its maximum, as harm does
    trouble: Words = ""  # such as being dead, which the number alone may not tell


@dataclass(frozen=True, eq=False)
class Value:
    name: Words
    value: Words | int
    note: Words = ""
    paper_only: bool = False  # such as an untrained skill: a box to fill in later
    signed: bool = False
    unchosen: bool = False  # so its 0 is only for a tool, which needs a number to add

    @property
    def written(self) -> str:
        """For a person to read."""
        if self.unchosen and not self.value:
            return ""
        return signed(self.value) if self.signed and self.value and isinstance(self.value, int) else str(self.value)


@dataclass(frozen=True)
class Entry:
    """Something with a name, and a few lines about it."""

    name: Words
    lines: Sequence[Words] = ()


@dataclass(frozen=True)
class Values:
    title: Words
    values: Sequence[Value]
    mark: Words = ""  # of the group as a whole, such as its rank
    blank_mark: Words = ""  # on paper, to be filled in while there is no mark


@dataclass(frozen=True)
class Entries:
    title: Words
    entries: Sequence[Entry]
    room: int = 4  # ruled lines on a blank sheet


@dataclass(frozen=True)
class Roll:
    """A BCDice command. `plus` is one of the sheet's whole numbers, so a tool can follow it as it changes."""

    dice: str
    label: Words
    plus: Value | None = None


@dataclass(frozen=True)
class Described:
    gauges: Sequence[Gauge]
    values: Sequence[Values]
    entries: Sequence[Entries]
    rolls: Sequence[Roll]
    facts: Sequence[Value] = ()  # beside the name
    reminders: Sequence[Entries] = ()  # of the rules, for paper
    dice_bot: str = "DiceBot"  # BCDice's id for the system that takes `rolls`
    colour: str = "#82570a"
