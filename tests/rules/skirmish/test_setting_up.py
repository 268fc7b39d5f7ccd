import pytest

from rules.actions import GM, Turn
from rules.dice import Dice
from rules.games import game
from rules.games.skirmish import maps, staging
from tests.cast import Cast
from tests.rules.harness import Harness
from tests.rules.skirmish.arena import PARRY, Arena, sheet


def test_a_foe_made_during_the_set_up_takes_the_field_but_a_later_one_waits(db):
    cast = Cast("skirmish")
    cast.gm.do("set_up_fight", sides={cast.owner.character: 1})
    wolves = cast.gm.do("new_npc", name="Wolf", count=2)["characters"]
    assert "Wolf" not in str([cast.owner.table(), cast.owner.events()])
    cast.gm.do("begin_fight", faces=[])
    bear = cast.gm.do("new_npc", name="Bear")["character"]
    fighters = cast.gm.table()["state"]["fight"]["fighters"]
    assert [fighters[each]["side"] for each in wolves] == [2, 2] and bear not in fighters


@pytest.fixture
def table():
    table = Harness(game("skirmish"))
    table.hero, table.foe = table.give(table.owner, sheet()), table.give(table.gm, sheet(), "npc")
    return table


def placed(table):
    return {id: (each.side, each.at, each.facing) for id, each in table.state.fight.fighters.items()}


def test_by_default_the_approved_face_the_shown_npcs_who_are_standing(table):
    table.give(table.other, sheet(), "submitted")
    spy, fallen = table.give(table.gm, sheet(), "npc"), table.give(table.other, sheet())
    table[spy].hidden = True
    table.do(table.gm, "hurt", character=fallen, amount=200), table.do(table.gm, "set_up_fight")
    assert placed(table) == {table.hero: (1, "d7", "north"), table.foe: (2, "d2", "south")}
    assert table.system.awaited(table.table) == set()


def test_each_side_starts_in_the_middle_of_its_own_end_on_a_free_square(table):
    more = [table.give(table.other, sheet()) for _each in range(3)]
    table.do(
        table.gm, "set_up_fight", width=7, height=9, sides=dict(zip([table.hero, *more[:2]], [1, 3, 4], strict=True))
    )
    table.do(table.gm, "paint", squares=["d2"], terrain="hill")
    table.do(table.gm, "place_fighter", character=table.foe), table.do(table.gm, "place_fighter", character=more[2])
    assert list(placed(table).values()) == [
        (1, "d8", "north"),
        (3, "b5", "east"),
        (4, "f5", "west"),
        (2, "c2", "south"),
        (1, "c8", "north"),
    ]


@pytest.mark.parametrize(
    ("size", "gaps"),
    [((8, 8), "a4 b4 c4 f4 g4 h4 b5 c5 f5 g5"), ((4, 4), "a2 d2 a3 d3"), ((14, 12), "d6 e6 f6 i6 j6 k6 e7 f7 i7 j7")],
)
def test_a_map_is_centred_on_a_larger_field_and_cropped_by_a_smaller(size, gaps):
    grid = maps.drawn("ravine", *size)
    assert [square for square, kind in grid.terrain.items() if kind == "gap"] == gaps.split()
    assert all(map(grid.holds, maps.drawn("ruins", size[0] - 2, size[1] - 2).terrain))


def test_what_setting_up_refuses(table, monkeypatch):
    assert table.refused(table.gm, "begin_fight") == "no_fight"
    table.do(table.gm, "set_up_fight", sides={table.hero: 1})
    for name, given, code in [
        ("set_up_fight", {}, "fight_on"),
        ("begin_fight", {}, "one_side"),
        ("place_fighter", {"character": table.foe, "at": "d7"}, "square_taken"),
        ("place_fighter", {"character": table.foe, "at": "a9"}, "off_the_grid"),
        ("remove_fighter", {"character": table.foe}, "not_fighting"),
        ("end_turn", {"character": table.hero}, "not_under_way"),
    ]:
        assert table.refused(table.gm, name, **given) == code
    monkeypatch.setattr(staging, "MOST_FIGHTERS", 1)
    assert table.refused(table.gm, "place_fighter", character=table.foe) == "too_many_fighters"


