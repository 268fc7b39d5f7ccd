"""Setting rolls against each other, answering with one, and chaining them: who may, and what is revealed."""

import pytest

from rules.games.tsoy import calls, contests


def seen(t):
    return [check.id for check in t.view(t.owner).state.checks]


def unseen_roll(t, character, *dice, skill="melee"):
    return t.do(t.gm, "roll", dice, character=character, skill=skill, gm_only=True)["id"]


def test_who_may_oppose_and_with_what(t):
    check, third = t.roll(t.a, "melee", 1, 1)["id"], t.seat("Third")
    assert (
        t.refused(t.gm, "oppose", check=check)
        == t.refused(t.gm, "oppose", check=check, score=1, character=t.b)
        == "oppose_with"
    )
    assert t.refused(t.owner, "oppose", check=check, score=1) == "gm_only"
    assert t.refused(third, "oppose", check=check, character=t.b) == "not_yours"
    assert t.denied(t.a, "oppose", check=check) == "in_check"
    t.by(t.b, "oppose", check=check)
    assert t.refused(t.gm, "oppose", check=check, score=1) == "cannot_oppose"


def test_a_check_that_took_effect_or_that_nobody_rolled_cannot_be_opposed(t):
    t.by(t.a, "chain", check=(link := t.roll(t.a, "melee", 3, 3)["id"]))
    t.by(t.b, "stand_aside", check=(passed := t.call(t.b)))
    assert {t.refused(t.gm, "oppose", check=id, score=1) for id in (link, passed)} == {"cannot_oppose"}


def test_a_challenger_chooses_nothing_for_the_challenged(t):
    check = t.do(t.owner, "oppose", [], check=t.roll(t.a, "melee", 1, 1)["id"], character=t.b, skill="pray", penalty=3)
    assert (check["sides"][1]["skill"], check["sides"][1]["score"], check["sides"][1]["extras"]) == ("", 0, [])


def test_the_gm_rolls_an_npcs_side_at_once_but_leaves_a_players_to_them(t):
    check = t.roll(t.a, "melee", 1, 1)["id"]
    assert t.do(t.gm, "oppose", [1, 5, 6], check=check, character=t.npc(), skill="melee", bonus=1)["total"] == 14
    check = t.do(t.gm, "roll_number", [1, 1], score=2)["id"]
    assert t.do(t.gm, "oppose", [], check=check, character=t.b, skill="pray")["total"] is None
    assert t.roll(t.b, "melee", 1, 1)["id"] == check


def test_a_gm_only_roll_is_shown_once_a_players_character_opposes_it(t):
    spy, guard = t.npc(hidden=True), t.npc(hidden=True)
    t.do(t.gm, "oppose", [], check=t.roll(t.npc(hidden=True), "stealth", 1, 1)["id"], character=guard)
    assert (seen(t), t[guard].hidden) == ([], True)
    check = t.do(t.gm, "oppose", [], check=t.roll(spy, "stealth", 1, 1)["id"], character=t.a)
    assert (seen(t), t[spy].hidden) == ([check["id"]], False)
    t.do(t.gm, "oppose", [], check=t.roll(t.b, "melee", 1, 1)["id"], character=guard)
    assert not t[guard].hidden


def test_a_competition_takes_more_rollers_up_to_its_limit(t):
    check = t.roll(t.a, "melee", 1, 1)["id"]
    assert t.do(t.gm, "oppose", check=check, score=0, kind="competitive")["kind"] == "competitive"
    for _more in range(calls.MOST_SIDES - 1):
        assert t.do(t.gm, "oppose", check=check, score=0)["kind"] == "competitive"
    assert t.refused(t.gm, "oppose", check=check, score=0) == "too_many_sides"


def test_a_group_can_only_be_resisted_and_just_its_last_roll_opens_again(t):
    check = t.call(t.a, t.b, skill="melee", kind="group")
    t.close({"id": check}, 1, 1, 1, 1, 1)
    faced = t.do(t.gm, "oppose", [1, 1], check=check, score=0, kind="competitive")
    assert (faced["kind"], [side["accepted"] for side in faced["sides"]]) == ("resisted", [True, False, False])


def test_whoever_stood_aside_is_not_waited_for_again(t):
    check = t.call(t.a, t.b, skill="melee", kind="competitive")
    t.by(t.a, "stand_aside", check=check)
    assert [side["accepted"] for side in t.do(t.gm, "oppose", check=check, score=0)["sides"]] == [True, False, False]


