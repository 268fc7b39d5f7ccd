"""The serving processes: this one alone, or several that share its port and are replaced when they die."""

import gc
import logging
import multiprocessing
import socket
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from threading import Thread
from time import sleep
from typing import Any

import uvicorn

from rules.words import _
from yestersheet.console import CommandFailed
from yestersheet.hosting import websocket

logger = logging.getLogger(__name__)

GRACE = 5  # seconds that requests under way get to finish


class Server(uvicorn.Server):
    def __init__(self, proxies: list[str], workers: int, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            "yestersheet.asgi:application",
            loop="asyncio",
            http="h11",
            ws=websocket.Protocol,
            ws_max_size=4096,  # A page only listens: its changes go by HTTP.
            lifespan="on",
            log_config=None,
            access_log=False,  # Paths hold invite codes and one-time links.
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            server_header=False,
            # Longer than a proxy keeps an idle connection, or it would now and then send into one that is closing.
            timeout_keep_alive=130 if proxies else 5,
            timeout_graceful_shutdown=GRACE,
            workers=workers,  # Only tells it that the socket is shared, which matters on Windows.
        )
        super().__init__(config)
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.set_threshold(5000)  # One action makes more objects than the default, and frees them all by itself.
        gc.freeze()  # What is loaded by now stays for good, and walking it would pause every request.
        logger.info("Serving")
        self.on_ready()


class Worker:
    """It serves for as long as its line to the parent is open, so it never outlives a parent that was killed."""

    def __init__(self, listener: socket.socket, proxies: list[str], count: int) -> None:
        spawning = multiprocessing.get_context("spawn")
        self.line, theirs = spawning.Pipe()
        self.process = spawning.Process(target=_work, args=[listener, proxies, count, theirs])
        self.process.start()
        theirs.close()

    def started(self) -> bool:
        try:
            return bool(self.line.recv())
        except (EOFError, OSError):
            return False


def run(listener: socket.socket, proxies: list[str], count: int, on_ready: Callable[[], None]) -> None:
    if count == 1:
        Server(proxies, count, on_ready).run([listener])
        return
    workers: list[Worker] = []
    try:
        workers.extend(Worker(listener, proxies, count) for _worker in range(count))
        if not all(worker.started() for worker in workers):
            raise CommandFailed(_("A worker could not start. Its reason is above."))
        on_ready()
        while True:
            ended = wait([worker.process.sentinel for worker in workers], 1)
            for place, worker in enumerate(workers):
                if worker.process.sentinel in ended:
                    sleep(1)  # Ctrl+C may have reached it first; and one that cannot start must not spin.
                    logger.error(
                        "Worker %s ended with %s: starting another", worker.process.pid, worker.process.exitcode
                    )
                    worker.line.close()
                    workers[place] = Worker(listener, proxies, count)
    finally:
        listener.close()
        for worker in workers:
            worker.line.close()
        for worker in workers:
            worker.process.join(3 * GRACE)
            worker.process.kill()


def _work(listener: socket.socket, proxies: list[str], count: int, line: Any) -> None:
    def watch_parent() -> None:
        with suppress(EOFError, OSError):
            line.send(True)
            line.recv()
        server.should_exit = True

    server = Server(proxies, count, Thread(target=watch_parent, daemon=True).start)
    with suppress(KeyboardInterrupt):
        server.run([listener])
