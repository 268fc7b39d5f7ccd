import pytest

from rules.games.skirmish import ranges
from rules.games.skirmish.sheet import Guard
from tests.rules.skirmish.arena import PARRY, Arena, sheet

HIT = (6, 5, 4)  # hit, defence and the weapon's die: 14 damage


def struck(effect, *faces, **setting):
    table = Arena(**{"initiative": (10, 2)} | setting)
    table.attack(effect)
    table.step("decline", *faces)
    return table


@pytest.mark.parametrize(
    ("own", "theirs", "faces", "effects"),
    [
        (0, 0, (4,), {}),
        (0, 0, (3,), {"subdue": 4}),
        (0, 0, (2, 3, 3, 8), {"subdue": 4, "no_healing": 12}),
        (2, 0, (4, 4), {"subdue": 4, "bleed": 3}),
        (2, 3, (3,), {}),
    ],
)
def test_a_contest_cancels_the_effect_or_adds_a_different_one(own, theirs, faces, effects):
    table = Arena(sheet(f"insight {own}"), sheet(f"insight {theirs}"), initiative=(10, 2))
    table.attack(3)
    table.step("contest", *faces, *HIT)
    assert table.effects(table.b) == effects


@pytest.mark.parametrize("stance", ["1", "none"])
def test_effects_land_only_with_a_hit(stance):
    table = struck(3, 5, 5, b=sheet(guards=[PARRY]))
    table.step(stance, 4)
    assert table.effects(table.b) == {}


def test_a_critical_adds_30():
    table = struck(1, *HIT)
    assert table.lost(table.b) == 44


def test_the_stunned_do_nothing_and_cannot_contest_or_defend():
    table = struck(2, *HIT, 1)
    assert table.effects(table.b) == {"stun": 1} and table.fight.round == 2
    table.roll(10)
    table.attack(1, 4)
    assert table.lost(table.b) == 14 + 44
    assert table.effects(table.b) == {} and table.fight.round == 3


def test_the_subdued_cannot_move_but_can_attack():
    table = struck(3, *HIT)
    assert table.refused(table.other, "move", character=table.b, to="e3") == "subdued"
    table.finish_round()
    table.roll(1, 5)
    table.attack(*HIT, character=table.b, target=table.a)
    assert table.lost(table.a) == 14


def test_bleeding_runs_for_three_rounds_from_the_next():
    table = struck(4, *HIT)
    table.finish_round()
    assert (table.lost(table.b), table.effects(table.b)) == (14, {"bleed": 3})
    for left in ({"bleed": 2}, {"bleed": 1}, {}):
        table.roll(5, 2)
        table.do(table.owner, "end_turn", character=table.a)
        table.do(table.other, "end_turn", [10, 50], character=table.b)
        assert table.effects(table.b) == left
    assert (table.lost(table.b), table[table.b].sheet.left("injury")) == (44, 0)
    assert table[table.b].sheet.able and table.told("effects_ended")[0]["effects"] == ["bleed"]


def test_a_renewed_wound_still_bleeds_that_round():
    table = struck(4, *HIT)
    table.finish_round()
    table.roll(10, 2)
    table.attack(4)
    table.step("decline", *HIT)
    table.finish_round()
    table.step(None, 7, 7)
    assert (table.lost(table.b), table.effects(table.b)) == (35, {"bleed": 3})


@pytest.mark.parametrize(("held", "kept"), [(2, 4), (9, 9)])
def test_a_repeated_effect_keeps_the_longer_duration(held, kept):
    table = Arena(initiative=(10, 2))
    table.do(table.gm, "set_effect", character=table.b, effect="subdue", rounds=held)
    table.attack(3)
    table.step("decline", *HIT)
    assert table.effects(table.b) == {"subdue": kept}


def test_instant_death_kills_on_100_whatever_the_defences():
    table = struck(5, 6, 5, 100, b=sheet("armour 999"))
    assert table.blow.felled == "dead" and table.fight.over
    assert table.refused(table.gm, "heal", character=table.b, amount=5) == "dead"
    table.do(table.gm, "correct", character=table.b, left={"health": 5})
    assert table[table.b].sheet.standing


@pytest.mark.parametrize("edit", ["correct", "build"])
def test_a_higher_maximum_gives_the_dead_no_health(edit):
    table = struck(5, 6, 5, 100)
    table.do(table.gm, edit, character=table.b, numbers={"health": 220})
    table.do(table.gm, "correct", character=table.b, lodged=1)
    assert (table[table.b].sheet.condition.dead, table[table.b].sheet.left("health")) == (True, 0)
    table.do(table.gm, "correct", character=table.b, left={"health": 5})
    assert (table[table.b].sheet.standing, table[table.b].sheet.left("health")) == (True, 5)


