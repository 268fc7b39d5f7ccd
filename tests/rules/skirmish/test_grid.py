from itertools import product

import pytest

from rules.games.skirmish import board, landing, ranges
from rules.games.skirmish.grid import Grid, distance, named
from rules.games.skirmish.sheet import Stride
from tests.rules.skirmish.arena import JUMP, PARRY, Arena, sheet

BOW = "Bow 1d8 1-2 +20 ranged"
PIKE = "Pike 1d10 23-54 +20"


def apart(squares, a=None, b=None, **more):
    return Arena(a, b, at=("a1", named(squares, 0)), **more)


def reach(table):
    return ranges.routes(table.fight, table[table.a])


def test_movement_counts_orthogonal_steps_and_may_bend():
    table = Arena(at=("h8", "a1"))
    squares = [named(*each) for each in product(range(16), repeat=2)]
    assert set(reach(table)) == {each for each in squares if 1 <= distance("h8", each) <= 4}
    table.do(table.owner, "move", character=table.a, to="Ｈ ６")
    table.do(table.owner, "move", character=table.a, to="g6")
    assert table.fight.fighters[table.a].facing == "west"
    assert table.refused(table.owner, "move", character=table.a, to="e6") == "out_of_reach"


@pytest.mark.parametrize("terrain", ["obstacle", "hill", "gap"])
def test_fighters_and_terrain_block_the_way(terrain):
    table = apart(1)
    table.do(table.gm, "paint", squares=["a2"], terrain=terrain)
    assert reach(table) == {}
    assert terrain.title() in str(table.refusal(table.owner, "move", character=table.a, to="a2").message)


def test_a_three_square_jump_out_of_ten_leaves_seven():
    table = Arena(sheet("movement 10", strides=[JUMP]), at=("a1", "a2"))
    table.do(table.gm, "paint", squares=["b1", "c1", "b2"], terrain="gap")
    table.do(table.owner, "move", character=table.a, to="d1")
    assert ranges.steps_left(table.fight, table[table.a]) == 7
    assert table.told("moved")[0]["stances"] == ["Long jump"]


@pytest.mark.parametrize(
    ("stride", "squares", "crosses"),
    [(JUMP, ["b1"], False), (Stride(name="Climb", terrain="hill", length=2), ["b1"], True)]
    + [(Stride(name="Climb", terrain="hill", length=2), ["b1", "c1"], False)],
)
def test_a_stance_crosses_only_its_own_terrain_and_only_so_far(stride, squares, crosses):
    table = Arena(sheet(strides=[stride]), at=("a1", "a2"))
    table.do(table.gm, "paint", squares=squares, terrain="hill")
    assert bool(reach(table)) == crosses


@pytest.mark.parametrize(("squares", "penalty", "lunge"), [(2, 0, False), (3, 1, False), (4, 2, False), (5, 3, True)])
def test_past_the_attack_range_each_square_costs_one(squares, penalty, lunge):
    table = apart(squares, sheet("range 2, Spear 1d10 1-2 +2"))
    table.attack()
    assert (table.blow.penalty, table.blow.lunge) == (penalty, lunge)


def test_the_penalty_can_lose_the_roll_and_further_than_a_lunge_is_refused():
    table = apart(2, sheet("Short sword 1d10 23-54 +1"))
    table.attack(6, 5, 1)
    assert table.blow.outcome == "defended"
    table = apart(4, sheet("Short sword 1d10 23-54 +1"))
    assert table.refused(table.owner, "attack", character=table.a, target=table.b) == "too_far"


def test_a_lunge_hits_on_a_natural_10_with_no_base_damage_and_no_critical():
    table = apart(2, initiative=(10, 2))
    table.attack(1)
    table.step("decline", 10, 9, 10)
    assert table.lost(table.b) == 10


def test_any_other_lunge_gives_a_counter_attack_which_cannot_be_countered():
    table = apart(2, sheet("hit 9"), initiative=(10, 2))
    table.attack(1)
    table.step("decline", 9)
    assert table.lost(table.b) == 0 and table.asks == ("counter", table.b)
    table.step("1", 9)
    assert table.fight.exchange.counter and table.blow.outcome == "missed"
    assert (table.asks, table.fight.active) == (None, table.b)


