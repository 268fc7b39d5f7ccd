"""The clash, the jump and the ship."""

import pytest

from rules.actions import GM
from rules.games.starfarers import checks
from rules.games.starfarers import clash as clashing
from rules.games.starfarers import jump as jumping
from rules.games.starfarers import ship as ships
from rules.games.starfarers.ship import fuel_of
from tests.rules.starfarers.crew import FULL, MISS, PARTIAL, Crew, plain


def clash(table, stat, theirs):
    check = table.do(table.owner, "start_clash", character=table.hero, against=table.mate, want="Stay")["id"]
    assert table.awaited == {GM}
    assert table.refused(table.owner, "throw", check=check, character=table.hero) == "no_stat"
    table.do(table.gm, "name_stat", check=check, character=table.hero, stat=stat)
    table.do(table.gm, "name_stat", check=check, character=table.mate, stat=theirs)
    return check


@pytest.mark.parametrize(
    ("first", "second", "totals", "wins"),
    [
        (("might", [3, 3]), ("might", [5, 5]), [7, 10], "Go"),
        (("charm", [5, 5]), ("reason", [5, 5]), [10, 12], "Go"),
        (("might", [5, 5]), ("might", [5, 5]), [11, 10], "Stay"),
        (("might", [4, 5]), ("might", [5, 5]), [10, 10], None),
    ],
)
def test_the_higher_total_wins_a_clash_and_a_tie_neither(first, second, totals, wins):
    table = Crew(plain(might=1), plain(reason=2))
    check = clash(table, first[0], second[0])
    table.do(table.owner, "throw", first[1], check=check, character=table.hero)
    assert table.awaited == {table.other.id}
    assert table.refused(table.owner, "throw", check=check, character=table.hero) == "rolled"
    assert table.refused(table.owner, "void", check=check) == "gm_only"
    table.do(table.other, "throw", second[1], check=check, character=table.mate, want="Go")
    (told,) = table.told("clashed")
    assert ([side["total"] for side in told["sides"]], told["winner"] and told["winner"]["want"]) == (totals, wins)


def test_a_clash_is_between_two_of_the_crew_and_either_can_call_it_off_unrolled():
    table = Crew()
    for against, code in [(table.hero, "clash_alone"), (table.npc("1"), "npc_rolls")]:
        assert table.refused(table.owner, "start_clash", character=table.hero, against=against) == code
    check = clash(table, "might", "might")
    assert table.refused(table.other, "start_clash", character=table.mate, against=table.hero) == "check_open"
    table.do(table.other, "void", check=check)
    assert table.state.checks == {}


def test_a_result_that_an_undo_brings_back_without_its_roller_stays_off_the_table():
    table = Crew()
    table.do(table.other, "roll", FULL, character=table.mate, move="bargain")
    table.do(table.gm, "start_scene")
    del table.table.characters[table.mate]
    table.undo(table.gm)
    assert table.state.checks and not checks.on_the_table(table.table)


def jump(table, emergency=None, **posts):
    """Each post is taken by a new hand, with Reason, Charm and Handling of 0."""
    check = table.do(table.owner, "start_jump", emergency=emergency)
    for post, dice in posts.items():
        hand = table.give(table.owner, plain())
        table.do(table.owner, "take_post", check=check["id"], character=hand, post=post)
        check = table.do(table.owner, "throw", dice, check=check["id"], character=hand)
    if check["step"] == "roll":
        table.do(table.other, "finish_jump", check=check["id"])
    return check["id"]


def ship(table):
    return fuel_of(table.table), table.state.ship.adrift, [fault.kind for fault in table.state.ship.faults]


@pytest.mark.parametrize(("dice", "fuel", "faults"), [(FULL, 3, []), (PARTIAL, 2, ["small"]), (MISS, 1, ["serious"])])
def test_a_jump_ends_when_its_three_posts_have_rolled(dice, fuel, faults):
    table = Crew()
    jump(table, navigation=dice, supply=dice, maintenance=dice)
    assert ship(table) == (fuel, False, faults)


@pytest.mark.parametrize(("post", "total"), [("navigation", 11), ("supply", 12), ("maintenance", 13)])
def test_each_post_rolls_its_own_stat(post, total):
    table = Crew(plain(reason=1, charm=2, handling=3))
    check = table.do(table.owner, "start_jump")["id"]
    table.do(table.owner, "take_post", check=check, character=table.hero, post=post)
    assert table.do(table.owner, "throw", FULL, check=check)["total"] == total


def test_an_empty_post_is_a_miss():
    table = Crew()
    jump(table, navigation=FULL)
    assert table.told("jumped")[0]["results"] == {"navigation": "full", "supply": "miss", "maintenance": "miss"}
    assert ship(table) == (1, False, ["serious"])