def test_instant_death_is_otherwise_a_critical():
    table = struck(5, 6, 5, 99, 4)
    assert table.lost(table.b) == 44


@pytest.mark.parametrize(("die", "footing", "end", "effects"), [(1, 3, "h5", {}), (3, 2, "j5", {"subdue": 4})])
def test_a_push_goes_straight_back_and_may_subdue(die, footing, end, effects):
    table = struck(6, *HIT, die, footing, at=("e5", "f5"))
    assert (table.at(table.b), table.effects(table.b)) == (end, effects)


def test_edges_obstacles_and_fighters_stop_a_push():
    table = struck(6, *HIT, 3, 9)
    assert table.at(table.b) == "e1"
    table = struck(6, *HIT, 3, 9, initiative=(10, 2, 1), more=[(sheet(), "e2", 2)])
    assert table.at(table.b) == "e3"
    table = struck(6, *HIT)
    table.do(table.gm, "paint", squares=["e3"], terrain="obstacle")
    assert table.at(table.b) == "e4"


def test_on_a_diagonal_the_attacker_picks_the_way():
    table = struck(6, *HIT, a=sheet("range 2"), at=("e5", "f4"))
    assert table.refused(table.owner, "take_step", choice="south") == "no_choice"
    table.step("east", 1, 9)
    assert table.at(table.b) == "h4"


def test_piercing_leaves_only_natural_defence():
    table = struck(7, 6, 5, 1, b=sheet("natural 10, armour 20, shield 20"))
    assert table.lost(table.b) == 1


def test_under_no_healing_only_magic_stops_bleeding_and_a_failed_try_hurts():
    table = struck(8, *HIT)
    on = {"character": table.b}
    assert table.effects(table.b) == {"no_healing": 12}
    assert table.refused(table.gm, "heal", amount=5, **on) == "no_healing"
    table.do(table.gm, "set_effect", effect="bleed", rounds=3, **on)
    assert table.refused(table.gm, "stop_bleeding", by="aid", **on) == "no_healing"
    table.do(table.gm, "stop_bleeding", [77], by="failed_magic", **on)
    assert table.lost(table.b) == 14 + 77 and "bleed" in table.effects(table.b)
    table.do(table.gm, "stop_bleeding", [], by="magic", **on)
    assert "bleed" not in table.effects(table.b)


def test_the_taunted_move_further_and_notice_nothing():
    table = struck(9, *HIT, b=sheet(guards=[PARRY]))
    assert (table.effects(table.b), table[table.b].sheet.steps) == ({"taunt": 2}, 4 + 3)
    table.finish_round()
    table.roll(5, 2)
    table.attack(1, 9, 4)
    assert (table.blow.outcome, table.blow.stance, table.lost(table.b)) == ("defended", None, 28)


def test_the_taunted_strike_the_seven_squares_around_without_base_damage():
    around = [(sheet(), square, 1) for square in ("d6", "f5", "e6", "e7")]
    table = Arena(sheet("Axe 10 1d12 1-2"), initiative=(9, 2, 3, 4, 5, 6), more=around)
    table.do(table.gm, "set_effect", character=table.a, effect="taunt", rounds=2)
    table.attack(6, 5, 7, 1, 10)
    assert [blow.outcome for blow in table.fight.exchange.blows] == ["hit", "defended", "hit"]
    assert [table.lost(id) for id in (table.b, *table.more)] == [10, 10, 10, 0, 0]


def test_pain_takes_stamina_and_the_shield():
    wall = Guard(name="Wall", block=9, shield=True)
    table = struck(10, *HIT, 2, 7, b=sheet("shield 4", guards=[wall]))
    assert (table.lost(table.b), table.lost(table.b, "stamina"), table.effects(table.b)) == (10, 7, {"pain": 2})
    table.finish_round()
    table.roll(5, 2)
    table.attack(1, 9, 4)
    assert table.lost(table.b) == 10 + 14


def test_a_new_scene_ends_effects_only_after_the_fight():
    table = struck(3, *HIT)
    table.do(table.gm, "start_scene")
    assert table.effects(table.b)
    table.do(table.gm, "end_fight")
    table.do(table.gm, "start_scene")
    assert not table.effects(table.b) and table.lost(table.b) == 14


