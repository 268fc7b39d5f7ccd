"""The five stats."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules import words
from rules.inputs import Digits, called
from rules.words import Text, _, _in

StatId = Literal["might", "handling", "reason", "charm", "weird"]
Score = Annotated[int, Field(ge=-9, le=9), Digits]


@dataclass(frozen=True)
class Stat:
    name: Text
    about: Text
    approach: Text  # how it faces trouble
    korean: str  # typed commands take either language


STATS: dict[StatId, Stat] = {
    "might": Stat(
        _in("starfarers", "Might"), _("Strength, stamina and a stomach for violence."), _("Endure, force through"), "힘"
    ),
    "handling": Stat(
        _in("starfarers", "Handling"), _("Quick hands, and a way with machines."), _("Take cover, be quick"), "운용"
    ),
    "reason": Stat(_in("starfarers", "Reason"), _("A sharp eye and a cool head."), _("Use your wits"), "이성"),
    "charm": Stat(
        _in("starfarers", "Charm"), _("Getting people to go along with you."), _("Talk, bluff, overawe, plead"), "매력"
    ),
    "weird": Stat(
        _in("starfarers", "Weird"), _("Luck, and a feel for what nobody can explain."), _("Trust to luck"), "괴이"
    ),
}
TypedStat = Annotated[StatId, called({stat.korean: id for id, stat in STATS.items()})]


def signed(number: int) -> str:
    return words.signed(number) if number else "0"
