"""The ways in, and the ways back to the same seat."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import F
from django.test import Client

from accounts.models import User
from campaigns import seating
from campaigns.models import Campaign, Seat
from sheets.models import Character


@pytest.fixture
def invite(cast):
    return f"/join/{cast.campaign.invite_code}/"


def seat_of(browser, campaign):
    return browser.get(f"/api/v1/campaigns/{campaign.id}/").json().get("seat")


def with_csrf_cookie():
    browser = Client()
    browser.cookies["yestersheet_csrf"] = "t" * 32
    return browser


def test_a_chat_apps_preview_joins_nobody(invite, client):
    before = User.objects.count()
    assert [client.get(path).status_code for path in (invite, invite + "back/")] == [200, 200]
    assert User.objects.count() == before


@pytest.mark.parametrize(
    ("choice", "statuses"), [({"ready": "thief"}, ["approved"]), ({"build": "1"}, ["draft"]), ({}, [])]
)
def test_a_name_is_enough_to_join(cast, invite, client, choice, statuses):
    assert client.post(invite, {"your_name": "나리", **choice}, follow=True).status_code == 200
    assert {"name": "나리", "gm": False}.items() <= seat_of(client, cast.campaign).items()
    assert [character.status for character in Character.objects.all()] == statuses
    assert client.get(invite).url == cast.campaign.get_absolute_url()


def test_a_form_sent_again_before_its_answer_came_joins_once(cast, invite):
    taps = with_csrf_cookie(), with_csrf_cookie()
    assert [tap.post(invite, {"your_name": "Jun", "ready": "thief"}).status_code for tap in taps] == [302, 302]
    assert seat_of(taps[0], cast.campaign) == seat_of(taps[1], cast.campaign)
    assert Character.objects.count() == 1

    User.objects.update(created_at=F("created_at") - timedelta(minutes=3))
    assert with_csrf_cookie().post(invite, {"your_name": "Jun"}).status_code == 422


@pytest.mark.parametrize(
    ("path", "form"), [("/new/", {"name": "Two Rivers", "your_name": "Gwen"}), ("/alone/", {}), ("/sample/", {})]
)
def test_each_way_in_from_the_home_page_happens_once(db, path, form):
    form = form | {"game": "tsoy", "once": uuid4()}
    for tap in (with_csrf_cookie(), with_csrf_cookie()):
        assert tap.post(path, form, follow=True).status_code == 200
    assert (Campaign.objects.count(), User.objects.count()) == (1, 1)
    assert Campaign.objects.get().get_absolute_url() in tap.get("/").text


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"your_name": "OLIVE"}, "already at this table"),
        ({"your_name": "x" * 41}, "at most 40"),
        ({"your_name": "Jun", "ready": "wizard"}, "Choose one of"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_name(invite, client, form, reason):
    page = client.post(invite, form)
    assert page.status_code in (400, 422)
    assert reason in page.text and f'value="{form["your_name"]}"' in page.text
    assert Seat.objects.count() == 3


def test_a_rotated_link_says_so(cast, invite, client):
    cast.gm.do("rotate_invite")
    for page in (client.get(invite), client.post(invite, {"your_name": "Jun"}), client.get(invite + "back/")):
        assert page.status_code == 404 and "no longer works" in page.text


@pytest.mark.parametrize("let_in", [True, False])
def test_a_player_with_no_cookies_asks_for_their_seat(cast, invite, client, let_in):
    assert cast.owner.sheet()["name"] in client.get(invite + "back/").text
    waiting = client.post(invite + "back/", {"seat": cast.owner.id}).url
    [knock] = cast.gm.table()["knocks"]
    assert str(knock["number"]) in client.get(waiting).text
    assert "Choosing another takes that back" in client.get(invite + "back/").text
    cast.gm.do("answer_knock", knock=knock["id"], let_in=let_in)
    assert client.get(waiting).status_code == (302 if let_in else 200)
    assert seat_of(client, cast.campaign) == ({"id": cast.owner.id, "name": "Olive", "gm": False} if let_in else None)


def test_the_gms_link_survives_a_preview_and_works_once(cast, client):
    link, seat = seating.recovery_path(cast.campaign), cast.gm.table()["seat"]
    assert client.get(link).status_code == 200
    assert client.post(link).url == cast.campaign.get_absolute_url()
    assert (seat_of(client, cast.campaign), seat_of(cast.gm.browser, cast.campaign)) == (seat, None)
    assert Client().post(link).status_code == 404


def test_the_gms_link_dies_with_their_role(cast, client):
    link = seating.recovery_path(cast.campaign)
    cast.gm.do("set_gm", seat=cast.owner.id)
    cast.owner.do("set_gm", seat=cast.gm.id, gm=False)
    assert client.post(link).status_code == 404


def test_a_character_built_alone_has_a_lasting_link_that_is_no_invite(cast, client):
    client.post("/alone/", {"game": "tsoy", "once": uuid4()})
    personal = Campaign.objects.get(kind="personal")
    for browser in (Client(), Client()):
        assert browser.get(f"/mine/{personal.invite_code}/").status_code == 200
        browser.post(f"/mine/{personal.invite_code}/")
        assert seat_of(browser, personal)
    assert client.get(f"/join/{personal.invite_code}/").status_code == 404
    assert client.post(f"/mine/{cast.campaign.invite_code}/").status_code == 404


def test_a_character_taken_from_a_table_has_such_a_link_too(cast, client):
    cast.gm.do("award_xp", character=cast.owner.character, amount=1)  # its ledger now names the GM as well
    [home] = Campaign.objects.filter(pk__in=cast.owner.do("leave")["campaigns"])
    client.post(f"/mine/{home.invite_code}/")
    assert seat_of(client, home)["name"] == "Olive"


def test_seats_switch_at_a_sample_table_only(cast, client):
    client.post("/sample/", {"game": "tsoy", "once": uuid4()})
    sample = Campaign.objects.get(kind="sample")
    for gm in (True, False):
        assert client.post(f"{sample.get_absolute_url()}switch/", follow=True).status_code == 200
        assert seat_of(client, sample)["gm"] is gm
    assert cast.owner.browser.post(f"{cast.campaign.get_absolute_url()}switch/").status_code == 404
    assert not cast.owner.seat.gm


def test_a_co_gm_is_told_their_own_way_back(cast, invite, client):
    assert "Make a player" not in client.get(invite + "back/").text
    cast.gm.do("set_gm", seat=cast.owner.id)
    assert "That link is for <b>Gwen</b>’s seat" in client.get(invite + "back/").text


def test_a_dead_private_link_sends_nobody_to_a_gm(db, client):
    client.post("/alone/", {"game": "tsoy", "once": uuid4()})
    personal = Campaign.objects.get()
    client.post(f"{personal.get_absolute_url()}do/rotate_invite/")
    page = Client().get(f"/mine/{personal.invite_code}/")
    assert page.status_code == 404 and "no longer works" in page.text and "ask the GM" not in page.text
