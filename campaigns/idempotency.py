"""A retried or double-tapped request happens once."""

import json
from typing import Any

from accounts.models import digest
from campaigns.models import Reply, Seat
from rules.refusals import Kind, Refused
from rules.words import _


def _fingerprint(request: object) -> str:
    return digest(json.dumps(request, sort_keys=True))


def recall(seat: Seat, key: str, request: object) -> Reply | None:
    reply = Reply.objects.filter(seat=seat, key=digest(key)).first()
    if reply and reply.request != _fingerprint(request):
        raise Refused("key_reused", _("That idempotency key was used for a different request."), Kind.STALE)
    return reply


def remember(seat: Seat, key: str, request: object, seq: int, result: Any) -> None:
    Reply.objects.create(seat=seat, key=digest(key), request=_fingerprint(request), seq=seq, result=result)
