"""Bringing Down the Pain."""

import pytest

from rules.actions import GM
from rules.games.tsoy import conflict
from tests.rules.tsoy.scene import TSOY, Scene, own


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


@pytest.mark.parametrize(
    ("who", "name", "given", "code"),
    [
        ("a", "declare", {"target": "c1"}, "own_side"),
        ("b", "declare", {}, "not_in_pain"),
        ("a", "give_up", {"whole_side": True}, "gm_only"),
        ("a", "share_fate", {}, "alone"),
        ("a", "divide_damage", {}, "nothing_to_divide"),
        ("foe", "join_pain", {"target": "c1"}, "in_pain"),
    ],
)
def test_what_a_conflict_refuses(t, who, name, given, code):
    assert t.denied(getattr(t, who), name, **given) == code


def test_one_conflict_at_a_time_and_one_to_a_check(t):
    first = t.state.checks[0].id
    second = t.resisted((t.b, "melee", 1, 1), (t.npc(), "melee", 1, 1))["id"]
    assert t.denied(t.b, "bring_pain", check=second) == "pain_under_way"
    t.do(t.gm, "end_pain")
    assert t.refused(t.gm, "end_pain") == "no_conflict" and t.denied(t.a, "bring_pain", check=first) == "pain_called"
    assert t.refused(t.gm, "void", check=first) == "check_closed"
    t.by(t.b, "bring_pain", check=second)
    assert t.denied(t.b, "bring_pain", check=second) == "pain_called"


def test_a_call_that_another_conflict_overtook_can_be_made_again():
    t = Scene()
    a, b = t.pc(t.owner), t.pc(t.other)
    late = t.resisted((b, "melee", 1, 1), (t.npc(), "melee", 6, 6))
    t.by(b, "bring_pain", check=late["id"])
    t.pain(a, t.npc())
    t.close(late)
    assert t.harm(b)[0] == 0
    t.do(t.gm, "end_pain")
    t.by(b, "bring_pain", check=late["id"])
    assert t.state.conflict.fighter(b) and t.harm(b)[0] == 3


def test_the_pain_waits_for_both_rolls_and_follows_no_unseen_check():
    t = Scene()
    hero = t.pc(t.owner)
    check = t.do(t.gm, "roll", character=hero, skill="melee", gm_only=True)["id"]
    t.do(t.gm, "oppose", check=check, score=1)
    assert t.refused(t.gm, "bring_pain", check=check, for_player=True) == "not_resisted"
    check = t.do(t.owner, "oppose", check=t.roll(hero, "melee", 1, 1)["id"], character=t.npc())["id"]
    assert t.denied(hero, "bring_pain", check=check) == "not_resisted"


@pytest.mark.parametrize(("skill", "rolls"), [(None, ("melee", "vigor")), ("sway", ("sway", "instinct"))])
def test_a_number_that_began_it_is_the_instigator_and_the_gms(skill, rolls):
    t = Scene(tie_hurts_instigator=True)
    t.table.seats[t.gm.id] = t.table.seats.pop(t.gm.id)  # no longer the first seat
    hero = t.pc(t.owner, "Melee 3")
    check = t.do(t.gm, "roll_number", [1, 1], score=3, skill=skill)["id"]
    t.by(hero, "oppose", 1, 1, check=check, skill="melee"), t.by(hero, "bring_pain", check=check)
    (extra,) = t.table.npcs
    assert (extra.owner, t.side(extra.id).skill, t.side(extra.id).pool) == (t.gm.id, *rolls)
    t.resolve(3, 3, 3, 3)
    assert (t.harm(extra.id)[0], t.harm(hero)[0]) == (1, 0)


def test_a_group_that_calls_it_shares_its_fate():
    t = Scene(tie_hurts_instigator=True)
    a, b = t.pc(t.owner, "Melee 3"), t.pc(t.other, "Melee 5")
    check = t.call(a, b, skill="melee", kind="group", against=3, dice=[3, 3])
    t.close({"id": check}, 1, 1, 3, 3, 3)
    t.by(a, "bring_pain", check=check)
    assert (t.state.conflict.shared, t.state.conflict.instigator) == (["a"], b)
    assert [side.team for side in t.state.round.sides] == ["a", "a", ""]
    assert TSOY.awaited(t.table) == {t.owner.id, t.other.id, GM}
    t.by(a, "divide_damage")
    assert (t.harm(b)[0], t.harm(a)[0], t.told("damage_divided")[0]["shares"]) == (1, 0, [{"name": b, "amount": 1}])


