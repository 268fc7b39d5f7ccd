"""One request to Discord, and what its answer means."""

import json
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from sheets.discord.address import Address
from sheets.discord.troubles import Trouble

TIMEOUT = 10.0  # seconds, for each step of a request
MOST_READ = 64 * 1024
LONGEST_WAIT = 24 * 60 * 60
SUPPRESS_EMBEDS = 1 << 2

# Discord's own error codes, which say more than the status does.
_CODES = {
    10003: Trouble.NO_THREAD,
    160005: Trouble.NO_THREAD,  # locked
    220001: Trouble.FORUM,
    200000: Trouble.BLOCKED,
    240000: Trouble.BLOCKED,
}
_STATUSES = {401: Trouble.GONE, 404: Trouble.GONE, 408: Trouble.UNREACHABLE}


@dataclass(frozen=True)
class Answer:
    trouble: Trouble | None = None
    wait: float = 0  # seconds that Discord asks for


def post(address: Address, content: str) -> Answer:
    """Uses http.client, which follows no redirect and puts the path, a secret, in no log and no error."""
    origin = urlsplit(settings.DISCORD_ORIGIN)
    if not origin.netloc:
        return Answer(Trouble.UNREACHABLE)
    path = f"/api/v10/webhooks/{address.number}/{address.token}?wait=true"
    path += f"&thread_id={address.thread}" if address.thread else ""
    body = json.dumps({"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS})
    headers = {"Content-Type": "application/json", "User-Agent": "DiscordBot (Yestersheet, 1)"}
    kind, began = HTTPSConnection if origin.scheme == "https" else HTTPConnection, monotonic()
    try:
        with closing(kind(origin.netloc, timeout=TIMEOUT)) as connection:
            connection.connect()
            # Each of a host's addresses gets the whole timeout, which together could outlast the lease.
            if monotonic() - began > 3 * TIMEOUT:
                raise TimeoutError
            connection.request("POST", path, body, headers)
            response = connection.getresponse()
            if 200 <= response.status < 300:
                return Answer()
            return _refusal(response.status, _json(response.read(MOST_READ)), response.getheader("Retry-After"))
    except (OSError, HTTPException):
        return Answer(Trouble.UNREACHABLE)


def _refusal(status: int, body: dict[str, Any], retry_after: str | None) -> Answer:
    if status == 429:
        return Answer(Trouble.BUSY, _seconds(body.get("retry_after", retry_after)))
    if status >= 500:
        return Answer(Trouble.UNREACHABLE)
    named = _CODES.get(body["code"]) if isinstance(body.get("code"), int) else None
    return Answer(named or _STATUSES.get(status, Trouble.REFUSED))


def _json(data: bytes) -> dict[str, Any]:
    try:
        body = json.loads(data)
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _seconds(given: Any) -> float:
    try:
        return min(max(0.0, float(given)), LONGEST_WAIT)
    except (TypeError, ValueError):
        return TIMEOUT
