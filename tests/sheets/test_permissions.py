"""Who may do what, and who may see what."""

from uuid import uuid4

import pytest
from django.db import transaction

from rules.actions import Who
from sheets.actions import actions_of
from tests.cast import error_of, sample

GM_ONLY, OWNER, MEMBER = (200, 403, 403, 404), (200, 200, 403, 404), (200, 200, 200, 404)
ON, DRAFT, WAITING = {"character": "hero"}, {"character": "draft"}, {"character": "waiting"}

# As GM, owner, other player and outsider. A value that names one of the test's props stands for its id.
TABLE = [
    ("say", {"text": "Hello"}, MEMBER),
    ("new_character", {}, MEMBER),
    ("take_ready", {"ready": "thief"}, MEMBER),
    ("add_die", {"check": "check", "source": "gm"}, GM_ONLY),
    ("add_die", {"check": "check", "source": "pool"}, OWNER),
    ("accept", {"check": "check"}, OWNER),
    ("void", {"check": "check"}, GM_ONLY),
    ("undo", {"seq": "spending"}, OWNER),
    ("undo", {"seq": "award"}, GM_ONLY),
    ("roll", ON | {"skill": "aim"}, OWNER),
    ("spend", ON | {"pool": "vigor"}, OWNER),
    ("refresh", ON | {"pool": "reason"}, OWNER),
    ("advance", ON | {"pool": "vigor"}, OWNER),
    ("claim_key", ON | {"key": "victory", "xp": 1}, OWNER),
    ("buy_off", ON | {"key": "victory"}, OWNER),
    ("add_item", ON | {"name": "Rope"}, OWNER),
    ("remove_item", ON | {"item": "0-0"}, OWNER),
    ("write", ON | {"field": "private", "revision": 0, "text": "x"}, OWNER),
    ("add_field", ON | {"label": "Debts"}, OWNER),
    ("delete_character", ON, OWNER),
    ("build", DRAFT | {"revision": 1, "archetype": "thief"}, OWNER),
    ("surprise_me", DRAFT | {"revision": 1}, OWNER),
    ("submit", DRAFT, OWNER),
    ("finish", DRAFT, GM_ONLY),
    ("approve", WAITING | {"revision": 1}, GM_ONLY),
    ("send_back", WAITING | {"note": "Again."}, GM_ONLY),
    ("reopen", ON, GM_ONLY),
    ("award_xp", ON | {"amount": 1}, GM_ONLY),
    ("take_damage", ON | {"amount": 1, "pool": "vigor"}, GM_ONLY),
    ("hand_over", ON | {"seat": "other"}, GM_ONLY),
    ("start_session", {}, GM_ONLY),
    ("start_adventure", {}, GM_ONLY),
    ("rotate_invite", {}, GM_ONLY),
    ("rename_campaign", {"name": "Mine"}, GM_ONLY),
    ("set_gm", {"seat": "other"}, GM_ONLY),
    ("remove_member", {"seat": "other"}, GM_ONLY),
]


def everyone(cast):
    people = cast.gm, cast.owner, cast.other, cast.outsider
    assert all(person.token for person in people)  # made now, since a rollback would lose them
    return people


def test_who_may_do_what(cast):
    hero, waiting = cast.owner.take_ready("warrior"), cast.owner.upload()
    cast.owner.do("submit", character=waiting)
    props = {"hero": hero, "draft": cast.owner.upload(), "waiting": waiting, "other": cast.other.id}
    props["award"] = cast.gm.act("award_xp", character=hero, amount=10).json()["seq"]
    props["spending"] = cast.owner.act("spend", character=hero, pool="reason").json()["seq"]
    props["check"] = cast.owner.do("roll", dice=[2, 3], character=hero, skill="melee")["id"]

    def status(person, name, given):
        with transaction.atomic():
            response = person.act(name, **{field: props.get(value, value) for field, value in given.items()})
            transaction.set_rollback(True)
        return response.status_code

    people = everyone(cast)
    assert [(name, given, tuple(status(each, name, given) for each in people)) for name, given, _ in TABLE] == TABLE


def test_no_action_is_open_to_an_outsider_and_none_of_the_gms_to_a_player(cast):
    for name, action in actions_of(cast.campaign.system).items():
        assert cast.outsider.refused(name) == (404, "not_found")
        if action.who is Who.GM:
            assert cast.owner.refused(name) == (403, "gm_only")


def test_an_outsider_cannot_tell_what_exists(cast):
    ids = {"campaigns": cast.campaign.id, "characters": cast.owner.character}
    for path in ("campaigns/{}/", "campaigns/{}/events/", "characters/{}/", "characters/{}/ledger/"):
        real = path.format(ids[path.partition("/")[0]])
        assert [person.get(real).status_code for person in everyone(cast)] == list(MEMBER)
        assert cast.outsider.get(real).json() == cast.outsider.get(path.format(uuid4())).json()
    assert error_of(cast.outsider.post(f"campaigns/{cast.campaign.id}/characters/", sample())) == (404, "not_found")


def test_a_gm_has_no_say_at_another_table(cast):
    own = cast.outsider.post("campaigns/", {"name": "Mine", "game": "tsoy"}).json()["id"]
    for name, given in [
        ("award_xp", {"character": cast.owner.character, "amount": 1}),
        ("write", {"character": cast.owner.character, "field": "private", "revision": 9}),
        ("remove_member", {"seat": cast.owner.id}),
    ]:
        assert cast.outsider.post(f"campaigns/{own}/actions/{name}/", given).status_code == 404


@pytest.mark.parametrize("secret", ["whisper", "private note", "returned note"])
def test_a_secret_reaches_the_player_and_the_gm_alone(cast, secret):
    hero = cast.owner.upload()
    cast.owner.do("submit", character=hero)
    if secret == "whisper":
        cast.owner.do("say", text="xyzzy", to_gm=True)
    elif secret == "private note":
        cast.owner.do("write", character=hero, field="private", revision=0, text="xyzzy")
    else:
        cast.gm.do("send_back", character=hero, note="xyzzy")
    table = f"campaigns/{cast.campaign.id}/"
    paths = [table, f"{table}events/", f"characters/{hero}/", f"characters/{hero}/ledger/"]
    knows = [any("xyzzy" in person.get(path).text for path in paths) for person in everyone(cast)]
    assert knows == [True, True, False, False]


def test_only_a_gm_is_told_the_invite(cast):
    assert [each.table()["invite_code"] for each in (cast.gm, cast.owner)] == [cast.campaign.invite_code, None]
    assert cast.campaign.invite_code not in cast.owner.get("campaigns/").text