def test_a_hidden_npc_joins_with_its_targets_skill_and_a_player_chooses(t):
    spy = t.npc(hidden=True)
    t.by(spy, "join_pain", target=t.a), t.by(t.b, "join_pain", target=spy, intention="Catch him")
    assert (t[spy].hidden, t.side(spy).skill, t.side(t.b).skill, t.side(t.b).target) == (False, "melee", "", spy)
    t.by(c := t.pc(t.other), "join_pain", target=t.a)
    assert t.side(c).skill == ""
    t.resolve(1, 1, 1, 1, 1, 1)
    assert (t.side(t.b).target, t.state.conflict.fighter(t.b).intention) == (spy, "Catch him")


def test_only_the_gm_lets_someone_back_in_and_a_conflict_has_its_limit(t, monkeypatch):
    t.by(t.b, "join_pain", target=t.foe), t.by(t.b, "give_up")
    t.do(t.gm, "join_pain", character=t.b, target=t.a)
    assert [(each.character, each.team) for each in t.state.conflict.fighters] == [(t.a, "a"), (t.foe, "b"), (t.b, "b")]
    monkeypatch.setattr(conflict, "MOST_FIGHTERS", 3)
    assert t.denied(t.npc(), "join_pain", target=t.a) == "too_many_sides"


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


@pytest.mark.parametrize("leaving", ["give_up", "retire"])
def test_a_round_is_over_when_the_last_one_awaited_leaves(t, leaving):
    t.by(t.b, "join_pain", target=t.foe)
    for id, face in [(t.a, 6), (t.foe, 1)]:
        t.roll(id, "melee", face, face)
    for id in (t.a, t.foe):
        t.by(id, "accept", check=t.state.round.id)
    t.by(t.b, leaving)
    assert (t.state.conflict.round, t.harm(t.foe)[0]) == (2, 3)


def test_a_round_is_over_when_the_last_one_awaited_stands_aside_or_cannot_act():
    t = duel(state="broken")
    t.roll(t.a, "melee", 3, 3), t.by(t.a, "accept", check=t.state.round.id)
    t.by(t.foe, "stand_aside", check=t.state.round.id)
    t.do(t.gm, "spend", character=t.foe, pool="vigor", amount=4)
    t.roll(t.a, "melee", 3, 3), t.by(t.a, "accept", check=t.state.round.id)
    t.do(t.gm, "roll_npcs", [])
    assert (t.state.conflict.round, t.harm(t.foe)[0]) == (3, 2)


def test_the_gm_gives_up_for_a_whole_side_and_only_players_are_victors(t):
    t.by(t.npc(), "join_pain", target=t.a), t.by(t.npc(), "join_pain", target=t.foe)
    t.by(t.foe, "give_up", whole_side=True)
    assert (t.state.conflict, list(t.state.victors)) == (None, [t.a])


def test_a_shared_fate_gives_up_together(shared):
    shared.by(shared.a, "give_up", whole_side=True)
    assert shared.state.conflict is None


def test_a_shared_fate_has_one_intention_and_target_until_it_parts(t):
    second, late = t.npc(), t.pc(t.other, "Melee 9")
    t.by(second, "join_pain", target=t.a), t.by(t.b, "join_pain", target=second, intention="Rob him")
    t.by(t.a, "declare", intention="Win"), t.by(t.a, "share_fate")
    t.by(late, "join_pain", target=second, intention="Watch", skill="melee")
    team = [(side.character, side.target) for side in t.state.round.team_of(t.side(t.a))]
    assert team == [(late, t.foe), (t.a, t.foe), (t.b, t.foe)]
    assert {each.intention for each in t.state.conflict.standing("a")} == {"Win"}
    t.by(t.foe, "share_fate"), t.by(t.b, "share_fate", shared=False)
    assert (t.state.conflict.shared, t.side(t.a).team, t.side(t.foe).team) == (["b"], "", "b")


def test_a_fate_is_not_shared_by_the_broken_or_once_the_side_has_rolled(shared):
    t = shared
    assert t.denied(t.pc(t.other, state="broken"), "join_pain", target=t.foe) == "broken"
    t.roll(t.b, "melee", 1, 1)
    assert t.denied(t.a, "share_fate", shared=False) == t.denied(t.pc(t.other), "join_pain", target=t.foe) == "too_late"
    t.by(t.a, "declare", skill="stay_up")
    assert [side.character for side in t.state.round.team_of(t.side(t.a))] == [t.b, t.a]


def test_a_shared_fate_lasts_into_the_next_round_which_first_settles_its_damage(shared):
    t = shared
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    assert t.denied(t.a, "share_fate", shared=False) == "undivided"
    t.do(t.gm, "roll_npcs", [1, 1]), t.do(t.gm, "roll_npcs", [])
    assert t.state.conflict.undivided
    t.resolve(1, 1, 1, 1, 1)
    assert (t.harm(t.a)[0], t.harm(t.b)[0], [side.character for side in t.state.round.sides]) == (
        2,
        1,
        [t.b, t.foe, t.a],
    )


