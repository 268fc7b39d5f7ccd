"""A fight runs down a list of steps. Each kind says when it is needed, what it asks, and what it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.games.skirmish.blows import Blow, Exchange
from rules.games.skirmish.state import Character, Fight, Step, Table, Turn
from rules.words import Text


@dataclass(frozen=True)
class Now:
    """A step, and everything that it is about."""

    table: Table
    fight: Fight
    step: Step

    @property
    def who(self) -> Character:
        return self.table.characters[self.step.who]

    @property
    def exchange(self) -> Exchange:
        assert self.fight.exchange
        return self.fight.exchange

    @property
    def blow(self) -> Blow:
        return self.exchange.blows[self.step.blow]

    @property
    def attacker(self) -> Character:
        return self.table.characters[self.exchange.attacker]

    @property
    def target(self) -> Character:
        return self.table.characters[self.blow.target]


Choices = Mapping[str, Text | str]


@dataclass(frozen=True)
class Kind:
    rule: Callable[[Turn, Now, str], None]
    needed: Callable[[Now], object]
    #: What its fighter is asked. A step with no title has no dice and no choice, and never waits.
    title: Text | None
    choices: Callable[[Now], Choices]
    #: A player taps for their own dice, unless the step is bookkeeping.
    by_itself: bool

    def run(self, turn: Turn, now: Now, choice: str) -> None:
        if self.title:
            turn.dice.roller, turn.dice.purpose = now.who.name, self.title
        self.rule(turn, now, choice)


def step(
    title: Text | None = None,
    when: Callable[[Now], object] = lambda now: True,
    choices: Callable[[Now], Choices] = lambda now: {},
    by_itself: bool = False,
) -> Callable[[Callable[[Turn, Now, str], None]], Kind]:
    return lambda rule: Kind(rule, when, title, choices, by_itself)
