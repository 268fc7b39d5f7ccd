"""Between the processes that share a PostgreSQL database: wake-ups, who is here, and who is typing.

A notification carries nothing that a page is shown from storage, so a lost one only delays. They are sent after the
commit, on a connection of their own: a NOTIFY inside a transaction makes every commit in the database take turns.
"""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import Any
from uuid import UUID, uuid4

import psycopg
from django.db import connection

from campaigns import presence
from campaigns.hub import Hub, News
from campaigns.models import Campaign

logger = logging.getLogger(__name__)

NAME = "yestersheet_relay"  # of the channel, and of these connections in pg_stat_activity
BEAT = 5.0  # seconds between repeating who is here, and looking for changes that went untold
RETRY = 0.5
REST = 0.05  # after each telling, so that a busy worker tells of several changes at once

Connection = psycopg.Connection[Any]


@contextmanager
def running(hub: Hub) -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    relay = Relay(hub)
    hub.tell_others = relay.outbox.put
    threads = [
        Thread(target=relay.keep_up, args=[work], name="relay", daemon=True) for work in (relay.hear, relay.tell)
    ]
    for thread in threads:
        thread.start()
    relay.listening.wait(BEAT)
    try:
        yield
    finally:
        relay.stopping.set()
        relay.outbox.put({})
        for thread in threads:
            thread.join(1)


class Relay:
    def __init__(self, hub: Hub) -> None:
        self.hub, self.id = hub, uuid4().hex
        self.outbox: SimpleQueue[News] = SimpleQueue()
        self.listening, self.stopping = Event(), Event()

    def keep_up(self, work: Callable[[Connection], None]) -> None:
        """Connects again for as long as it takes."""
        parameters: dict[str, Any] = connection.get_connection_params() | {"application_name": NAME}
        while not self.stopping.is_set():
            try:
                with psycopg.connect(**parameters, autocommit=True) as database:
                    work(database)
            except Exception:
                logger.exception("Cannot reach the other workers")
                self.stopping.wait(RETRY)

    def tell(self, database: Connection) -> None:
        due = 0.0
        while True:
            batch: list[News] = []
            with suppress(Empty):
                batch.append(self.outbox.get(timeout=max(0, due - monotonic())))
            batch += [self.outbox.get() for _news in range(self.outbox.qsize())]
            if monotonic() >= due:
                due = monotonic() + BEAT
                batch += [{}, *map(self.hub.roll_call, self.hub.open_campaigns() | presence.polled_campaigns())]
                self._catch_up(database)
            # Numbered, since PostgreSQL drops a repeat: "here, gone, here" would end as "gone".
            payloads = [json.dumps({"sender": self.id, "number": number, **news}) for number, news in enumerate(batch)]
            database.execute("SELECT pg_notify(%s, news) FROM unnest(%s::text[]) AS news", [NAME, payloads])
            if self.stopping.is_set():
                return
            self.stopping.wait(REST)

    def hear(self, database: Connection) -> None:
        database.execute(f"LISTEN {NAME}")
        self.listening.set()
        for campaign_id in self.hub.open_campaigns():
            self.hub.wake(campaign_id)
        heard = monotonic()
        # Our own beat comes back to us, so a long silence is a dead line.
        while not self.stopping.is_set() and monotonic() - heard < 3 * BEAT:
            for notification in database.notifies(timeout=BEAT):
                heard = monotonic()
                self._pass_on(json.loads(notification.payload))
                if self.stopping.is_set():
                    return

    def _pass_on(self, news: dict[str, Any]) -> None:
        if news["sender"] == self.id or "campaign" not in news:
            return
        campaign_id = UUID(news["campaign"])
        if "typist" in news:
            self.hub.typing_elsewhere(campaign_id, news["user"], news["typist"], news["typing"])
        elif "here" not in news or presence.reported(campaign_id, news["sender"], set(news["here"])):
            self.hub.wake(campaign_id)

    def _catch_up(self, database: Connection) -> None:
        """A process may die between a commit and telling of it, or with people still counted as here."""
        query = f"SELECT id, seq FROM {Campaign._meta.db_table} WHERE id = ANY(%s)"
        latest = database.execute(query, [list(self.hub.open_campaigns())])
        for campaign_id in presence.forget_silent() | {id for id, seq in latest if self.hub.is_behind(id, seq)}:
            self.hub.wake(campaign_id)
