import json

import pytest

from rules.files import Notes, open_file, problems_in, read_envelope, to_file
from rules.refusals import Kind, Refused
from tests.rules.harness import Harness
from tests.rules.tsoy.written import SAMPLES, TSOY, sheet_of, written


def exported(table, hero):
    return json.loads(to_file(table[hero], TSOY, table.rules, Notes(), []).model_dump_json())


def test_the_samples():
    assert problems_in((SAMPLES / "legal.json").read_bytes()) == []
    assert [str(problem.message) for problem in problems_in((SAMPLES / "illegal.json").read_bytes())] == [
        "The pools add up to 13; they must add up to 12.",
        "Instinct is 7; a pool starts between 1 and 6.",
        "Sway is 4; a rank 1 skill starts at 3 at most.",
        "Rank 2 has points in 6 skills; at most 5 may have any.",
        "Choose one key.",
    ]


@pytest.mark.parametrize(
    "changes",
    [
        {"pools": {"vigor": {"max": 3}}},
        {"pools": {"vigor": None, " Vigor": "３"}},
        {"skills": {"theft": 0}},
        {"skills": {"stay_up": None, "Stay Up": 2}},
        {"skills": {"discern_truth": None, "사람 보는 눈": "2"}},
        {"secrets": ["Contacts"]},
    ],
)
def test_a_hand_written_file_means_the_same(changes):
    assert sheet_of(written(**changes)) == sheet_of(written())


@pytest.mark.parametrize(
    ("file", "code", "named"),
    [
        ([], "malformed", "Input"),
        (written() | {"format": "other"}, "malformed", "format"),
        (written() | {"version": 2, "sheet": "anything"}, "newer_file", "newer"),
        (written() | {"game": "chess"}, "no_game", "chess"),
        (written() | {"name": " "}, "malformed", "Name"),
        (written(skils={}), "malformed", "sheet.skils"),
        (written(skills={"sway": -1}), "malformed", "sheet.skills.sway"),
        (written(skills={"sway": 2.5}), "malformed", "sheet.skills.sway"),
        (written(pools={"vigor": {"max": 3, "current": 4}}), "pool_over", "Vigor"),
        (written(history=[{"pool": "vigor"}]), "history_mismatch", "sheet.pools"),
        (written(history=[{"pool": "vigor", "key": "coward"}]), "malformed", "sheet.history.0"),
    ],
)
def test_an_unreadable_file_names_the_cause(file, code, named):
    with pytest.raises(Refused, match=code) as caught:
        sheet_of(file)
    assert caught.value.refusal.kind is Kind.MALFORMED
    assert named in str(caught.value.refusal.message)


def test_a_file_with_no_history_is_a_new_character_whatever_xp_it_claims():
    assert open_file(read_envelope(written() | {"xp": 999}), TSOY, TSOY.preset()).xp is None


def test_a_played_character_comes_back_as_it_left():
    table = Harness(TSOY)
    hero = table.ready(table.owner, "warrior", xp=25)
    own_key = {"name": "고향", "shape": "motivation", "buyoff": "Stay."}
    for name, given in [
        ("advance", {"own_key": own_key}),
        ("advance", {"secret": "speciality", "skill": "melee", "subject": "bridges"}),
        ("buy_off", {"key": "victory"}),
        ("spend", {"pool": "vigor", "amount": 2}),
        ("add_item", {"name": "Rope", "note": "Frayed"}),
    ]:
        table.do(table.owner, name, character=hero, **given)
    check = table.do(table.gm, "take_damage", dice=[1, 1], character=hero, amount=9, cause="A fall", pool="vigor")
    table.do(table.owner, "accept", check=check["check"]["id"])

    file = exported(table, hero)
    assert {"damage": 9, "state": "bloodied"}.items() <= file["sheet"]["harm"].items()
    assert problems_in(json.dumps(file).encode()) == []
    opened = open_file(read_envelope(file), TSOY, table.rules)
    assert exported(table, table.give(table.other, opened.sheet, xp=opened.xp, name=file["name"])) == file
    assert opened.xp == 15


def test_the_short_form_of_harm():
    harm = sheet_of(written(harm={"damage": 5, "state": "Bloodied"})).harm
    assert (harm.damage, harm.state) == (5, "bloodied")
