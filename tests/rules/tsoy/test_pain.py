"""The rounds of the Pain: who is in it, the damage that it deals, and how it ends."""

import pytest

from rules.games.tsoy import checks, conflict
from tests.rules.tsoy.scene import Scene, duel, own


def seen(t, character):
    fighter = t.view(t.owner).state.conflict.fighter(character)
    return fighter.damage, fighter.state


@pytest.fixture
def t():
    return duel()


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


def test_one_who_cannot_pay_the_toll_is_hit_unopposed():
    t = duel(state="broken")
    t.do(t.gm, "spend", character=t.foe, pool="vigor", amount=4)
    t.do(t.gm, "roll_npcs", [])
    assert not t.told("passed")[0]["spent"]
    t.resolve(2, 3)
    assert t.harm(t.foe)[0] == 1


def test_a_damage_check_that_the_broken_fail_is_over_at_once():
    t = Scene()
    hero, foe = t.pc(t.owner, "Melee 9"), t.npc("1")
    t.pain(hero, foe, "reaction")
    t[foe].sheet.harm.state = "broken"
    t.by(hero, "declare", skill="melee")
    t.resolve(6, 6, 1, 1, 1, 1, 1)
    assert t.told("damage_settled")[-1]["held"] is False
    assert [check.kind for check in t.state.open_checks] == ["round"]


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


def test_corrected_harm_shows_in_the_conflict(t):
    t.do(t.gm, "correct_harm", character=t.foe, damage=6, state="bloodied")
    assert seen(t, t.foe) == (6, "bloodied")
    t.do(t.gm, "correct_harm", character=t.foe, damage=1, state="unhurt")
    assert seen(t, t.foe) == (1, "unhurt")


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


@pytest.mark.parametrize(("skill", "damage"), [("melee", 1), ("aim", 2)])
def test_armour_against_one_skill_stops_no_other(t, skill, damage):
    t.by(t.foe, "use_gear", check=t.state.round.id, kind="armour", bonus=t.arm(t.foe, "armour", skill="melee"))
    t.roll(t.foe, "melee", 1, 1)
    assert t.roll(t.a, skill, *((4, 4) if skill == "melee" else (6, 6)))["verdicts"][t.a]["level"] == damage
    t.resolve()
    assert t.harm(t.foe)[0] == damage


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


def test_rolling_for_the_npcs_twice_leaves_their_rolls_alone(t):
    t.do(t.gm, "roll_npcs", [2, 2]), t.do(t.gm, "roll_npcs", [])
    assert (t.side(t.foe).total, t.side(t.foe).passed) == (7, False)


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


def test_a_hit_for_nothing_is_no_cause_of_the_wound(t):
    t.by(second := t.npc("Melee 5"), "join_pain", target=t.a)
    t.resolve(1, 1, 2, 2, 3, 3)
    assert t[t.a].sheet.harm.by_cause == {(second, "melee"): 2}


def test_by_house_rule_the_first_rounds_word_on_a_wound_carries_into_the_second():
    t = duel(wound_penalty_always=False)
    t.do(t.gm, "correct_harm", character=t.a, state="bloodied")
    t.roll(t.a, "melee", 1, 1, touches_wound=False), t.resolve(1, 1)
    assert t.roll(t.a, "melee", 1, 1)["total"] == 5


def test_by_house_rule_neither_a_damage_check_nor_a_number_is_asked_about_the_wound():
    t = duel(wound_penalty_always=False)
    t.do(t.gm, "correct_harm", character=t.a, state="bloodied", damage=10)
    t.resolve(1, 1, 1, 6, 6)
    assert t.by(t.a, "throw", 6, 6, check=t.state.checks[-1].id, offer=True)["total"] == 21
    number = t.check(t.do(t.gm, "roll_number", score=1)["id"])
    assert not checks.asks_about_wound(t.table, number, number.sides[0])


def test_a_side_that_has_rolled_can_still_be_joined(t):
    t.roll(t.a, "melee", 1, 1), t.by(t.b, "join_pain", target=t.foe)
    assert t.side(t.b).waiting


@pytest.mark.parametrize(("ahead", "behind"), [("b", "foe"), ("foe", "b")])
def test_a_roll_opens_again_when_it_is_caught_whichever_of_the_two_is_the_attacker(t, ahead, behind):
    ahead, behind, round = getattr(t, ahead), getattr(t, behind), t.state.round.id
    t.by(t.b, "join_pain", target=t.foe)
    t.roll(ahead, "sway", 3, 3), t.roll(behind, "sway", 1, 4), t.by(ahead, "accept", check=round)
    t.by(behind, "add_die", 6, check=round, source="pool")
    assert not t.side(ahead).accepted
