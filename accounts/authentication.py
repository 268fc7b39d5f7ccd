"""Who a request is from."""

from datetime import timedelta
from secrets import token_hex
from time import time

from django.contrib.auth import login, user_logged_in
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError, IntegrityError, transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.request import Request

from accounts import pace
from accounts.models import DeviceLink, User, digest
from rules.refusals import Kind, Refused
from rules.words import _

RETRY = timedelta(minutes=2)
RENEW_AFTER = timedelta(days=30)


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


def keep_signed_in(request: HttpRequest) -> None:
    """Django counts a login's year from when it was last written, and for a guest the login is all they have."""
    if visitor(request) and time() - request.session.get("renewed", 0) > RENEW_AFTER.total_seconds():
        _date_login(request)
        try:
            request.session.save()
        except (DatabaseError, UpdateError):
            request.session.modified = False  # a table can be read while its database cannot be written


@receiver(user_logged_in)
def _date_login(request: HttpRequest, **_signal: object) -> None:
    request.session["renewed"] = int(time())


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
