"""A log that can be pasted into a bug report: it names routes, never the codes in them."""

import logging
import re
from collections.abc import Callable
from time import monotonic
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

logger = logging.getLogger("yestersheet.requests")

QUIET = 60  # seconds before the same outage is logged again
# Tokens and one-time links; invite codes and login cookies; the rows that PostgreSQL and pydantic quote in an error.
SECRETS = re.compile(
    r"\b[0-9a-f]{40,}\b|\b[a-hjkmnp-z2-9]{16}\b|\b[a-z0-9]{32}\b|(?<=DETAIL: ).*|(?<=input_value=).*|(?<=/webhooks/)\S+"
)


def route(request: HttpRequest) -> str:
    """The path with only its ids and names filled in, so that a route added later gives nothing away either."""
    try:
        match = request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return "(no such page)"

    def shown(part: re.Match[str]) -> str:
        value = match.kwargs.get(part[1])
        return str(value)[:40] if isinstance(value, UUID) or part[1] in ("name", "slug") else f"<{part[1]}>"

    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", shown, match.route)


def log_requests(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def logged(request: HttpRequest) -> HttpResponse:
        began = monotonic()
        response = view(request)
        if logger.isEnabledFor(logging.INFO) and not request.path.startswith(("/static/", "/healthz")):
            asked = request.META.get("REMOTE_ADDR"), request.scheme, request.method, route(request)
            logger.info("%s %s %s %s %d %d ms", *asked, response.status_code, (monotonic() - began) * 1000)
        return response

    return logged


class Tidy(logging.Filter):
    """Takes the path out of Django's own lines, and makes an outage one line a minute."""

    def __init__(self) -> None:
        super().__init__()
        self.told: dict[tuple[object, str], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        from yestersheet.middleware.outages import outage  # it needs the models, which load after logging is set up

        error = record.exc_info[1] if record.exc_info else None
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            if getattr(record, "status_code", None) == 503 and not error:
                return False  # its cause has a line of its own
            record.msg, record.args = record.getMessage().replace(request.path, route(request)), ()
            if record.name == "django.request":
                record.msg = f"Failed: {request.method} {route(request)}"
        if not (trouble := outage(error)):
            return True
        kind = record.name, trouble.code
        if monotonic() < self.told.get(kind, 0):
            return False
        self.told[kind] = monotonic() + QUIET
        reason = str(error).partition("\n")[0]
        record.msg, record.args = f"{record.getMessage()} ({trouble.code}): {reason}", ()
        record.exc_info = record.exc_text = None
        return True


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[hidden]", super().format(record))
