"""Names that every template and macro can use while a screen is drawn.

Jinja's own way, `import ... with context`, builds each file of macros again for every reader.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

at_hand: ContextVar[Mapping[str, object]] = ContextVar("at_hand", default=MappingProxyType({}))


@contextmanager
def holding(names: Mapping[str, object]) -> Iterator[None]:
    outer = at_hand.set(names)
    try:
        yield
    finally:
        at_hand.reset(outer)
