"""The rulings of docs/rules/skirmish.md that come into play only where two rules meet."""

import pytest

from rules.games import game
from rules.games.skirmish import ranges
from tests.rules.skirmish.arena import JUMP, PARRY, Arena, sheet

HIT = (6, 5, 4)  # hit, defence and the weapon's die: 14 damage
BOW = "Bow 1d8 1-2 +20 ranged"


def lay(table, id, effect, rounds=2):
    table.do(table.gm, "set_effect", character=id, effect=effect, rounds=rounds)


def test_an_effect_brought_into_a_fight_runs_from_its_first_round():
    table = Arena()
    table.do(table.gm, "end_fight")
    lay(table, table.b, "bleed", 3)
    table.do(table.gm, "set_up_fight", sides={table.a: 1, table.b: 2})
    table.do(table.gm, "begin_fight", faces=[])
    table.roll(9, 2)
    table.finish_round()
    assert table.asks == ("bleed", table.b)
    table.step(None, 7, 7)
    assert (table.lost(table.b), table.effects(table.b)) == (7, {"bleed": 2})


def test_the_stunned_are_lowest_in_initiative_at_once():
    table = Arena()
    lay(table, table.a, "stun")
    assert table.fight.active == table.b
    table.attack(4, character=table.b, target=table.a)
    assert table.lost(table.a) == 14


def test_a_latecomer_can_be_attacked_but_has_no_turn_until_the_next_round():
    table = Arena()
    late = table.give(table.other, sheet())
    table.do(table.gm, "place_fighter", character=late, side=2, at="d5")
    table.attack(*HIT, target=late)
    table.do(table.gm, "end_turn", character=table.b, faces=[])
    assert (table.lost(late), table.fight.round) == (14, 2)


def test_a_critical_and_a_failed_instant_death_add_30_each():
    table = Arena(initiative=(10, 2))
    table.attack(5)
    table.step("contest", 4, 1, 6, 5, 99, 4)
    assert table.lost(table.b) == 14 + 60


def test_a_push_follows_the_longer_axis():
    table = Arena(sheet("range 3"), sheet("guard 9"), at=("e5", "g4"), initiative=(10, 2))
    table.attack(6)
    table.step("decline", *HIT, 1, 9)
    assert table.at(table.b) == "i4"


def test_a_defence_of_10_can_still_meet_a_lunge():
    table = Arena(b=sheet(guards=[PARRY]), at=("a1", "c1"))
    table.attack(10, 10)
    table.step("1", 9)
    assert table.lost(table.b) == 9 - PARRY.block and not table.asks


@pytest.mark.parametrize(("faces", "lost"), [((9,), 0), ((10, 4), 4)])
def test_a_lunge_needs_its_10_even_against_the_stunned(faces, lost):
    table = Arena(at=("a1", "c1"))
    lay(table, table.b, "stun")
    table.attack(*faces)
    assert table.lost(table.b) == lost and not table.asks


def test_a_counter_attack_rolls_no_insight_even_on_a_natural_10():
    table = Arena(initiative=(9, 2, 10), more=[(sheet("guard 1"), "d5", 1)])
    (ally,) = table.more
    table.do(table.gm, "end_turn", character=ally, faces=[])
    lay(table, table.a, "taunt")
    table.attack(9)
    table.step("counter", *HIT)
    table.step("1")
    assert table.fight.exchange.counter and table.asks == ("hit", ally)


def test_a_missile_hits_the_taunted_with_no_roll_and_lodges():
    table = Arena(sheet(BOW))
    lay(table, table.b, "taunt")
    table.attack(4)
    assert (table.lost(table.b), table[table.b].sheet.condition.lodged) == (14, 1)


def test_the_taunted_spare_only_the_square_behind():
    around = ["d4", "f4", "d5", "f5", "d6", "f6", "e6"]
    table = Arena(initiative=(9, 1, 2, 3, 4, 5, 6, 7, 8), more=[(sheet(), square, 1) for square in around])
    lay(table, table.a, "taunt")
    struck = ranges.swept(table.table, table.fight, table[table.a], table.b)
    assert {table.at(id) for id in struck} == {"e4", *around} - {"e6"}


def test_with_no_grid_the_taunted_strike_only_their_target():
    table = Arena(map="none", initiative=(9, 2, 1), more=[(sheet(), None, 2)])
    lay(table, table.a, "taunt")
    table.attack(*HIT)
    assert [table.lost(id) for id in (table.b, *table.more)] == [4, 0]


def test_no_healing_spares_stamina():
    table = Arena()
    lay(table, table.b, "no_healing")
    for gauge in ("injury", "stamina"):
        table.do(table.gm, "hurt", character=table.b, gauge=gauge, amount=9)
    assert table.refused(table.gm, "heal", character=table.b, gauge="injury", amount=5) == "no_healing"
    table.do(table.gm, "heal", character=table.b, gauge="stamina", amount=5)
    assert table.lost(table.b, "stamina") == 4


def test_an_npcs_stances_outlast_a_new_line_of_stats_and_go_with_a_copy():
    skirmish = game("skirmish")
    edited = skirmish.npc_sheet("Health 40", sheet(guards=[PARRY], strides=[JUMP]), skirmish.preset())
    build = skirmish.npc_copy(edited).build
    assert (build.numbers["health"], build.guard_stances, build.movement_stances) == (40, [PARRY], [JUMP])


def test_a_fighter_who_is_a_draft_again_fights_on_but_only_the_gm_changes_the_build():
    t = Arena()
    t[t.a].status = "submitted"
    assert t.refused(t.owner, "build", character=t.a, numbers={"health": 500}) == "fighting"
    t.do(t.gm, "reopen", character=t.b)
    t.do(t.gm, "build", character=t.b, numbers={"health": 300})
    t.do(t.gm, "hurt", character=t.b, gauge="health", amount=20)
    t.do(t.gm, "place_fighter", character=t.b, at="e3")
    assert (t[t.b].status, t[t.b].sheet.left("health")) == ("draft", 280)


def test_an_effect_that_a_latecomer_brings_runs_from_the_first_round_that_they_roll_in():
    table = Arena(initiative=())
    late = table.give(table.other, sheet())
    table.do(table.gm, "set_effect", character=late, effect="bleed", rounds=1)
    table.do(table.gm, "place_fighter", character=late)
    table.do(table.gm, "roll_initiative", character=late, faces=[5]), table.roll(9, 2), table.finish_round()
    assert table.asks == ("bleed", late)
