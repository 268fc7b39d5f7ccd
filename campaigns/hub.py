"""Live delivery. A commit only wakes the campaign's room; what is sent has always been committed."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic
from typing import TypeVar
from uuid import UUID

from django.db import close_old_connections

from campaigns import presence

logger = logging.getLogger(__name__)

BACKLOG = 16
TYPING_PAUSE = 1.0  # seconds between the typing signals that one page may pass on
SEAT_GONE = 4403
TRY_AGAIN = 1013

T = TypeVar("T")
News = Mapping[str, object]  # for the other processes


@dataclass(eq=False)
class Listener:
    user_id: int
    query: Mapping[str, str]  # what the page is showing
    since: int
    drawn: dict[str, str] = field(default_factory=dict)
    name: str = ""  # of its seat, once it has been drawn for
    typing_at: float | None = None  # when the others were last told that it is typing
    #: Updates to send, then perhaps a code to close with.
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)


@dataclass
class Room:
    listeners: tuple[Listener, ...] = ()  # replaced, never changed, since other threads read it
    stale: bool = False
    task: asyncio.Task[None] | None = None
    passed: object = None  # for its next delivery


#: Each listener's update, moving it on as far as that goes; None for one who no longer has a seat.
Renderer = Callable[[UUID, Sequence[Listener]], list[str | None]]


class Hub:
    def __init__(self) -> None:
        self.render: Renderer | None = None
        self.tell_others: Callable[[News], None] = lambda news: None
        self._rooms: dict[UUID, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._threads = ThreadPoolExecutor(2, "hub")

    def present(self, campaign_id: UUID) -> set[int]:
        """The users who have this campaign open."""
        return self._with_us(campaign_id) | presence.elsewhere(campaign_id)

    def roll_call(self, campaign_id: UUID) -> News:
        return {"campaign": str(campaign_id), "here": list(self._with_us(campaign_id))}

    def open_campaigns(self) -> set[UUID]:
        return set(self._rooms.copy())

    def is_behind(self, campaign_id: UUID, seq: int) -> bool:
        return any(listener.since < seq for listener in self._listeners(campaign_id))

    def pass_on(self, campaign_id: UUID, saved: object) -> None:
        """Leaves something for the room's next delivery, if anyone is there."""
        self._rooms.get(campaign_id, Room()).passed = saved

    def take_passed(self, campaign_id: UUID) -> object:
        room = self._rooms.get(campaign_id, Room())
        saved, room.passed = room.passed, None
        return saved

    def changed(self, campaign_id: UUID) -> None:
        """After a commit: wakes the campaign's room in every process."""
        self.wake(campaign_id)
        self.tell_others({"campaign": str(campaign_id)})

    def wake(self, campaign_id: UUID) -> None:
        """Safe to call from any thread."""
        if self._loop and campaign_id in self._rooms:
            self._loop.call_soon_threadsafe(self._stir, campaign_id)

    def enter(self, campaign_id: UUID, listener: Listener) -> None:
        self._loop = asyncio.get_running_loop()
        self._rooms.setdefault(campaign_id, Room()).listeners += (listener,)
        self.tell_others(self.roll_call(campaign_id))
        self._stir(campaign_id)

    def leave(self, campaign_id: UUID, listener: Listener) -> None:
        if room := self._rooms.get(campaign_id):
            room.listeners = tuple(each for each in room.listeners if each is not listener)
            if not room.listeners:
                del self._rooms[campaign_id]
            self.tell_others(self.roll_call(campaign_id))
            self._stir(campaign_id)

    def typing(self, campaign_id: UUID, typist: Listener, typing: bool) -> None:
        """Tells the rest of the room that someone is typing, or has stopped. Nothing is stored."""
        told = typist.typing_at
        repeated = told is not None and monotonic() - told < TYPING_PAUSE if typing else told is None
        if repeated or not typist.name or typist not in self._listeners(campaign_id):
            return
        typist.typing_at = monotonic() if typing else None
        self._show_typing(campaign_id, typist.user_id, typist.name, typing)
        self.tell_others(
            {"campaign": str(campaign_id), "user": typist.user_id, "typist": typist.name, "typing": typing}
        )

    def typing_elsewhere(self, campaign_id: UUID, user_id: int, name: str, typing: bool) -> None:
        """Safe to call from any thread."""
        if self._loop and campaign_id in self._rooms:
            self._loop.call_soon_threadsafe(self._show_typing, campaign_id, user_id, name, typing)

    async def query(self, work: Callable[[], T]) -> T:
        """Runs database work off the event loop."""

        def run() -> T:
            close_old_connections()
            return work()

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    def _listeners(self, campaign_id: UUID) -> tuple[Listener, ...]:
        return self._rooms.get(campaign_id, Room()).listeners

    def _with_us(self, campaign_id: UUID) -> set[int]:
        return {listener.user_id for listener in self._listeners(campaign_id)} | presence.polling(campaign_id)

    def _show_typing(self, campaign_id: UUID, user_id: int, name: str, typing: bool) -> None:
        message = json.dumps({"typist": name, "typing": typing}, ensure_ascii=False)
        for listener in self._listeners(campaign_id):
            # It must never crowd out an update, which would cost a slow page its connection.
            if listener.user_id != user_id and listener.outbox.qsize() < BACKLOG // 4:
                listener.outbox.put_nowait(message)

    def _stir(self, campaign_id: UUID) -> None:
        if room := self._rooms.get(campaign_id):
            room.stale = True
            if not room.task or room.task.done():
                room.task = asyncio.create_task(self._deliver(campaign_id, room))

    async def _deliver(self, campaign_id: UUID, room: Room) -> None:
        while room.stale and room.listeners:
            room.stale, listeners = False, room.listeners
            for listener, update in zip(listeners, await self._updates(campaign_id, listeners), strict=True):
                # A page that stops reading is dropped; it catches up when it reconnects.
                message = TRY_AGAIN if listener.outbox.qsize() >= BACKLOG else update
                listener.outbox.put_nowait(message)
                if isinstance(message, int):
                    self.leave(campaign_id, listener)

    async def _updates(self, campaign_id: UUID, listeners: Sequence[Listener]) -> list[str | int]:
        render = self.render
        assert render, "the ASGI entry hands the hub its renderer"
        try:
            return [update or SEAT_GONE for update in await self.query(lambda: render(campaign_id, listeners))]
        except Exception:
            logger.exception("Could not draw an update for campaign %s", campaign_id)
            return [TRY_AGAIN] * len(listeners)


hub = Hub()