def test_a_full_field_takes_nobody_more(table):
    table.do(table.gm, "set_up_fight", width=4, height=4, sides={table.hero: 1})
    table.do(table.gm, "paint", squares=[column + row for column in "abcd" for row in "1234"], terrain="gap")
    assert table.refused(table.gm, "place_fighter", character=table.foe) == "no_room"
    turn = Turn(table.table, table.gm, Dice(), table.system)
    table.system.npc_made(turn, table[table.foe])
    assert table.foe not in placed(table)
    del table.state.fight.grid.terrain["a1"]
    table.system.npc_made(turn, table[table.foe])
    assert placed(table)[table.foe][:2] == (2, "a1")


def test_a_fighter_and_the_field_change_one_part_at_a_time(table):
    table.do(table.gm, "set_up_fight", sides={})
    table.do(table.gm, "place_fighter", character=table.hero, side=3)
    for given in ({"at": "b4"}, {"side": 2}, {"facing": "west"}):
        table.do(table.gm, "place_fighter", character=table.hero, **given)
    table.do(table.gm, "reshape_field", width=9), table.do(table.gm, "reshape_field", height=10)
    grid = table.state.fight.grid
    assert (placed(table)[table.hero], grid.width, grid.height, grid.cover) == ((2, "b4", "west"), 9, 10, False)
    table.do(table.gm, "paint", squares=["a1", "a2"], terrain="gap")
    table.do(table.gm, "paint", squares=["a1"], terrain="open")
    assert table.state.fight.grid.terrain == {"a2": "gap"}


@pytest.mark.parametrize("begun", [False, True])
def test_players_hear_of_the_field_only_once_the_fight_has_begun(table, begun):
    third = table.give(table.other, sheet())
    table.do(table.gm, "set_up_fight")
    if begun:
        table.do(table.gm, "begin_fight", faces=[])
        assert table.refused(table.gm, "begin_fight") == "fight_on"
    table.log.clear()
    table.do(table.gm, "reshape_field", cover=True), table.do(table.gm, "place_fighter", character=third, at="a1")
    table.do(table.gm, "remove_fighter", character=third)
    assert third not in placed(table)
    table.do(table.gm, "end_fight")
    assert [event.type for event in table.heard_by(table.owner)] == [
        "cover_set",
        "fighter_placed",
        "fighter_removed",
        "fight_ended",
    ] * begun


@pytest.mark.parametrize("rolled", [2, 0])
def test_a_latecomer_is_shown_and_has_a_turn_only_if_initiative_is_still_being_rolled(rolled):
    table = Arena(initiative=(0, 0), quick_dice=False)
    late = table.give(table.gm, sheet(), "npc")
    table[late].hidden = True
    table.roll(*(2, 9)[:rolled])
    table.do(table.gm, "place_fighter", character=late)
    assert (table[late].hidden, table.fight.fighters[late].done) == (False, bool(rolled))
    assert table.system.awaited(table.table) == ({table.other.id} if rolled else {table.owner.id, table.other.id, GM})


def test_a_won_fight_names_those_standing_and_makes_way_for_another_or_a_new_scene():
    for clearing in ("set_up_fight", "start_scene"):
        table = Arena(initiative=(9, 0), more=[(sheet(), "a1", 1)])
        for id in (table.more[0], table.b):
            table.do(table.gm, "hurt", character=id, amount=200)
        assert (table.told("fight_won")[0]["names"], table.fight.rolling, table.fight.active) == (
            [table.a],
            False,
            None,
        )
        assert table.refused(table.owner, "end_turn", character=table.a) == "not_under_way"
        table.do(table.gm, clearing)
        assert not (table.fight and table.fight.over)


def test_a_new_scene_keeps_a_field_that_is_being_set_up(table):
    table.do(table.gm, "set_up_fight"), table.do(table.gm, "start_scene")
    assert table.state.fight