@pytest.mark.parametrize("pairer", ["owner", "other"])
def test_either_roller_pairs_two_rolls_and_nobody_else_does(t, pairer):
    given = {"check": t.roll(t.a, "melee", 1, 1)["id"], "against": t.roll(t.b, "melee", 2, 2)["id"]}
    assert t.refused(t.seat("Third"), "pair", **given) == "not_yours"
    assert t.do(getattr(t, pairer), "pair", **given)["total"] == 5


def test_only_a_lone_roll_that_led_to_nothing_is_paired(t):
    check, c = t.roll(t.a, "melee", 1, 1)["id"], t.pc(t.other)
    t.by(t.b, "chain", check=(link := t.roll(t.b, "melee", 3, 3)["id"]), to=c)
    contest = t.resisted((t.npc(), "melee", 1, 1), (t.npc(), "melee", 1, 1))["id"]
    assert {t.refused(t.gm, "pair", check=check, against=id) for id in (link, contest, t.call(c))} == {"not_loose"}
    loose = t.roll(t.b, "melee", 1, 1)["id"]
    assert [each.id for each in contests.rivals_for(t.table, t.check(check))] == [loose]
    assert contests.rivals_for(t.table, t.check(contest)) == []


def test_paired_rolls_stay_unseen_only_if_both_were(t):
    first, second, third = (t.npc(hidden=True) for _each in range(3))
    t.resisted((first, "melee", 1, 1), (second, "melee", 1, 1))
    assert seen(t) == []
    t.resisted((t.a, "melee", 1, 1), (third, "melee", 1, 1))
    assert [t[id].hidden for id in (first, second, third)] == [True, True, False]


def test_a_call_is_answered_only_by_its_own_characters_loose_roll(t):
    t.by(t.a, "chain", check=(link := t.roll(t.a, "melee", 3, 3)["id"]), to=t.npc())
    older, own, theirs = (t.roll(id, "melee", 2, 2)["id"] for id in (t.a, t.a, t.b))
    t.close({"id": (called := t.call(t.a, skill="melee"))}, 1, 1)
    call = t.call(t.a)
    assert [each.id for each in contests.answers_for(t.table, t.check(call), t.check(call).sides[0])] == [own, older]
    assert [t.denied(t.a, "answer", check=call, roll=id) for id in (theirs, called, link)] == [
        "not_an_answer",
        "not_an_answer",
        "not_loose",
    ]
    assert t.refused(t.other, "answer", check=call, roll=own) == "not_yours"
    t.by(t.a, "answer", check=call, roll=own)
    assert (t.check(call).sides[0].total, t.check(call).open, own in seen(t)) == (7, True, False)
    assert t.denied(t.a, "answer", check=call, roll=older) == "not_an_answer"


def test_an_earlier_roll_answers_a_challenge_but_not_a_round_or_ones_own_new_roll(t):
    early = t.roll(t.a, "melee", 6, 6)["id"]
    waiting = t.roll(t.a, "melee", penalty=1, offer=True)["id"]
    assert t.denied(t.a, "answer", check=waiting, roll=early) == "not_an_answer"
    t.do(t.owner, "void", check=waiting)
    t.pain(t.a, t.npc())
    assert t.denied(t.a, "answer", check=t.state.round.id, roll=early) == "not_an_answer"
    check = t.do(t.other, "oppose", check=t.roll(t.b, "melee", 1, 1)["id"], character=t.a)["id"]
    assert t.by(t.a, "answer", check=check, roll=early)["verdicts"][t.a]["success"]


def test_an_answer_gets_no_circumstance_twice_and_unused_dice_go_back(t):
    early = t.roll(t.a, "melee", 1, 2, 3, penalty=1)["id"]
    call = t.call(t.a, skill="melee", penalty=1)
    t.by(t.a, "add_die", check=call, source="pool")
    t.do(t.other, "give_die", [], character=t.a)
    assert t.by(t.a, "answer", check=call, roll=early)["total"] == 6
    assert (t.pools(t.a), t.state.gift_dice[t.other.id]) == ((4, 4, 4), 2)


def test_a_second_gift_still_counts_on_an_answer(t):
    t.do(t.other, "give_die", [], character=t.a)
    early, call = t.roll(t.a, "melee", 1, 1, 1)["id"], t.call(t.a)
    t.do(t.other, "add_die", [], check=call, source="gift")
    assert t.by(t.a, "answer", 6, check=call, roll=early)["total"] == 10


