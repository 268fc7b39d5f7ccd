"""Past a limit comes a 429 that says how long to wait; short of it, nothing changes."""

from collections import OrderedDict
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import pace
from accounts.models import User
from campaigns.models import Campaign
from rules.refusals import Refused
from tests.cast import error_of

ELSEWHERE = "192.0.2.7"


class Clock:
    now = 1_000.0


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    """The limits on, with nobody counted yet, and time standing still."""
    settings.RATE_LIMITS, clock = True, Clock()
    monkeypatch.setattr(pace, "monotonic", lambda: clock.now)
    for allowance in vars(pace).values():
        if isinstance(allowance, pace.Allowance):
            monkeypatch.setattr(allowance, "_whole_at", OrderedDict())
    return clock


def leave(allowance, left, who="127.0.0.1"):
    allowance.spend(who, allowance.most - left)


def wait_of(response):
    assert response.status_code == 429, response.text
    assert response["Retry-After"] in response.text
    return int(response["Retry-After"])


def test_too_many_actions_are_refused_for_that_person_alone_until_they_have_waited(cast, clock):
    leave(pace.ACTIONS, 1, cast.owner.user.pk)
    cast.owner.do("say", text="one")
    by_api = cast.owner.act("say", text="two")
    assert error_of(by_api) == (429, "too_many_actions") and by_api.json()["error"]["details"] == {"retry_after": 1}
    headers = {"HX-Request": "true", "Accept-Language": "ko"}
    by_page = cast.owner.browser.post(f"{cast.campaign.get_absolute_url()}do/say/", {"text": "two"}, headers=headers)
    assert "1초" in by_page.json()["error"]["message"]
    cast.other.do("say", text="three")
    clock.now += wait_of(by_page)
    cast.owner.do("say", text="four")
    assert [each["text"] for each in cast.gm.events() if "text" in each] == ["one", "three", "four"]


def test_the_limits_cost_no_query_and_can_be_switched_off(cast, settings):
    def queries():
        with CaptureQueriesContext(connection) as made:
            cast.owner.do("say", text="Hello")
        return len(made)

    leave(pace.ACTIONS, 2, cast.owner.user.pk)
    _first, limited = queries(), queries()
    settings.RATE_LIMITS = False
    assert queries() == limited


def test_wrong_passwords_lock_one_name_from_every_address_and_right_ones_are_not_counted(db, clock):
    user = User.objects.guest("Nari")
    user.username = "nari"
    user.set_password("a long secret")
    user.save()

    def sign_in(name, password, address="127.0.0.1"):
        return Client().post("/sign-in/", {"username": name, "password": password}, REMOTE_ADDR=address)

    leave(pace.WRONG_PASSWORDS, 1, "nari")
    assert [sign_in("nari", each).status_code for each in ("a long secret", "a long secret", "no")] == [302, 302, 422]
    locked = sign_in(" NARI ", "a long secret", ELSEWHERE)
    assert "Too many wrong passwords" in locked.text and 'name="password"' in locked.text
    assert sign_in("jun", "no").status_code == 422
    clock.now += wait_of(locked)
    assert sign_in("nari", "a long secret").status_code == 302
    leave(pace.PASSWORDS, 0, "192.0.2.8")
    assert wait_of(sign_in("mina", "no", "192.0.2.8"))


@pytest.mark.parametrize("wrong", ["/join/x/", "/join/x/back/", "/link/x/", "/mine/x/", "/device/x/", "/sheet/x/"])
def test_only_wrong_guesses_count_and_then_no_guess_is_answered(cast, client, wrong):
    invite = f"/join/{cast.campaign.invite_code}/"
    leave(pace.GUESSES, 1)
    assert [client.get(path).status_code for path in (invite, invite, wrong)] == [200, 200, 404]
    assert wait_of(client.get(wrong)) == wait_of(client.get(invite))
    assert error_of(cast.outsider.post("invites/x/join/")) == (429, "too_many_guesses")
    assert client.get(invite, REMOTE_ADDR=ELSEWHERE).status_code == cast.owner.get("campaigns/").status_code == 200


def test_a_guest_too_many_keeps_what_they_typed(cast):
    invite, people = f"/join/{cast.campaign.invite_code}/", User.objects.count()
    leave(pace.GUESTS, 1)
    assert Client().post(invite, {"your_name": "Nari"}).status_code == 302
    refused = Client().post(invite, {"your_name": "Junho"})
    assert wait_of(refused) and "Junho" in refused.text and User.objects.count() == people + 1


def test_every_way_of_starting_a_campaign_counts(cast):
    start = {"game": "tsoy", "once": uuid4()}
    leave(pace.CAMPAIGNS, 0)
    assert wait_of(cast.gm.post("campaigns/", {"name": "More", "game": "tsoy"}))
    for path, more in [("/sample/", {}), ("/alone/", {}), ("/new/", {"name": "More", "your_name": "Gwen"})]:
        assert wait_of(cast.gm.browser.post(path, start | more))
    assert Campaign.objects.count() == 1


def test_whoever_leaves_keeps_their_character_whatever_the_limit(cast):
    hero = cast.owner.character
    leave(pace.CAMPAIGNS, 0)
    cast.owner.do("leave")
    assert cast.owner.sheet(hero)["campaign"] != str(cast.campaign.id)


def test_a_wrong_creation_code_is_a_guess(cast, settings):
    settings.CREATION_CODE = "open sesame"
    leave(pace.GUESSES, 1)
    tries = [{"name": "More", "game": "tsoy", "creation_code": code} for code in ("open sesame", "no", "open sesame")]
    assert [cast.gm.post("campaigns/", each).status_code for each in tries] == [201, 403, 429]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("", "not an address", True),
    ],
)
def test_what_counts_as_one_address(one, other, same):
    assert (pace.network_of(one) == pace.network_of(other)) is same


def test_an_allowance_remembers_only_so_many_and_saves_nothing_up(clock):
    for who in range(1, pace.MOST_REMEMBERED + 100):
        pace.ACTIONS.spend(who)
    assert len(pace.ACTIONS._whole_at) == pace.MOST_REMEMBERED
    clock.now += 10 * pace.HOUR
    leave(pace.ACTIONS, 0, who)
    with pytest.raises(Refused):
        pace.ACTIONS.spend(who)
