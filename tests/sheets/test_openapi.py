import json
import re

import pytest
from django.test import Client
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator, validate

from rules.games import all_games
from sheets.actions import actions_of
from tests.cast import sample
from tests.routes import API, served

ACTION = "/api/v1/campaigns/{campaign_id}/actions/%s/"


@pytest.fixture(scope="module")
def schema():
    return Client().get("/api/v1/schema/").json()


def body(part):
    return part["content"]["application/json"]["schema"]


def test_it_is_valid_openapi(schema):
    validate_schema(schema)
    for reference in re.findall(r'"\$ref": "([^"]+)"', json.dumps(schema)):
        assert reference.removeprefix("#/components/schemas/") in schema["components"]["schemas"]


@pytest.mark.parametrize("slug", all_games())
def test_every_action_has_a_route_with_its_input(schema, slug):
    assert f"/api/v1/games/{slug}/odds/" in schema["paths"]
    for name, action in actions_of(all_games()[slug]).items():
        operation = schema["paths"][ACTION % name]["post"]
        taken = body(operation["requestBody"])
        Draft202012Validator.check_schema(taken)
        assert operation["summary"], name
        fields = [each.get("properties", {}).keys() for each in taken.get("anyOf", [taken])]
        assert action.input.model_fields.keys() in fields, name


def test_every_other_route_is_there(schema):
    routes = {f"/{route}" for route in served() if route.startswith(API)}
    generic = {ACTION % "{name}", "/api/v1/games/{slug}/odds/"}
    assert routes - generic <= schema["paths"].keys()


def test_it_tells_the_truth(schema, cast):
    def check(path, method, response, sent=None):
        operation = schema["paths"][path][method]
        status = "4XX" if response.status_code >= 400 else str(response.status_code)
        validate(response.json(), body(operation["responses"][status]) | {"components": schema["components"]})
        if sent:
            validate(sent, body(operation["requestBody"]) | {"components": schema["components"]})

    hero, table = cast.owner.character, f"campaigns/{cast.campaign.id}/"
    for name, sent in [
        ("roll", {"character": hero, "skill": "melee", "bonus": 1}),
        ("take_damage", {"character": hero, "amount": 20, "cause": "A fall", "pool": "vigor"}),
        ("say", {"text": "Ow.", "to_gm": True}),
        ("undo", {"seq": 1}),
    ]:
        check(ACTION % name, "post", cast.gm.act(name, **sent), sent)
    route = "/api/v1/campaigns/{campaign_id}/"
    check(route + "characters/", "post", cast.gm.post(table + "characters/", sample()), sample())
    check(route, "get", cast.gm.get(table))
    check(route + "events/", "get", cast.gm.get(table + "events/"))
    check("/api/v1/characters/{character_id}/ledger/", "get", cast.gm.get(f"characters/{hero}/ledger/"))


@pytest.mark.parametrize(
    ("name", "field", "within", "beyond"),
    [("award_xp", "amount", 1, 0), ("award_xp", "amount", 1000, 1001), ("send_back", "note", "x" * 2000, "x" * 2001)],
    ids=["least", "most", "longest"],
)
def test_it_states_the_limits(schema, name, field, within, beyond):
    takes = Draft202012Validator(body(schema["paths"][ACTION % name]["post"]["requestBody"])["properties"][field])
    assert takes.is_valid(within) and not takes.is_valid(beyond)