def test_only_the_gm_waives_a_calls_penalty_and_an_unseen_answer_is_shown(t):
    early, unseen = t.roll(t.a, "melee", 1, 1)["id"], unseen_roll(t, t.a, 6, 6)
    call = t.call(t.a, bonus=1, penalty=1)
    assert t.denied(t.a, "answer", check=call, roll=early) == "penalty_too_late"
    assert t.do(t.gm, "answer", [1], check=call, roll=unseen)["total"] == 15
    assert t.heard_by(t.owner)[-2].facts["side"]["faces"] == [6, 6]


def test_an_answer_in_a_group_waits_its_turn_and_takes_the_link_before(t):
    early, c = t.roll(t.a, "melee", 1, 1)["id"], t.pc(t.other, "Melee 6")
    call = t.call(t.a, t.b, c, skill="melee", kind="group")
    assert t.denied(t.a, "answer", check=call, roll=early) == "out_of_turn"
    t.roll(c, "melee", 1, 1), t.by(c, "accept", check=call)
    t.roll(t.b, "melee", 1, 3, 3), t.by(t.b, "accept", check=call)
    assert t.by(t.a, "answer", 6, 6, check=call, roll=early)["total"] == 15
    assert t.check(call).lead(t.check(call).sides[0]).character == t.a


@pytest.mark.parametrize(("face", "dice"), [(1, 0), (3, 1)])
def test_going_on_unharmed_spares_a_penalty_and_keeps_a_bonus(t, face, dice):
    t.by(t.a, "chain", check=t.roll(t.a, "melee", face, face)["id"], failure="unharmed")
    assert [each.dice for each in t.state.held_for(t.a)] == [dice] and not t.state.held_for(t.b)


def test_what_cannot_be_a_link(t):
    assert t.denied(t.b, "chain", check=(group := t.call(t.a, t.b, skill="melee", kind="group"))) == "not_rolled"
    t.close({"id": group}, 3, 3, 1, 1, 1, 1)
    damage = t.do(t.gm, "take_damage", [6, 6], character=t.b, amount=3, pool="vigor")["check"]["id"]
    assert {t.denied(t.b, "chain", check=id) for id in (group, damage)} == {"not_a_link"}
    assert t.denied(t.a, "chain", check=t.roll(t.a, "sway", 6, 6)["id"]) == "not_a_link"


@pytest.mark.parametrize("kind", ["resisted", "competitive"])
def test_a_resisted_link_waits_for_both_sides_and_a_competitive_one_does_not(t, kind):
    check = t.do(
        t.gm, "pair", check=t.roll(t.a, "melee", 6, 6)["id"], against=t.roll(t.b, "melee", 1, 1)["id"], kind=kind
    )["id"]
    if kind == "resisted":
        assert t.denied(t.a, "chain", check=check) == "check_open"
        t.by(t.b, "accept", check=check)
    t.by(t.a, "chain", check=check)
    assert t.state.held_for(t.a)[0].dice == 3


def test_whoever_is_helped_takes_up_a_players_accepted_roll_but_no_other(t):
    link, npcs = t.roll(t.b, "melee", 2, 2)["id"], t.roll(t.npc(), "melee", 3, 3)
    into = t.roll(t.a, "melee", 1, 1)["id"]
    t.close(npcs)
    assert t.refused(t.owner, "chain", check=link, into=into) == "not_yours"
    t.by(t.b, "accept", check=link)
    assert t.refused(t.owner, "chain", check=link, to=t.a) == "not_yours"
    assert t.refused(t.seat("Third"), "chain", check=link, into=into) == "not_yours"
    assert t.refused(t.owner, "chain", check=npcs["id"], into=into) == "gm_only"
    t.do(t.owner, "chain", [6], check=link, into=into)
    assert t.told("die_added")[0]["side"]["total"] == 10


def test_a_link_goes_to_the_side_named_or_else_its_own_rollers(t):
    own, helper = t.roll(t.b, "melee", 2, 2)["id"], t.roll(c := t.pc(t.other), "melee", 4, 4)["id"]
    into = t.call(t.a, t.b, skill="melee", kind="competitive")
    assert t.denied(c, "chain", check=helper, into=into) == "not_a_link"
    assert t.denied(c, "chain", check=helper, into=t.call(t.a), to=t.b) == "not_a_link"
    t.by(t.b, "chain", check=own, into=into), t.by(c, "chain", check=helper, into=into, to=t.a)
    assert [side.net for side in t.check(into).sides] == [1, 1] and not t.told("die_added")