@pytest.mark.parametrize(
    ("squares", "insight", "face", "unseen"), [(3, 0, 1, True), (3, 0, 2, False), (6, 0, 4, True), (6, 1, 4, False)]
)
def test_the_notice_roll_must_be_above_n(squares, insight, face, unseen):
    table = apart(squares, sheet(PIKE), sheet(f"guard 3, insight {insight}"))
    table.attack(face)
    assert (table.blow.need, table.blow.unseen) == (squares - 2, unseen)


def test_inside_the_guard_range_there_is_nothing_to_notice():
    table = apart(2, sheet(PIKE))
    table.attack()
    assert table.asks == ("hit", table.a)


def test_an_unseen_missile_hits_and_lodges():
    table = apart(3, sheet(BOW), sheet("natural 1, armour 2, shield 3"))
    table.attack(1, 4)
    assert (table.lost(table.b), table[table.b].sheet.condition.lodged) == (8, 1)


def test_the_odds_of_a_missile_count_the_notice_roll():
    table = apart(3, sheet(f"range 3, {BOW}"))
    table.attack()
    assert table.blow.chance(0, 0, noticed=0.9) == pytest.approx(0.1 + 0.9 * 0.45)


def test_an_unseen_melee_blow_ignores_the_stance():
    table = apart(3, sheet(PIKE), sheet(guards=[PARRY]))
    table.attack(1, 1, 9, 4)
    assert (table.blow.outcome, table.lost(table.b)) == ("defended", 14)


def test_who_notices_may_take_the_hit_and_counter_attack():
    table = apart(3, sheet(BOW), sheet(BOW))
    table.attack(2)
    table.step("counter", 4)
    assert table.lost(table.b) == 14
    table.step("1", 2, 9, 1, 5)  # the first attacker notices too, but can only defend
    assert (table.lost(table.a), table.asks) == (15, None)


def test_the_fallen_do_not_counter_attack():
    table = apart(3, sheet(BOW), sheet(f"health 5, {BOW}"))
    table.attack(2)
    assert table.step("counter", 4)["over"]


def test_from_n_10_up_there_is_no_defence_and_only_armour_counts():
    table = apart(12, sheet(PIKE), sheet("natural 1, armour 2, shield 3"))
    table.attack(4)
    assert (table.blow.need, table.lost(table.b)) == (10, 12)
    table = apart(12, sheet(PIKE), sheet("insight 1"))
    table.attack(10)
    assert not table.blow.unseen


def test_obstacles_block_attacks_only_if_the_gm_says_so():
    table = apart(2, sheet(BOW))
    table.do(table.gm, "paint", squares=["b1"], terrain="obstacle")
    assert ranges.foes_in_reach(table.table, table.fight, table[table.a])
    table.do(table.gm, "reshape_field", cover=True)
    assert table.refused(table.owner, "attack", character=table.a, target=table.b) == "screened"


@pytest.mark.parametrize(("end", "screened"), [("c3", True), ("c2", True), ("b3", True), ("c1", False), ("d2", False)])
def test_a_line_that_only_grazes_an_obstacle_is_clear(end, screened):
    grid = Grid(width=4, height=4, terrain={"b2": "obstacle"}, cover=True)
    assert grid.screens("a1", end) == grid.screens(end, "a1") == screened


def test_an_attacker_turns_to_face_the_target():
    table = Arena(at=("e5", "d5"))
    table.attack()
    assert table.fight.fighters[table.a].facing == "west"


def test_only_the_gm_shapes_the_field_and_nobody_ends_up_off_it():
    table = Arena(at=("p16", "a1"))
    assert table.refused(table.owner, "paint", squares=["b2"], terrain="gap") == "gm_only"
    assert table.refused(table.gm, "paint", squares=["q1"], terrain="gap") == "off_the_grid"
    assert table.refused(table.gm, "paint", squares=["a1"], terrain="gap") == "square_taken"
    table.do(table.gm, "paint", squares=["a1", "b2", "k9"], terrain="gap")
    assert table.refused(table.gm, "place_fighter", character=table.a, at="b2") == "square_blocked"
    table.do(table.gm, "reshape_field", width=4, height=4)
    assert table.fight.grid.terrain == {"b2": "gap"} and table.fight.grid.holds(table.at(table.a))


