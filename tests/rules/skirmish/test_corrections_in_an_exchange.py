"""What has yet to be rolled goes by the sheets as the GM has put them right."""

import pytest

from rules.refusals import Refused
from tests.rules.skirmish.arena import PARRY, Arena, sheet

BOW = "Bow 10 1d8 20-45 +5 ranged"


def shot(**given):
    """From four squares off, waiting for the roll to notice."""
    table = Arena(a=sheet(BOW), b=sheet("guard range 1"), at=("e8", "e4"), **given)
    table.attack()
    assert (table.asks, table.blow.need) == (("notice", table.b), 4)
    return table


def correct(table, id, **numbers):
    table.do(table.gm, "correct", character=id, numbers=numbers)


def set_effect(table, effect, rounds):
    table.do(table.gm, "set_effect", character=table.b, effect=effect, rounds=rounds)


def test_a_roll_to_notice_goes_by_the_corrected_guard_range():
    table = shot()
    correct(table, table.b, guard_range=3)
    table.step(None, 3)
    assert (table.blow.need, table.blow.unseen) == (2, False)


def test_a_roll_to_notice_is_dropped_with_its_need_and_comes_back_on_an_undo():
    table = shot()
    correct(table, table.b, guard_range=5)
    assert table.asks == ("hit", table.a)
    table.undo(table.gm)
    assert (table.asks, table.blow.need) == (("notice", table.b), 4)


def test_a_roll_to_notice_that_was_made_stands():
    table = shot()
    table.step(None, 3), correct(table, table.b, guard_range=5)
    assert (table.blow.need, table.blow.undefended, table.asks) == (4, "missile", ("damage", table.a))


def test_the_range_penalty_is_corrected_until_the_hit_is_rolled():
    table = shot()
    correct(table, table.a, attack_range=3)
    assert table.blow.penalty == 1
    table.step(None, 9, 5), correct(table, table.a, attack_range=4)
    assert (table.blow.penalty, table.asks) == (1, ("defence", table.b))


def test_moving_a_token_leaves_the_distance_that_the_attack_was_made_at():
    table = shot()
    table.do(table.gm, "place_fighter", character=table.b, at="p16"), correct(table, table.b, armour=1)
    assert (table.blow.distance, table.blow.need, table.blow.lunge) == (4, 4, False)


def test_damage_is_rolled_with_the_corrected_weapon():
    table = Arena()
    table.attack(9), table.do(table.gm, "write_weapon", character=table.a, entry=1, text="Sword 10 1d6 5-7")
    table.step(None, 1, 6, 1)
    assert table.lost(table.b) == 10 + 6 + 5


def test_an_attack_keeps_a_weapon_that_is_taken_off_the_sheet():
    table = Arena(a=sheet("Sword 10 1d10 23-54, Knife 10 1d4 1-2"))
    table.attack(9), table.do(table.gm, "erase_entry", character=table.a, among="weapons", entry=1, revision=1)
    assert table.fight.exchange.weapon.name == "Sword"


def test_a_chosen_stance_blocks_its_corrected_figure():
    table = Arena(b=sheet(guards=[PARRY]))
    table.attack(1, 9), table.step("1")
    table.do(table.gm, "write_guard_stance", character=table.b, entry=1, name="Parry", block=9, cost=3)
    table.step(None, 4)
    assert (table.lost(table.b), table.lost(table.b, "stamina")) == (10 + 4 - 9, 3)


def test_someone_stunned_before_their_defence_rolls_none():
    table = Arena()
    table.attack(2), set_effect(table, "stun", 2)
    assert (table.blow.undefended, table.asks) == ("stunned", ("damage", table.a))


def test_someone_whose_stun_is_ended_before_the_damage_defends():
    table = Arena(b=sheet(guards=[PARRY]))
    set_effect(table, "stun", 2), table.attack(), set_effect(table, "stun", 0)
    assert table.asks == ("hit", table.a)
    table.step(None, 2, 9)
    assert (table.blow.outcome, table.asks) == ("defended", ("stance", table.b))


def test_someone_whose_taunt_is_ended_before_their_defence_may_use_a_stance():
    table = Arena(b=sheet(guards=[PARRY]))
    set_effect(table, "taunt", 2), table.attack(2), set_effect(table, "taunt", 0), table.step(None, 9)
    assert (table.fight.exchange.hit.face, table.asks) == (2, ("stance", table.b))


def test_a_defence_that_was_rolled_stands():
    table = Arena()
    table.attack(2, 9), set_effect(table, "stun", 2)
    assert (table.blow.outcome, table.blow.undefended, table.asks) == ("defended", None, ("damage", table.a))


@pytest.mark.parametrize(("choice", "then"), [("defend", "hit"), ("counter", "damage")])
def test_a_correction_does_not_ask_for_a_choice_again(choice, then):
    table = Arena(a=sheet(BOW), b=sheet(f"guard range 1, {BOW}"), at=("e8", "e4"))
    table.attack(9), table.step(choice), correct(table, table.b, guard_range=2)
    assert table.asks == (then, table.a)


def test_an_edit_is_not_undone_under_a_fight_that_its_fighter_has_joined_since():
    table = Arena()
    late = table.give(table.other, sheet())
    table.do(table.gm, "hurt", character=late, amount=9)
    hurt = table.receipt
    table.do(table.gm, "place_fighter", character=late), table.attack(6, 5, 4)
    with pytest.raises(Refused) as caught:
        table.undo(table.gm, hurt)
    assert "the fight" in str(caught.value.refusal.message)
    table.do(table.gm, "end_fight"), table.undo(table.gm, hurt)
    assert table.lost(late) == 0


def fell(table):
    table.do(table.gm, "hurt", character=table.b, amount=200)


@pytest.mark.parametrize("disable", [fell, lambda table: set_effect(table, "stun", 2)])
def test_someone_stunned_or_felled_meanwhile_makes_no_choice(disable):
    table = Arena(a=sheet(BOW), b=sheet(f"guard range 1, {BOW}"), at=("e8", "e4"))
    table.attack(9)
    assert table.asks == ("respond", table.b)
    disable(table)
    assert table.asks[1] == table.a

    table = Arena(b=sheet(guards=[PARRY]))
    table.attack(1, 9)
    assert table.asks == ("stance", table.b)
    disable(table)
    assert table.asks == ("damage", table.a)


def test_the_fallen_neither_notice_nor_defend_until_their_health_is_put_right():
    table = shot()
    fell(table), table.step(None, 2)
    assert table.asks == ("damage", table.a)
    table.do(table.gm, "correct", character=table.b, left={"health": 20})
    table.step(None, 9, 9)
    assert (table.blow.notice.face, table.blow.outcome) == (9, "defended")
