"""Views run on a few threads, so the waiting for a slow phone is done here, on the event loop."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts import pace
from campaigns.socket import Receive, Scope, Send
from rules.inputs import whole_number
from rules.reading import MAX_BYTES, MAX_FILE_BYTES, too_large
from rules.refusals import Refusal, Refused
from rules.words import _
from yestersheet.middleware.errors import respond
from yestersheet.middleware.pacing import address_of

Application = Callable[[Scope, Receive, Send], Awaitable[None]]

PATIENCE = 60  # seconds to send a whole request, or to take the next part of a download
FRAMING = (b"content-length", b"transfer-encoding")
TAKES_A_FILE = re.compile(r"/(bring|characters|characters/preview|actions/import_character)/\Z")
TOO_SLOW = Refusal("too_slow", _("That took too long to send. Check your connection and try again."))


async def serve(views: Application, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["method"] == "GET":
        send = _until_stalled(send)
    if not any(name in FRAMING for name, _value in scope["headers"]):
        return await _answer(views, scope, b"", send)
    try:
        # A body is held in memory until it is answered, so one address may have only so many on their way.
        most = _most_bytes(scope["path"])
        with (pace.FILES if most > MAX_BYTES else pace.UPLOADS).held_by(address_of(scope)):
            if (body := await _read(receive, most)) is not None:
                await _answer(views, scope, body, send)
    except Refused as refused:
        await _answer(views, {**scope, "unread": refused.refusal}, b"", send)
    except TimeoutError:
        await _answer(views, {**scope, "unread": TOO_SLOW}, b"", send)


def refuse_unread(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Django's half: says why `serve` did not take the whole body, in the visitor's language."""

    def checked(request: HttpRequest) -> HttpResponse:
        unread = request.META.get("asgi.scope", {}).get("unread")
        if unread is TOO_SLOW:
            response = respond(request, unread, 408)
            response["Connection"] = "close"
            return response
        if whole_number(request.META.get("CONTENT_LENGTH")) > (most := _most_bytes(request.path)):
            unread = too_large(most).refusal
        return respond(request, unread) if unread else view(request)

    return checked


def _most_bytes(path: str) -> int:
    return MAX_FILE_BYTES if TAKES_A_FILE.search(path) else MAX_BYTES


async def _read(receive: Receive, most: int) -> bytes | None:
    """No more than it takes to see that it is too large; None if the sender has gone."""
    body, more = bytearray(), True
    async with asyncio.timeout(PATIENCE):
        while more and len(body) <= most:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
    return bytes(body)


async def _answer(views: Application, scope: Scope, body: bytes, send: Send) -> None:
    async def replay() -> Mapping[str, Any]:
        return {"type": "http.request", "body": body, "more_body": False}

    headers = [header for header in scope["headers"] if header[0] not in FRAMING]
    await views({**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, replay, send)


def _until_stalled(send: Send) -> Send:
    """A paused download would keep its thread for good. It is written to its end unsent, since raising would too."""
    stalled = False

    async def send_or_drop(message: Mapping[str, Any]) -> None:
        nonlocal stalled
        if not stalled:
            try:
                async with asyncio.timeout(PATIENCE):
                    await send(message)
            except TimeoutError:
                stalled = True

    return send_or_drop
