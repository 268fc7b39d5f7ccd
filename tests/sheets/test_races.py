"""Real threads against the real lock."""

from functools import partial
from uuid import uuid4

import pytest

from accounts.models import User
from campaigns import seating
from campaigns.models import Campaign, Seat
from sheets.perform import Done, perform
from tests.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def doing(person, name, key=None, **given):
    return partial(perform, person.seat, name, given, key)


def refusals(results):
    return [each for each in results if isinstance(each, str)]


def test_the_last_xp_is_spent_once(cast):
    hero = cast.owner.character
    cast.gm.do("award_xp", character=hero, amount=10)
    results = at_once(*[doing(each, "advance", character=hero, pool="vigor") for each in (cast.owner, cast.gm) * 3])
    assert refusals(results) == ["not_enough_xp"] * 5
    assert cast.owner.sheet()["xp"] == sum(line["xp"] for line in cast.gm.read(f"characters/{hero}/ledger/")["results"])


def test_the_last_pool_point_is_spent_once(cast):
    on = {"character": cast.owner.take_ready("warrior")}
    cast.owner.do("spend", pool="reason", **on)
    calls = [doing(cast.owner, "spend", pool="reason", **on), doing(cast.gm, "roll", skill="battle", spend=1, **on)]
    assert refusals(at_once(*calls * 3)) == ["not_enough_pool"] * 5


def test_an_edit_never_slips_under_an_approval(cast):
    for _round in range(5):
        on = {"character": cast.owner.upload(), "revision": 1}
        cast.owner.do("submit", character=on["character"])
        results = at_once(doing(cast.gm, "approve", **on), doing(cast.owner, "build", pools={"vigor": 9}, **on))
        seen = cast.gm.sheet(on["character"])
        outcome = refusals(results), seen["status"], seen["sheet"]["pools"]["vigor"]["max"]
        assert outcome in [(["approved"], "approved", 3), (["stale"], "draft", 9)]


def test_one_key_twice_at_once_rolls_once(cast):
    results = at_once(*[doing(cast.owner, "roll", "k", character=cast.owner.character, skill="melee")] * 6)
    assert isinstance(results[0], Done) and results == [results[0]] * 6
    assert [event["type"] for event in cast.gm.events()].count("rolled") == 1


def test_nothing_is_lost_and_the_log_has_no_gaps(cast):
    at_once(*[doing(cast.gm, "award_xp", character=cast.owner.character, amount=1)] * 12)
    assert cast.owner.sheet()["xp"] == 12
    assert [event["seq"] for event in cast.gm.events()] == list(range(1, cast.gm.table()["seq"] + 1))


def test_an_undo_and_a_note_each_have_one_winner(cast):
    on = {"character": cast.owner.character}
    cast.owner.do("claim_key", key="victory", xp=3, **on)
    assert refusals(at_once(*[doing(each, "undo", seq=cast.owner.seq) for each in (cast.owner, cast.gm)])) == ["undone"]
    writing = [doing(each, "write", field="notes", revision=0, text=each.id, **on) for each in (cast.owner, cast.gm)]
    assert refusals(at_once(*writing)) == ["stale_text"]


def test_two_gms_cannot_remove_each_other(cast):
    cast.gm.do("set_gm", seat=cast.owner.id)
    results = at_once(
        doing(cast.gm, "remove_member", seat=cast.owner.id), doing(cast.owner, "remove_member", seat=cast.gm.id)
    )
    assert (refusals(results), Seat.objects.filter(gm=True).count()) == (["not_found"], 1)


def test_one_name_gets_one_seat_and_one_form_one_campaign(cast):
    join = partial(seating.join, cast.campaign.invite_code)
    assert refusals(at_once(*[partial(join, User.objects.guest("Jun"), "Jun") for _ in range(3)])) == ["name_taken"] * 2
    assert len(set(at_once(*[partial(join, cast.outsider.user, "Uma")] * 3))) == 1
    system = cast.campaign.system
    found = partial(seating.found, cast.gm.user, "GM", "Again", system, system.preset(), id=uuid4())
    assert (len(set(at_once(found, found, found))), Campaign.objects.count()) == (1, 2)
