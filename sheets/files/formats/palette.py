"""BCDice commands, and the labels by which Ccfolia and Udonarium fill numbers into them."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from rules.abroad.portrayal import Portrayal
from rules.abroad.shape import Gauge, Roll, Value, Words
from rules.inputs import clean_line

_BRACES = str.maketrans("{}", "()")


def inert(words: Words) -> str:
    """One line that no tool expands. Udonarium takes full-width braces too, and looks labels up in half-width."""
    return clean_line(unicodedata.normalize("NFKC", str(words))).translate(_BRACES)


class Labels(dict[Gauge | Value, str]):
    """A label for each gauge and value, no two alike."""

    def __init__(self, who: Portrayal, reserved: Iterable[str] = ()) -> None:
        super().__init__()
        self._taken = {label.casefold() for label in reserved}
        values = [*who.facts, *(value for group in who.sheet.values for value in group.values)]
        self.shown = [value for value in values if not value.paper_only]
        for gauge in who.sheet.gauges:
            self[gauge] = self.new(gauge.name)
        for value in self.shown:
            self[value] = self.new(value.name)

    def new(self, name: Words) -> str:
        options = (f"{inert(name)} {number}" if number > 1 else inert(name) for number in count(1))
        label = next(each for each in options if each.casefold() not in self._taken)
        self._taken.add(label.casefold())
        return label


def commands(who: Portrayal, labels: Labels | None = None) -> str:
    """One roll a line. With `labels` a number is a reference, `{label}`; without, it is filled in."""
    return "\n".join(f"{roll.dice}{_added(roll, labels)} {inert(roll.label)}" for roll in who.sheet.rolls)


def _added(roll: Roll, labels: Labels | None) -> str:
    if not roll.plus:
        return ""
    return f"+{{{labels[roll.plus]}}}" if labels else f"{roll.plus.value:+}"


def write(who: Portrayal) -> str:
    return commands(who) + "\n"