def test_a_game_session_after_the_first_is_a_new_scene():
    table = struck(3, *HIT)
    table.do(table.gm, "end_fight"), table.do(table.gm, "start_session")
    assert table.effects(table.b)
    table.do(table.gm, "start_session")
    assert not table.effects(table.b)


def test_instant_death_leaves_no_health_and_a_felled_fighter_takes_no_effect():
    table = struck(5, 6, 5, 100)
    assert table.lost(table.b) == 200
    table = struck(3, *HIT, b=sheet("health 14"))
    assert table.effects(table.b) == {}


@pytest.mark.parametrize(
    ("effect", "before", "sides"), [(10, (), 3), (6, (), 3), (6, (1,), 10), (2, (), 10), (10, (1,), 10)]
)
def test_each_effect_rolls_its_own_die_and_the_record_keeps_it(effect, before, sides):
    table = struck(effect, *HIT)
    assert table.refusal(table.gm, "take_step", faces=[*before, 99]).details == {"sides": sides}
    table.step(None, *[3, 3][: 1 + (effect != 2)])
    assert [roll.face for roll in table.fight.exchange.rolls][4:] == [3, 3][: 1 + (effect != 2)]


def test_a_push_stops_at_terrain_and_with_no_grid_is_only_told():
    table = Arena(initiative=(10, 2))
    table.do(table.gm, "paint", squares=["e2"], terrain="hill")
    table.attack(6), table.step("decline", *HIT, 3, 9)
    assert (table.at(table.b), table.blow.landed[0].amount) == ("e3", 1)
    assert struck(6, *HIT, 3, 9, map="none").blow.landed[0].amount == 4


def test_no_healing_spares_stamina_and_otherwise_aid_works_and_failed_magic_is_harmless():
    table = Arena()
    on = {"character": table.b}
    assert table.refused(table.gm, "stop_bleeding", by="aid", **on) == "not_bleeding"
    table.do(table.gm, "set_effect", effect="bleed", rounds=3, **on)
    for by in ("failed_magic", "aid"):
        table.do(table.gm, "stop_bleeding", [], by=by, **on)
    for gauge in ("health", "stamina"):
        (
            table.do(table.gm, "hurt", gauge=gauge, amount=30, **on),
            table.do(table.gm, "heal", gauge=gauge, amount=2, **on),
        )
        table.do(table.gm, "set_effect", effect="no_healing", rounds=3, **on)
    table.do(table.gm, "set_effect", effect="no_healing", rounds=0, **on)
    assert (table.lost(table.b), table.lost(table.b, "stamina"), table.effects(table.b)) == (28, 18, {})
    table.do(table.gm, "recover", **on)
    assert table[table.b].sheet == sheet()


def test_a_backlash_is_a_d100_that_can_end_the_fight_and_is_never_undone():
    table = Arena(b=sheet("health 50"))
    for effect in ("bleed", "no_healing"):
        table.do(table.gm, "set_effect", character=table.b, effect=effect, rounds=3)
    given = {"character": table.b, "by": "failed_magic"}
    assert table.refusal(table.gm, "stop_bleeding", faces=[], **given).details["sides"] == 100
    table.do(table.gm, "stop_bleeding", [50], **given)
    assert table.fight.over and table.receipt is None


def test_bleeding_to_0_ends_the_fight_with_no_new_round_and_the_fallen_bleed_no_more():
    table = Arena(b=sheet("health 50"), initiative=(9, 2, 1), more=[(sheet(), "a1", 2)])
    for id in (table.b, *table.more):
        table.do(table.gm, "set_effect", character=id, effect="bleed", rounds=1)
    table.finish_round(), table.roll(9, 2, 1)
    table.do(table.gm, "hurt", character=table.more[0], amount=200), table.finish_round()
    assert [table.refusal(table.gm, "take_step", faces=faces).details for faces in ([51, 1], [1, 51])] == [
        {"sides": 50}
    ] * 2
    table.step(None, 50, 1)
    assert ([told["out"] for told in table.told("bled")], table.told("effects_ended")) == ([True], [])
    assert (table.fight.over, table.fight.round) == (True, 2)


def test_only_what_has_run_out_wears_off():
    table = Arena()
    for effect, rounds in [("pain", 1), ("subdue", 2)]:
        table.do(table.gm, "set_effect", character=table.b, effect=effect, rounds=rounds)
    table.finish_round(), table.roll(9, 2), table.finish_round()
    assert ([told["effects"] for told in table.told("effects_ended")], table[table.b].sheet.steps) == ([["pain"]], 0)


