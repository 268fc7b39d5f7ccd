"""Looking a rule up in every language at once, since a table often mixes them."""

from collections.abc import Sequence

from django.conf import settings
from django.utils import translation

from rules.reference import Entry, Section, Words, search
from sheets.language import one_language


def look_up(sections: list[Section], query: str) -> list[Entry]:
    return search(sections, query, _in_every_language)


def _in_every_language(words: Sequence[Words]) -> list[str]:
    spelled: list[str] = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language), one_language():
            spelled += map(str, words)
    return spelled
