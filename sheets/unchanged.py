"""Knows, without drawing a region again, that it would come out as a page already has it.

A region is a function of its `Screen` and the language. While one is drawn, every value that it reads from the
screen is noted, and if those values are later the same, so is the HTML. Only digests are kept, never HTML, and a
region that asks the database for anything else is always drawn.
"""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2b
from operator import attrgetter, methodcaller
from secrets import token_hex
from threading import Lock
from types import FunctionType, MethodType
from typing import Any, NamedTuple, cast

from django.conf import settings
from django.db import connection
from django.db.models import Model
from markupsafe import Markup
from pydantic import BaseModel
from pydantic_core import to_json

from rules.system import System
from sheets.alike import Macro
from sheets.drawing import draw
from sheets.language import language
from sheets.screen import Screen
from sheets.snapshot import Snapshot

MOST_SCREENS = 2500

Rule = Callable[..., object]
Path = str | Rule  # attributes of the screen, as `table.state.checks`, or a rule to `ask` it
#: Something in each of these changes with every roll, so it matters which of their parts a region reads.
IN_PARTS = {"_snapshot", "talk", "table", "table.state"}


class Drawing(NamedTuple):
    digest: str  # of the HTML
    paths: tuple[Path, ...]
    fingerprint: int  # of the values at those paths; it never leaves this process


_lock = Lock()
_screens: OrderedDict[bytes, dict[str, Drawing]] = OrderedDict()
_paths: dict[frozenset[Path], tuple[Path, ...]] = {}  # one copy of each, since most screens read alike


class Regions:
    def __init__(self, snapshot: Snapshot, screen: Screen) -> None:
        self._screen, self._known, self._at = screen, snapshot.fingerprints, dict[Path, int]()
        key = _digest(to_json([screen.me.id, language(), screen.query, sorted(snapshot.watched)]))
        with _lock:
            self._last = _screens[key] = _screens.pop(key, {})
            if len(_screens) > MOST_SCREENS:
                _screens.popitem(last=False)

    def draw(self, region: str, shown: str | None) -> tuple[str, Markup | None]:
        """Its digest, and its HTML unless that digest is the one `shown`."""
        last = None if settings.DEBUG else self._last.get(region)  # in development, templates change
        if last and last.digest == shown and last.fingerprint == self._fingerprint(last.paths):
            return last.digest, None
        reading = Reading()
        with connection.execute_wrapper(reading.note_query):
            html = draw(cast(Screen, Watched(self._screen, "", reading)), f"table/{region}.html")
        digest = _digest(html.encode())[:6].hex()
        if not reading.queries:
            paths = _paths.setdefault(frozenset(reading.paths), tuple(reading.paths))
            self._last[region] = Drawing(digest, paths, self._fingerprint(paths))
        return digest, None if digest == shown else html

    def _fingerprint(self, paths: tuple[Path, ...]) -> int:
        at = self._at
        for path in paths:
            if path not in at:
                at[path] = self._of(_reader(path)(self._screen))
        return hash(tuple(map(at.get, paths)))

    def _of(self, value: Any) -> int:
        """Viewers' tables are made of mostly the same objects, and each of those is read once for a snapshot."""
        if known := self._known.get(id(value)):
            return known[1]
        if type(value) is list:
            fingerprint = hash((list, *map(self._of, value)))
        elif type(value) is dict:
            fingerprint = hash((dict, *value, *map(self._of, value.values())))
        else:
            fingerprint = hash(to_json(value, round_trip=True, bytes_mode="hex", fallback=_contents))
        self._known[id(value)] = value, fingerprint  # kept, so that its id is not used again
        return fingerprint


@dataclass
class Reading:
    paths: set[Path] = field(default_factory=set)
    queries: int = 0

    def note_query(self, execute: Callable[..., object], *query: object) -> object:
        self.queries += 1
        return execute(*query)


class Watched:
    """Stands in for the screen, or for a part of it, and notes what is read.

    A property counts by its result, so one that picks out what matters spares a region the rest. A method is run on
    the stand-in.
    """

    def __init__(self, real: Any, path: str, reading: Reading) -> None:
        self.__real, self.__path, self.__reading = real, path, reading

    def __getattr__(self, name: str) -> Any:
        real, path, reading = self.__real, f"{self.__path}.{name}".removeprefix("."), self.__reading
        member = None if name in vars(real) else getattr(type(real), name, None)
        if member is not None and name in _READS_ANYTHING:
            reading.paths.add(self.__path)
            return getattr(real, name)
        if isinstance(member, FunctionType):
            return MethodType(member, self)
        queries, value = reading.queries, getattr(real, name)
        reading.queries = queries  # a value that is noted may come from the database
        if path in IN_PARTS:
            value = Watched(value, path, reading)
        else:
            reading.paths.add(path)
        setattr(self, name, value)
        return value

    def ask(self, rule: Rule) -> object:
        self.__reading.paths.add(rule)
        return self.__real.ask(rule)

    def alike(self, macro: Macro, *values: object) -> object:
        self.__reading.paths |= {"game", "rules"}
        return self.__real.alike(macro, *values)

    def __eq__(self, other: object) -> bool:
        self.__reading.paths.add(self.__path)
        return bool(other == self.__real)


_READS_ANYTHING = frozenset(dir(BaseModel))  # `model_copy`, `model_dump` and their like


@cache
def _reader(path: Path) -> Callable[[Screen], object]:
    return attrgetter(path) if isinstance(path, str) else methodcaller("ask", path)


def _contents(value: object) -> object:
    """For what is not JSON. Something unknown never counts as unchanged."""
    if isinstance(value, Model):
        return [{name: each for name, each in vars(value).items() if name != "_state"}, value._state.fields_cache]
    return value.slug if isinstance(value, System) else token_hex()


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()
