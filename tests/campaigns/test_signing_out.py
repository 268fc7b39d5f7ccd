import asyncio

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from campaigns import socket
from campaigns.hub import SEAT_GONE, Hub
from tests.cast import Cast


class TidyHub(Hub):
    async def query(self, work):
        """Leaves no connection open in its threads, which would keep the test database from being dropped."""

        def tidily():
            try:
                return work()
            finally:
                connection.close()

        return await super().query(tidily)


@pytest.mark.django_db(transaction=True)
def test_an_open_socket_closes_once_its_login_has_ended(monkeypatch):
    cast, hub = Cast(), TidyHub()
    hub.render = lambda campaign_id, listeners: ["{}"] * len(listeners)
    monkeypatch.setattr(socket, "hub", hub)
    monkeypatch.setattr(socket, "RECHECK", 0.01)
    cookie = "; ".join(f"{name}={each.value}" for name, each in cast.owner.browser.cookies.items())
    headers = [(b"host", b"table"), (b"origin", b"http://table"), (b"cookie", cookie.encode())]

    async def visit():
        said, heard = asyncio.Queue(), asyncio.Queue()
        said.put_nowait({"type": "websocket.connect"})
        scope = {"headers": headers, "query_string": b""}
        listening = asyncio.create_task(socket.listen(cast.campaign.id, scope, said.get, heard.put))
        assert (await heard.get())["type"] == "websocket.accept"
        assert (await heard.get())["text"] == "{}"
        await hub.query(Session.objects.all().delete)
        await asyncio.wait_for(listening, 60)
        return [heard.get_nowait() for _each in range(heard.qsize())][-1]

    assert asyncio.run(visit()) == {"type": "websocket.close", "code": SEAT_GONE}
