"""Work that a server process repeats for as long as it serves."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import close_old_connections, connection

logger = logging.getLogger(__name__)


@contextmanager
def repeating(name: str, work: Callable[[], None], first: float, every: float) -> Iterator[None]:
    """On a thread of its own, after `first` seconds and then `every` so many. A round that fails ends nothing."""
    stop = Event()

    def make_rounds() -> None:
        pause = first
        while not stop.wait(pause):
            pause = every
            try:
                close_old_connections()
                work()
            except Exception:
                logger.exception("A round of %s failed", name)
        connection.close()

    Thread(target=make_rounds, name=name, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