def test_nobody_leaves_without_their_share_and_the_last_member_takes_it_all(shared):
    t = shared
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    t.by(t.b, "give_up")
    assert (t.harm(t.a)[0], t.harm(t.b)[0]) == (2, 1)
    t.roll(t.foe, "melee", 6, 6), t.resolve(1, 1)
    assert t.harm(t.a)[0] == 5
    t.by(t.a, "share_fate", shared=False)


def test_a_comrades_point_goes_back_to_them_if_the_round_is_voided(shared):
    t = shared
    t.do(t.other, "add_die", check=t.state.round.id, character=t.a, source="pool", payer=t.b)
    t.do(t.gm, "spend", character=t.b, pool="vigor")
    t.do(t.gm, "void", check=t.state.round.id)
    assert (t.pools(t.a), t.pools(t.b)) == ((4, 4, 4), (3, 4, 4))


def test_an_npc_behind_a_player_in_a_shared_fate_waits_for_them(t):
    t.by(ally := t.npc("1"), "join_pain", target=t.foe, skill="melee")
    t.by(t.a, "share_fate")
    t.do(t.gm, "roll_npcs", [6, 6])
    t.roll(t.a, "melee", 3, 3), t.by(t.a, "accept", check=t.state.round.id)
    t.do(t.gm, "roll_npcs", [1, 1, 1])
    assert t.side(ally).total == 3


def test_npcs_who_share_a_fate_are_rolled_in_turn_and_divide_their_own_damage(t):
    t.by(second := t.npc("Melee 1, Stay Up 9"), "join_pain", target=t.a)
    t.by(t.foe, "share_fate")
    t.resolve(6, 6, 1, 1, 1, 1, 1)
    t.do(t.gm, "roll_npcs", [3, 3, 1, 1, 1])
    assert (t.harm(t.foe)[0], t.harm(second)[0], t.side(second).total) == (2, 1, 3)


def test_each_takes_only_the_hits_aimed_at_them(t):
    t.by(t.b, "join_pain", target=t.foe, skill="melee")
    t.resolve(1, 1, 4, 4, 6, 6)
    assert (t.harm(t.a)[0], t.harm(t.foe)[0], t[t.foe].sheet.harm.by_cause) == (2, 4, {(t.b, "melee"): 4})
    assert [(hit["on"], hit["amount"]) for hit in t.told("round_resolved")[0]["hits"]] == [(t.a, 2), (t.foe, 4)]


def test_armour_carries_over_and_takes_a_hit_down_to_nothing(t):
    t.by(t.foe, "use_gear", check=t.state.round.id, kind="armour", bonus=t.arm(t.foe, "armour", 3))
    t.resolve(3, 3, 1, 1), t.resolve(3, 3, 1, 1)
    assert t.harm(t.foe)[0] == 0


@pytest.mark.parametrize(
    ("mine", "theirs", "face", "damage"),
    [
        ({"skill": "melee", "edge": "damage"}, None, 2, 0),  # a winner at level 0
        ({"skill": "aim", "edge": "damage"}, None, 3, 1),
        ({"skill": "melee", "edge": "protection"}, None, 3, 1),
        (None, {"skill": "melee", "edge": "protection"}, 3, 0),
    ],
)
def test_an_edge_counts_only_its_own_way_with_its_own_skill(mine, theirs, face, damage):
    t = Scene()
    hero = t.pc(t.owner, "Melee 3", own("bonus_die", skill="melee"), *([own("edge", **mine)] if mine else []))
    foe = t.npc("Melee 0", *([own("edge", **theirs)] if theirs else []))
    t.pain(hero, foe)
    t.resolve(face, face, 1, 1)
    assert [hit.amount for hit in t.state.conflict.last_hits] == [damage]


@pytest.mark.parametrize(("state", "dice"), [("unhurt", (6, 6, 1, 1)), ("broken", (2, 2, 1, 1, 1))])
def test_by_house_rule_only_a_success_and_only_against_the_broken_wins(state, dice):
    t = duel(state=state, broken_lose_intention=True)
    t.resolve(*dice)
    assert t.state.conflict


def test_by_house_rule_a_wound_counts_in_the_pain_until_its_player_says_it_does_not():
    t = duel(wound_penalty_always=False)
    t.do(t.gm, "correct_harm", character=t.a, state="bloodied")
    t.roll(t.a, "melee", 1, 1, 1), t.resolve(1, 1)
    t.roll(t.a, "melee", 1, 1, touches_wound=False, offer=True), t.resolve(1, 1)
    assert t.roll(t.a, "melee", 1, 1, offer=True)["total"] == 5


