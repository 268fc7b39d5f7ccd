"""Every failure, as the one error envelope for programs or as a page for people."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect, JsonResponse
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from rest_framework import exceptions
from rest_framework.response import Response

from accounts.authentication import signed_out
from rules.refusals import Kind, Refusal, Refused
from rules.words import _

NOT_FOUND = Refusal("not_found", _("There is nothing at this address."), kind=Kind.UNKNOWN)
MALFORMED = Refusal("malformed", _("The request could not be read."), kind=Kind.MALFORMED)
FORGED = Refusal(
    "csrf", _("This page is out of date, or cookies are blocked. Reload it and try again."), kind=Kind.FORBIDDEN
)
WRONG_METHOD = Refusal("method_not_allowed", _("This address does not take that method."))
FAILED = Refusal("server_error", _("Something went wrong on the server. Please try again."))


def respond(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    status = status or refusal.kind
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        return JsonResponse({"error": refusal.as_json()}, status=status, json_dumps_params={"ensure_ascii": False})
    # Signing in can open a table, but no dead link.
    sought = request.path if request.method == "GET" and request.path.startswith("/c/") else "/"
    # Drawn without the request: the failure may be the database's, and the header would ask it who is signed in.
    page = render_to_string("error.html", {"refusal": refusal, "status": status, "sought": sought})
    return HttpResponse(page, status=status)


class RefusalMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not isinstance(response, HttpResponseNotAllowed):  # which Django leaves blank
            return response
        explained = respond(request, WRONG_METHOD, response.status_code)
        explained["Allow"] = response["Allow"]
        return explained

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return respond(request, exception.refusal) if isinstance(exception, Refused) else None


def api_error(exception: Exception, context: object) -> Response | None:
    status = None
    match exception:
        case Refused():
            refusal = exception.refusal
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            refusal = signed_out().refusal
        case exceptions.PermissionDenied():
            refusal = FORGED
        case exceptions.MethodNotAllowed():
            refusal, status = WRONG_METHOD, exception.status_code
        case Http404() | exceptions.NotFound():
            refusal = NOT_FOUND
        case exceptions.APIException():
            refusal, status = MALFORMED, exception.status_code
        case _:
            return None
    headers = {"WWW-Authenticate": "Bearer"} if refusal.kind is Kind.SIGNED_OUT else {}
    return Response({"error": refusal.as_json()}, status or refusal.kind, headers=headers)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return respond(request, FORGED)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, MALFORMED)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # An invite that was typed, or cut out of a message, often lacks its last slash.
    if request.method in ("GET", "HEAD") and not request.path.endswith("/") and is_valid_path(f"{request.path_info}/"):
        return HttpResponseRedirect(request.get_full_path(force_append_slash=True))
    return respond(request, NOT_FOUND)


def server_error(request: HttpRequest) -> HttpResponse:
    return respond(request, FAILED, 500)
