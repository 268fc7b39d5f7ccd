"""Tells the allowances whose request this is, and counts the wrong guesses at links."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts import pace
from campaigns.socket import Scope, Send
from rules.refusals import Kind, Refusal, Refused
from yestersheet.middleware.errors import respond

#: A route with a part of either name opens to whoever knows it.
GUESSABLE = {"code", "secret"}


class PaceMiddleware:
    def __init__(self, view: Callable[[HttpRequest], HttpResponse]) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponse:
        visit = pace.Visit(pace.network_of(request.META.get("REMOTE_ADDR", "")))
        outer = pace.current_visit.set(visit)
        try:
            response = self.view(request)
            if request.META.get("guessing") and response.status_code != 404:
                pace.GUESSES.give_back()
        finally:
            pace.current_visit.reset(outer)
        if response.status_code == Kind.TOO_FAST:
            response.setdefault("Retry-After", str(visit.retry_after))
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, parts: Mapping[str, Any]
    ) -> HttpResponse | None:
        if GUESSABLE & parts.keys():
            try:
                pace.GUESSES.spend()
            except Refused as refused:
                return respond(request, refused.refusal)
            request.META["guessing"] = True
        return None


def address_of(scope: Scope) -> str:
    return pace.network_of((scope.get("client") or [""])[0])


async def deny_socket(refusal: Refusal, send: Send) -> None:
    """Answers the handshake as any request would be answered. A page then polls until a socket is free."""
    headers = [(b"content-type", b"application/json"), (b"retry-after", b"%d" % refusal.details["retry_after"])]
    await send({"type": "websocket.http.response.start", "status": int(refusal.kind), "headers": headers})
    await send({"type": "websocket.http.response.body", "body": json.dumps({"error": refusal.as_json()}).encode()})
