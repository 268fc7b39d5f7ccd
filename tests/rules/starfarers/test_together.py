"""The clash, the jump and the ship."""

import pytest

from rules.actions import GM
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


def test_a_clash_that_an_undo_brings_back_without_its_other_side_holds_nobody_up():
    table = Crew()
    clash(table, "might", "might")
    table.do(table.owner, "retire", character=table.hero)
    del table.table.characters[table.mate]
    table.undo(table.owner)
    assert table.awaited == set()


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