def test_an_emergency_jump_has_no_result_for_the_two_dropped_posts():
    table = Crew()
    jump(table, "navigation", navigation=PARTIAL)
    assert (table.told("jumped")[0]["results"], ship(table)) == ({"navigation": "partial"}, (3, False, []))
    check = table.do(table.owner, "start_jump", emergency="supply")["id"]
    assert (
        table.refused(table.owner, "take_post", check=check, character=table.hero, post="navigation") == "post_dropped"
    )


@pytest.mark.parametrize(
    ("fuel", "dice", "adrift"), [(2, MISS, False), (1, MISS, True), (0, PARTIAL, True), (0, FULL, False)]
)
def test_owing_more_fuel_than_the_ship_has_leaves_it_adrift(fuel, dice, adrift):
    table = Crew(starting_fuel=fuel)
    check = jump(table, "supply", supply=dice)
    assert ship(table) == (0, adrift, [])
    table.do(table.gm, "void", check=check)
    assert ship(table) == (fuel, False, [])


def test_the_other_side_of_a_clash_says_what_it_wants_before_the_gm_names_a_stat():
    table = Crew()
    check = table.do(table.owner, "start_clash", character=table.hero, against=table.mate)["id"]
    wanting = {"check": check, "character": table.mate, "want": "Leave"}
    assert table.refused(table.owner, "say_want", **wanting) == "not_yours"
    assert (
        table.do(table.other, "say_want", **wanting)["sides"][1]["want"]
        == table.told("want_said")[0]["want"]
        == "Leave"
    )


def test_a_clash_is_called_off_aloud_when_one_side_leaves():
    table = Crew()
    table.do(table.owner, "start_clash", character=table.hero, against=table.mate)
    table.do(table.other, "retire", character=table.mate)
    assert [told["move"] for told in table.told("voided")] == ["clash"] and not table.state.checks


def test_a_want_that_comes_with_the_roll_is_told_unless_it_already_was():
    table = Crew()
    check = table.do(table.owner, "start_clash", character=table.hero, against=table.mate, want="Stay")["id"]
    for seat, character, want, told in [(table.owner, table.hero, "Stay", []), (table.other, table.mate, "Go", ["Go"])]:
        table.do(table.gm, "name_stat", check=check, character=character, stat="might")
        table.do(seat, "throw", check=check, character=character, want=want)
        assert [each["want"] for each in table.told("want_said")] == told


def test_a_new_jump_puts_the_last_one_away():
    table = Crew()
    jump(table, "supply", supply=PARTIAL)
    table.do(table.owner, "start_jump")
    assert [check.step for check in table.state.in_order] == ["closed", "roll"]


def test_a_drifting_ship_jumps_again_once_resupplied():
    table = Crew(starting_fuel=0)
    jump(table, "supply")
    assert table.refused(table.owner, "start_jump") == "adrift"
    table.picks("resupply", PARTIAL, "fuel", fuel=2)
    assert ship(table) == (2, False, [])


def test_a_post_takes_one_character_and_a_character_one_post():
    table = Crew()
    check = table.do(table.owner, "start_jump")["id"]
    assert table.refused(table.other, "start_jump") == "jump_open"
    for post in ("supply", "navigation"):
        sides = table.do(table.owner, "take_post", check=check, character=table.hero, post=post)["sides"]
    assert [side["move"] for side in sides] == ["navigation"]
    assert table.refused(table.other, "take_post", check=check, character=table.mate, post="navigation") == "post_taken"
    assert table.refused(table.other, "finish_jump", check=check) == "not_rolled"
    table.do(table.gm, "throw", MISS, check=check)
    assert table.refused(table.owner, "take_post", check=check, character=table.hero, post="supply") == "rolled"
    assert table.awaited == {table.other.id}


def test_the_ship_is_the_crews_to_change():
    table = Crew()
    onlooker = table.seat("Onlooker")
    for action, given in [("refuel", {"amount": 1}), ("name_ship", {"name": "Mine"}), ("start_jump", {})]:
        assert table.refused(onlooker, action, **given) == "not_crew"
    assert [table.refused(table.owner, "refuel", amount=amount) for amount in (-4, 97)] == ["no_fuel", "tank_full"]
    table.do(table.other, "refuel", amount=-3)
    assert ship(table) == (0, False, [])
    table.undo(table.other)
    assert ship(table) == (3, False, [])


