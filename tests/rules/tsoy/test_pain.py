"""Bringing Down the Pain."""

import pytest

from rules.actions import GM
from tests.rules.tsoy.scene import TSOY, Scene


def duel(preset=None, state="unhurt", **house_rules):
    t = Scene(preset, **house_rules)
    t.a, t.b, t.foe = t.pc(t.owner, "Melee 3, Stay Up 9"), t.pc(t.other, "Melee 5"), t.npc("Melee 3, Stay Up 9")
    t.pain(t.a, t.foe)
    t[t.foe].sheet.harm.state = state
    return t


def seen(t, character):
    fighter = t.view(t.owner).state.conflict.fighter(character)
    return fighter.damage, fighter.state


@pytest.fixture
def t():
    return duel()


def test_only_a_player_calls_it_and_only_after_a_resisted_check():
    t = Scene()
    hero, foe = t.pc(t.owner), t.npc()
    assert t.denied(hero, "bring_pain", check=t.roll(hero, "melee", 1, 1)["id"]) == "not_resisted"
    check = t.resisted((hero, "melee", 6, 6), (foe, "melee", 1, 1))["id"]
    assert {t.refused(t.gm, "bring_pain", check=check, character=id) for id in (hero, foe)} == {"players_only"}
    t.do(t.gm, "bring_pain", check=check, character=hero, for_player=True)
    assert not t.state.conflict and TSOY.awaited(t.table) == {GM}
    t.do(t.gm, "accept", check=check)
    assert t.state.conflict and t.harm(foe) == (2, "unhurt")


def test_a_bare_number_becomes_an_extra():
    t = Scene()
    hero = t.pc(t.owner)
    check = t.do(t.gm, "oppose", [1, 1], check=t.roll(hero, "sway", 6, 6)["id"], score=4, name="Clerk")
    t.do(t.owner, "bring_pain", check=check["id"])
    (clerk,) = t.table.npcs
    assert (clerk.name, clerk.sheet.score("resist"), clerk.sheet.harm.damage) == ("Clerk", 4, 2)
    t.do(t.gm, "roll_npcs", [1, 1])


def test_one_total_meets_every_attacker_and_damages_only_its_target(t):
    t.by(t.b, "join_pain", target=t.foe)
    t.roll(t.a, "melee", 6, 6), t.roll(t.b, "melee", 1, 1)
    t.do(t.gm, "roll_npcs", [5, 5])
    t.resolve()
    assert [t.harm(id)[0] for id in (t.a, t.b, t.foe)] == [0, 0, 3]


def test_choices_carry_over_and_the_gm_rolls_for_the_absent(t):
    sword = t.arm(t.a, "weapon")
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=sword)
    t.resolve(4, 4, 1, 1)
    t.resolve(4, 4, 1, 1)
    assert (t.harm(t.foe)[0], t.state.conflict.round) == (6, 3)
    assert t.refused(t.gm, "resolve_round", round=2) == "stale"


def test_a_winner_at_level_zero_deals_nothing_even_armed(t):
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=t.arm(t.a, "weapon"))
    t.resolve(2, 2, 1, 1)
    assert t.harm(t.foe)[0] == 0


@pytest.mark.parametrize(("ties_lose", "damage"), [(False, 0), (True, 2)])
def test_a_tie(ties_lose, damage):
    t = duel(tie_hurts_instigator=ties_lose)
    t.resolve(4, 4, 4, 4)
    assert (t.harm(t.a)[0], t.harm(t.foe)[0]) == (damage, 0)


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


def test_one_who_cannot_pay_the_toll_is_hit_unopposed():
    t = duel(state="broken")
    t.do(t.gm, "spend", character=t.foe, pool="vigor", amount=4)
    t.do(t.gm, "roll_npcs", [])
    t.resolve(2, 3)
    assert t.harm(t.foe)[0] == 1


@pytest.mark.parametrize("ends", [False, True])
def test_a_success_against_the_broken(ends):
    t = duel(state="broken", broken_lose_intention=ends)
    t.resolve(6, 6, 1, 1, 1)
    assert (t.state.conflict is None) == ends


