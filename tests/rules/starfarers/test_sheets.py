import json

import pytest

from rules.files import problems_in
from rules.games.starfarers import advances, builder, creation, gear
from rules.games.starfarers.settings import SPREADS, Settings
from rules.games.starfarers.sheet import Sheet
from rules.inputs import parse
from tests.rules.harness import Harness
from tests.rules.starfarers.crew import GAME, Crew, plain

LEGAL = {"might": 2, "handling": 1, "reason": 1, "charm": 0, "weird": -1}


def build(table, draft, **stats):
    table.do(table.owner, "build", character=draft, revision=table[draft].revision, stats=stats)
    return table[draft].sheet.assigned


def problems(**sheet):
    file = {"format": "yestersheet.character", "version": 1, "game": "starfarers", "name": "별", "sheet": sheet}
    return [problem.code for problem in problems_in(json.dumps(file).encode())]


def test_a_file_is_checked_against_every_number():
    at_most = {"armour": 2, "shield": 2, "harm": 6, "weapons": [{"name": "Pin", "harm": 1}, {"name": "Gun", "harm": 4}]}
    over = {"armour": 3, "shield": 3, "harm": 7, "weapons": [{"name": "Pin", "harm": 0}, {"name": "Gun", "harm": 5}]}
    assert problems(stats=LEGAL, **at_most) == []
    assert problems(stats=LEGAL, **over) == ["armour_range", "shield_range", "harm_range", *["weapon_range"] * 2]
    assert problems(stats={"MIGHT": "＋２"}) == ["stat_missing"]
    assert problems(stats=LEGAL | {"might": 3}) == ["stat_spread"]
    assert problems(stats=LEGAL | {"might": 3}, advances={"might": 1}) == []
    assert problems(stats=LEGAL | {"might": 4}, advances={"might": 2}) == ["stat_range"]
    assert problems(stats=LEGAL | {"weird": -4}, corrections={"weird": -3}) == ["stat_range"]


def test_a_played_sheet_comes_back_from_its_file():
    table = Crew(plain(**LEGAL, advances={"weird": 2}, corrections={"might": -1}, harm=2, shield=1))
    table.picks("find_out", [3, 3], "way")
    table.picks("recruit", [3, 3], "hire", name="Pip")
    written = json.loads(json.dumps(GAME.to_file(table.sheet, table.rules)))
    opened, played = GAME.from_file(parse(GAME.file_sheet, written), table.rules)
    ids = {part: {"__all__": {"id", "check"}} for part in ("followers", "modifiers")}
    assert played and opened.model_dump(exclude=ids) == table.sheet.model_dump(exclude=ids)
    assert not GAME.from_file(parse(GAME.file_sheet, {"stats": LEGAL}), table.rules)[1]


def test_taking_a_number_that_is_in_use_swaps_the_two():
    table = Harness(GAME)
    draft = table.draft(table.owner)
    build(table, draft, might=2)
    assert build(table, draft, weird=2) == {"weird": 2}
    assert table.refused(table.owner, "submit", character=draft) == "illegal_build"
    assert build(table, draft, **LEGAL) == LEGAL
    assert build(table, draft, weird=2) == LEGAL | {"weird": 2, "might": -1}
    table.do(table.owner, "submit", character=draft)
    table.do(table.gm, "approve", character=draft, revision=table[draft].revision)
    assert table.refused(table.owner, "build", character=draft, revision=1, stats={}) == "approved"


@pytest.mark.parametrize("spread", SPREADS)
def test_surprises_and_ready_characters_are_legal_under_the_tightest_house_rules(spread):
    tight = {"spread": spread, "stat_limit": 2, "most_weapon": 1, "most_armour": 0, "most_shield": 0}
    table = Harness(GAME, **tight)
    draft = table.draft(table.owner)
    for _try in range(10):
        table.do(table.owner, "surprise_me", character=draft, revision=table[draft].revision)
        assert GAME.problems(table[draft].sheet, table.rules) == []
    assert not any(GAME.problems(each.sheet, table.rules) for each in GAME.ready_characters(Settings(**tight)).values())


def test_five_xp_raises_a_stat_by_one_up_to_three():
    table = Crew(plain(**LEGAL))
    table.do(table.gm, "award_xp", character=table.hero, amount=9)
    table.do(table.owner, "advance", character=table.hero, stat="might")
    assert (table.sheet.score("might"), table[table.hero].xp) == (3, 4)
    assert table.refused(table.owner, "advance", character=table.hero, stat="might") == "stat_top"
    assert table.refused(table.owner, "advance", character=table.hero, stat="weird") == "not_enough_xp"
    table.undo(table.owner)
    assert (table.sheet.score("might"), table[table.hero].xp) == (2, 9)