def test_no_link_goes_into_itself_a_damage_check_or_across_the_gms_screen(t):
    link, aid = t.roll(t.b, "melee", 3, 3)["id"], t.roll(t.b, "first_aid", 4, 4)["id"]
    unseen = unseen_roll(t, t.a, 1, 1)
    damage = t.do(t.gm, "take_damage", [6, 6], character=t.a, amount=3, pool="vigor")["check"]
    assert {t.refused(t.gm, "chain", check=link, into=id) for id in (link, damage["id"], unseen)} == {"not_a_link"}
    t.close(damage)
    healing = t.by(t.a, "heal", 1, 1, occasion="sleep")["id"]
    assert t.refused(t.gm, "chain", check=link, into=healing) == "not_a_link"
    t.by(t.b, "chain", 6, check=aid, into=healing)
    assert t.check(healing).sides[0].total == 7


def test_the_gms_number_is_chained_to_someone_named(t):
    number = t.do(t.gm, "roll_number", [3, 3], score=2, skill="melee", gm_only=True)
    assert (number["sides"][0]["skill"], number["sides"][0]["pool"]) == ("melee", "vigor")
    assert t.refused(t.gm, "chain", check=number["id"]) == "which_side"
    t.do(t.gm, "chain", check=number["id"], to=t.a)
    assert seen(t) == [number["id"]]


def test_a_hidden_npc_is_helped_unseen_only_by_an_unseen_roll(t):
    spy = t.npc(hidden=True)
    t.by(spy, "chain", check=t.roll(spy, "melee", 3, 3)["id"])
    assert t.roll(spy, "melee", 1, 3, 3)["total"] == 9 and (seen(t), t[spy].hidden) == ([], True)
    t.do(t.gm, "chain", check=t.roll(t.a, "melee", 3, 3)["id"], to=spy)
    assert not t[spy].hidden


def test_the_gm_rolls_at_once_for_an_npc_that_a_player_made(t):
    check, made = t.roll(t.a, "melee", 1, 1)["id"], t.pc(t.other, "3", status="npc")
    assert t.do(t.gm, "oppose", [4, 4], check=check, character=made, skill="melee")["total"] == 11


def test_any_one_rival_brings_another_roll_into_their_competition(t):
    check = t.do(t.gm, "roll_number", [1, 1], score=2)["id"]
    for against in (t.roll(t.a, "melee", 1, 1), t.roll(t.b, "melee", 1, 1)):
        t.do(t.owner, "pair", check=check, against=against["id"], kind="competitive")
    assert [side.character for side in t.check(check).sides[1:]] == [t.a, t.b]


def test_an_unseen_roll_stays_unseen_when_it_answers_an_unseen_check(t):
    spy, guard = t.npc(hidden=True), t.npc(hidden=True)
    early, check = (t.roll(id, "melee", 1, 1)["id"] for id in (guard, spy))
    t.by(guard, "oppose", check=check), t.by(guard, "answer", check=check, roll=early)
    assert seen(t) == [] and t[guard].hidden


def test_an_accepted_roll_that_answers_a_group_opens_again_for_the_link_before_it(t):
    t.close(early := t.roll(t.a, "melee", 1, 1))
    call = t.call(t.a, t.b, skill="melee", kind="group")
    t.roll(t.b, "melee", 3, 3), t.by(t.b, "accept", check=call)
    answered = t.by(t.a, "answer", 6, 6, check=call, roll=early["id"])
    assert (answered["total"], answered["open"]) == (15, True)


def test_a_failed_link_goes_unharmed_into_a_check_already_rolled_and_is_then_offered_no_more(t):
    link, check = t.roll(t.b, "sway", 1, 1)["id"], t.roll(t.a, "melee", 1, 1)["id"]
    t.by(t.b, "chain", check=link, into=check, failure="unharmed")
    assert t.told("chained")[0]["dice"] == 0 and t.told("die_added") == []
    assert contests.links_for(t.table, t.check(check), t.check(check).sides[0]) == []


@pytest.mark.parametrize(("penalty", "code"), [(0, "accepted"), (1, "net_penalty")])
def test_a_link_goes_into_no_roll_that_is_past_taking_dice(t, penalty, code):
    link, check = t.roll(t.b, "melee", 3, 3), t.roll(t.a, "melee", *[1] * (2 + penalty), penalty=penalty)
    if not penalty:
        t.close(check)
    assert t.denied(t.b, "chain", check=link["id"], into=check["id"]) == code


def test_a_failed_link_that_does_no_harm_bars_no_earlier_roll_from_answering(t):
    early, link, call = t.roll(t.a, "melee", 3, 3)["id"], t.roll(t.b, "sway", 1, 1)["id"], t.call(t.a)
    t.by(t.b, "chain", check=link, into=call, failure="unharmed")
    assert t.by(t.a, "answer", check=call, roll=early)["total"] == 9


