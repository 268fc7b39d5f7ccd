"""The server's entry: views run on a few threads, and the socket on the event loop."""

import asyncio
import os
import re
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yestersheet.settings")
_views: Any = WSGIMiddleware(get_wsgi_application(), workers=4)  # type: ignore[arg-type]

from accounts import pace  # noqa: E402 - these need Django set up
from campaigns import relay  # noqa: E402
from campaigns.hub import hub  # noqa: E402
from campaigns.socket import Receive, Scope, Send, listen  # noqa: E402
from rules.refusals import Refused  # noqa: E402
from sheets.discord import courier  # noqa: E402
from sheets.updates import for_listeners  # noqa: E402
from yestersheet.database import clearing  # noqa: E402
from yestersheet.middleware.pacing import address_of, deny_socket  # noqa: E402

hub.render = for_listeners

SOCKET = re.compile(r"/c/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/live/")
UPLOAD_SECONDS = 60


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await _serve_request(scope, receive, send)
    elif scope["type"] == "websocket" and (match := SOCKET.fullmatch(scope["path"])):
        await _serve_socket(UUID(match[1]), scope, receive, send)
    elif scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    elif scope["type"] == "lifespan":
        await _live(receive, send)


async def _live(receive: Receive, send: Send) -> None:
    """What runs for as long as this process serves."""
    await receive()
    with relay.running(hub), courier.running(), clearing.running():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def _serve_view(scope: Scope, receive: Receive, send: Send) -> None:
    """Reads the body here, so that a slow upload never holds one of the few threads."""
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            # Past the limit it stops reading, and Django refuses the length that it is given.
            while more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body += message.get("body", b"")
                more = message.get("more_body", False)
    except TimeoutError:
        await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
        await send({"type": "http.response.body"})
        return

    async def replay() -> Mapping[str, Any]:
        return {"type": "http.request", "body": bytes(body), "more_body": False}

    headers = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    await _views({**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, replay, send)


async def _serve_request(scope: Scope, receive: Receive, send: Send) -> None:
    """A body is held in memory until it is answered, so one address may have only so many on their way."""
    if not any(name in (b"content-length", b"transfer-encoding") for name, _value in scope["headers"]):
        return await _serve_view(scope, receive, send)
    try:
        with pace.UPLOADS.held_by(address_of(scope)):
            await _serve_view(scope, receive, send)
    except Refused as refused:

        async def nothing() -> Mapping[str, Any]:
            return {"type": "http.request"}

        await _serve_view({**scope, "refusal": refused.refusal}, nothing, send)


async def _serve_socket(campaign_id: UUID, scope: Scope, receive: Receive, send: Send) -> None:
    try:
        pace.CONNECTIONS.spend(address_of(scope))
        await listen(campaign_id, scope, receive, send)
    except Refused as refused:
        await deny_socket(refused.refusal, send)
