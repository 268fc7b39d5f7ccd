"""The calls, names and status codes that outside programs rely on."""

import json
import unicodedata
from uuid import uuid4

import pytest
from django.test import Client

from accounts.models import Token
from rules.reading import MAX_BYTES
from sheets.api import views
from tests.cast import error_of, sample


def test_a_script_goes_from_a_token_to_a_roll(db):
    def caller(name):
        client = Client(headers={"Authorization": f"Bearer {Token.objects.issue(name)}"})

        def call(path, body=None, status=200):
            url = f"/api/v1/{path}/"
            response = client.get(url) if body is None else client.post(url, body, "application/json")
            assert response.status_code == status, response.text
            return response.json()

        return call

    gm, player = caller("gm"), caller("나리")
    campaign = gm("campaigns", {"name": "Two Rivers", "game": "tsoy"}, 201)
    table = f"campaigns/{campaign['id']}"
    assert player(f"invites/{campaign['invite_code']}/join", "")["seat"]["gm"] is False
    made = player(f"{table}/characters", sample(), 201)
    on = {"character": made["id"]}

    def standing():
        character = player(f"characters/{made['id']}")
        return character["status"], character["xp"]

    assert standing() == ("draft", 50)
    player(f"{table}/actions/advance", on | {"skills": ["sway", "resist", "athletics"]})
    player(f"{table}/actions/submit", on)
    assert standing() == ("submitted", 40)
    gm(f"{table}/actions/approve", on | {"revision": gm(f"characters/{made['id']}")["revision"]})
    award = gm(f"{table}/actions/award_xp", on | {"amount": 3, "reason": "The ferry"})
    assert standing() == ("approved", 43)
    gm(f"{table}/actions/undo", {"seq": award["seq"]})
    assert standing() == ("approved", 40)
    check = player(f"{table}/actions/roll", on | {"skill": "sway", "faces": [4, 1]})["result"]
    assert (check["faces"], check["total"], check["level"], len(check["sides"])) == ([4, 1], 9, 1, 1)
    check = player(f"{table}/actions/add_die", {"check": check["id"], "source": "pool", "faces": [3]})["result"]
    assert (check["faces"], check["total"], check["level"]) == ([4, 1, 3], 11, 2)
    player(f"{table}/actions/accept", {"check": check["id"]})
    assert player(f"characters/{made['id']}")["sheet"]["pools"]["instinct"] == {"max": 4, "current": 3}
    seqs = [event["seq"] for event in player(f"{table}/events")["results"]]
    assert seqs == sorted(set(seqs)) and award["seq"] in seqs


def test_games_and_odds_need_no_login(client):
    assert {"slug": "tsoy", "name": "The Shadow of Yesterday"}.items() <= next(
        game for game in client.get("/api/v1/games/").json()["results"] if game["slug"] == "tsoy"
    ).items()
    levels = client.get("/api/v1/games/tsoy/odds/?skill=0&bonus=0&penalty=").json()["levels"]
    assert levels == [21 / 36, 12 / 36, 3 / 36, 0, 0, 0, 0, 0]
    assert client.get("/api/v1/games/tsoy/odds/?skill=0&preset=english").json()["levels"][0] == 26 / 36


@pytest.mark.parametrize(
    ("path", "odds"),
    [
        ("starfarers/odds/?modifier=0", {"miss": 15 / 36, "partial": 15 / 36, "full": 6 / 36}),
        ("skirmish/odds/?hit=0&defence=0", {"hit": 0.45}),
    ],
)
def test_the_other_games_odds(client, path, odds):
    assert client.get(f"/api/v1/games/{path}").json() == pytest.approx(odds)


@pytest.mark.parametrize(
    ("path", "error"),
    [
        ("games/tsoy/odds/?skill=11", (400, "malformed")),
        ("games/tsoy/odds/?bonus=1000000", (400, "malformed")),
        ("games/tsoy/odds/?skil=3", (400, "malformed")),
        ("games/tsoy/odds/?preset=french", (400, "no_preset")),
        ("games/chess/odds/", (404, "no_game")),
        ("nothing/", (404, "not_found")),
        ("characters/17/", (404, "not_found")),
        ("campaigns/", (401, "signed_out")),
        (f"characters/{uuid4()}/", (401, "signed_out")),
    ],
    ids=lambda value: str(value)[:11],
)
def test_errors_without_a_login(client, path, error):
    assert error_of(client.get(f"/api/v1/{path}")) == error


