"""Who may do what. What each may see is in `tests/conformance/test_secrets.py`."""

from contextlib import contextmanager, suppress
from copy import deepcopy
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import transaction
from django.test import Client
from websockets.exceptions import InvalidStatus

from accounts.models import DeviceLink
from campaigns import seating
from campaigns.models import Campaign, SeatLink
from rules.actions import Who
from rules.games import all_games
from sheets.actions import actions_of
from sheets.models import Portrait, SheetLink
from tests import live, routes
from tests.cast import Cast, error_of

GM_ONLY, OWNER, MEMBER = (200, 403, 403, 404), (200, 200, 403, 404), (200, 200, 200, 404)
ON, DRAFT, WAITING = {"character": "hero"}, {"character": "draft"}, {"character": "waiting"}

#: The actions that any member may call. Each must check for itself whose business it is, and be tested for that.
OPEN_TO_MEMBERS = {
    "every game": "roll_dice say send new_character take_ready import_character leave write_notes edit_speech "
    "delete_speech undo",
    "tsoy": "answer_request add_die give_die choose_skill throw accept stand_aside void oppose pair answer chain "
    "use_gear bring_pain",
    "starfarers": "choose start_jump finish_jump throw accept void name_ship refuel report_fault repair",
    "amadeus": "pick paste_gifts lose_vitality turn_wheel",
    "skirmish": "roll_initiative take_step",
}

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


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def roles(cast):
    """Each role's client for the API, and for pages."""
    removed, rival = cast.join("Remy"), cast.outsider
    cast.gm.do("remove_member", seat=removed.id)
    assert rival.post("campaigns/", {"name": "Mine", "game": cast.campaign.game}).status_code == 201
    people = {"gm": cast.gm, "owner": cast.owner, "other": cast.other, "removed": removed, "rival": rival}
    return {role: (each.program, each.browser) for role, each in people.items()} | {"stranger": (Client(), Client())}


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
        with undone():
            return person.act(name, **{field: props.get(value, value) for field, value in given.items()}).status_code

    people = everyone(cast)
    assert [(name, given, tuple(status(each, name, given) for each in people)) for name, given, _ in TABLE] == TABLE


def test_every_route_is_classified():
    assert sorted(routes.served()) == sorted(routes.ROUTES), "Say in tests/routes.py who may use it."


def test_every_route_lets_in_those_it_should_and_outsiders_cannot_tell_what_exists(cast):
    clients, system = roles(cast), cast.campaign.system
    cast.gm.do("start_session")
    alone = seating.found(cast.owner.user, "Olive", "Alone", system, system.preset(), Campaign.Kind.PERSONAL).campaign
    ids = {"campaign_id": cast.campaign.id, "character_id": cast.owner.character}
    parts = ids | {"slug": "tsoy", "code": cast.campaign.invite_code, "number": 1, "to": "file", "name": "say"}
    shared = SheetLink.objects.create(character_id=cast.owner.character)
    Portrait.objects.create(character_id=cast.owner.character, image=b"", digest="0")
    own_parts = {
        "device/{secret}/": {"secret": DeviceLink.mint(user=cast.owner.user)},
        "link/{secret}/": {"secret": SeatLink.mint(seat=cast.gm.seat)},
        "account/tokens/{token_id}/revoke/": {"token_id": cast.owner.user.tokens.get().pk},
        **{route: {"code": shared.code} for route in routes.ROUTES if route.startswith("sheet/")},
        "mine/{code}/": {"code": alone.invite_code},
        routes.TABLE + "panel/{name}/": {"name": "menu"},
    }
    bodies = {"delete/": {"name": cast.campaign.name}, "copy/": {"campaign": str(cast.campaign.id)}}

    def answer(role, method, route, **changed):
        by_api = route.startswith(routes.API)
        client, path = clients[role][not by_api], "/" + route.format(**parts | own_parts.get(route, {}) | changed)
        body = next((body for end, body in bodies.items() if route.endswith(end)), {})
        cookies = deepcopy(client.cookies)
        with undone():
            sent = {"data": body, "content_type": "application/json"} if by_api and method == "post" else {}
            response = getattr(client, method)(path, **sent)
            # The way back from signing in only repeats what was asked for.
            content = routes.content_of(response).replace(urlencode({"next": path}).encode(), b"")
        client.cookies = cookies  # as they were before any signing in or out
        return 401 if response.get("Location") == "/sign-in/" else response.status_code, content

    wrong = []
    for route, allowed in routes.ROUTES.items():
        for method, admitted in zip(("get", "post"), allowed, strict=True):
            for role in clients:
                status, content = answer(role, method, route)
                if status >= 500 or (status not in (401, 403, 404, 405)) != (role in admitted):
                    wrong.append((method, route, role, status))
                hides = role in ("removed", "rival") and admitted and admitted <= routes.MEMBER
                if hides and answer(role, method, route, **{name: uuid4() for name in ids}) != (status, content):
                    wrong.append((method, route, role, "can tell that it exists"))
    assert not wrong


def test_the_socket_lets_in_members_alone(transactional_db):
    cast, admitted = Cast(), set()
    with live.sockets() as listen:
        for role, (_program, browser) in roles(cast).items():
            with suppress(InvalidStatus), listen(browser, cast.campaign) as socket:
                admitted |= {role} if live.heard_until(socket, 0) else set()
    assert admitted == routes.MEMBER


def well_formed(action, character):
    """The least that an action's input takes, so that a refusal is for who is asking."""
    guesses, schema = ["1", 2, "a", "a1", [1], {}], action.input.model_json_schema()
    given = dict.fromkeys(schema.get("required", ()))
    for field in given:
        for given[field] in [character] if field == "character" else schema["properties"][field].get("enum", guesses):  # noqa: B020
            try:
                action.input.model_validate(given)
            except ValueError as error:
                if any(problem["loc"][:1] == (field,) for problem in error.errors()):
                    continue
            break
    return given


@pytest.mark.parametrize("slug", all_games())
def test_every_action_turns_away_those_who_may_not_do_it(db, slug):
    cast = Cast(slug)
    clients, actions, hero = roles(cast), actions_of(cast.campaign.system), cast.owner.character
    open_to_members = {name for name, action in actions.items() if action.who is Who.MEMBER}
    assert open_to_members == {*OPEN_TO_MEMBERS["every game"].split(), *OPEN_TO_MEMBERS.get(slug, "").split()}
    outsiders = {"removed": (404, "not_found"), "rival": (404, "not_found"), "stranger": (401, "signed_out")}
    players = {
        Who.MEMBER: {},
        Who.OWNER: {"other": (403, "not_yours")},
        Who.GM: dict.fromkeys(["owner", "other"], (403, "gm_only")),
    }
    for name, action in actions.items():
        path, given = f"/api/v1/campaigns/{cast.campaign.id}/actions/{name}/", well_formed(action, hero)
        for role, refusal in (outsiders | players[action.who]).items():
            response = clients[role][0].post(path, given, content_type="application/json")
            assert error_of(response) == refusal, (name, role, response.text)


def test_a_gm_has_no_say_at_another_table(cast):
    own = cast.outsider.post("campaigns/", {"name": "Mine", "game": "tsoy"}).json()["id"]
    for name, given in [
        ("award_xp", {"character": cast.owner.character, "amount": 1}),
        ("write", {"character": cast.owner.character, "field": "private", "revision": 9}),
        ("remove_member", {"seat": cast.owner.id}),
    ]:
        assert cast.outsider.post(f"campaigns/{own}/actions/{name}/", given).status_code == 404
