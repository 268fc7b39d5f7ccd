"""Who a request is from."""

from datetime import timedelta
from secrets import token_hex
from typing import Any

from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import pace, rows
from accounts.models import DeviceLink, Token, User, digest
from rules.refusals import Kind, Refused
from rules.words import _

RETRY = timedelta(minutes=2)


def visitor(request: HttpRequest | Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def signed_out() -> Refused:
    return Refused("signed_out", _("You are not signed in, or your token is not valid."), Kind.SIGNED_OUT)


def signed_in(request: HttpRequest | Request) -> User:
    if user := visitor(request):
        return user
    raise signed_out()


def welcome(request: HttpRequest, name: str) -> User:
    """The visitor, or a new guest. For POSTs only: chat apps fetch links that nobody has opened."""
    user = visitor(request)
    if not user:
        pace.GUESTS.spend()
        user = _guest(request, name)
        login(request, user)
    elif name and not user.name:
        user.name = name
        user.save(update_fields=["name"])
    return user


def _guest(request: HttpRequest, name: str) -> User:
    """A form sent twice, or whose answer was lost, comes again with no login. It must find the same guest."""
    # Signing in replaces the CSRF cookie, so this is the same only for a browser that never got its answer.
    browser = salted_hmac("guest", request.META.get("CSRF_COOKIE") or token_hex(), algorithm="sha256").hexdigest()
    DeviceLink.forget_expired()
    try:
        with transaction.atomic():
            return DeviceLink.objects.create(digest=digest(browser), user=User.objects.guest(name)).user
    except IntegrityError:
        just_made = User.objects.filter(devicelink__digest=digest(browser), created_at__gt=timezone.now() - RETRY)
        return just_made.first() or User.objects.guest(name)


class BrowserLogin(SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        # Handed DRF's request, the check would parse the body by its label, before we read it our own way.
        _kept = request._request.body
        super().enforce_csrf(request._request)


class BrowserLoginScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.BrowserLogin"


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        holder = f"id = (SELECT user_id FROM {Token._meta.db_table} WHERE digest = %s)"
        if not (user := rows.first(User, holder, digest(secret.strip()))):
            raise AuthenticationFailed
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