def test_a_clash_has_no_bands_keeps_its_stats_once_rolled_and_then_waits_for_nobody():
    table = Crew(plain(might=1))
    check = clash(table, "might", "charm")

    def chance():
        standing = table.state.checks[check]
        return clashing.chance_to_win(table.table, standing, standing.sides[0])

    assert table.refused(table.gm, "throw", check=check) == "which_side"
    assert table.refused(table.gm, "finish_jump", check=check) == "not_waiting"
    assert chance() == pytest.approx(721 / 1296)
    assert table.do(table.other, "throw", FULL, check=check, character=table.mate)["band"] is None
    assert chance() == pytest.approx(6 / 36)
    for id in (table.mate, table.npc("1")):
        assert table.refused(table.gm, "name_stat", check=check, character=id, stat="weird") == "not_waiting"
    assert table.do(table.owner, "throw", MISS, check=check, character=table.hero)["step"] == "shown"
    assert table.awaited == set() and len(table.told("rolled")) == 2


def test_a_result_is_put_away_by_its_roller_their_next_roll_or_a_new_scene_or_session():
    table = Crew()

    def on_show():
        return [check.id for check in checks.on_the_table(table.table)]

    theirs = table.do(table.other, "roll", FULL, character=table.mate, move="bargain")["id"]
    table.roll("bargain", FULL)
    own = table.roll("bargain", FULL)["id"]
    assert on_show() == [theirs, own] and table.refused(table.other, "accept", check=own) == "not_yours"
    table.do(table.owner, "accept", check=own)
    assert on_show() == [theirs]
    waiting = table.roll("find_out", FULL)["id"]
    table.do(table.gm, "start_session")
    assert on_show() == [waiting] and table.refused(table.gm, "accept", check="9-9") == "no_check"
    table.do(table.other, "roll", FULL, character=table.mate, move="bargain")
    table.do(table.gm, "end_session")
    assert on_show() == [waiting]


def test_old_results_are_forgotten_but_waiting_checks_only_have_a_limit(monkeypatch):
    monkeypatch.setattr(checks, "RECENT_CHECKS", 1), monkeypatch.setattr(checks, "MOST_WAITING", 2)
    table = Crew()
    first = table.do(table.other, "roll", FULL, character=table.mate, move="find_out")["id"]
    rolls = [table.roll("bargain", FULL)["id"] for _roll in range(3)]
    assert list(table.state.checks) == [first, *rolls[1:]]
    table.do(table.owner, "start_jump")
    assert table.refused(table.owner, "roll", character=table.hero, move="bargain") == "too_many_checks"


def test_who_can_take_a_post_roll_it_and_call_the_jump_off():
    table = Crew(mate=plain(harm=6))
    check, onlooker = table.do(table.owner, "start_jump", destination="Vega")["id"], table.seat("Onlooker")
    assert [table.refused(onlooker, name, check=check) for name in ("finish_jump", "void")] == ["not_crew", "not_yours"]
    assert table.refused(table.other, "take_post", check=check, character=table.mate, post="supply") == "out_of_action"

    def free(seat):
        return [each.id for each in jumping.free_hands(table.table, table.state.jump, seat)]

    assert (table.awaited, free(table.gm), free(table.other)) == ({table.owner.id}, [table.hero], [])
    table.do(table.owner, "take_post", check=check, character=table.hero, post="supply")
    picking = table.roll("find_out", FULL)["id"]
    assert (table.refused(table.owner, "throw", check=check), free(table.gm)) == ("check_open", [])
    table.do(table.gm, "void", check=picking), table.do(table.owner, "throw", FULL, check=check)
    assert table.awaited == {GM}
    table.do(table.other, "finish_jump", check=check)
    assert table.told("jumped")[0]["destination"] == "Vega"


def test_a_full_jump_waits_only_for_its_posts_and_one_can_step_away():
    table = Crew()
    check = table.do(table.owner, "start_jump", emergency="supply")["id"]
    table.do(table.owner, "take_post", check=check, character=table.hero, post="supply")
    assert table.awaited == {table.owner.id}
    assert table.do(table.owner, "take_post", check=check, character=table.hero)["sides"] == []
    table.do(table.owner, "take_post", check=check, character=table.hero, post="supply")
    assert table.do(table.owner, "throw", FULL, check=check)["step"] == "shown"


@pytest.mark.parametrize("rolled", [False, True])
def test_a_jump_keeps_the_roll_of_one_who_leaves_and_their_other_checks_end(rolled):
    table = Crew()
    theirs = table.do(table.other, "roll", FULL, character=table.mate, move="find_out")["id"]
    check = table.do(table.owner, "start_jump")["id"]
    table.do(table.owner, "take_post", check=check, character=table.hero, post="supply")
    if rolled:
        table.do(table.owner, "throw", FULL, check=check)
    table.roll("find_out", FULL), table.do(table.owner, "retire", character=table.hero)
    del table.table.characters[table.hero]
    assert ([each.id for each in checks.on_the_table(table.table)], len(table.state.jump.sides)) == (
        [theirs, check],
        rolled,
    )
    assert list(table.state.checks) == [theirs, check]


