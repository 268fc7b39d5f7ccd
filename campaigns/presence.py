"""Who has a campaign open now. It lives in memory: after a restart, pages reconnect and fill it again."""

from threading import Lock
from time import monotonic
from uuid import UUID

POLLING_GRACE = 15.0

_lock = Lock()
_polled: dict[UUID, dict[int, float]] = {}


def polled(campaign_id: UUID, user_id: int) -> None:
    """Counts someone whose network blocks WebSockets as here, for a little while."""
    now = monotonic()
    with _lock:
        for id in [id for id, users in _polled.items() if max(users.values()) < now]:
            del _polled[id]
        _polled.setdefault(campaign_id, {})[user_id] = now + POLLING_GRACE


def polling(campaign_id: UUID) -> set[int]:
    with _lock:
        return {user_id for user_id, until in _polled.get(campaign_id, {}).items() if until > monotonic()}
