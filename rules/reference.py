"""The in-app rules reference. A game's `reference.py` has `sections(rules)`, which lists `Section`s of these."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.inputs import LINE_LENGTH, fold, squeeze
from rules.settings import HouseRules
from rules.words import Text, _

_EVERYDAY = "주사위", "다이스"  # the usual word for a die, and the one that the rules use

Words = Text | str | int
Reader = Callable[[Sequence[Words]], Iterable[str]]


@dataclass(frozen=True)
class Entry:
    id: str  # what a sheet links to
    title: Text | str
    text: Sequence[Words] = ()  # paragraphs
    tags: Sequence[Words] = ()  # shown beside the title
    head: Sequence[Words] = ()
    rows: Sequence[Sequence[Words]] = ()
    settings: Sequence[str] = ()  # the house rules that bear on it, shown with this campaign's values
    spellings: Sequence[str] = ()  # what else people type for it


@dataclass(frozen=True)
class Section:
    title: Text
    entries: Sequence[Entry]


def house_rules(rules: HouseRules) -> Section:
    """This campaign's settings, for the end of any game's reference."""
    entries = [
        Entry(name, setting.title, [setting.about], [setting.worded(getattr(rules, name))])
        for name, setting in rules.offered().items()
    ]
    return Section(_("House rules"), entries)


def search(sections: Iterable[Section], query: str, read: Reader) -> list[Entry]:
    """The entries with every word of `query`, names first. `read` spells words out in each language."""
    words = [word for word in fold(query[:LINE_LENGTH]).replace(*_EVERYDAY).split("_") if word]
    whole, found = "".join(words), []
    for section in sections:
        for entry in section.entries:
            names = [squeeze(name) for name in read([entry.id, entry.title, *entry.spellings])]
            cells = [cell for row in (entry.head, *entry.rows) for cell in row]
            body = " ".join([*names, *map(squeeze, read([*entry.tags, *entry.text, *cells]))])
            if all(word in body for word in words):
                found.append((whole not in names, not any(whole in name for name in names), entry))
    return [each[2] for each in sorted(found, key=lambda each: each[:2])]
