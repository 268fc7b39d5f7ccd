"""Checks that the GM calls for, of one character or a group."""

import pytest

from rules.games.tsoy import cards
from tests.rules.tsoy.scene import TSOY, Scene


def test_a_competition_ranks_by_total_and_ties_stand(t):
    c = t.pc(t.other)
    (check,) = t.do(t.gm, "call_check", skill="melee", kind="competitive")["checks"]
    t.roll(t.a, "melee", 4, 4), t.roll(t.b, "melee", 3, 3)
    verdicts = t.roll(c, "melee", 5, 5)["verdicts"]
    assert [verdicts[id]["rank"] for id in (t.a, t.b, c)] == [1, 1, 3] and t.check(check["id"]).open


def test_a_call_is_answered_from_the_sheet_and_may_need_level_two(t):
    t.do(t.gm, "call_check", skill="melee", need=2)
    assert TSOY.awaited(t.table) == {t.owner.id, t.other.id}
    assert t.denied(t.a, "roll", skill="sway") == "check_open"
    assert not t.roll(t.a, "melee", 3, 3)["verdicts"][t.a]["success"]
    assert t.roll(t.b, "melee", 3, 3)["verdicts"][t.b]["success"]


def test_an_earlier_roll_answers_a_call_with_its_dice(t):
    early = t.roll(t.a, "melee", 2, 3)
    (call,) = t.do(t.gm, "call_check", characters=[t.a], skill="melee", bonus=1)["checks"]
    assert t.by(t.a, "answer", 6, check=call["id"], roll=early["id"])["faces"] == [2, 3, 6]
    assert len(t.state.checks) == 1


def test_an_earlier_roll_cannot_dodge_a_calls_penalty(t):
    early = t.roll(t.a, "melee", 6, 6)
    (call,) = t.do(t.gm, "call_check", characters=[t.a], penalty=1)["checks"]
    assert t.denied(t.a, "answer", check=call["id"], roll=early["id"]) == "penalty_too_late"


@pytest.mark.parametrize(("first", "second", "total"), [((3, 3, 6), (1, 5, 6), 14), ((1, 1, 6), (1, 1, 6, 6), 5)])
def test_a_group_chains_from_the_highest_score_under_one_penalty(t, first, second, total):
    (check,) = t.do(t.gm, "call_check", skill="melee", kind="group", penalty=1)["checks"]
    assert t.denied(t.a, "roll", skill="melee") == "out_of_turn"
    t.roll(t.b, "melee", *first)
    t.by(t.b, "accept", check=check["id"])
    assert t.roll(t.a, "melee", *second)["total"] == total


def test_the_gm_closes_a_check_for_an_absent_player(t):
    (call,) = t.do(t.gm, "call_check", [1, 1], characters=[t.a], skill="melee", against=2)["checks"]
    t.close(call, 4, 4)
    assert t.check(call["id"]).verdicts[t.a].success and not TSOY.awaited(t.table)


def test_a_group_is_resisted_as_a_whole_by_its_last_roll(t):
    (check,) = t.do(t.gm, "call_check", [4, 4], skill="melee", kind="group", against=4)["checks"]
    t.close(check, 2, 2, 1, 5, 5)
    verdicts = t.check(check["id"]).verdicts
    assert [verdicts[side["character"]].success for side in check["sides"]] == [True, True, False]


def test_a_call_needs_rollers_and_a_group_its_skill():
    t = Scene()
    assert t.refused(t.gm, "call_check") == "no_party"
    assert t.refused(t.gm, "call_check", characters=[t.npc()], kind="group") == "needs_skill"


def test_a_plain_call_is_a_check_each_and_shows_a_hidden_npc(t):
    spy = t.npc(hidden=True)
    checks = t.do(t.gm, "call_check", characters=[t.a, spy], skill="근접전투")["checks"]
    assert [len(check["sides"]) for check in checks] == [1, 1]
    assert [event.type for event in t.heard_by(t.other)[-2:]] == ["npc_shown", "called"]
    assert t.told("called")[0]["skill"] == "melee" and not t[spy].hidden


