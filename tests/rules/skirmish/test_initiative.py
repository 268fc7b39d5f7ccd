import pytest

from rules.games import game
from rules.games.skirmish import effects
from tests.rules.harness import Harness
from tests.rules.skirmish.arena import Arena, sheet


def test_only_a_lower_initiative_can_be_attacked_and_only_in_turn():
    table = Arena()
    assert table.refused(table.other, "attack", character=table.b, target=table.a) == "not_your_turn"
    assert table.refused(table.owner, "attack", character=table.a, target=table.a) == "own_target"
    assert table.refused(table.owner, "attack", character=table.a, target=table.b, weapon=2) == "no_weapon"
    table.do(table.owner, "end_turn", character=table.a)
    assert table.refused(table.other, "attack", character=table.b, target=table.a) == "not_lower"


def test_tied_fighters_reroll_and_only_the_final_roll_counts():
    table = Arena(initiative=(10, 10, 7), more=[(sheet(), "a1", 2)])
    assert table.fight.rolling and table.told("initiative_tied")
    table.roll(7, 3)
    assert [each.initiative for each in table.fight.fighters.values()] == [None, 3, 7]
    table.roll(8)
    table.attack()
    assert table.asks == ("hit", table.a)


def test_the_app_rerolls_ties_itself():
    table = Arena(initiative=(4,))
    table.do(table.other, "roll_initiative", [4, 5, 5, 2, 6])
    assert table.fight.active == table.b


def test_more_than_ten_fighters_may_tie():
    table = Arena(initiative=[5] * 11, more=[(sheet(), f"a{row}", 2) for row in range(1, 10)])
    assert table.fight.active == table.a
    assert table.refused(table.owner, "attack", character=table.a, target=table.b) == "not_lower"


def test_a_typed_initiative_counts_for_the_fight_only_if_it_is_due_plain_and_open():
    table = Arena(initiative=(0, 0), quick_dice=False)
    assert table.refused(table.other, "roll_initiative", character=table.a) == "not_yours"
    for line in ("/r hit", "/r init +1", "/gr init", "/r init", "/r init"):
        table.do(table.owner, "send", text=line)
    assert [(event.type, bool(event.audience)) for event in table.log[-5:]] == [
        ("rolled", False),
        ("rolled", False),
        ("rolled", True),
        ("initiative_rolled", False),
        ("rolled", False),
    ]
    assert table.refused(table.owner, "roll_initiative") == "initiative_not_due"


def test_the_apps_rerolls_of_a_tie_are_told_apart_and_the_next_rounds_tie_is_rerolled_too():
    table = Arena(quick_dice=False)
    table.finish_round()
    table.do(table.gm, "roll_initiative", [5, 5, 3, 7])
    told = [
        ([each["roll"]["face"] for each in told["rolls"]], told["again"]) for told in table.told("initiative_rolled")
    ]
    assert told[2:] == [([5, 5], False), ([3, 7], True)] and table.fight.active == table.b
    assert [each["number"] for each in table.told("round_started")] == [1, 2]


def test_the_gm_rolls_initiative_for_just_the_npcs_and_the_app_rerolls_their_tie():
    table = Arena(initiative=(0, 0), quick_dice=False)
    foe = table.give(table.gm, sheet(), "npc")
    table.do(table.gm, "place_fighter", character=foe)
    table.do(table.gm, "roll_initiative", [5], npcs_only=True)
    table.do(table.owner, "roll_initiative", [9]), table.do(table.other, "roll_initiative", [5, 1, 2])
    assert (table.fight.active, table.fight.fighters[foe].initiative in (1, 2)) == (table.a, True)


def test_a_latecomer_rolls_no_initiative_until_the_next_round():
    table = Arena()
    table.do(table.gm, "place_fighter", character=(late := table.give(table.other, sheet())))
    assert table.refused(table.other, "roll_initiative", character=late) == "initiative_not_due"


def test_two_who_are_stunned_do_not_tie_for_initiative():
    table = Arena(initiative=(), more=[(sheet(), "a1", 2)])
    for id in (table.b, *table.more):
        effects.lay(table[id].sheet, "stun", 2)
    table.roll(5)
    assert (table.fight.active, table.told("initiative_tied")) == (table.a, [])


@pytest.mark.parametrize(("fighters", "again"), [(10, True), (11, False)])
def test_a_tie_is_rolled_again_while_a_d10_can_part_everyone(fighters, again):
    more = [(sheet(), f"a{row}", 2) for row in range(1, fighters - 1)]
    assert Arena(initiative=(1, *range(1, fighters)), more=more).fight.rolling == again


def test_a_gm_who_plays_their_own_character_leaves_the_npcs_to_the_other_gms_real_dice():
    table = Harness(game("skirmish"))
    helper = table.seat("Helper", gm=True)
    own, foe = table.ready(helper), table.ready(table.gm, status="npc")
    table.do(table.gm, "set_up_fight", map="none")
    table.do(table.gm, "begin_fight", faces=[])
    table.do(helper, "roll_initiative", [9], character=own)
    table.do(table.gm, "roll_initiative", character=foe, faces=[2])
    assert table.do(helper, "attack", [5], character=own, target=foe)["waiting"]["kind"] == "defence"
