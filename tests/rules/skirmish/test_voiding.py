import pytest

from rules.actions import Turn
from rules.dice import Dice
from rules.games.skirmish import staging
from rules.refusals import Refused
from tests.rules.skirmish.arena import PARRY, Arena, sheet


def test_a_roll_stands_but_the_gm_can_void_the_whole_attack():
    table = Arena(b=sheet("health 5", guards=[PARRY]))
    before = table.table.model_copy(deep=True)
    table.attack(5, 5)
    assert table.receipt is None
    table.step("1", 4)
    assert table.fight.over and table.refused(table.owner, "void") == "gm_only"
    table.do(table.gm, "void")
    assert (table.fight, table.table.characters) == (before.state.fight, before.characters)
    assert table.refused(table.gm, "void") == "nothing_to_void"


def test_voiding_never_takes_back_what_the_gm_did_meanwhile():
    table = Arena()
    table.attack(6)
    table.do(table.gm, "hurt", character=table.b, amount=9)
    table.do(table.gm, "void")
    assert (table.lost(table.b), table.fight.active, table.asks) == (9, table.a, None)


def test_voiding_takes_back_the_damage_and_keeps_what_was_painted_since():
    table = Arena()
    table.attack(6, 5, 4)
    table.do(table.gm, "paint", squares=["a1"], terrain="gap")
    assert table.lost(table.b)
    table.do(table.gm, "void")
    assert (table.lost(table.b), table.fight.active, table.fight.grid.terrain) == (0, table.a, {"a1": "gap"})


def test_an_attack_through_an_obstacle_can_be_voided_after_cover_is_switched_on():
    table = Arena(a=sheet("attack range 2"), at=("e6", "e4"))
    table.do(table.gm, "paint", squares=["e5"], terrain="obstacle")
    table.attack(6, 5, 4), table.do(table.gm, "reshape_field", cover=True)
    assert table.lost(table.b)
    table.do(table.gm, "void")
    assert table.lost(table.b) == 0
    assert table.refused(table.owner, "attack", character=table.a, target=table.b) == "screened"


def test_a_move_can_be_undone_until_something_else_happens():
    table = Arena(at=("e7", "e4"))
    table.do(table.owner, "move", character=table.a, to="e6")
    table.undo(table.owner)
    assert (table.at(table.a), table.fight.walked) == ("e7", 0)
    table.do(table.owner, "move", character=table.a, to="e5")
    moved = table.receipt
    table.attack(6)
    with pytest.raises(Refused) as caught:
        table.undo(table.owner, moved)
    assert "the fight" in str(caught.value.refusal.message)


def test_a_move_can_be_undone_only_while_it_is_the_latest():
    table = Arena(at=("e7", "e4"))
    table.do(table.owner, "move", character=table.a, to="e6")
    first = table.receipt
    table.do(table.owner, "move", character=table.a, to="e5")
    assert first.changed_since(table.last.stored, ())
    table.undo(table.owner)
    assert not first.changed_since(table.last.stored, ())


def test_voiding_an_open_exchange_after_an_edit_gives_the_turn_back_and_a_closed_one_stays():
    table = Arena(b=sheet(guards=[PARRY]))
    table.attack(1, 9), table.do(table.gm, "hurt", character=table.a, amount=1)
    table.do(table.gm, "void")
    assert not (table.fight.exchange or table.told("exchange_voided")[0]["voids"]) and table.fight.active == table.a
    table.attack(6, 5, 4), table.do(table.gm, "end_turn", character=table.b, faces=[])
    assert table.refused(table.gm, "void") == "nothing_to_void"