@pytest.mark.parametrize("start", ["start_scene", "start_session"])
def test_a_roll_of_an_earlier_scene_is_no_side_link_or_answer(t, start):
    old = t.roll(t.a, "melee", 5, 5)["id"]
    t.do(t.gm, start)
    new, call = t.check(t.roll(t.b, "melee", 3, 3)["id"]), t.call(t.a)
    assert contests.rivals_for(t.table, new) == []
    assert t.refused(t.gm, "chain", check=old, into=new.id, to=t.b) == "earlier_scene"
    assert t.denied(t.a, "answer", check=call, roll=old) == t.denied(t.a, "chain", check=old) == "earlier_scene"
    assert t.refused(t.gm, "oppose", check=old, score=3) == "earlier_scene"
    assert t.refused(t.gm, "pair", check=new.id, against=old) == "earlier_scene"


@pytest.mark.parametrize("closed_before", [True, False])
def test_the_pain_follows_a_check_only_in_the_scene_where_it_closed(t, closed_before):
    check = t.resisted((t.a, "melee", 1, 1), (t.npc(), "melee", 1, 1))
    if closed_before:
        t.close(check)
        t.do(t.gm, "start_scene")
        assert t.denied(t.a, "bring_pain", check=check["id"]) == "earlier_scene"
    else:
        t.do(t.gm, "start_scene")
        t.close(check)
        t.by(t.a, "bring_pain", check=check["id"])
        assert t.state.conflict


@pytest.mark.parametrize("start", ["start_scene", "start_session"])
def test_undoing_a_scene_keeps_the_rolls_made_since(t, start):
    t.do(t.gm, start)
    started, check = t.receipt, t.resisted((t.a, "melee", 1, 1), (t.npc(), "melee", 1, 1))
    t.close(check)
    t.undo(t.gm, started)
    t.by(t.a, "bring_pain", check=check["id"])
    assert t.state.conflict


def test_a_roll_of_an_undone_session_grows_old(t):
    t.do(t.gm, "start_session")
    started, check = t.receipt, t.resisted((t.a, "melee", 1, 1), (t.npc(), "melee", 1, 1))
    t.close(check)
    t.undo(t.gm, started)
    t.do(t.gm, "start_scene"), t.do(t.gm, "start_scene")
    assert t.denied(t.a, "bring_pain", check=check["id"]) == "earlier_scene"


@pytest.mark.parametrize("start", ["start_scene", "start_session"])
def test_a_void_does_not_bring_back_a_link_that_lapsed_with_its_scene(t, start):
    t.by(t.a, "chain", check=t.roll(t.a, "melee", 5, 5)["id"])
    check = t.resisted((t.a, "melee", *[3] * (2 + t.state.held[0].extra.dice)), (t.npc(), "melee", 1, 1))
    t.do(t.gm, start)
    t.close(check)
    t.do(t.gm, "void", check=check["id"])
    assert not t.state.held


def test_a_roll_from_before_a_wound_answers_a_call_only_by_the_gms_leave(t):
    early = t.roll(t.a, "melee", 5, 5)["id"]
    t.do(t.gm, "correct_harm", character=t.a, state="broken")
    call = t.call(t.a)
    assert t.denied(t.a, "answer", check=call, roll=early) == "hurt_since"
    assert t.do(t.gm, "answer", check=call, roll=early)["total"] == 13


def test_a_roll_made_while_hurt_answers_a_call(t):
    t.do(t.gm, "correct_harm", character=t.a, state="bloodied")
    early = t.roll(t.a, "melee", 5, 5, 5)["id"]
    assert t.by(t.a, "answer", check=t.call(t.a), roll=early)["total"] == 13


def test_a_lone_roll_stands_when_the_game_session_ends(t):
    t.do(t.gm, "start_session")
    roll = t.roll(t.a, "melee", 5, 5)["id"]
    t.do(t.gm, "end_session")
    assert not t.check(roll).open


def test_holding_a_group_to_a_tie_is_a_link_that_holds(t):
    a, b, foe = t.pc(t.owner, "Melee 5"), t.pc(t.other, "Melee 3"), t.npc("Melee 3")
    check = t.call(a, b, skill="melee", kind="group")
    t.do(t.gm, "oppose", [4, 4], check=check, character=foe, skill="melee")
    t.close({"id": check}, 2, 2, 4, 4, 1)
    t.by(foe, "chain", check=check)
    assert [extra.dice for extra in t.state.held_for(foe)] == [2]
