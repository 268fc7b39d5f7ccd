"""Intentions, targets and skills in the Pain, and when changing one wastes the round."""

import pytest

from tests.rules.tsoy.scene import duel


@pytest.fixture
def t():
    return duel()


def test_changing_intention_after_the_first_roll_wastes_the_round(t):
    t.by(t.a, "declare", intention="Kill him")
    t.by(t.a, "declare", intention="Drive him off")
    assert not t.side(t.a).defending
    t.do(t.gm, "roll_npcs", [4, 4])
    t.by(t.a, "declare", intention="Rob him")
    t.resolve(6, 6)
    assert (t.harm(t.a)[0], t.harm(t.foe)[0], t.side(t.a).defending) == (0, 0, False)


def test_by_house_rule_any_new_intention_costs_the_round():
    t = duel(new_intention_costs_round=True)
    t.by(t.a, "declare", intention="Kill him")
    t.resolve(1, 1, 1, 1)
    t.by(t.a, "declare", intention="Rob him")
    assert t.side(t.a).defending


def test_the_newly_bloodied_change_freely(t):
    t.by(t.a, "declare", intention="Kill him")
    t.do(t.gm, "roll_npcs", [4, 4])
    t.close(t.do(t.gm, "take_damage", [1, 1], character=t.a, amount=20, pool="vigor")["check"])
    t.by(t.a, "declare", intention="Get away")
    assert not t.side(t.a).defending


def test_a_new_target_is_a_new_intention_unless_the_gm_allows_it(t):
    second = t.npc()
    t.by(second, "join_pain", target=t.a)
    t.roll(t.foe, "melee", 1, 1)
    t.by(t.a, "declare", target=second)
    assert t.side(t.a).defending and t.denied(t.a, "declare", free=True) == "gm_only"
    t.do(t.gm, "declare", character=t.a, free=True)
    assert (t.side(t.a).target, t.side(t.a).defending) == (second, False)


def test_a_skill_changes_freely_until_it_is_rolled(t):
    t.roll(t.foe, "melee", 1, 1)
    t.by(t.a, "declare", skill="stay_up"), t.by(t.a, "declare", skill="stay_up", pool="reason")
    assert (t.side(t.a).score, t.side(t.a).pool, t.side(t.a).defending, t.told("declared")) == (9, "reason", False, [])
    t.roll(t.a, "stay_up", 1, 1)
    assert t.denied(t.a, "declare", skill="melee") == "rolled" and t.side(t.a).pool == "reason"
    t.by(t.a, "declare", skill="stay_up", intention="Outlast him")
    assert not t.side(t.a).defending


def test_a_wasted_round_stays_wasted_until_the_gm_says_otherwise(t):
    t.by(second := t.npc(), "join_pain", target=t.a)
    t.roll(t.foe, "melee", 1, 1)
    t.do(t.gm, "declare", character=t.a, target=second, free=True)
    assert not t.side(t.a).defending
    t.by(t.a, "declare", target=t.foe), t.by(t.a, "declare", intention="Win")
    assert t.side(t.a).defending


@pytest.mark.parametrize(("costs", "rounds"), [(False, 1), (True, 0)])
def test_a_new_intention_before_any_roll_is_free_and_by_house_rule_only_in_the_first_round(costs, rounds):
    t = duel(new_intention_costs_round=costs)
    t.by(t.a, "declare", intention="Kill him")
    for _round in range(rounds):
        t.resolve(1, 1, 1, 1)
    t.by(t.a, "declare", intention="Rob him")
    assert not t.side(t.a).defending


@pytest.mark.parametrize(
    ("first", "wasted"), [("nothing", False), ("a change", True), ("a round", True), ("words", False)]
)
def test_the_free_change_of_the_bloodied_is_one_and_lasts_a_round(t, first, wasted):
    t.by(second := t.npc(), "join_pain", target=t.a)
    t.do(t.gm, "correct_harm", character=t.a, state="bloodied")
    if first == "a round":
        t.resolve(*[1] * 7)
    elif first != "nothing":
        t.by(t.a, "declare", **({"target": second} if first == "a change" else {"intention": "Win"}))
    t.roll(t.foe, "melee", 1, 1)
    t.by(t.a, "declare", target=t.foe if first == "a change" else second)
    assert t.side(t.a).defending == wasted


def test_damage_with_no_step_down_gives_no_free_change(t):
    t[t.a].sheet.harm.state = "broken"
    t.do(t.gm, "correct_harm", character=t.a, damage=20)
    t.close(t.do(t.gm, "take_damage", [1, 1], character=t.a, amount=1, pool="vigor")["check"])
    assert not t.state.conflict.fighter(t.a).free_change


def test_whoever_loses_their_target_gets_another_and_may_change_it_freely(t):
    second, third = t.npc(), t.npc()
    t.by(second, "join_pain", target=t.a), t.by(third, "join_pain", target=t.a), t.by(t.b, "join_pain", target=third)
    t.by(t.foe, "add_die", check=t.state.round.id, source="pool")
    t.by(t.foe, "give_up")
    free = [each.character for each in t.state.conflict.fighters if each.free_change]
    assert (t.side(t.a).target, t.side(t.b).target, free, t.pools(t.foe)) == (second, third, [t.a], (4, 4, 4))
    t.roll(second, "melee", 1, 1, 1, spend=1), t.by(second, "give_up")
    assert t.pools(second) == (3, 4, 4)


def test_declaring_what_already_stands_adds_no_line(t):
    t.by(t.a, "declare", intention="Win"), t.do(t.gm, "declare", character=t.a, free=True)
    t.roll(t.foe, "melee", 1, 1), t.by(t.a, "declare", intention="Flee"), t.by(t.a, "declare", intention="Flee")
    assert [(told["intention"], told["wasted"]) for told in t.told("declared")] == [("Win", False), ("Flee", True)]
