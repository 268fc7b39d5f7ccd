"""What every response carries, and what every request is checked for first."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaigns.socket import whole_number
from rules.reading import too_large
from yestersheet.middleware.errors import respond

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def protect_pages(view: View) -> View:
    def protected(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return protected


def refuse_large_bodies(view: View) -> View:
    def checked(request: HttpRequest) -> HttpResponse:
        if whole_number(request.headers.get("Content-Length")) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return respond(request, too_large().refusal)
        return view(request)

    return checked
