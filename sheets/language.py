"""Translation for the rules' messages. Django finds the active language anew for each, which a page cannot afford."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from django.utils.translation import get_language, gettext

_fixed: ContextVar[str | None] = ContextVar("fixed_language", default=None)


@contextmanager
def one_language() -> Iterator[None]:
    """Fixes the language inside. Whatever activates another there must enter this again."""
    outer = _fixed.set(get_language())
    try:
        yield
    finally:
        _fixed.reset(outer)


def language() -> str:
    return _fixed.get() or get_language()


def translate(message: str) -> str:
    language = _fixed.get()
    return _translated(language, message) if language else gettext(message)


@lru_cache(8192)
def _translated(language: str, message: str) -> str:
    return gettext(message)
