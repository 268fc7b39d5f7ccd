"""A retried or double-tapped request happens once."""

import json
from typing import Any

from accounts import rows
from accounts.models import digest
from campaigns.models import Reply, Seat
from rules.refusals import Kind, Refused
from rules.words import _


def _fingerprint(request: object) -> str:
    return digest(json.dumps(request, sort_keys=True))


def recall(seat: Seat, key: str, request: object) -> Reply | None:
    reply = rows.first(Reply, 'seat_id = %s AND "key" = %s', seat.pk, digest(key))
    if reply and reply.request != _fingerprint(request):
        raise Refused("key_reused", _("That idempotency key was used for a different request."), Kind.STALE)
    return reply


def remember(seat: Seat, key: str, request: object, seq: int, result: Any) -> None:
    rows.insert([Reply(seat_id=seat.pk, key=digest(key), request=_fingerprint(request), seq=seq, result=result)])
