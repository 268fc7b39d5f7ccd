"""A request happens once, a mis-tap can be undone, and a roll stands."""

import re

import pytest
from django.db import IntegrityError, transaction
from django.db.models import Sum

from campaigns.models import Campaign, Event
from sheets import storage
from sheets.models import Character
from sheets.perform import perform
from tests.cast import error_of, sample


@pytest.fixture
def hero(cast):
    hero = cast.owner.take_ready("warrior")
    cast.gm.do("award_xp", character=hero, amount=25, reason="The ferry")
    return hero


def test_an_advance_sent_again_is_bought_once(cast, hero):
    first = cast.owner.act("advance", idempotency_key="k", character=hero, pool="vigor")
    cast.gm.do("say", text="Meanwhile")
    again = cast.owner.act("advance", idempotency_key="k", pool="vigor", character=hero)
    assert (again.status_code, again.json()) == (200, first.json())
    assert cast.owner.sheet(hero)["xp"] == 15


def test_an_advance_from_a_page_gone_back_to_is_stale(cast, hero):
    given = {"character": hero, "pool": "vigor", "revision": cast.owner.sheet(hero)["revision"]}
    cast.owner.do("advance", **given)
    assert cast.owner.refused("advance", **given) == (409, "stale")


def test_a_key_belongs_to_one_seat_and_one_request(cast):
    cast.owner.do("say", idempotency_key="k", text="one")
    assert cast.owner.refused("say", idempotency_key="k", text="two") == (409, "key_reused")
    cast.other.do("say", idempotency_key="k", text="one")
    assert [event["actor"]["name"] for event in cast.gm.events() if event["type"] == "said"] == ["Olive", "Theo"]


def test_a_refusal_does_not_use_up_its_key(cast):
    given = {"idempotency_key": "k" * 1000, "character": cast.owner.character, "pool": "vigor"}
    assert cast.owner.refused("advance", **given) == (422, "not_enough_xp")
    cast.gm.do("award_xp", character=cast.owner.character, amount=10)
    assert cast.owner.act("advance", **given).status_code == 200


def test_campaigns_and_characters_are_made_once_too(cast):
    for path, body in [
        ("campaigns/", {"name": "Mine", "game": "tsoy"}),
        (f"campaigns/{cast.campaign.id}/characters/", sample()),
    ]:
        assert cast.owner.post(path, body, "k").json() == cast.owner.post(path, body, "k").json()
    assert (Campaign.objects.count(), Character.objects.count()) == (2, 1)


def test_the_first_roll_stands_through_retry_undo_and_void(cast, hero):
    given = {"idempotency_key": "k", "character": hero, "skill": "melee", "spend": 1}
    check = cast.owner.do("roll", dice=[1, 1, 1], **given)
    assert cast.owner.do("roll", dice=[6, 6, 6], **given) == check
    for person in (cast.owner, cast.gm):
        assert person.refused("undo", seq=cast.owner.seq) == (422, "dice_stand")
    cast.gm.do("void", check=check["id"])
    assert [each["side"]["faces"] for each in cast.other.events() if each["type"] == "rolled"] == [[1, 1, 1]]
    assert cast.owner.sheet(hero)["sheet"]["pools"]["vigor"] == {"max": 6, "current": 6}


@pytest.mark.parametrize(
    ("name", "given"),
    [("advance", {"secret": "contacts"}), ("spend", {"pool": "vigor"}), ("buy_off", {"key": "victory"})],
)
def test_a_mistap_is_undone_once_and_stays_in_the_log(cast, hero, name, given):
    before = cast.owner.sheet(hero)
    cast.owner.do(name, character=hero, **given)
    seq = cast.owner.seq
    cast.owner.do("undo", seq=seq)
    after = cast.owner.sheet(hero)
    assert (after["sheet"], after["xp"]) == (before["sheet"], before["xp"])
    done, undoing = cast.other.events(seq - 1)
    assert (done["undone"], undoing["undoes"]) == (True, seq)
    assert "changes" not in cast.gm.get(f"campaigns/{cast.campaign.id}/events/").text
    assert cast.owner.refused("undo", seq=seq) == (422, "undone")
    assert cast.owner.refused("undo", seq=undoing["seq"]) == (422, "not_undoable")


