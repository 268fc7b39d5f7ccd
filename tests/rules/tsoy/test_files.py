import json
from datetime import UTC, datetime, timedelta

import pytest

from rules.files import LONGEST_LEDGER, Notes, XpLine, open_file, problems_in, read_envelope, to_file
from rules.games import game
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
        {"ranks": {"innate": 1}},
    ],
)
def test_a_hand_written_file_means_the_same(changes):
    assert sheet_of(written(**changes)) == sheet_of(written())


@pytest.mark.parametrize(
    ("file", "code", "named"),
    [
        ([], "malformed", "not a Yestersheet character file"),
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
        (written(history=[{"step": "buyoff", "pool": "vigor"}]), "malformed", "sheet.history.0"),
        (written(history=["vigor"]), "malformed", "sheet.history.0"),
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


@pytest.mark.parametrize(
    ("xp", "ledger", "opens"), [(None, [5, -2], 3), (0, [2, -2], 0), (4, [3], None), (None, [-1], None)]
)
def test_a_ledger_adds_up_to_the_xp(xp, ledger, opens):
    file = read_envelope(written() | {"xp": xp, "ledger": [{"xp": each} for each in ledger]})
    if opens is None:
        with pytest.raises(Refused, match="ledger_mismatch"):
            open_file(file, TSOY, TSOY.preset())
    else:
        assert open_file(file, TSOY, TSOY.preset()).xp == opens


@pytest.mark.parametrize(("lines", "first"), [(LONGEST_LEDGER, 1), (LONGEST_LEDGER + 2, 3)])
def test_the_oldest_lines_of_a_long_ledger_become_one(lines, first):
    table = Harness(TSOY)
    file = to_file(table[table.ready(table.owner)], TSOY, table.rules, Notes(), [], [XpLine(xp=1)] * lines)
    assert [line.xp for line in file.ledger] == [first] + [1] * (LONGEST_LEDGER - 1)


def test_a_played_character_with_no_xp_given_has_none():
    table = Harness(TSOY)
    file = exported(table, table.ready(table.owner)) | {"xp": None}
    assert open_file(read_envelope(file), TSOY, table.rules).xp == 0


def test_a_file_opens_only_in_its_own_game():
    with pytest.raises(Refused, match="other_game"):
        open_file(read_envelope(written()), game("amadeus"), game("amadeus").preset())


def test_an_epilogue_spent_imbuements_and_a_home_made_secret_come_back():
    fire = {"id": "own_fire", "own": {"name": "Fire", "shape": "ability", "text": "Burn."}}
    sheet = sheet_of(written(epilogue="The end.", imbued=["imbuement::"], secrets=[fire], harm={"damage": 1}))
    assert (sheet.epilogue, sheet.imbued, sheet.traits.secrets[0].own.name, sheet.harm.damage) == (
        "The end.",
        ["imbuement::"],
        "Fire",
        1,
    )
    assert sheet_of(written() | {"sheet": TSOY.to_file(sheet, TSOY.preset())}) == sheet


def test_gear_and_wounds_may_name_their_skill():
    item = {"name": "칼", "skill": "Melee", "bonuses": [{"kind": "weapon", "situation": "Duels", "skill": "근접전투"}]}
    sheet = sheet_of(written(gear=[item], harm={"wounds": [{"amount": 1, "skill": "근접전투"}]}))
    assert {sheet.gear[0].skill, sheet.gear[0].bonuses[0].skill, sheet.harm.wounds[0].skill} == {"melee"}


def test_a_files_item_keeps_to_the_limits_on_bonuses():
    bonus = {"kind": "weapon", "situation": "Duels"}
    assert sheet_of(written(gear=[{"name": "Sword", "bonuses": [bonus | {"lost": 3}]}])).gear[0].bonuses[0].value == 0
    with pytest.raises(Refused, match="item_full"):
        sheet_of(written(gear=[{"name": "Sword", "bonuses": [bonus] * 4}]))


@pytest.mark.parametrize(("given", "said"), [({"xp": 4}, "-1, but xp is 4."), ({"xp": None}, "-1, but xp is 0.")])
def test_a_ledger_that_does_not_add_up_is_refused_with_both_figures(given, said):
    with pytest.raises(Refused, match="ledger_mismatch") as caught:
        open_file(read_envelope(written() | {"ledger": [{"xp": -1}]} | given), TSOY, TSOY.preset())
    assert said in str(caught.value.refusal.message)


def test_a_ledger_is_whole_up_to_its_limit_and_beyond_it_the_sum_is_dated_by_its_last_line():
    table = Harness(TSOY)
    hero, start = table[table.ready(table.owner)], datetime(2024, 1, 1, tzinfo=UTC)
    lines = [XpLine(xp=1, at=start + timedelta(days=day)) for day in range(LONGEST_LEDGER + 2)]
    whole, summed = (to_file(hero, TSOY, table.rules, Notes(), [], each).ledger for each in (lines[2:], lines))
    assert whole == lines[2:] and (summed[0].xp, summed[0].at) == (3, lines[2].at)
