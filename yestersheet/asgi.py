"""The server's entry: views run on a few threads, and the socket on the event loop."""

import os
import re
from typing import Any
from uuid import UUID

from a2wsgi import WSGIMiddleware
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
from yestersheet.middleware import bodies  # noqa: E402
from yestersheet.middleware.pacing import address_of, deny_socket  # noqa: E402

hub.render = for_listeners

SOCKET = re.compile(r"/c/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/live/")


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await bodies.serve(_views, scope, receive, send)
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


async def _serve_socket(campaign_id: UUID, scope: Scope, receive: Receive, send: Send) -> None:
    try:
        pace.CONNECTIONS.spend(address_of(scope))
        await listen(campaign_id, scope, receive, send)
    except Refused as refused:
        await deny_socket(refused.refusal, send)