def test_a_waiting_side_chooses_its_skill_or_pool_as_it_throws(t):
    call = t.call(t.a)
    assert [t.denied(t.a, name, check=call) for name in ("throw", "accept")] == ["needs_skill", "not_rolled"]
    assert t.refused(t.gm, "accept", check=call) == "not_rolled"
    assert t.by(t.a, "throw", 1, 1, check=call, skill="sway")["total"] == 12
    call = t.call(t.b, skill="stay_up")
    assert t.denied(t.b, "throw", check=call, spend=1) == "needs_pool"
    t.by(t.b, "throw", 1, 1, 1, check=call, pool="reason", spend=1)
    assert t.pools(t.b) == (4, 4, 3)


def test_a_waiting_side_rolls_the_score_that_it_has_by_then(t):
    call = t.call(t.a, skill="melee")
    t.do(t.gm, "correct_build", character=t.a, skills={"melee": 6})
    assert t.by(t.a, "throw", 1, 1, check=call)["total"] == 8


def test_standing_aside_refunds_and_closes_a_check_that_waited_only_for_it(t):
    call = t.call(t.a, skill="melee", against=2)
    t.do(t.gm, "spend", character=t.a, pool="vigor"), t.by(t.a, "add_die", check=call, source="pool")
    assert not t.by(t.a, "stand_aside", check=call)["open"] and t.pools(t.a) == (3, 4, 4)


def test_a_group_goes_on_without_one_who_stands_aside(t):
    last = t.pc(t.other)
    call = t.call(t.a, t.b, last, skill="melee", kind="group", need=2)
    t.by(t.b, "stand_aside", check=call), t.by(last, "stand_aside", check=call)
    assert t.roll(t.a, "melee", 3, 3)["verdicts"][t.a] == {"level": 1, "success": False, "rank": 1}


def test_the_gm_does_not_accept_for_all_while_someone_has_yet_to_roll(t):
    call = t.call(t.a, t.b, skill="melee", kind="competitive")
    t.roll(t.a, "melee", 1, 1)
    assert t.refused(t.gm, "accept", check=call) == "which_side"


def test_an_unseen_roll_answers_no_call_and_waits_for_no_damage_check(t):
    call = t.call(t.a)
    t.do(t.gm, "take_damage", [1, 1], character=t.a, amount=3, pool="vigor")
    assert t.do(t.gm, "roll", [1, 1], character=t.a, skill="melee", gm_only=True)["id"] != call
    assert t.refusal(t.owner, "throw", check=call, skill="melee").details["kind"] == "damage"


def test_a_calls_skill_binds_even_when_it_is_resisted_or_a_competition(t):
    t.call(t.a, skill="melee", against=2)
    check = t.do(t.gm, "roll_number", score=1)["id"]
    t.do(t.gm, "oppose", check=check, character=t.b, skill="melee", kind="competitive")
    assert {t.denied(id, "roll", skill="sway") for id in (t.a, t.b)} == {"check_open"}


def test_answering_a_call_accepts_the_roll_before_it(t):
    early = t.roll(t.a, "melee", 1, 1)["id"]
    t.by(t.a, "throw", 1, 1, check=t.call(t.a, skill="sway"))
    assert not t.check(early).open


def test_only_a_groups_last_roll_needs_the_specialists_level(t):
    t.close({"id": (check := t.call(t.a, t.b, skill="melee", kind="group", need=2))}, 2, 2, 1, 3, 3)
    assert [t.check(check).verdicts[id].success for id in (t.b, t.a)] == [True, False]


def test_a_call_with_a_penalty_is_not_readied_out_of_turn_or_before_a_damage_check(t):
    call = t.call(t.a, t.b, skill="melee", kind="group", penalty=1)
    assert t.denied(t.a, "throw", check=call, offer=True) == "out_of_turn"
    t.do(t.gm, "take_damage", [1, 1], character=t.b, amount=3, pool="vigor")
    assert t.denied(t.b, "throw", check=call, offer=True) == "check_open"


