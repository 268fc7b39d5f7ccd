"""The in-app rules reference. A game's `reference.py` has `sections(rules)`, which lists `Section`s of these."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.inputs import LINE_LENGTH, fold, squeeze
from rules.settings import HouseRules
from rules.words import Text, _

#: What people type, and what the rules may call it.
_EVERYDAY = {
    "주사위": ["다이스"],
    "경험치": ["xp"],
    "회복": ["치유"],
    "점프": ["초광속"],
    "워프": ["초광속"],
    "방어구": ["장갑", "갑옷"],
    "크리티컬": ["치명타"],
    "이니셔티브": ["우선권"],
    "선제": ["우선권"],
    "스턴": ["기절"],
    "스태미나": ["활력"],
    "hp": ["vitality", "health", "harm"],
}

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
    words = [_readings(word) for word in fold(query[:LINE_LENGTH]).split("_") if word]
    wholes, found = _readings("".join(each[0] for each in words)), []
    for section in sections:
        for entry in section.entries:
            names = [squeeze(name) for name in read([entry.id, entry.title, *entry.spellings])]
            cells = [cell for row in (entry.head, *entry.rows) for cell in row]
            body = " ".join([*names, *map(squeeze, read([*entry.tags, *entry.text, *cells]))])
            if all(any(reading in body for reading in word) for word in words):
                named = [whole == name for whole in wholes for name in names if whole in name]
                found.append((not any(named), not named, entry))
    return [each[2] for each in sorted(found, key=lambda each: each[:2])]


def _readings(word: str) -> list[str]:
    return [word, *(word.replace(typed, term) for typed, terms in _EVERYDAY.items() if typed in word for term in terms)]