def test_it_ends_when_a_whole_side_has_given_up(t):
    t.by(t.b, "join_pain", target=t.foe)
    t.by(t.foe, "declare", intention="Take them prisoner")
    t.by(t.a, "give_up")
    assert t.side(t.foe).target == t.b and t.denied(t.a, "join_pain", target=t.foe) == "in_pain"
    t.by(t.b, "give_up")
    assert t.told("pain_ended")[0]["winners"] == [{"name": t.foe, "intention": "Take them prisoner"}]
    assert not t.state.open_checks


def test_players_alone_finish_a_round_by_accepting():
    t = Scene()
    a, b = t.pc(t.owner), t.pc(t.other)
    t.pain(a, b)
    t.roll(a, "melee", 4, 4), t.roll(b, "melee", 1, 1)
    t.by(a, "accept", check=t.state.round.id), t.by(b, "accept", check=t.state.round.id)
    assert (t.state.conflict.round, t.harm(b)[0]) == (2, 1)


def test_an_npcs_failed_damage_check_is_settled_by_the_next_roll_and_stays_unseen():
    t = Scene()
    hero, foe = t.pc(t.owner, "Melee 5"), t.npc("Melee 3")
    t.pain(hero, foe)
    t.resolve(6, 6, 1, 1, 1, 1)
    assert [check.kind for check in t.view(t.owner).state.open_checks] == ["round"]
    t.do(t.gm, "roll_npcs", [1, 1, 1])
    seen = t.view(t.owner).state.conflict.fighter(foe)
    assert (seen.damage, seen.state) == t.harm(foe) == (4, "bloodied")


def test_a_22_ends_the_conflict():
    t = Scene()
    hero, foe = t.pc(t.owner, "Sway 10"), t.npc()
    t.pain(hero, foe)
    t.roll(hero, "sway", 6, 6)
    t.resolve(1, 1)
    assert (t.state.conflict, t[hero].status, t.harm(foe)[0]) == (None, "retired", 0)


@pytest.fixture
def shared(t):
    t.by(t.b, "join_pain", target=t.foe, skill="melee")
    t.by(t.a, "share_fate")
    return t


def test_a_shared_fate_rolls_as_a_group_and_pays_for_each_other(shared):
    t, round = shared, shared.state.round.id
    t.roll(t.b, "melee", 3, 3)
    t.by(t.b, "accept", check=round)
    t.roll(t.a, "melee", 1, 1, 1, 5)
    t.do(t.other, "add_die", [6], check=round, character=t.a, source="pool", payer=t.b)
    assert t.refused(t.other, "add_die", check=round, character=t.a, source="pool", payer=t.a) == "not_yours"
    t.resolve(1, 1)
    assert (t.harm(t.foe)[0], t.pools(t.a)[0], t.pools(t.b)[0]) == (3, 4, 3)


def test_a_shared_fate_divides_damage_as_it_likes(shared):
    t = shared
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    assert t.denied(t.b, "roll", skill="melee") == "undivided"
    assert t.denied(t.a, "divide_damage", shares={t.a: 1}) == "shares"
    assert t.denied(t.a, "divide_damage", shares={t.foe: 3}) == "shares"
    t.by(t.b, "divide_damage", shares={t.a: 3, t.b: 0})
    assert (t.harm(t.a)[0], t.harm(t.b)[0]) == (3, 0)


def test_a_broken_member_drops_out(shared):
    t = shared
    t[t.b].sheet.harm.state = "bloodied"
    t.close(t.do(t.gm, "take_damage", [1, 1], character=t.b, amount=5, pool="vigor")["check"])
    assert [each.character for each in t.state.conflict.standing("a")] == [t.a]


def test_corrected_harm_shows_in_the_conflict(t):
    t.do(t.gm, "correct_harm", character=t.foe, damage=6, state="bloodied")
    assert seen(t, t.foe) == (6, "bloodied")
    t.do(t.gm, "correct_harm", character=t.foe, damage=1, state="unhurt")
    assert seen(t, t.foe) == (1, "unhurt")


