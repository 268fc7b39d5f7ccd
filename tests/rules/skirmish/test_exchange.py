import re

import icepool
import pytest

from rules.games import game
from rules.games.skirmish import effects, flow, hints, ranges
from rules.games.skirmish.blows import Blow
from rules.games.skirmish.sheet import Guard, Sheet
from rules.games.skirmish.system import OddsQuery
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


def test_real_dice_are_asked_for_by_name():
    def asked(*faces):
        details = table.refusal(table.owner, "roll", character=table.a, what="damage", faces=list(faces)).details
        return details["about"].partition(" · ")[::2]

    table = Arena()
    name, top = table[table.a].name, table[table.a].sheet.arms[0].die
    assert [asked(), asked(top)] == [(name, "Damage"), (name, "A critical! Roll the might limit")]


def test_a_quick_fight_stops_only_for_choices():
    table = Arena(quick_dice=True)
    table.do(table.owner, "attack", [6, 5, 4], character=table.a, target=table.b)
    assert table.lost(table.b) == 14


def test_health_0_is_out_and_the_last_side_standing_wins():
    table = Arena(b=sheet("health 14"))
    assert table.attack(6, 5, 4)["over"]
    assert (table.blow.felled, table.fight.winner) == ("out", 1)
    assert table.system.awaited(table.table) == set()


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


def test_an_exchange_waits_for_one_fighter_and_shows_their_choices_only_to_them():
    table = Arena(b=sheet("stamina 3", guards=[PARRY]))
    assert table.refused(table.gm, "take_step") == "stale" and table.system.awaited(table.table) == {table.owner.id}
    table.do(table.owner, "attack", character=table.a, target=table.b, faces=[1])
    assert table.refused(table.owner, "end_turn", character=table.a) == "step_pending"
    assert table.do(table.other, "take_step", faces=[9])["waiting"]["choices"] == ["1", "none"]
    assert table.system.awaited(table.table) == {table.other.id}
    table.step("1", 4)
    assert [(told["choice"], told["label"]) for told in table.told("chose")] == [("1", "Parry")]
    assert (table.lost(table.b, "stamina"), table.fight.exchange.open, len(table.told("attacked"))) == (3, False, 1)
    assert table.blow.parts == [("base_damage", 10), ("die", 4), ("stance", -6)]
    assert [roll.face for roll in table.fight.exchange.rolls] == [1, 4, 9]
    table = Arena(initiative=(10, 2))
    assert table.do(table.owner, "attack", character=table.a, target=table.b, faces=[1])["waiting"]["choices"] == []


def test_a_shield_stance_is_offered_to_one_who_has_a_shield():
    table = Arena(b=sheet("shield 1", guards=[Guard(name="Wall", block=9, shield=True)]))
    table.attack(1, 9)
    assert table.asks == ("stance", table.b)


@pytest.mark.parametrize(("stats", "felled"), [("armour 50", None), ("health 14", "out"), ("health 15", None)])
def test_a_blow_fells_at_0_health_and_deals_no_less_than_nothing(stats, felled):
    table = Arena(b=sheet(stats))
    table.attack(6, 5, 4)
    assert (table.blow.felled, table.fight.over, table.blow.damage) == (felled, bool(felled), table.lost(table.b))


def test_the_fallen_are_no_target_and_an_ally_is_no_foe():
    more = [(sheet(), "d5", 2), (sheet(), "f5", 1), (sheet(), "a1", 2), (sheet(), "e7", 2)]
    table = Arena(initiative=(9, 2, 3, 4, 5, 1), more=more)
    table.do(table.gm, "hurt", character=table.more[0], amount=200)
    assert table.refused(table.owner, "attack", character=table.a, target=table.more[0]) == "target_out"
    field = table.table, table.fight, table[table.a]
    foes = {each.id: ranges.only_by_lunge(*field, each) for each in ranges.foes_in_reach(*field)}
    assert foes == {table.b: False, table.more[3]: True}


def test_the_weapon_named_strikes_and_bare_hands_are_a_d4_with_no_critical_range():
    table = Arena(sheet("Sword 1d10 0-0, Axe 1d12 5-5, Pin 1d2 0-0"))
    table.attack(6, 5, 12, 1, weapon=2)
    assert table.lost(table.b) == 27
    table = Arena(Sheet())
    table.attack(6, 5, 4, 10)
    assert (table.lost(table.b), table.fight.exchange.damage.might.face) == (14, 10)


