"""Whatever is sent, the answer is a result or the error envelope, and the table can still be read."""

import json
from collections import Counter
from random import Random

import pytest
from django.db import transaction

from rules.games import all_games
from sheets.actions import actions_of
from tests.cast import Cast, error_of

ODD = [None, True, -1, 0, 1, 2, 7, 2**31, 10**30, 1.5, float("inf"), "", " ", "1", "all", "own", "x" * 300]
ODD += [
    "\x00",
    "\ud800",
    "{0}",
    "<absent>",
    "²",
    "ﷺ" * 40,
    [],
    [None],
    [1, 2],
    ["sway"],
    [[]],
    {},
    {"": {}},
    {"sway": 9},
]
TRIES = 4
ROLLS = {
    "tsoy": {"skill": "sway"},
    "starfarers": {"move": "face_trouble", "stat": "might"},
    "skirmish": {"what": "initiative"},
    "amadeus": {"ability": "warfare"},
}


def usual(cast, roll):
    """A value that each field would take, so that one odd value at a time gets past the others to the rule."""
    other = cast.other.character
    rolled = cast.owner.do("roll", character=cast.owner.character, **roll)
    table, sheet = cast.gm.table(), cast.owner.sheet()
    return {
        **{"character": cast.owner.character, "revision": sheet["revision"], "file": sheet},
        **{"target": other, "against": other, "seat": cast.other.id, "seq": table["seq"]},
        "check": (rolled or {}).get("id", "none"),
        **dict.fromkeys(["amount", "xp", "position", "current", "knock", "score", "harm", "count", "rounds"], 1),
        **{"pool": "vigor", "key": "victory", "secret": "disarm", "source": "gm", "item": "0-0", "category": "social"},
        **{"field": "notes", "dice": "2d6", "to": "b2", "squares": ["a1"], "colour": "red"},
        **roll,
    }


@pytest.mark.parametrize("slug", all_games())
def test_no_action_crashes(db, slug):
    cast, chance = Cast(slug), Random(2)
    actions, values, answers = actions_of(cast.campaign.system), usual(cast, ROLLS[slug]), Counter()
    for name, action in actions.items():
        fields = action.input.model_fields
        with transaction.atomic():
            for _try in range(TRIES):
                given = {field: values.get(field, "x") for field, info in fields.items() if info.is_required()}
                given[chance.choice(list(fields) or ["x"])] = chance.choice(ODD)
                response = cast.gm.post(f"campaigns/{cast.campaign.id}/actions/{name}/", json.dumps(given))
                status, code = (200, "done") if response.status_code == 200 else error_of(response)
                assert status < 500, (name, given)
                answers[code] += 1
            assert cast.gm.table()["characters"], name
            transaction.set_rollback(True)  # or archiving the campaign would turn every later action away
    assert answers["done"] >= 10 and len(answers) >= 10, "Hardly anything reached a rule"


def places(node):
    for step in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else []:
        yield node, step
        yield from places(node[step])


def test_no_file_crashes(cast):
    chance, exported = Random(2), json.dumps(cast.owner.sheet())
    for _try in range(TRIES * 10):
        file = json.loads(exported)
        node, step = chance.choice(list(places(file)))
        node[step] = chance.choice(ODD)
        response = cast.gm.post(f"campaigns/{cast.campaign.id}/characters/", json.dumps(file))
        assert response.status_code == 201 or error_of(response)[0] < 500, (step, node[step])