def test_an_npcs_damage_check_that_holds_is_over_at_once_and_a_players_is_theirs_to_roll(t):
    for id in (t.a, t.foe):
        t.do(t.gm, "correct_harm", character=id, damage=10)
    t.resolve(6, 6, 1, 1, 6, 6)
    assert t.state.open_checks == [t.state.round]
    t.resolve(1, 1, 6, 6)
    check = t.state.checks[-1].id
    t.do(t.gm, "roll_npcs", [1, 1])
    assert (
        t.denied(t.a, "stand_aside", check=check) == "must_roll"
        and t.refused(t.owner, "void", check=check) == "gm_only"
    )
    assert t.by(t.a, "throw", 6, 6, check=check, skill="melee")["total"] == 21 and not t.check(check).open


def test_healing_what_came_before_the_conflict_shows_as_none(t):
    t.do(t.gm, "end_pain")
    t.do(t.gm, "correct_harm", character=t.foe, damage=5)
    t.pain(t.a, t.foe)
    t.do(t.gm, "correct_harm", character=t.foe, damage=1)
    assert seen(t, t.foe) == (0, "unhurt")


def test_a_22_wins_for_the_whole_side_and_cannot_then_be_voided(t):
    hero = t.pc(t.other, "Sway 10")
    t.by(hero, "join_pain", target=t.foe), t.by(hero, "add_item", name="Rope")
    check = t.roll(hero, "sway", 6, 6)
    t.resolve(1, 1, 1, 1)
    assert (t.state.conflict, t.a in t.state.victors, t.told("transcended")[0]["character"]) == (None, True, hero)
    assert t.refused(t.gm, "void", check=check["id"]) == "no_check"


def test_a_bloodied_member_stays_in_a_shared_fate_and_rolls_in_order_of_score(t):
    t.by(t.b, "join_pain", target=t.foe, skill="melee"), t.by(t.a, "share_fate")
    t.do(t.gm, "correct_harm", character=t.b, state="bloodied")
    assert [side.character for side in t.state.round.team_of(t.side(t.a))] == [t.b, t.a]


def test_sharing_a_fate_shares_a_wasted_round(t):
    t.by(t.b, "join_pain", target=t.foe), t.by(t.a, "declare", intention="Win"), t.roll(t.foe, "melee", 1, 1)
    t.by(t.a, "declare", intention="Flee"), t.by(t.a, "share_fate")
    assert t.side(t.b).defending


def test_rolling_for_the_npcs_twice_leaves_their_rolls_alone(t):
    t.do(t.gm, "roll_npcs", [2, 2]), t.do(t.gm, "roll_npcs", [])
    assert (t.side(t.foe).total, t.side(t.foe).passed) == (7, False)


def test_damage_that_breaks_the_last_of_a_shared_fate_ends_the_conflict_before_the_round(shared):
    t = shared
    for id in (t.a, t.b):
        t.do(t.gm, "correct_harm", character=id, state="bloodied", damage=20)
    t.resolve(1, 1, 1, 6, 6, 1, 1, 1, 1)
    t.resolve(1, 1, 1, 1)
    assert (t.state.conflict, t.state.open_checks, len(t.told("round_resolved"))) == (None, [], 1)


@pytest.mark.parametrize("how", ["correction", "damage check"])
def test_a_round_is_over_when_the_last_one_awaited_is_broken_out_of_a_shared_fate(shared, how):
    t = shared
    t.by(t.b, "declare", skill="aim"), t.do(t.gm, "correct_harm", character=t.b, state="bloodied")
    for id in (t.a, t.foe):
        t.roll(id, "melee", 1, 1), t.by(id, "accept", check=t.state.round.id)
    if how == "correction":
        t.do(t.gm, "correct_harm", character=t.b, state="broken")
    else:
        t.close(t.do(t.gm, "take_damage", [1, 1], character=t.b, amount=9, pool="vigor")["check"])
    assert t.state.conflict.round == 2


def test_protection_takes_a_hit_no_lower_than_nothing_and_needs_its_skill_rolled():
    t = Scene()
    shield = own("edge", skill="melee", edge="protection")
    hero, foe = t.pc(t.owner, "Melee 3"), t.npc("Melee 0", shield)
    t.pain(hero, foe)
    t.by(foe, "use_gear", check=t.state.round.id, kind="armour", bonus=t.arm(foe, "armour"))
    t.resolve(3, 3, 1, 1)
    assert t.state.conflict.last_hits[0].amount == 0
    t.by(foe, "stand_aside", check=t.state.round.id), t.resolve(4, 4)
    assert t.harm(foe)[0] == 1