@pytest.mark.parametrize(("choice", "lost"), [("hold", 0), ("2", 22)])
def test_a_counter_attack_is_optional_with_any_weapon_that_reaches(choice, lost):
    table = Arena(b=sheet("Sword 1d10 0-0 +1, Pike 1d20 0-0 +1, Pin 1d2 0-0"), at=("e5", "e3"))
    table.attack(1), table.step(choice, *([9, 1, 12] if lost else []))
    assert (table.lost(table.a), table.asks) == (lost, None)


@pytest.mark.parametrize(
    ("b", "faces", "asks"),
    [("range 3", (2,), "respond"), ("range 1", (2,), "hit"), ("range 3", (1,), "hit")],
)
def test_striking_back_is_offered_to_one_who_noticed_and_can_reach(b, faces, asks):
    table = Arena(sheet("range 3"), sheet(b), at=("e5", "e2"))
    table.attack(*faces)
    assert table.asks[0] == asks
    if asks == "respond":
        table.step("defend", 1, 9, 4)
        assert (table.blow.outcome, table.asks) == ("defended", None)


def test_nobody_strikes_back_at_one_who_has_fallen():
    table = Arena(at=("e5", "e3"), initiative=(9, 2, 1), more=[(sheet(), "a1", 1)])
    table.attack(1), table.do(table.gm, "hurt", character=table.a, amount=200)
    assert table.asks is None


@pytest.mark.parametrize(
    ("blow", "noticed", "chance"),
    [
        ({"penalty": 2}, 1, 0.45),
        ({"penalty": 2}, 0.5, 0.725),
        ({"lunge": True}, 1, 0.1),
        ({"lunge": True, "undefended": "stunned"}, 1, 0.1),
        ({"undefended": "stunned"}, 1, 1),
    ],
)
def test_the_chance_of_a_blow(blow, noticed, chance):
    assert Blow(target="", name="", distance=1, **blow).chance(2, 0, noticed) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("setting", "faces", "chances"),
    [
        ({"initiative": (10, 2)}, (4,), ["70%", "20%"]),  # with +1, 4 to 10 beat a 4, and 1 and 2 fall short
        ({"at": ("e5", "e1")}, (), ["90%"]),
        ({"at": ("e5", "e3"), "a": sheet("Pike 1d10 0-0 +1")}, (7,), ["50%"]),
    ],
)
def test_a_hint_gives_the_chances_of_the_step_that_waits(setting, faces, chances):
    table = Arena(**{"a": sheet("range 4"), "b": sheet("insight 1")} | setting)
    table.attack(*faces)
    assert re.findall(r"\d+%", str(hints.of(flow.pending(table.table)))) == chances


@pytest.mark.parametrize(("extra", "lunge"), [(1, True), (2, False)])
def test_a_counter_attack_that_would_be_a_lunge_says_so_before_and_after_the_hit(extra, lunge):
    table = Arena(sheet("range 4"), sheet(f"guard 3, Club 1d8 1-2 +{extra}"), at=("e5", "e2"))
    table.attack(9)
    assert (table.asks, "lunge" in str(hints.of(flow.pending(table.table)))) == (("respond", table.b), lunge)
    table.step("counter", 4)
    assert hints.counter_with(flow.pending(table.table), "1")[2].lunge == lunge
    table.step("1")
    assert table.told("chose")[-1]["label"] == "Club"


def test_a_defender_is_told_which_stance_is_out_of_reach():
    table = Arena(b=sheet(guards=[Guard(name="Wall", block=9, shield=True), Guard(name="Duck", block=1)]))
    table.attack(5)
    told = [(name, str(why)) for name, why in hints.barred_stances(flow.pending(table.table))]
    assert told == [("Wall", "It needs a shield in hand.")]


@pytest.mark.parametrize(("effect", "face", "lost"), [("taunt", 1, True), ("taunt", 2, False), ("pain", 1, False)])
def test_a_contest_is_told_when_a_critical_would_add_nothing(effect, face, lost):
    table = Arena(initiative=(10, 2))
    table.do(table.gm, "set_effect", character=table.a, effect=effect, rounds=2), table.attack(face)
    assert ("the 30 is lost" in str(hints.of(flow.pending(table.table)))) == lost


