"""Being the same person on another device."""

import re
import unicodedata

import pytest
from django.test import Client
from django.utils import timezone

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