@pytest.mark.parametrize(("who", "asks", "active"), [(0, None, 1), (1, None, 2), (2, "stance", 0)])
def test_an_open_exchange_is_dropped_only_when_one_of_its_own_leaves(who, asks, active):
    more = [(sheet(), "a1", 1), (sheet(), "a2", 2)]
    table = Arena(b=sheet(guards=[PARRY]), initiative=(9, 5, 3, 2), more=more)
    ids = [table.a, table.b, *table.more]
    table.attack(1, 9), table.do(table.gm, "remove_fighter", character=ids[who])
    assert (table.asks and table.asks[0], bool(table.fight.exchange), table.fight.active) == (
        asks,
        bool(asks),
        ids[active],
    )
    assert [told["voids"] for told in table.told("exchange_voided")] == ([] if asks else [None])


def test_a_counter_attack_on_one_who_has_left_is_not_waited_for():
    table = Arena(b=sheet("range 2"), at=("e5", "e3"), initiative=(9, 5, 3), more=[(sheet(), "a1", 1)])
    table.attack(1)
    assert table.asks == ("counter", table.b)
    table.do(table.owner, "retire", character=table.a)
    assert (table.asks, table.fight.active, table.told("exchange_voided")) == (None, table.b, [])


def test_a_fight_with_no_grid_has_no_field_to_shape_or_walk():
    table = Arena(map="none")
    assert table.refused(table.gm, "paint", squares=["a1"], terrain="gap") == "no_grid" and table.fight.taken == {}
    assert table.refused(table.owner, "move", character=table.a, to="a1") == "out_of_reach"


@pytest.mark.parametrize(
    ("steps", "joins"),
    [([], False), ([("set_up_fight", {"map": "none"})], True), ([("set_up_fight", {}), ("begin_fight", {})], False)],
)
def test_a_new_npc_joins_only_a_fight_that_is_being_set_up(table, steps, joins):
    for name, given in steps:
        table.do(table.gm, name, **given)
    npc = table.give(table.gm, sheet(), "npc")
    table.system.npc_made(Turn(table.table, table.gm, Dice(), table.system), table[npc])
    assert bool(table.state.fight and npc in placed(table)) == joins


def test_a_fighter_joins_at_their_own_sides_end_and_a_resize_leaves_cover_alone(table):
    table.do(table.gm, "set_up_fight", sides={})
    table.do(table.gm, "place_fighter", character=table.hero, side=2), table.do(table.gm, "reshape_field", width=9)
    assert (placed(table)[table.hero], table.state.fight.grid.cover) == ((2, "d2", "south"), False)


def test_with_no_fight_nobody_is_awaited_no_step_is_due_and_anyone_can_leave(table):
    assert table.system.awaited(table.table) == set() and table.refused(table.gm, "take_step") == "stale"
    table.do(table.owner, "retire", character=table.hero)
    assert table[table.hero].status == "retired"


def test_nobody_acts_before_the_fight_begins_and_then_the_npcs_roll_for_the_first_time(table):
    table.do(table.gm, "set_up_fight")
    assert "not begun" in str(table.refusal(table.gm, "end_turn", character=table.foe).message)
    table.do(table.gm, "begin_fight", [5])
    assert [told["again"] for told in table.told("initiative_rolled")] == [False]


def test_a_map_cropped_in_height_keeps_its_top_row_and_nothing_below_the_edge():
    grid = maps.drawn("ruins", 8, 6)
    assert grid.terrain["a1"] == "obstacle" and all(map(grid.holds, grid.terrain))


def test_a_foe_made_for_a_full_fight_waits_off_the_field(table, monkeypatch):
    monkeypatch.setattr(staging, "MOST_FIGHTERS", 1)
    table.do(table.gm, "set_up_fight", sides={table.hero: 1})
    staging.enlist(Turn(table.table, table.gm, Dice(), table.system), table[table.foe])
    assert list(placed(table)) == [table.hero]


def test_a_field_is_eight_squares_each_way_unless_the_gm_says_otherwise(table):
    table.do(table.gm, "set_up_fight")
    assert (table.state.fight.grid.width, table.state.fight.grid.height) == (8, 8)


def test_everyone_can_sit_out(table):
    table.do(table.gm, "set_up_fight", sides=dict.fromkeys(table.table.characters, "none"))
    assert table.table.characters and not table.state.fight.fighters
