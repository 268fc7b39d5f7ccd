"""Who has a campaign open now. It lives in memory: after a restart, pages reconnect and fill it again."""

from threading import Lock
from time import monotonic
from uuid import UUID

POLLING_GRACE = 15.0
REPORT_GRACE = 15.0  # seconds for which another process is believed

_lock = Lock()
_polled: dict[UUID, dict[int, float]] = {}
_reported: dict[UUID, dict[str, tuple[set[int], float]]] = {}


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


def polled_campaigns() -> set[UUID]:
    with _lock:
        return {id for id, users in _polled.items() if max(users.values()) > monotonic()}


def reported(campaign_id: UUID, process: str, users: set[int]) -> bool:
    """Takes another process's word for who is with it. Returns whether that is news."""
    with _lock:
        reports = _reported.setdefault(campaign_id, {})
        before, _until = reports.get(process, (set(), 0))
        reports[process] = users, monotonic() + REPORT_GRACE
        return users != before


def elsewhere(campaign_id: UUID) -> set[int]:
    with _lock:
        return {user_id for users, _until in _reported.get(campaign_id, {}).values() for user_id in users}


def forget_silent() -> set[UUID]:
    """Drops the reports that have not been repeated, and returns the campaigns that lost someone by it."""
    now, changed = monotonic(), set()
    with _lock:
        for campaign_id, reports in list(_reported.items()):
            for process, (users, until) in list(reports.items()):
                if until < now:
                    del reports[process]
                    changed |= {campaign_id} if users else set()
            if not reports:
                del _reported[campaign_id]
    return changed
