"""The account page, and the ways of being the same person on another device."""

import unicodedata
from typing import Annotated

from django.contrib.auth import authenticate, login, logout, update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST
from pydantic import AfterValidator, Field

from accounts import pace
from accounts.addresses import SharedLink
from accounts.authentication import signed_in, visitor
from accounts.forms import form_page, link_gone
from accounts.models import DeviceLink
from rules.inputs import Input, Name, fold, parse
from rules.refusals import Refused
from rules.words import _


class Credentials(Input):
    username: Name
    password: Annotated[str, Field(max_length=200), AfterValidator(lambda text: unicodedata.normalize("NFC", text))]


def account(request: HttpRequest) -> HttpResponse:
    if not visitor(request):
        return redirect("sign-in")

    def set_password(posted: dict[str, object]) -> HttpResponse:
        user, given = signed_in(request), parse(Credentials, posted)
        pace.PASSWORDS.spend()
        try:
            validate_password(given.password)
        except ValidationError as error:
            raise Refused("weak_password", _("Choose another password. {why}", why=error.messages[0])) from None
        user.username, user.name = fold(given.username), user.name or given.username
        user.set_password(given.password)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            user.refresh_from_db()
            raise Refused("name_taken", _("Someone already signs in as “{name}”.", name=given.username)) from None
        update_session_auth_hash(request, user)
        return redirect(reverse("account") + "?saved=1")

    return form_page(request, "accounts/account.html", set_password)


def sign_in(request: HttpRequest) -> HttpResponse:
    def check(posted: dict[str, object]) -> HttpResponse:
        given = parse(Credentials, posted)
        pace.PASSWORDS.spend()
        pace.WRONG_PASSWORDS.spend(fold(given.username))
        user = authenticate(request, **dict(given))
        if not user:
            raise Refused("wrong_password", _("That name and password do not match."))
        pace.WRONG_PASSWORDS.give_back(fold(given.username))
        login(request, user)
        back = request.GET.get("next", "")
        ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
        return HttpResponseRedirect(back if ours else reverse("home"))

    return form_page(request, "accounts/sign_in.html", check)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("home")


@require_http_methods(["GET", "POST"])
def new_device_link(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return redirect("account")
    path = reverse("device-link", args=[DeviceLink.mint(user=signed_in(request))])
    return render(request, "accounts/device_link.html", {"link": SharedLink.to(path, request)})


def device_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = DeviceLink.find(secret)
    if not link:
        raise link_gone()

    def enter(posted: dict[str, object]) -> HttpResponse:
        if not link.use():
            raise link_gone()
        login(request, link.user)
        return redirect("home")

    return form_page(request, "accounts/this_device.html", enter, account=link.user)