def test_undo_is_refused_for_a_value_that_has_changed_and_come_back(cast, hero):
    seqs = [cast.owner.act(name, character=hero, pool="vigor").json()["seq"] for name in ("spend", "refresh", "spend")]
    assert cast.owner.refused("undo", seq=seqs[0]) == (409, "changed_since")
    assert [cast.owner.act("undo", seq=seq).status_code for seq in reversed(seqs)] == [200] * 3


def test_an_update_lists_the_lines_whose_undo_would_be_refused(cast, hero):
    def overtaken(person):
        return person.browser.get(f"{cast.campaign.get_absolute_url()}updates/").json()["overtaken"]["lines"]

    seqs = [cast.owner.act(name, character=hero, pool="vigor").json()["seq"] for name in ("spend", "refresh", "spend")]
    assert overtaken(cast.owner) == overtaken(cast.gm) == [seqs[1], seqs[0]]
    assert overtaken(cast.other) == []
    cast.owner.do("undo", seq=seqs[2])
    assert overtaken(cast.owner) == [seqs[0]]


@pytest.mark.parametrize("followed", [200, 0])
def test_a_line_is_drawn_with_its_undo_hidden_once_it_would_be_refused(cast, hero, monkeypatch, followed):
    monkeypatch.setattr("sheets.overtaken.FOLLOWED", followed)
    seqs = [cast.owner.act("spend", character=hero, pool="vigor").json()["seq"] for _ in range(2)]
    log = cast.owner.browser.get(f"{cast.campaign.get_absolute_url()}earlier/").text
    assert [" hidden" in re.search(f'data-undoes="{seq}"[^>]*', log)[0] for seq in seqs] == [True, False]


def test_an_action_from_before_an_upgrade_offers_no_undo(cast, hero, monkeypatch):
    cast.owner.do("spend", character=hero, pool="vigor")
    monkeypatch.setattr(cast.campaign.system, "upgraders", {"sheet": [lambda stored: stored]})
    update = cast.owner.browser.get(f"{cast.campaign.get_absolute_url()}updates/").json()
    assert update["overtaken"]["lines"] == [cast.owner.seq]
    assert cast.owner.refused("undo", seq=cast.owner.seq) == (422, "not_undoable")


def test_undo_says_what_has_changed_since(cast, hero):
    cast.owner.do("spend", character=hero, pool="vigor")
    cast.gm.do("spend", character=hero, pool="vigor")
    response = cast.owner.act("undo", seq=cast.owner.seq)
    assert error_of(response) == (409, "changed_since")
    assert "Vigor" in response.json()["error"]["message"]


def test_undo_does_not_tell_a_whisper_from_nothing(cast):
    cast.owner.do("say", text="Psst", to_gm=True)
    assert cast.other.act("undo", seq=cast.owner.seq).json() == cast.other.act("undo", seq=999).json()


def test_the_ledger_explains_every_point(cast, hero):
    cast.owner.do("claim_key", character=hero, key="victory", xp=3)
    cast.gm.do("undo", seq=cast.owner.seq)
    cast.owner.do("advance", character=hero, pool="vigor")
    cast.owner.do("buy_off", character=hero, key="victory")
    gone = cast.other.character
    cast.gm.do("award_xp", character="all", amount=2)
    cast.other.do("delete_character", character=gone)
    cast.gm.do("undo", seq=cast.gm.seq)
    ledger = cast.owner.read(f"characters/{hero}/ledger/")["results"]
    assert [line["xp"] for line in ledger] == [50, -50, 25, 3, -3, -10, 10, 2, -2]
    assert ledger[2]["event"]["reason"] == "The ferry"
    assert list(Character.objects.annotate(total=Sum("ledger__xp")).values_list("xp", "total")) == [(25, 25)]


def test_a_failure_halfway_leaves_nothing_behind(cast, hero, monkeypatch):
    before = cast.owner.sheet(hero), cast.gm.events()
    monkeypatch.setattr(storage, "LedgerEntry", lambda **columns: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        perform(cast.owner.seat, "advance", {"character": hero, "pool": "vigor"}, "k")
    assert (cast.owner.sheet(hero), cast.gm.events()) == before


@pytest.mark.parametrize(
    ("model", "columns"),
    [
        (Character, {"xp": -1}),
        (Character, {"status": "famous"}),
        (Character, {"name": ""}),
        (Character, {"revision": 0}),
        (Event, {"seq": 1}),
    ],
)
def test_the_database_itself_refuses_nonsense(hero, model, columns):
    with pytest.raises(IntegrityError), transaction.atomic():
        model.objects.update(**columns)
