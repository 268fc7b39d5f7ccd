"""One server may be reached by HTTPS through a tunnel and by plain HTTP at home, so each request is judged alone."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

logger = logging.getLogger(__name__)


def follow_scheme(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def followed(request: HttpRequest) -> HttpResponse:
        if settings.HTTPS_ONLY and request.path != "/healthz":
            request.get_host()  # refuses any host but the public one
            if not request.is_secure() and request.headers.get("X-Forwarded-Proto") == "https":
                # Sending it to HTTPS again would only go round in a circle.
                logger.warning("A proxy at %s is not in YESTERSHEET_TRUSTED_PROXIES", request.META.get("REMOTE_ADDR"))
                return HttpResponseBadRequest("This proxy is not in YESTERSHEET_TRUSTED_PROXIES.\n", "text/plain")
        response = view(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return followed
