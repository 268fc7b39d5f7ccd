"""The real ASGI entry on a thread of the test's own process, so that a `Cast` can listen on real sockets.

The test needs `transactional_db`, since the server's threads must see what it commits.
"""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Thread
from unittest.mock import patch
from urllib.parse import urlencode

import uvicorn
from django.db import connections
from websockets.sync.client import connect

from campaigns.hub import hub
from tests.yestersheet.shell import PATIENCE


@contextmanager
def sockets():
    """Yields `listen(browser, campaign, **query)`."""
    config = uvicorn.Config("yestersheet.asgi:application", ws="websockets-sansio", lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        ThreadPoolExecutor(1) as queries,
        patch.multiple(hub, _threads=queries, _loop=None),
    ):
        host = f"127.0.0.1:{listener.getsockname()[1]}"

        def listen(browser, campaign, **query):
            cookies = {"Cookie": "; ".join(f"{name}={each.value}" for name, each in browser.cookies.items())}
            address = f"ws://{host}{campaign.get_absolute_url()}live/?{urlencode(query)}"
            options = {"proxy": None, "open_timeout": PATIENCE, "max_queue": None}
            return connect(address, origin=f"http://{host}", additional_headers=cookies, **options)

        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listen
        finally:
            server.should_exit = True
            thread.join()
            queries.submit(connections.close_all)


def heard_until(socket, seq):
    """Every message up to the update that reaches `seq`."""
    heard = []
    while not heard or json.loads(heard[-1] or "{}").get("seq", -1) < seq:
        heard.append(socket.recv(PATIENCE))
    return heard