def test_healthz(client, db):
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"game": "tsoy"}, (400, "malformed")),
        ({"name": "x" * 41, "game": "tsoy"}, (400, "malformed")),
        ({"name": "x", "game": "chess"}, (400, "no_game")),
        ({"name": "x", "game": "tsoy", "preset": "french"}, (400, "no_preset")),
        ("{", (400, "not_json")),
        ("[1]", (400, "malformed")),
        ("[" * 1000, (400, "too_deep")),
        (" " * (MAX_BYTES + 1), (413, "too_large")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_campaign_that_cannot_be_started(cast, body, error):
    assert error_of(cast.outsider.post("campaigns/", body)) == error
    assert cast.outsider.read("campaigns/") == {"results": []}


def test_a_preset_sets_the_rules(cast):
    id = cast.outsider.post("campaigns/", {"name": "x", "game": "TSOY", "preset": "English"}).json()["id"]
    assert cast.outsider.read(f"campaigns/{id}/")["settings"]["lowest_success"] == 9


def test_a_wrong_method_or_action(cast):
    assert error_of(cast.gm.get(f"campaigns/{cast.campaign.id}/actions/say/")) == (405, "method_not_allowed")
    assert cast.gm.refused("juggle") == (404, "no_action")


def test_a_refusal_is_in_the_callers_language(cast):
    cast.owner.program.defaults["HTTP_ACCEPT_LANGUAGE"] = "ko"
    assert cast.owner.act("say", text="x", **{"": 1}).headers["Content-Language"] == "ko"
    assert "비어" in cast.owner.post("campaigns/", " ").json()["error"]["message"]


@pytest.mark.parametrize("label", ["application/json", "application/x-www-form-urlencoded", "text/plain"])
def test_the_browsers_login_works_with_its_csrf_token_however_the_json_is_labelled(cast, label):
    browser, url = Client(enforce_csrf_checks=True), f"/api/v1/campaigns/{cast.campaign.id}/actions/say/"
    browser.force_login(cast.owner.user)
    browser.cookies["yestersheet_csrf"] = token = "t" * 32
    body = json.dumps({"text": "a&b=c"})
    assert error_of(browser.post(url, body, label)) == (403, "csrf")
    assert browser.post(url, body, label, headers={"X-CSRFToken": token}).status_code == 200
    assert cast.gm.events()[-1]["text"] == "a&b=c"


def test_an_illegal_file_is_a_draft_that_cannot_be_submitted(cast):
    draft = cast.owner.upload(sample("illegal"))
    problems = cast.owner.sheet(draft)["problems"]
    response = cast.owner.act("submit", character=draft)
    assert error_of(response) == (422, "illegal_build")
    assert response.json()["error"]["details"]["problems"] == problems and len(problems) == 5


def test_a_character_has_the_files_fields(cast):
    character, file = cast.owner.sheet(cast.owner.upload()), sample()
    assert file.pop("sheet").items() <= character["sheet"].items()
    assert file.items() <= character.items()
    assert character["sheet"]["harm"] == {"damage": 0, "state": "unhurt"}


def test_damage_and_its_check(cast):
    on = {"character": cast.owner.upload(), "cause": "A fall", "pool": "vigor"}
    cast.gm.do("finish", character=on["character"])
    assert cast.gm.do("take_damage", amount=4, **on)["check"] is None
    assert cast.gm.refused("take_damage", amount=1, faces=[1], **on) == (422, "faces_count")
    check = cast.gm.do("take_damage", amount=1, faces=[1, 1], **on)["check"]
    assert cast.owner.refused("roll", character=on["character"], skill="sway") == (422, "check_open")
    cast.owner.do("accept", check=check["id"], character=on["character"])
    assert {"damage": 5, "state": "bloodied"}.items() <= cast.owner.sheet(on["character"])["sheet"]["harm"].items()


def test_typed_faces_are_marked_in_the_log(cast):
    roll = {"character": cast.owner.character, "skill": "melee"}
    cast.owner.do("roll", faces=[6, 6], **roll)
    cast.owner.do("roll", dice=[6, 6], **roll)
    assert [event["side"]["typed"] for event in cast.other.events() if event["type"] == "rolled"] == [True, False]


def test_events_come_in_pages(cast, monkeypatch, settings):
    monkeypatch.setattr(views, "EVENTS_PAGE", 2)
    settings.PUBLIC_URL = "https://testserver"  # behind a proxy, the request itself looks like plain HTTP
    start = cast.gm.table()["seq"]
    for text in "abcd":
        cast.owner.do("say", text=text)
    first = cast.other.read(f"campaigns/{cast.campaign.id}/events/", after=start)
    assert first["next"].startswith("https://testserver/api/v1/")
    second = cast.other.program.get(first["next"]).json()
    assert ([event["text"] for event in first["results"] + second["results"]], second["next"]) == (list("abcd"), None)
    for after in ("-1", "x", "9" * 30):
        assert error_of(cast.other.get(f"campaigns/{cast.campaign.id}/events/", after=after)) == (400, "malformed")


def test_a_file_from_another_campaign_carries_no_owner_or_approval(cast):
    cast.gm.do("award_xp", character=cast.owner.character, amount=7)
    exported = cast.owner.sheet()
    copy = cast.gm.sheet(cast.other.upload(exported))
    assert (copy["status"], copy["owner"], copy["xp"]) == ("draft", cast.other.id, 7)
    assert (copy["sheet"], copy["notes"]) == (exported["sheet"], exported["notes"])
    assert copy["id"] != exported["id"]
    ledger = cast.gm.read(f"characters/{copy['id']}/ledger/")["results"]
    assert [(line["xp"], line["event"]["type"]) for line in ledger] == [(57, "imported"), (-50, "imported_spending")]


def test_a_name_is_plain_text_and_matches_however_it_was_typed(cast):
    name = "<b>=1+1 @everyone {체력}"
    pasted = unicodedata.normalize("NFD", name)
    draft = cast.owner.upload(sample() | {"name": pasted})
    assert cast.gm.sheet(draft)["name"] == cast.gm.events()[-1]["name"] == name
    assert name in cast.other.act("submit", character=draft).json()["error"]["message"]
    cast.join(name)
    joining = cast.outsider.post(f"invites/{cast.campaign.invite_code}/join/", {"name": pasted.upper()})
    assert error_of(joining) == (422, "name_taken")
