"""Whatever is sent, the answer is a result or the error envelope, and the table can still be read."""

import json
from random import Random

from sheets.actions import actions_of
from tests.cast import error_of, sample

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


def usual(cast, chance):
    """A value that each field would take, so that one odd value at a time gets past the others to the rule."""
    table = cast.gm.table()
    character = chance.choice(table["characters"])
    return {
        "character": character["id"],
        "revision": character["revision"],
        "check": chance.choice([each["id"] for each in table["state"]["checks"]] or ["none"]),
        "seq": chance.randint(1, table["seq"]),
        "seat": cast.other.id,
        "file": sample(),
        **dict.fromkeys(["amount", "xp", "position", "current", "knock"], 1),
        **{"skill": "sway", "pool": "vigor", "key": "victory", "secret": "disarm", "source": "gm", "field": "notes"},
        **{"ready": "thief", "item": "0-0", "dice": "2d6", "category": "social"},
    }


def test_no_action_crashes(cast):
    chance, actions = Random(2), actions_of(cast.campaign.system)
    assert cast.owner.character and cast.owner.upload()
    for name in sorted(actions, key=lambda name: name == "delete_character"):
        fields, values = actions[name].input.model_fields, usual(cast, chance)
        for _try in range(TRIES):
            given = {field: values.get(field, "x") for field, info in fields.items() if info.is_required()}
            given[chance.choice(list(fields) or ["x"])] = chance.choice(ODD)
            response = cast.gm.post(f"campaigns/{cast.campaign.id}/actions/{name}/", json.dumps(given))
            assert response.status_code == 200 or error_of(response)[0] < 500, (name, given)
    for character in cast.gm.table()["characters"]:
        assert cast.gm.sheet(character["id"])["name"]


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