@pytest.mark.parametrize(("face", "first"), [(9, "contest"), (10, "decline")])
def test_a_contest_that_cannot_be_won_is_not_the_first_choice(face, first):
    table = Arena(initiative=(10, 2))
    table.attack(face)
    assert next(iter(flow.KINDS["contest"].choices(flow.pending(table.table)))) == first


def test_an_edit_by_hand_rolls_no_dice_even_where_the_app_would():
    table = Arena(quick_dice=True)
    table.do(table.owner, "end_turn", character=table.a)
    table.do(table.gm, "set_effect", [], character=table.b, effect="stun", rounds=1)
    assert (table.fight.round, table.fight.rolling) == (2, True)


def test_a_lunge_that_misses_earns_no_counter_attack_from_one_who_cannot_reach():
    table = Arena(sheet("Pike 1d10 0-0 +2"), sheet("guard 9"), at=("e5", "e1"))
    table.attack(1)
    assert (table.blow.outcome, table.asks) == ("missed", None)


def taunted(**more):
    table = Arena(**more)
    effects.lay(table[table.a].sheet, "taunt", 2)
    return table


def test_the_hint_for_a_defence_is_the_chance_to_win_it():
    table = Arena()
    table.attack(8)
    assert str(hints.of(flow.pending(table.table))) == "30% to win the defence."
    assert [roll.face for roll in table.fight.exchange.rolls] == [8]


def test_a_second_effects_die_is_on_record():
    table = Arena(initiative=(10, 2))
    table.attack(7), table.step("contest", 1, 3)
    assert [roll.face for roll in table.fight.exchange.rolls] == [7, 1, 3]


def test_a_taunted_lunge_is_critical_on_a_neighbour_and_not_on_its_target():
    table = taunted(b=sheet("guard 5"), at=("e5", "e3"), initiative=(9, 2, 1), more=[(sheet(), "d5", 2)])
    table.attack(10, 1, 1, 10, 1)
    assert (table.lost(table.b), table.lost(table.more[0])) == (10, 33)


def test_with_no_grid_a_taunted_attack_strikes_its_target_alone():
    table = taunted(map="none", initiative=(9, 2, 1), more=[(sheet(), "", 2)])
    table.attack(6, 5, 4)
    assert (table.lost(table.b), table.lost(table.more[0])) == (4, 0)


def test_each_of_two_who_took_the_hit_has_their_counter_attack():
    table = taunted(b=sheet("guard 1"), initiative=(9, 2, 1), more=[(sheet("guard 1"), "d5", 2)])
    table.attack(5), table.step("counter", 5), table.step("counter", 4)
    assert table.asks == ("counter", table.b)
    table.step("1", 6, 1, 4)
    assert table.asks == ("counter", table.more[0])


@pytest.mark.parametrize("might", [1, 10])
def test_bare_hands_gain_nothing_by_a_critical(might):
    unarmed = sheet()
    unarmed.build.weapons = []
    table = Arena(unarmed)
    table.attack(6, 5, 4, might)
    assert table.lost(table.b) == 14


def test_a_won_fight_is_nobodys_turn():
    table = Arena(b=sheet("health 1"))
    assert table.attack(6, 5, 4)["active"] is None
    assert "is over" in str(table.refusal(table.owner, "end_turn", character=table.a).message)


def test_a_refusal_names_who_is_awaited_and_what_they_can_choose():
    table = Arena(b=sheet(guards=[PARRY]))
    table.attack()
    assert f"waiting for {table.a}." in str(table.refusal(table.owner, "end_turn", character=table.a).message)
    table.step(None, 1)
    assert f"waiting for {table.b}." in str(table.refusal(table.owner, "end_turn", character=table.a).message)
    assert "only a roll" in str(table.refusal(table.other, "take_step", choice="1").message)
    table.step(None, 5)
    assert "these: 1, none." in str(table.refusal(table.other, "take_step").message)


def test_a_counter_attack_that_is_dropped_leaves_the_next_one_to_be_made():
    table = taunted(b=sheet("guard 1"), initiative=(9, 2, 1), more=[(sheet("guard 1"), "d5", 2)])
    table.attack(5), table.step("counter", 5), table.step("counter", 4), table.step("1")
    table.do(table.gm, "remove_fighter", character=table.b)
    assert table.asks == ("counter", table.more[0])