def test_a_member_corrected_to_broken_drops_out(shared):
    t = shared
    t.do(t.gm, "correct_harm", character=t.b, state="broken")
    assert [each.character for each in t.state.conflict.standing("a")] == [t.a]
    assert not t.state.round.side_of(t.b)


def test_the_gms_damage_shows_in_the_conflict_and_voiding_takes_just_that_away(t):
    t.resolve(6, 6, 1, 1)
    check = t.do(t.gm, "take_damage", [1, 1], character=t.foe, amount=9, pool="vigor")["check"]
    assert seen(t, t.foe) == (12, "unhurt")
    t.do(t.gm, "void", check=check["id"])
    assert seen(t, t.foe) == t.harm(t.foe) == (3, "unhurt")


def test_voiding_a_blows_damage_check_takes_its_wound_and_frees_the_round(t):
    t.do(t.gm, "correct_harm", character=t.a, damage=10)
    t.resolve(1, 1, 6, 6)
    assert seen(t, t.a) == (13, "unhurt") and t.denied(t.a, "roll", skill="melee") == "check_open"
    t.do(t.gm, "void", check=t.state.checks[-1].id)
    assert seen(t, t.a) == t.harm(t.a) == (10, "unhurt")
    assert t.roll(t.a, "melee", 1, 1)["id"] == t.state.round.id


@pytest.mark.parametrize("patient", ["a", "foe"])
def test_healing_shows_in_the_conflict_and_leaves_the_round_to_roll(t, patient):
    patient = getattr(t, patient)
    t.do(t.gm, "correct_harm", character=patient, damage=5, state="bloodied")
    t.close(t.by(patient, "heal", 1, 1, 6, occasion="pools", pay={"instinct": 4, "reason": 1}))
    assert seen(t, patient) == t.harm(patient) == (3, "unhurt")
    assert t.roll(patient, "melee", 1, 1)["id"] == t.state.round.id


def test_a_voided_round_refunds_its_cost_and_is_played_again(t):
    t.roll(t.a, "melee", 6, 6, 6, spend=1)
    t.do(t.gm, "void", check=t.state.round.id)
    assert (t.pools(t.a), t.state.conflict.round, t.side(t.a).waiting) == ((4, 4, 4), 1, True)


def test_several_hits_are_one_wound_whose_check_has_the_heaviests_pool(t):
    second = t.npc("Sway 5")
    t.by(second, "join_pain", target=t.a, skill="sway")
    t.do(t.gm, "correct_harm", character=t.a, damage=10)
    t.resolve(1, 1, 3, 3, 6, 6)
    (damage,) = [each for each in t.state.checks if each.kind == "damage"]
    assert (damage.wound.amount, damage.target, damage.sides[0].pool) == (5, 15, "instinct")


def test_a_new_target_is_a_new_intention_unless_the_gm_allows_it(t):
    second = t.npc()
    t.by(second, "join_pain", target=t.a)
    t.roll(t.foe, "melee", 1, 1)
    t.by(t.a, "declare", target=second)
    assert t.side(t.a).defending and t.denied(t.a, "declare", free=True) == "gm_only"
    t.do(t.gm, "declare", character=t.a, free=True)
    assert (t.side(t.a).target, t.side(t.a).defending) == (second, False)


@pytest.mark.parametrize(("skill", "damage"), [("melee", 1), ("aim", 2)])
def test_armour_against_one_skill_stops_no_other(t, skill, damage):
    t.by(t.foe, "use_gear", check=t.state.round.id, kind="armour", bonus=t.arm(t.foe, "armour", skill="melee"))
    t.roll(t.foe, "melee", 1, 1)
    assert t.roll(t.a, skill, *((4, 4) if skill == "melee" else (6, 6)))["verdicts"][t.a]["level"] == damage
    t.resolve()
    assert t.harm(t.foe)[0] == damage


def test_damage_left_undivided_is_divided_evenly(shared):
    t = shared
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    t.do(t.gm, "end_pain")
    assert (t.harm(t.a)[0], t.harm(t.b)[0]) == (2, 1)