def test_faults_are_listed_repaired_and_voided_one_by_one(monkeypatch):
    monkeypatch.setattr(ships, "MOST_FAULTS", 3)
    table = Crew()
    check, onlooker = jump(table, "maintenance"), table.seat("Onlooker")
    _first, second = (table.do(table.owner, "report_fault", name=name)["id"] for name in ("Oven", "Hatch"))
    assert table.refused(table.owner, "report_fault", name="Lamp") == "too_many_faults"
    assert (
        table.refused(onlooker, "report_fault", name="Lamp")
        == table.refused(onlooker, "repair", fault=second)
        == "not_crew"
    )
    table.do(table.other, "repair", fault=second)
    assert table.refused(table.other, "repair", fault=second) == "no_fault"
    assert table.refused(table.owner, "void", check=check) == "gm_only"
    table.do(table.gm, "void", check=check)
    assert [fault.name for fault in table.state.ship.faults] == ["Oven"] and table.state.ship.fuel is None


def test_only_fuel_taken_on_or_the_gm_ends_a_drift():
    table = Crew()
    table.do(table.owner, "name_ship", name="Magpie"), table.do(table.gm, "set_adrift", adrift=True)
    table.do(table.gm, "set_adrift", adrift=True), table.do(table.owner, "refuel", amount=0)
    assert (table.state.ship.name, len(table.log)) == ("Magpie", 2)
    table.do(table.owner, "refuel", amount=-1), table.do(table.gm, "void", check=table.roll("bargain", FULL)["id"])
    assert ship(table) == (2, True, [])
    table.do(table.owner, "refuel", amount=97)
    table.picks("resupply", FULL, "fuel", fuel=5)
    assert ship(table) == (99, False, [])


@pytest.mark.parametrize(("since", "after"), [(0, (0, True)), (-1, (0, True)), (2, (2, False))])
def test_voiding_the_fuel_that_ended_a_drift(since, after):
    table = Crew(starting_fuel=0)
    jump(table, "supply")
    check = table.picks("resupply", FULL, "fuel", fuel=2)["id"]
    table.do(table.owner, "refuel", amount=since), table.do(table.gm, "void", check=check)
    assert ship(table)[:2] == after


def test_nobody_is_in_two_clashes_at_once_but_a_finished_one_is_no_bar():
    table = Crew()
    third, check = table.give(table.other, plain()), clash(table, "might", "might")
    for one, other in [(table.hero, third), (third, table.mate)]:
        assert table.refused(table.gm, "start_clash", character=one, against=other) == "check_open"
    for id in (table.hero, table.mate):
        table.do(table.gm, "throw", check=check, character=id)
    table.do(table.owner, "start_clash", character=table.hero, against=table.mate)
    again = table.state.in_order[-1]
    table.do(table.gm, "name_stat", check=again.id, character=table.hero, stat="might")
    again = table.state.in_order[-1]
    assert [clashing.chance_to_win(table.table, again, side) for side in again.sides] == [None, None]
    assert [*map(str, checks.waited_for(table.table, again))] == ["Owner", "the GM"]
    table.do(table.owner, "throw", check=again.id, character=table.hero), table.do(table.gm, "void", check=again.id)
    assert [side["character"] for side in table.told("voided")[0]["sides"]] == [table.hero]


def test_a_check_is_its_rollers_and_waits_for_them_by_name():
    table = Crew()
    table.roll("find_out", FULL)
    (check,) = table.state.checks.values()
    assert [checks.has_part(table.table, seat, check) for seat in (table.owner, table.other, table.gm)] == [
        True,
        False,
        True,
    ]
    assert [*map(str, checks.waited_for(table.table, check))] == ["Owner"]


def test_voiding_fuel_that_is_already_spent_leaves_the_tank_at_zero():
    table = Crew()
    check = table.picks("resupply", FULL, "fuel", fuel=2)["id"]
    table.do(table.owner, "refuel", amount=-4), table.do(table.gm, "void", check=check)
    assert fuel_of(table.table) == 0


def test_a_voided_jump_gives_its_fuel_back_no_further_than_a_full_tank():
    table = Crew()
    check = jump(table, supply=MISS)
    table.do(table.owner, "refuel", amount=ships.MOST_FUEL - 1), table.do(table.gm, "void", check=check)
    assert fuel_of(table.table) == ships.MOST_FUEL
