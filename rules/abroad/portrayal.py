"""A whole character in the neutral shape: the game's description, with the name and the notes."""

from dataclasses import dataclass
from typing import Any

from rules.abroad.shape import Described, Entry, Value, Words
from rules.files import CharacterFile
from rules.settings import HouseRules
from rules.system import AnySystem
from rules.words import _

# The private note is not here: these formats are made to be shown to others.
NOTES = {
    "appearance": _("Appearance"),
    "backstory": _("Backstory"),
    "relationships": _("Relationships"),
    "notes": _("Notes"),
}


@dataclass(frozen=True)
class Portrayal:
    name: str
    concept: str
    game: Words
    sheet: Described
    facts: list[Value]
    notes: list[Entry]
    url: str = ""  # of the live sheet


def portray(file: CharacterFile, sheet: Any, system: AnySystem, rules: HouseRules, url: str = "") -> Portrayal:
    described: Described = system.package.abroad.describe(sheet, rules)
    xp = [Value("XP", file.xp or 0)] if file.xp or rules.has_xp else []
    texts: list[tuple[Words, str]] = [(label, getattr(file.notes, field)) for field, label in NOTES.items()]
    texts += [(field.label, field.text) for field in file.fields]
    notes = [Entry(label, [text]) for label, text in texts if text]
    return Portrayal(file.name, file.notes.concept, system.name, described, [*described.facts, *xp], notes, url)
