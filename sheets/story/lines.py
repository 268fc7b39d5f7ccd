"""The log as one member reads it: drawn a batch at a time, sorted into kinds, and searched."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from django.db.models import Exists, OuterRef
from markupsafe import Markup
from pydantic import Field

from campaigns.models import Event, EventQuerySet, Seat
from rules.common.talk import CHATTED, DELETED, EDITED, SAID
from rules.inputs import Folded, Id, Input, Line, Serial, squeeze
from rules.refusals import Kind, Refused, no_such_character
from rules.system import AnyCharacter
from rules.words import _
from sheets import markup
from sheets.drawing import Lines
from sheets.models import LedgerEntry
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from sheets.story.sessions import Session, sessions_of

BATCH = 500  # events held in memory at once
PAGE = 50  # lines found by one search
MOST_SCANNED = 2_000  # lines looked at by one search, which then says where to go on from

LineKind = Literal["speech", "whisper", "table_talk", "roll", "event", "bookkeeping"]
_SPOKEN = {"speech": SAID, "whisper": SAID, "table_talk": CHATTED}


class Search(Input):
    q: Line = Field("", description="Words that must all be in the line, as you read it in your language.")
    session: Serial | None = Field(None, description="A game session's number; 0 is what came before the first.")
    character: Id | None = None
    kind: Annotated[LineKind, Folded] | None = None
    order: Annotated[Literal["newest", "oldest"], Folded] = "newest"
    start: Serial | None = Field(None, description="The sequence number to start from.")


@dataclass
class Drawn:
    event: Event
    html: Markup

    @cached_property
    def element(self) -> markup.Element:
        return markup.read(self.html)

    @cached_property
    def text(self) -> str:
        return self.element.text

    @cached_property
    def about(self) -> set[str]:
        return set(self.element.values_of("data-about"))

    @cached_property
    def kind(self) -> LineKind:
        """Read from how the line is drawn, so that no game has to say."""
        event = self.event
        if event.type in (SAID, CHATTED) and "deleted" not in event.facts:
            return "table_talk" if event.type == CHATTED else "whisper" if event.audience else "speech"
        classes = self.element.all_classes()
        if "die" in classes or event.type.endswith("voided"):
            return "roll"
        return "event" if classes & {"news", "milestone"} else "bookkeeping"


@dataclass(frozen=True)
class Found:
    lines: list[Drawn]
    next: int | None  # where to start for more


class Log:
    """It ends where the campaign stood when it was opened, however long the reading takes."""

    def __init__(self, snapshot: Snapshot, seat: Seat) -> None:
        self.snapshot, self.seat = snapshot, seat
        self.screen = Screen(snapshot, seat, {})
        self._line = Lines(self.screen)

    @cached_property
    def sessions(self) -> list[Session]:
        return sessions_of(self.snapshot.campaign)

    def session(self, number: int) -> Session:
        for session in self.sessions:
            if session.number == number:
                return session
        raise Refused("no_such_session", _("This campaign has no session {number}.", number=number), Kind.UNKNOWN)

    def events(self, session: int | None = None) -> EventQuerySet:
        events = Event.objects.heard_by(self.seat).filter(seq__lte=self.screen.seq).defer("receipt")
        return events if session is None else events.filter(seq__range=self.session(session).span)

    def lines(self, session: int | None = None) -> EventQuerySet:
        return self.events(session).exclude(type__in=(EDITED, DELETED))

    def draw(self, event: Event) -> Drawn:
        return Drawn(event, self._line(event.type, event.facts, event))

    def is_voided(self, line: Drawn) -> bool:
        return not self._voided.isdisjoint(line.element.values_of("data-roll"))

    @cached_property
    def _voided(self) -> set[str]:
        voids = in_batches(self.events().filter(type__endswith="voided", undone=False))
        return {roll for event in voids for roll in self.draw(event).element.values_of("data-voids")}

    def search(self, asked: Search) -> Found:
        events, newest = self.lines(asked.session), asked.order == "newest"
        if asked.start is not None:
            events = events.filter(seq__lte=asked.start) if newest else events.filter(seq__gte=asked.start)
        if asked.kind in _SPOKEN:
            events = events.filter(type=_SPOKEN[asked.kind])
        character = None
        if asked.character:
            if not (character := self.screen.table.characters.get(asked.character)):
                raise no_such_character()
            paid = LedgerEntry.objects.filter(event=OuterRef("pk"), character_id=character.id)
            events = events.annotate(paid=Exists(paid))

        words, lines = [squeeze(word) for word in asked.q.split()], list[Drawn]()
        for scanned, event in enumerate(in_batches(events, newest)):
            if len(lines) == PAGE or scanned == MOST_SCANNED:
                return Found(lines, event.seq)
            if character and not _is_about(event, character):
                continue
            line = self.draw(event)
            if asked.kind in (None, line.kind) and _holds(line.text, words):
                lines.append(line)
        return Found(lines, None)


def in_batches(events: EventQuerySet, newest_first: bool = False) -> Iterator[Event]:
    """No cursor stays open between batches, so a slow download holds nothing in the database."""
    rest = events = events.order_by("-seq" if newest_first else "seq")
    while batch := list(rest[:BATCH]):
        yield from batch
        rest = events.filter(seq__lt=batch[-1].seq) if newest_first else events.filter(seq__gt=batch[-1].seq)


def _holds(text: str, words: list[str]) -> bool:
    squeezed = squeeze(text) if words else ""
    return all(word in squeezed for word in words)


def _is_about(event: Event, character: AnyCharacter) -> bool:
    if getattr(event, "paid", False) or _mentions(event.facts, character.id):
        return True
    # Some lines keep only a name; but a namesake's own line is not this character's.
    namesake = event.facts.get("character") and event.facts.get("name") == character.name
    return not namesake and _mentions(event.facts, character.name)


def _mentions(facts: Any, value: str) -> bool:
    if isinstance(facts, dict | list):
        return any(_mentions(each, value) for each in (facts.values() if isinstance(facts, dict) else facts))
    return bool(facts == value)