@pytest.mark.parametrize(
    ("action", "given", "code"),
    [
        ("add_weapon", {"name": "Gun", "harm": 5}, "weapon_range"),
        ("set_protection", {"armour": 3}, "armour_range"),
        ("set_protection", {"shield": 3}, "shield_range"),
        ("correct_stat", {"stat": "might", "score": -4}, "stat_range"),
        ("correct_harm", {"harm": 7}, "harm_range"),
        ("remove_weapon", {"weapon": "w9"}, "not_held"),
    ],
)
def test_even_the_gm_keeps_to_the_limits(action, given, code):
    table = Crew()
    assert table.refused(table.gm, action, character=table.hero, **given) == code


def test_a_correction_keeps_the_build_legal_and_is_not_the_players_to_make():
    table = Crew(plain(**LEGAL))
    table.do(table.gm, "correct_stat", character=table.hero, stat="might", score=-3)
    assert (table.sheet.score("might"), GAME.problems(table.sheet, table.rules)) == (-3, [])
    assert table.refused(table.owner, "correct_stat", character=table.hero, stat="might", score=3) == "gm_only"
    assert table.refused(table.owner, "correct_harm", character=table.hero, harm=1) == "not_trusted"
    assert table.refused(table.other, "set_protection", character=table.hero, armour=1) == "not_yours"


def test_a_number_that_comes_twice_is_taken_twice_before_it_swaps():
    table = Harness(GAME)
    draft = table.draft(table.owner)
    build(table, draft, might=1)
    assert build(table, draft, charm=1, weird=3) == {"might": 1, "charm": 1, "weird": 3}
    assert creation.unassigned(table[draft].sheet, table.rules) == [2, 0, -1]
    assert table.refused(table.owner, "build", character=draft, revision=1, stats={}) == "stale"


def test_a_draft_raises_only_a_stat_that_has_a_number_and_the_retired_none():
    table = Crew()
    draft = table.give(table.owner, Sheet(assigned={"might": 2}), "draft", xp=5)
    assert table.refused(table.owner, "advance", character=draft, stat="charm") == "stat_missing"
    table.do(table.owner, "advance", character=draft, stat="might")
    table.do(table.gm, "correct_stat", character=draft, stat="charm", score=1)
    assert table[draft].sheet.stats == {"might": 3, "charm": 1}
    assert advances.why_not_advance(table[draft], "charm", table.rules).code == "not_enough_xp"
    table.do(table.owner, "retire", character=table.hero)
    assert table.refused(table.owner, "advance", character=table.hero, stat="might") == "retired"


def test_a_random_sheet_is_lightly_armed_and_gives_a_raised_stat_the_lowest_number():
    table = Harness(GAME)
    draft = table.give(table.owner, plain(advances={"charm": 1}), "draft")
    for _try in range(10):
        table.do(table.owner, "surprise_me", character=draft, revision=table[draft].revision)
        sheet = table[draft].sheet
        assert sheet.assigned["charm"] == -1 and max(sheet.armour, sheet.shield) <= 1
        assert sheet.weapons[0].name != "Gun" and sheet.weapons[0].harm <= 3


@pytest.mark.parametrize(
    ("what", "given", "full"), [("weapon", {"harm": 1}, "gear_full"), ("follower", {}, "followers_full")]
)
def test_weapons_and_followers_come_and_go_within_a_limit(what, given, full, monkeypatch):
    monkeypatch.setattr(gear, f"MOST_{what.upper()}S", 2)
    table = Crew(plain(weapon=None))
    on = {"character": table.hero}
    _first, second = (table.do(table.owner, f"add_{what}", name=name, **on, **given)["id"] for name in "AB")
    assert table.refused(table.owner, f"add_{what}", name="C", **on, **given) == full
    table.do(table.owner, f"remove_{what}", **on, **{what: second})
    assert [each.name for each in getattr(table.sheet, f"{what}s")] == ["A"] and not table.told(f"{what}_added")[0][
        "draft"
    ]


def test_armour_and_shield_are_set_apart_and_logged_only_when_they_change_in_play():
    table = Crew(plain(armour=1, shield=2))
    for given in ({"armour": 0}, {"armour": 0}, {"shield": 1}):
        table.do(table.owner, "set_protection", character=table.hero, **given)
    table.do(table.owner, "set_protection", character=table.draft(table.owner), armour=2)
    assert [(told["armour"], told["shield"]) for told in table.told("protection_set")] == [(0, 2), (0, 1)]


