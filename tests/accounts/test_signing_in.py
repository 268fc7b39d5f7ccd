"""Being the same person on another device."""

import re
import unicodedata
from datetime import timedelta
from time import time
from unittest.mock import patch
from urllib.parse import urlencode
from uuid import UUID

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from accounts.authentication import RENEW_AFTER
from accounts.models import DeviceLink, User

PASSWORD = "두 강의 도시 1987"


def who(client):
    return int(client.session.get("_auth_user_id", 0))


def device_link(person):
    return re.search(r"/device/[0-9a-f]{40}/", person.browser.post("/account/device/").text)[0]


def test_a_guest_adds_a_password_and_signs_in_elsewhere_however_it_is_typed(cast, client):
    assert cast.owner.browser.post("/account/", {"username": "올리브 O", "password": PASSWORD}).status_code == 302
    assert cast.owner.browser.get("/account/").status_code == 200
    typed = {"username": " 올리브 o", "password": PASSWORD}
    client.post("/sign-in/", {name: unicodedata.normalize("NFD", text) for name, text in typed.items()})
    assert who(client) == cast.owner.user.pk
    assert client.session.get_expiry_age() == 365 * 24 * 60 * 60
    client.post("/sign-out/")
    assert not who(client)


def test_opening_the_table_renews_a_login_once_a_month_if_the_database_can_be_written(cast, monkeypatch):
    browser, table = cast.gm.browser, cast.campaign.get_absolute_url()
    assert settings.SESSION_COOKIE_NAME not in browser.get(table).cookies
    monkeypatch.setattr("accounts.authentication.time", lambda: time() + RENEW_AFTER.total_seconds() + 1)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    with patch.object(Session, "save", side_effect=OperationalError):
        assert browser.get(table).status_code == 200
    assert browser.get(table).cookies[settings.SESSION_COOKIE_NAME]["max-age"] == settings.SESSION_COOKIE_AGE
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)


@pytest.mark.parametrize(
    ("back", "lands"), [("/join/x/", "/join/x/"), ("//example.com/", "/"), ("https://example.com/", "/"), ("x", "/")]
)
def test_signing_in_leads_back_to_a_page_of_ours(cast, client, back, lands):
    cast.owner.browser.post("/account/", {"username": "olive", "password": PASSWORD})
    assert client.post(f"/sign-in/?next={back}", {"username": "olive", "password": PASSWORD}).url == lands


def test_signing_in_from_an_invite_keeps_the_way_back_to_it(cast, client):
    invite = f"/join/{cast.gm.campaign.invite_code}/"
    assert f'href="/sign-in/?{urlencode({"next": invite})}"' in client.get(invite).text


def test_a_new_password_signs_other_devices_out(cast):
    phone = Client()
    phone.post(device_link(cast.owner))
    assert phone.get("/account/").status_code == 200
    cast.owner.browser.post("/account/", {"username": "olive", "password": PASSWORD})
    assert phone.get("/account/").status_code == 302


@pytest.mark.parametrize(
    ("username", "password", "reason"),
    [("olive", "short", "too short"), ("olive", "password", "too common"), ("TAKEN", PASSWORD, "already signs in")]
    + [("olive", "x" * 201, "at most 200")],
    ids=["short", "common", "taken", "long"],
)
def test_a_refused_password_says_why_and_keeps_the_name(cast, username, password, reason):
    User.objects.create(username="taken")
    page = cast.owner.browser.post("/account/", {"username": username, "password": password})
    assert page.status_code in (400, 422)
    assert reason in page.text and f'value="{username}"' in page.text and f'value="{password}"' not in page.text
    assert not User.objects.get(pk=cast.owner.user.pk).username
    assert cast.owner.browser.get("/account/").status_code == 200


@pytest.mark.parametrize("username", ["olive", "Theo", "nobody"])
def test_a_wrong_password_or_a_guests_name_signs_nobody_in(cast, client, username):
    cast.owner.browser.post("/account/", {"username": "olive", "password": PASSWORD})
    page = client.post("/sign-in/", {"username": username, "password": "!"})
    assert (page.status_code, who(client)) == (422, 0)
    assert "do not match" in page.text


def test_a_device_link_survives_a_preview_and_works_once(cast, client):
    link = device_link(cast.owner)
    assert (client.get(link).status_code, who(client)) == (200, 0)
    client.post(link)
    assert who(client) == cast.owner.user.pk
    assert Client().post(link).status_code == 404


def test_a_device_link_expires(cast, client):
    link = device_link(cast.owner)
    DeviceLink.objects.update(created_at=timezone.now() - DeviceLink.LIFE)
    assert (client.post(link).status_code, who(client)) == (404, 0)


def test_without_a_login_there_is_no_account(db, client):
    assert client.get("/account/").url == "/sign-in/"
    assert client.post("/account/device/").status_code == 401


def test_a_guest_can_find_the_sign_in_page_and_is_told_what_it_leaves_behind(cast):
    assert 'href="/sign-in/"' in cast.owner.browser.get("/account/").text
    assert "do not come along" in cast.owner.browser.get("/sign-in/").text
    assert "do not come along" not in cast.outsider.browser.get("/sign-in/").text


@pytest.mark.parametrize(("path", "back"), [(f"/c/{UUID(int=1)}/", True), ("/device/abcdef/", False)])
def test_signing_in_from_an_error_leads_back_only_to_a_table(db, client, path, back):
    assert f'/sign-in/?{urlencode({"next": path if back else "/"})}"' in client.get(path).text