def test_a_stun_passes_the_turn_and_makes_its_victim_lowest_even_below_a_1():
    table = Arena(initiative=(9, 1))
    table.do(table.gm, "set_effect", character=table.a, effect="stun", rounds=1)
    assert (table.fight.active, ranges.routes(table.fight, table[table.a])) == (table.b, {})
    table.attack(4, character=table.b, target=table.a)
    assert (table.lost(table.a), table.blow.unseen) == (14, False)


def test_one_whose_stun_is_lifted_in_mid_round_has_no_turn_until_the_next():
    table = Arena(initiative=(0, 0))
    table.do(table.gm, "set_effect", character=table.b, effect="stun", rounds=1), table.roll(1)
    table.do(table.gm, "set_effect", character=table.b, effect="stun", rounds=0)
    assert ranges.rank(table.fight, table[table.b]) == 0
    table.do(table.gm, "end_turn", character=table.a, faces=[])
    assert table.fight.round == 2


@pytest.mark.parametrize(
    ("weapon", "effect", "to", "faces", "lodged"),
    [
        ("Bow 1d8 1-2 +9 ranged", "taunt", "e4", (4,), 1),
        ("Bow 1d8 1-2 +9 ranged", "stun", "e2", (4,), 1),
        ("Bow 1d8 1-2 +9 ranged", "stun", "e4", (4,), 0),
        ("Pike 1d8 1-2 +9", "stun", "e2", (4,), 0),
        ("Pike 1d8 1-2", "stun", "e3", (10, 4), 0),
    ],
)
def test_only_an_unseen_missile_lodges_and_only_a_lunge_rolls_against_the_undefended(weapon, effect, to, faces, lodged):
    table = Arena(sheet(weapon), at=("e5", to))
    table.do(table.gm, "set_effect", character=table.b, effect=effect, rounds=2), table.attack(*faces)
    assert (table.blow.outcome, table[table.b].sheet.condition.lodged) == ("hit", lodged)


@pytest.mark.parametrize("taunted", [False, True])
def test_only_the_taunted_strike_a_neighbour_and_only_their_target_takes_the_effect(taunted):
    around = [(sheet(), "d5", 1), (sheet(), "f6", 1), (sheet(), "f4", 1), (sheet(), "f2", 1)]
    table = Arena(at=("e5", "f5"), initiative=(10, 2, 3, 4, 5, 6), more=around)
    table.do(table.gm, "hurt", character=table.more[2], amount=200)
    table.do(table.gm, "set_effect", character=table.a, effect="taunt" if taunted else "pain", rounds=2)
    table.attack(3), table.step("decline", 6, *[5] * (1 + taunted), 4)
    assert [blow.target for blow in table.fight.exchange.blows] == [table.b, table.more[1]][: 1 + taunted]
    assert (table.effects(table.b), table.effects(table.more[1])) == ({"subdue": 4}, {})


@pytest.mark.parametrize(("taunted", "to", "penalty"), [(True, "f4", 0), (False, "f4", 1), (True, "f3", 2)])
def test_a_sweep_reaches_its_corners_with_no_penalty(taunted, to, penalty):
    table = Arena(sheet("Pike 1d8 1-2 +9"), at=("e5", to))
    table.do(table.gm, "set_effect", character=table.a, effect="taunt", rounds=int(taunted)), table.attack()
    assert table.blow.penalty == penalty


def test_with_no_grid_the_taunted_strike_only_their_target():
    table = Arena(map="none")
    table.do(table.gm, "set_effect", character=table.a, effect="taunt", rounds=1), table.attack(*HIT)
    assert table.lost(table.b) == 4


def test_a_sweep_pierces_only_its_targets_armour():
    table = Arena(b=sheet("armour 3"), initiative=(10, 2, 3), more=[(sheet("armour 3"), "f5", 1)])
    table.do(table.gm, "set_effect", character=table.a, effect="taunt", rounds=2)
    table.attack(7), table.step("decline", 6, 5, 5, 4)
    assert (table.lost(table.b), table.lost(table.more[0])) == (4, 1)


def test_the_defenders_insight_counts_in_a_contest():
    table = Arena(b=sheet("insight 2"), initiative=(10, 2))
    table.attack(3)
    table.step("contest", 2)
    assert table.fight.exchange.effects == []


def test_a_full_gauge_is_not_healed():
    table = Arena()
    assert table.refused(table.gm, "heal", character=table.a, amount=5) == "unhurt"
