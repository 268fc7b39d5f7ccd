import icepool
import pytest

from rules.games import game
from rules.games.skirmish.sheet import Guard
from rules.games.skirmish.system import OddsQuery
from rules.refusals import Refused
from tests.rules.harness import Harness
from tests.rules.skirmish.arena import PARRY, Arena, sheet


@pytest.mark.parametrize(
    ("hit", "defence", "faces", "outcome"),
    [
        (0, 0, (6, 5), "hit"),
        (0, 0, (5, 5), "defended"),
        (2, 0, (4, 5), "hit"),
        (2, 3, (6, 5), "defended"),
        (0, 9, (10, 9), "hit"),
        (1, 0, (10, 10), "hit"),
        (1, 1, (10, 10), "defended"),
        (0, 1, (10, 10), "defended"),
        (5, 0, (6, 10), "hit"),
    ],
)
def test_hit_against_defence(hit, defence, faces, outcome):
    table = Arena(sheet(f"hit {hit}"), sheet(f"defence {defence}"))
    table.attack(*faces, 4)
    assert table.blow.outcome == outcome
    assert table.lost(table.b) == 14  # with no stance, even a defended blow does its damage


@pytest.mark.parametrize(("hit", "defence"), [(0, 0), (3, 0), (-2, 4), (1, 1), (20, -20), (-20, 20)])
def test_the_odds_agree_with_icepool(hit, defence):
    def wins(own, other):
        return hit > defence if own == other == 10 else own == 10 or own + hit > other + defence

    expected = icepool.map(wins, icepool.d10, icepool.d10).probability(True)
    assert game("skirmish").odds(OddsQuery(hit=hit, defence=defence)).hit == pytest.approx(float(expected))


@pytest.mark.parametrize(("faces", "damage"), [((1,), 11), ((9,), 19), ((10, 9), 43), ((10, 10), 74)])
def test_damage_and_criticals(faces, damage):
    table = Arena()
    table.attack(6, 5, *faces)
    assert table.lost(table.b) == damage == table.told("exchanged")[0]["exchange"]["blows"][0]["damage"]


def test_the_might_die_is_a_house_rule():
    table = Arena(might_die=4)
    table.attack(6, 5, 10, 4)
    assert table.lost(table.b) == 74


@pytest.mark.parametrize(("armour", "damage"), [(2, 8), (50, 0)])
def test_protection_comes_off_but_never_heals(armour, damage):
    table = Arena(b=sheet(f"natural 1, armour {armour}, shield 3"))
    table.attack(6, 5, 4)
    assert table.lost(table.b) == damage


@pytest.mark.parametrize(("choice", "health", "stamina"), [("1", 8, 3), ("2", 4 + 5, 0), ("none", 14, 0)])
def test_a_defender_who_wins_picks_a_stance_they_can_pay_for(choice, health, stamina):
    guards = [PARRY, Guard(name="Grit", block=10, cost=5, pays="health"), Guard(name="Dear", block=99, cost=21)]
    guards += [Guard(name="Wall", block=99, shield=True), Guard(name="Fatal", block=99, cost=200, pays="health")]
    table = Arena(b=sheet(guards=guards))
    assert table.attack(5, 5)["waiting"]["choices"] == ["1", "2", "none"]
    assert table.refused(table.other, "take_step", choice="3") == "no_choice"
    table.step(choice, 4)
    assert (table.lost(table.b), table.lost(table.b, "stamina")) == (health, stamina)


def test_each_person_is_asked_only_for_their_own_steps():
    table = Arena(b=sheet(guards=[PARRY]))
    assert table.refused(table.other, "attack", character=table.a, target=table.b) == "not_yours"
    table.do(table.owner, "attack", [5], character=table.a, target=table.b)
    assert table.system.awaited(table.table) == {table.other.id}
    assert table.refused(table.owner, "take_step") == "not_yours"
    step = table.do(table.other, "take_step", [7])["waiting"]["step"]
    assert table.do(table.other, "take_step", [], step=step, choice=1)["waiting"]["kind"] == "damage"
    assert table.refused(table.other, "take_step", step=step, choice=1) == "stale"
    table.do(table.owner, "take_step", [4])
    assert table.lost(table.b) == 8 and table.asks is None


def test_nobody_types_in_anothers_dice():
    table = Arena()
    assert table.refused(table.owner, "attack", character=table.a, target=table.b, faces=[9, 1, 9]) == "faces_count"


def test_a_quick_fight_stops_only_for_choices():
    table = Arena(quick_dice=True)
    table.do(table.owner, "attack", [6, 5, 4], character=table.a, target=table.b)
    assert table.lost(table.b) == 14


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


def test_health_0_is_out_and_the_last_side_standing_wins():
    table = Arena(b=sheet("health 14"))
    assert table.attack(6, 5, 4)["over"]
    assert (table.blow.felled, table.fight.winner) == ("out", 1)
    assert table.system.awaited(table.table) == set()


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


def test_a_move_offers_undo_only_while_it_is_the_latest():
    table = Arena(at=("e7", "e4"))
    table.do(table.owner, "move", character=table.a, to="e6")
    first = table.receipt.moment
    table.do(table.owner, "move", character=table.a, to="e5")
    assert first != table.system.moment(table.view(table.owner)) == table.receipt.moment
    table.undo(table.owner)
    assert first == table.system.moment(table.view(table.owner))


def test_an_npcs_dice_wait_while_the_gm_rolls_real_ones():
    table = Harness(game("skirmish"))
    hero, ogre = table.give(table.owner, sheet()), table.give(table.gm, sheet(), "npc")
    table.do(table.gm, "set_up_fight", map="none")
    table.do(table.gm, "begin_fight", faces=[])
    table.do(table.gm, "roll_initiative", character=ogre, faces=[4])
    table.do(table.owner, "roll_initiative", dice=[4])  # a tie, which the app leaves to them
    table.do(table.owner, "roll_initiative", dice=[9])
    table.do(table.gm, "roll_initiative", faces=[2])
    waiting = table.do(table.owner, "attack", dice=[7], character=hero, target=ogre)["waiting"]
    assert waiting["character"] == ogre
    # Once the GM lets the app roll, it goes on rolling for NPCs: here, the next round's initiative.
    table.do(table.gm, "take_step", dice=[3])
    table.do(table.owner, "take_step", dice=[5, 6])
    assert table.state.fight.fighters[ogre].initiative == 6


def test_a_fighter_who_leaves_takes_their_exchange_with_them():
    table = Arena(initiative=(9, 2, 1), more=[(sheet(), "a1", 2)])
    table.attack(6)
    table.do(table.other, "retire", character=table.b)
    assert (table.asks, table.fight.active) == (None, table.more[0])


def test_with_no_grid_the_attacker_says_how_far():
    table = Arena(sheet("Bow 1d8 1-2 +5 ranged"), map="none")
    table.attack(1, 4, distance=4)
    assert (table.blow.need, table.lost(table.b)) == (2, 14)
    assert table.fight.round == 2  # the lower fighter had nothing to do


def test_an_edit_by_hand_rolls_nobodys_dice():
    table = Arena(initiative=())
    table[table.b].status = "npc"
    table.do(table.gm, "hurt", [], character=table.a, amount=1)
    assert table.fight.fighters[table.b].initiative is None and table.receipt
