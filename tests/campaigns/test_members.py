"""Invites, knocks, co-GMs and removal."""

import pytest

from campaigns import seating
from rules.refusals import Refused
from sheets.perform import perform
from tests.cast import Person, error_of


def join(cast, code=None, person=None):
    return (person or cast.outsider).post(f"invites/{code or cast.campaign.invite_code}/join/")


def knock(cast, person, seat):
    seating.knock(cast.campaign.id, person.user, int(seat))
    return cast.gm.table()["knocks"][-1]["id"]


def test_an_invite_seats_a_player_once_and_leaves_a_gm_a_gm(cast):
    seat = join(cast, cast.campaign.invite_code.upper()).json()["seat"]
    assert (seat["name"], seat["gm"]) == ("Uma", False)
    assert join(cast).json()["seat"] == seat
    assert join(cast, person=cast.gm).json()["seat"]["gm"] is True
    assert len(cast.gm.table()["seats"]) == 4


def test_rotating_ends_the_old_link_and_keeps_the_seats(cast):
    code = cast.gm.do("rotate_invite")["invite_code"]
    assert error_of(join(cast)) == (404, "no_invite")
    assert join(cast, code).status_code == 200
    assert code not in str(cast.owner.events())


def test_a_full_table(cast, monkeypatch):
    monkeypatch.setattr(seating, "MOST_SEATS", 3)
    assert error_of(join(cast)) == (422, "table_full")


def test_a_removed_member_is_an_outsider_at_once_and_their_character_stays(cast):
    hero, held = cast.owner.character, cast.owner.seat
    cast.gm.do("remove_member", seat=cast.owner.id)
    assert cast.owner.get(f"characters/{hero}/").status_code == 404
    with pytest.raises(Refused, match="not_found"):
        perform(held, "say", {"text": "A request that was waiting for the lock"})
    assert join(cast, person=cast.owner).json()["seat"]["id"] != cast.owner.id
    assert cast.owner.refused("spend", character=hero, pool="vigor") == (403, "not_yours")
    cast.gm.do("hand_over", character=hero, seat=cast.other.id)
    assert cast.other.act("spend", character=hero, pool="vigor").status_code == 200


def test_only_a_browser_with_no_seat_is_told_to_sign_in(cast):
    message = cast.outsider.get(f"campaigns/{cast.campaign.id}/").json()["error"]["message"]
    assert "no seat" in message and "browser" not in message and "Sign in" not in message
    assert "open your invite" in cast.outsider.browser.get(cast.campaign.get_absolute_url()).text


def test_a_co_gm_has_the_gms_powers_and_ears_until_made_a_player_again(cast):
    cast.owner.do("say", text="xyzzy", to_gm=True)
    cast.gm.do("set_gm", seat=cast.other.id)
    held = cast.other.seat
    cast.other.do("award_xp", character=cast.owner.character, amount=1)
    assert "xyzzy" in str(cast.other.events())
    cast.gm.do("set_gm", seat=cast.other.id, gm=False)
    assert "xyzzy" not in str(cast.other.events())
    assert cast.other.refused("undo", seq=cast.other.seq) == (403, "gm_only")
    with pytest.raises(Refused, match="gm_only"):
        perform(held, "rotate_invite", {})


def test_a_table_keeps_a_gm(cast):
    assert cast.gm.refused("set_gm", seat=cast.gm.id, gm=False) == (422, "last_gm")
    assert cast.gm.refused("remove_member", seat=cast.gm.id) == (422, "last_gm")


def test_one_tap_moves_the_seat_but_never_the_account(cast):
    hero = cast.owner.character
    cast.owner.post("campaigns/", {"name": "Her own", "game": "tsoy"})
    asking = knock(cast, cast.outsider, cast.owner.id)
    assert cast.other.table()["knocks"] == []
    assert cast.outsider.refused("say", text="Not yet") == (404, "not_found")
    cast.gm.do("answer_knock", knock=asking)
    assert cast.outsider.sheet(hero)["owner"] == cast.outsider.id == cast.owner.id
    assert [each["name"] for each in cast.outsider.read("campaigns/")["results"]] == ["Two Rivers"]
    assert [each["name"] for each in cast.owner.read("campaigns/")["results"]] == ["Her own"]
    assert cast.gm.refused("answer_knock", knock=asking) == (422, "no_knock")


def test_a_new_invite_ends_the_knocks_made_through_the_old_one(cast):
    asking = knock(cast, cast.outsider, cast.owner.id)
    cast.gm.do("rotate_invite")
    assert cast.gm.refused("answer_knock", knock=asking) == (422, "no_knock")


def test_a_knock_can_be_declined(cast):
    cast.gm.do("answer_knock", knock=knock(cast, cast.outsider, cast.owner.id), let_in=False)
    assert (cast.owner.table()["seat"]["id"], cast.gm.table()["knocks"]) == (cast.owner.id, [])


def test_someone_who_joined_afresh_and_then_remembered_ends_with_one_seat(cast):
    characters, seat = {cast.owner.character, cast.other.character}, cast.owner.id
    cast.other.do("say", text="xyzzy", to_gm=True)
    cast.gm.do("answer_knock", knock=knock(cast, cast.other, seat))
    assert "xyzzy" in str(cast.other.events())
    table = cast.other.table()
    assert {each["id"] for each in table["characters"] if each["owner"] == seat == table["seat"]["id"]} == characters
    assert len(table["seats"]) == 2


def test_a_knock_never_leads_to_or_from_a_gms_seat(cast):
    with pytest.raises(Refused, match="no_seat"):
        knock(cast, cast.outsider, cast.gm.id)
    asking = knock(cast, cast.outsider, cast.owner.id)
    cast.gm.do("set_gm", seat=cast.owner.id)
    assert cast.gm.refused("answer_knock", knock=asking) == (422, "no_knock")
    assert cast.gm.refused("answer_knock", knock=knock(cast, cast.gm, cast.other.id)) == (422, "gm_knock")
    assert cast.gm.table()["seat"]["gm"]


def test_knocks_are_one_each_and_limited(cast, monkeypatch):
    monkeypatch.setattr(seating, "MOST_KNOCKS", 1)
    for seat in (cast.owner.id, cast.owner.id, cast.other.id):
        knock(cast, cast.outsider, seat)
    assert [each["seat"] for each in cast.gm.table()["knocks"]] == [cast.other.id]
    with pytest.raises(Refused, match="too_many_knocks"):
        knock(cast, Person("Jun", cast.campaign), cast.owner.id)
