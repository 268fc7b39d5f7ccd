"""When the database cannot do its part: say which trouble it is, and that trying again is safe."""

import logging
import sqlite3

import psycopg
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from rules.refusals import Refusal
from rules.words import _
from yestersheet.middleware.errors import respond

logger = logging.getLogger(__name__)

DISK_FULL = Refusal(
    "disk_full", _("The server’s disk is full. Ask whoever runs it to free some space, then try again.")
)
DISK_FAILED = Refusal("disk_failed", _("The server cannot write to its disk. Tell whoever runs it, then try again."))
BUSY = Refusal("database_busy", _("The server’s database is busy with something else. Try again in a moment."))
AWAY = Refusal("database_away", _("The server cannot reach its database. Try again in a moment."))

_SQLITE = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DISK_FAILED,
    sqlite3.SQLITE_READONLY: DISK_FAILED,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_CANTOPEN: AWAY,
}
_POSTGRESQL = {"53100": DISK_FULL, "58030": DISK_FAILED, "55P03": BUSY, "40P01": BUSY, "57014": BUSY}


def outage(error: BaseException | None) -> Refusal | None:
    """None for an error that is a fault of ours."""
    cause = error.__cause__ if isinstance(error, OperationalError | InterfaceError) else error
    if isinstance(cause, sqlite3.OperationalError):
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(cause, psycopg.OperationalError | psycopg.InterfaceError):
        return _POSTGRESQL.get(cause.sqlstate or "", AWAY)
    return None


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not (refusal := outage(exception)):
            return None
        logger.error("Could not answer a request", exc_info=exception)
        response = respond(request, refusal, 503)
        response["Retry-After"] = "2"
        return response
