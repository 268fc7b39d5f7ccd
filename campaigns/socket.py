"""The WebSocket, as a raw ASGI route: it holds no thread and no database connection."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie

from accounts import pace
from campaigns.hub import SEAT_GONE, Listener, hub
from campaigns.models import Seat
from rules.inputs import whole_number

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

HEARTBEAT = 20  # seconds of quiet after which a page is told that its line is still alive
RECHECK = 120  # seconds for which a socket can outlive a sign-out or a change of password
PATIENCE = 30  # seconds that a page may take to read one update


async def listen(campaign_id: UUID, scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    member = partial(_member, campaign_id, headers)
    user_id = await hub.query(member) if _same_site(headers) else None
    if user_id is None:
        await send({"type": "websocket.close"})
        return
    with pace.SOCKETS.held_by(user_id):
        await _follow(campaign_id, user_id, member, scope, receive, send)


async def _follow(
    campaign_id: UUID, user_id: int, member: Callable[[], int | None], scope: Scope, receive: Receive, send: Send
) -> None:
    await send({"type": "websocket.accept"})
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    listener = Listener(user_id, query, whole_number(query.get("since")))
    hub.enter(campaign_id, listener)
    jobs = [_push(listener, send), _hear(campaign_id, listener, receive), _recheck(member, send)]
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        hub.leave(campaign_id, listener)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _same_site(headers: Mapping[str, str]) -> bool:
    """Browsers send cookies with a socket from any site, so the Origin must be ours."""
    origin = headers.get("origin", "")
    return origin.partition("://")[2] in {headers.get("host"), urlsplit(settings.PUBLIC_URL).netloc} - {""}


def _member(campaign_id: UUID, headers: Mapping[str, str]) -> int | None:
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME))
    user_id: int | None = get_user(request).pk
    return user_id if user_id and Seat.objects.filter(campaign_id=campaign_id, user_id=user_id).exists() else None


async def _push(listener: Listener, send: Send) -> None:
    while True:
        try:
            async with asyncio.timeout(HEARTBEAT):
                message = await listener.outbox.get()
        except TimeoutError:
            message = ""
        async with asyncio.timeout(PATIENCE):
            if isinstance(message, int):
                await send({"type": "websocket.close", "code": message})
                return
            await send({"type": "websocket.send", "text": message})


async def _recheck(member: Callable[[], int | None], send: Send) -> None:
    await asyncio.sleep(RECHECK)
    while await hub.query(member):
        await asyncio.sleep(RECHECK)
    await send({"type": "websocket.close", "code": SEAT_GONE})


async def _hear(campaign_id: UUID, listener: Listener, receive: Receive) -> None:
    """All that a page says over the socket is `typing` and `stopped`."""
    while (message := await receive())["type"] != "websocket.disconnect":
        pace.SIGNALS.spend(listener.user_id)  # a flood ends this task, and so the socket
        if message.get("text") in ("typing", "stopped"):
            hub.typing(campaign_id, listener, message["text"] == "typing")