@pytest.mark.parametrize("need", [0, 3])
def test_a_call_needs_level_one_or_two(t, need):
    assert t.call(t.a, need=1) and t.refused(t.gm, "call_check", need=need) == "malformed"


def test_the_first_of_a_group_can_take_a_lower_skill_and_roll_later():
    t = Scene()
    a, b = t.pc(t.owner, "Melee 5, Scrapping 1"), t.pc(t.other, "Melee 3")
    check = t.call(a, b, skill="melee", kind="group")
    t.by(a, "choose_skill", check=check, skill="scrapping")
    assert [(side.character, side.skill) for side in t.check(check).sides] == [(b, "melee"), (a, "scrapping")]
    assert t.denied(a, "throw", check=check, offer=True) == "out_of_turn"
    assert t.by(b, "throw", 3, 3, check=check)["total"] == 9


@pytest.mark.parametrize("npc", [False, True])
def test_the_log_says_why_a_players_character_cannot_roll_but_not_an_npc(npc):
    t = Scene()
    id = t.npc("Melee 1") if npc else t.pc(t.owner, "Melee 1")
    t.do(t.gm, "spend", character=id, pool="vigor", amount=t[id].sheet.pools["vigor"].current)
    t[id].sheet.harm.state = "broken"
    t.close({"id": t.call(id, skill="melee")})
    assert t.told("passed")[0]["spent"] is not npc


def test_a_skill_is_chosen_before_the_roll_and_the_die_bought_for_the_old_one_is_refunded():
    t = Scene()
    a = t.pc(t.owner, "Melee 5, Reaction 2")
    check, full = t.call(a, skill="melee"), t.pools(a)
    t.by(a, "add_die", check=check, source="pool")
    assert t.refused(t.other, "choose_skill", check=check, character=a, skill="reaction") == "not_yours"
    t.by(a, "choose_skill", check=check, skill="reaction")
    side = t.check(check).side_of(a)
    assert (side.score, side.pool, side.extras, t.pools(a)) == (2, "instinct", [], full)
    t.by(a, "throw", 3, 3, check=check)
    assert t.denied(a, "choose_skill", check=check, skill="melee") == "rolled"


def test_a_roll_that_is_waiting_follows_a_corrected_skill():
    t = Scene()
    a, b = t.pc(t.owner, "Melee 5"), t.pc(t.other, "Melee 3")
    check = t.call(a, b, skill="melee", kind="group")
    t.do(t.gm, "correct_build", character=b, skills={"melee": 7})
    assert [(side.character, side.score) for side in t.check(check).sides] == [(b, 7), (a, 5)]
    corrected = t.receipt
    t.roll(t.npc(), "aim", 3, 3)
    t.undo(t.gm, corrected)
    assert [(side.character, side.score) for side in t.check(check).sides] == [(a, 5), (b, 3)]


def test_the_gm_is_shown_every_answer_to_the_latest_call_and_not_to_older_ones():
    t = Scene()
    party = [t.pc(t.owner) for _ in range(4)]
    for _call in range(2):
        called = t.do(t.gm, "call_check", characters=party, skill="melee")["checks"]
        for check in called:
            t.do(t.owner, "throw", [3, 3], check=check["id"])
        assert {each.id for each in cards.other_checks(t.table, t.gm)} == {check["id"] for check in called}


@pytest.mark.parametrize(("damage", "pointed_to"), [(6, True), (13, False)])
def test_the_gm_is_pointed_to_an_npcs_damage_check_only_if_a_die_could_save_it(damage, pointed_to):
    t = Scene()
    t.pain(t.pc(t.owner), foe := t.npc("Stay Up 2, Vigor 3"))
    t.do(t.gm, "take_damage", [1, 1], character=foe, amount=damage, pool="vigor")
    assert bool(cards.npcs_who_could_hold(t.table)) == pointed_to