def test_voiding_an_open_counter_attack_after_an_edit_does_not_give_the_first_attack_back():
    table = Arena(at=("e5", "e3"))
    table.attack(1), table.step("1"), table.do(table.gm, "hurt", character=table.a, amount=1)
    table.do(table.gm, "void")
    assert table.fight.active == table.b


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("heal", {"character": "c2", "amount": 1}),
        ("set_effect", {"character": "c2", "effect": "pain", "rounds": 1}),
        ("recover", {"character": "c2"}),
        ("correct", {"character": "c2", "lodged": 1}),
        ("build", {"character": "c2", "numbers": {"hit": 1}}),
        ("erase_entry", {"character": "c2", "among": "weapons", "entry": 1, "revision": 1}),
        ("surprise_me", {"character": "c2", "revision": 1}),
        ("reshape_field", {"width": 9}),
        ("place_fighter", {"character": "c2", "at": "a1"}),
    ],
)
def test_an_attack_is_not_voided_over_a_later_change_to_the_fight(name, given):
    table = Arena()
    table.attack(6, 5, 4), table.do(table.gm, name, **given)
    assert table.refused(table.gm, "void") == "nothing_to_void"


def test_a_change_to_a_bystander_leaves_the_attack_voidable():
    table = Arena()
    bystander = table.give(table.other, sheet())
    table.attack(6, 5, 4), table.do(table.gm, "hurt", character=bystander, amount=1), table.do(table.gm, "void")
    assert (table.lost(table.b), table.lost(bystander)) == (0, 1)


def test_a_choice_is_not_undone_over_the_roll_that_followed_it():
    table = Arena(initiative=(10, 2))
    table.attack(1), table.step("decline")
    choice = table.receipt
    assert not choice.changed_since(table.last.stored, ()) and table.told("chose")[0]["label"] == ""
    table.step(None, 6)
    assert choice.changed_since(table.last.stored, ())


@pytest.mark.parametrize("name", ["void", "end_fight"])
def test_ending_or_voiding_leaves_nothing_to_go_back_to(name):
    table = Arena()
    table.attack(6, 5, 4), table.do(table.gm, name)
    assert table.state.before is None


def test_an_attack_cannot_be_voided_once_the_next_rounds_initiative_is_rolled():
    table = Arena(map="none")
    table.attack(6, 5, 4), table.roll(3)
    assert table.refused(table.gm, "void") == "nothing_to_void"


def test_hiding_a_bystander_leaves_an_attack_voidable():
    table = Arena()
    table.attack(9, 1, 5)
    turn = Turn(table.table, table.gm, Dice(), table.system)
    staging.leave(turn, table[table.give(table.gm, sheet(), "npc")])
    assert turn.state.before


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("end_fight", {}),
        ("start_scene", {}),
        ("set_up_fight", {"sides": {}}),
        ("remove_fighter", {"character": "c2"}),
    ],
)
def test_an_undo_puts_nobody_back_on_the_field_whose_sheet_has_changed_since(name, given):
    table = Arena(b=sheet("health 5"))
    table.attack(6, 5, 4), table.do(table.gm, name, **given)
    left = table.receipt
    table.do(table.gm, "heal", character=table.b, amount=2)
    healed = table.receipt
    with pytest.raises(Refused) as caught:
        table.undo(table.gm, left)
    assert "condition" in str(caught.value.refusal.message)
    table.undo(table.gm, healed), table.undo(table.gm, left), table.do(table.gm, "void")
    assert (table.lost(table.b), table.fight.active) == (0, table.a)


def test_undoing_a_scene_puts_no_effect_back_on_someone_who_is_fighting_again():
    table = Arena()
    table.do(table.gm, "set_effect", character=table.b, effect="stun", rounds=3)
    table.do(table.gm, "end_fight"), table.do(table.gm, "start_scene")
    scene = table.receipt
    table.do(table.gm, "set_up_fight", sides={table.a: 1, table.b: 2}), table.do(table.gm, "begin_fight")
    table.roll(5)
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.gm, scene)
    table.do(table.gm, "end_fight"), table.undo(table.gm, scene)
    assert table.effects(table.b) == {"stun": 3}