def test_a_correction_is_logged_only_if_it_changes_something():
    table = Crew()
    for _twice in range(2):
        table.do(table.gm, "correct_harm", character=table.hero, harm=4)
        table.do(table.gm, "correct_stat", character=table.hero, stat="might", score=1)
    assert (table.sheet.harm, len(table.log), table.state.checks) == (4, 2, {})


def test_a_copy_of_an_npc_is_unhurt_and_has_its_own_gear():
    sheet = plain(harm=3)
    copy = GAME.npc_copy(sheet)
    assert copy == plain() and copy.weapons[0] is not sheet.weapons[0]


def test_a_file_that_gives_only_stats_is_unhurt_and_unprotected():
    opened, _played = GAME.from_file(parse(GAME.file_sheet, {"stats": LEGAL}), Settings())
    assert opened == Sheet(assigned=LEGAL)


def test_the_basic_preset_switches_every_optional_move_off():
    rules = GAME.preset("basic")
    assert not any(map(rules.allows, ["clash", "critical_hit", "jump", "recover", "resupply", "recruit"]))


def test_left_unsaid_there_is_no_medic_and_a_resupply_is_one_fuel():
    table = Crew(plain(harm=3))
    table.do(table.owner, "recover", character=table.hero), table.picks("resupply", [5, 5], "fuel")
    assert (table.sheet.harm, table.state.ship.fuel) == (2, 4)


def test_an_advance_is_bought_on_the_sheet_that_was_seen():
    table = Crew()
    table.do(table.gm, "award_xp", character=table.hero, amount=10)
    given = {"character": table.hero, "stat": "might", "revision": 1}
    table.do(table.owner, "advance", **given)
    assert table.refused(table.owner, "advance", **given) == "stale"


def test_one_protection_is_set_where_the_house_rules_allow_none_of_the_other():
    table = Crew(most_armour=0)
    table.do(table.owner, "set_protection", character=table.hero, shield=1)
    assert table.sheet.shield == 1


def test_two_stats_given_one_number_at_once_both_keep_it():
    table = Harness(GAME)
    assert build(table, table.draft(table.owner), might=2, weird=2) == {"might": 2, "weird": 2}


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        (Sheet(assigned={"might": 2, "handling": 1, "reason": 1}), "no number yet: Charm, Weird."),
        (Sheet(assigned=LEGAL | {"might": 3}), "are +3, +1, +1,"),
        (Sheet(assigned=LEGAL, advances={"might": 2}), "Might is +4;"),
    ],
)
def test_a_problem_names_its_stats_and_signs_their_numbers(sheet, said):
    (problem,) = creation.problems(sheet, Settings())
    assert said in str(problem.message)


def test_a_files_advance_in_a_stat_that_it_lacks_is_dropped():
    opened, _played = GAME.from_file(parse(GAME.file_sheet, {"advances": {"might": 1}}), Settings())
    assert opened.advances == {}


@pytest.mark.parametrize(("off", "worn"), [("most_shield", "armour"), ("most_armour", "shield")])
def test_one_protection_is_set_where_the_campaign_has_none_of_the_other(off, worn):
    table = Crew(**{off: 0})
    table.do(table.owner, "set_protection", character=table.hero, **{worn: 1})
    assert table.sheet.protection == 1


@pytest.mark.parametrize(
    ("spread", "scores"), [("gritty", (2, 1, 0, 0, -1)), ("heroic", (2, 2, 1, 0, -1)), ("even", (1, 1, 1, 0, 0))]
)
def test_each_spread_of_starting_stats_is_legal_under_its_own_house_rule_only(spread, scores):
    sheet = Sheet(assigned=dict(zip(LEGAL, scores, strict=True)))
    assert [each for each in SPREADS if not creation.problems(sheet, Settings(spread=each))] == [spread]


def test_the_stock_weapons_are_one_of_each_harm():
    assert [harm for _name, harm in builder.stock_weapons(Settings())] == [1, 2, 3, 4]


def test_followers_join_and_leave_by_their_players_word():
    t = Crew()
    band = t.do(t.owner, "add_follower", character=t.hero, name="Dockhands", note="Six of them")["id"]
    assert [(each.name, each.note) for each in t.sheet.followers] == [("Dockhands", "Six of them")]
    t.do(t.owner, "remove_follower", character=t.hero, follower=band)
    assert t.sheet.followers == []
    for _ in range(gear.MOST_FOLLOWERS):
        t.do(t.owner, "add_follower", character=t.hero, name="Drone")
    assert t.refused(t.owner, "add_follower", character=t.hero, name="One more") == "followers_full"