def test_a_run_of_squares_is_drawn_as_one_rectangle():
    assert board.outline(["c1", "a1", "b1", "e1", "a2"]) == "M0 0h3v1h-3zM4 0h1v1h-1zM0 1h1v1h-1z"


def test_a_step_stays_on_the_field_up_to_each_edge():
    grid = Grid(width=4, height=5)
    assert set(grid.routes("b4", "north", 9, [], ())) == {named(x, y) for x in range(4) for y in range(5)} - {"b4"}
    assert [grid.slide("b4", way, 9, ()) for way in ("west", "east", "south")] == ["a4", "d4", "b5"]


def test_a_stance_crosses_only_its_terrain_past_nobody_and_only_where_walking_is_dearer():
    grid = Grid(width=8, height=4, terrain={"b1": "gap"})
    assert "d1" not in grid.routes("a1", "east", 3, [JUMP], {"c1"})
    assert all(not route.stances for route in Grid(width=8, height=4).routes("a1", "east", 9, [JUMP], ()).values())
    vault = Stride(name="Vault", terrain="gap", length=6)
    assert grid.routes("a1", "east", 6, [vault], ())["c1"].cost == 4


@pytest.mark.parametrize(
    ("start", "end", "terrain", "screens"),
    [
        ("c3", "e3", {"d3": "hill"}, False),
        ("c3", "e3", {"b3": "obstacle", "f3": "obstacle"}, False),
        ("e3", "c3", {"f3": "obstacle"}, False),
        ("c3", "c5", {"c2": "obstacle", "c6": "obstacle"}, False),
        ("c5", "c3", {"c6": "obstacle"}, False),
        ("c3", "c5", {"c4": "obstacle"}, True),
        ("c3", "e3", {"d3": "obstacle"}, True),
    ],
)
def test_only_an_obstacle_between_the_two_is_cover(start, end, terrain, screens):
    assert Grid(width=8, height=8, terrain=terrain, cover=True).screens(start, end) == screens


def test_each_turn_has_its_own_movement_and_a_diagonal_attack_turns_nobody_who_need_not():
    table = Arena(sheet("range 5"), at=("e5", "g4"))
    table.do(table.owner, "move", character=table.a, to="f5")
    assert [ranges.steps_left(table.fight, table[id]) for id in (table.a, table.b)] == [3, 4]
    table.do(table.gm, "set_effect", character=table.a, effect="subdue", rounds=1)
    assert ranges.steps_left(table.fight, table[table.a]) == 0
    table.attack(6, 5, 4)
    assert (
        table.fight.fighters[table.a].facing,
        table.blow.penalty,
        ranges.steps_left(table.fight, table[table.b]),
    ) == ("east", 0, 4)


@pytest.mark.parametrize(("obstacle", "end"), [("a2", "b6"), ("b1", "f2")])
def test_an_obstacle_in_the_attackers_own_row_or_column_screens_a_slanting_shot(obstacle, end):
    assert Grid(width=8, height=8, cover=True, terrain={obstacle: "obstacle"}).screens("a1", end)


def test_a_foe_too_far_off_is_refused_with_the_reach():
    table = apart(5, sheet("Spear 1d8 1-2 +2"))
    assert "Spear reaches 3," in str(table.refusal(table.owner, "attack", character=table.a, target=table.b).message)


@pytest.mark.parametrize(("weapons", "only"), [("", True), (f"Knife 1d4 1-2, {PIKE}", False)])
def test_a_foe_is_reached_only_by_lunge_if_no_weapon_reaches_them(weapons, only):
    table = apart(2, sheet(weapons))
    assert ranges.only_by_lunge(table.table, table.fight, table[table.a], table[table.b]) == only


def test_a_square_is_named_in_text():
    table = Arena()
    assert table.refused(table.owner, "move", character=table.a, to=5) == "malformed"


def test_the_count_of_lodged_missiles_has_its_limit(monkeypatch):
    monkeypatch.setattr(landing, "MOST_LODGED", 2)
    table = apart(5, sheet(BOW))
    table[table.b].sheet.condition.lodged = 2
    table.attack(1, 4)
    assert table.blow.lodged and table[table.b].sheet.condition.lodged == 2
