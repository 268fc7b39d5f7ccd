"""One server may be reached by HTTPS through a tunnel and by plain HTTP at home, so each request is judged alone."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

logger = logging.getLogger(__name__)


def follow_scheme(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def followed(request: HttpRequest) -> HttpResponse:
        if settings.HTTPS_ONLY and request.path != "/healthz" and (mistake := _misdirected(request)):
            logger.warning("Refused %s: %s", request.META.get("REMOTE_ADDR"), mistake)
            return HttpResponseBadRequest(mistake, "text/plain")
        response = view(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return followed


def _misdirected(request: HttpRequest) -> str | None:
    try:
        request.get_host()
    except DisallowedHost:
        return "This host name is not the one in YESTERSHEET_PUBLIC_URL."
    if not request.is_secure() and request.headers.get("X-Forwarded-Proto") == "https":
        return "This proxy is not in YESTERSHEET_TRUSTED_PROXIES."  # A redirect would only go round in a circle.
    return None
