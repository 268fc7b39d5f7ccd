"""Each kind of check, and where its dice come from."""

import pytest

from rules.actions import GM
from rules.games.tsoy import boosts, hopes, opening, rolling
from rules.games.tsoy.traits import Secret
from rules.refusals import Refused
from tests.rules.tsoy.scene import TSOY, Scene


@pytest.fixture
def t():
    t = Scene()
    t.a, t.b = t.pc(t.owner, "Melee 3, Sway 10"), t.pc(t.other, "Melee 5")
    t.do(t.gm, "start_session")
    return t


def test_a_net_penalty_keeps_the_worst_and_takes_no_dice_afterwards(t):
    check = t.roll(t.a, "melee", 6, 1, 2, penalty=1)
    assert check["total"] == 6
    assert t.denied(t.a, "add_die", check=check["id"], source="pool") == "net_penalty"


def test_a_penalty_first_offers_dice(t):
    check = t.roll(t.a, "melee", penalty=1, offer=True)
    t.do(t.other, "add_die", [], check=check["id"], source="gift")
    assert t.by(t.a, "throw", 1, 5, 6, check=check["id"], spend=1)["total"] == 14


def test_one_pool_die_for_a_check(t):
    check = t.roll(t.a, "melee", 1, 1, 1, spend=1)
    assert t.denied(t.a, "add_die", check=check["id"], source="pool") == "one_pool_die"


def test_gift_dice_go_to_other_players_until_they_run_out(t):
    check = t.roll(t.a, "melee", 1, 1)
    assert t.refused(t.owner, "add_die", check=check["id"], source="gift") == "gift_to_self"
    assert t.refused(t.owner, "give_die", character=t.npc()) == "gift_to_self"
    t.do(t.other, "give_die", [6], character=t.a)
    assert t.do(t.other, "add_die", [6], check=check["id"], source="gift")["total"] == 15
    assert t.refused(t.other, "give_die", character=t.a) == "no_gift_dice"
    assert t.refused(t.gm, "give_die", character=t.a) == "no_gift_dice"


def test_a_gift_before_the_roll_waits_for_it_and_cannot_then_be_taken_back(t):
    t.do(t.other, "give_die", [], character=t.a)
    receipt = t.receipt
    assert t.roll(t.a, "melee", 1, 5, 6)["total"] == 14 and not t.state.held
    with pytest.raises(Refused, match="changed_since"):
        t.undo(t.other, receipt)


def test_the_gm_has_gift_dice_by_house_rule():
    t = Scene(gm_gift_dice=True)
    t.do(t.gm, "start_session", present=[t.owner.id])
    assert t.state.gift_dice == {t.owner.id: 1, t.gm.id: 1}


def test_voiding_refunds_pool_and_gift_dice(t):
    check = t.roll(t.a, "melee", 1, 1, 1, spend=1)
    t.do(t.other, "add_die", [1], check=check["id"], source="gift")
    assert t.refused(t.owner, "void", check=check["id"]) == "gm_only"
    t.do(t.gm, "void", check=check["id"])
    assert (t.pools(t.a), t.state.gift_dice[t.other.id], t.state.checks) == ((4, 4, 4), 2, [])


def test_a_new_roll_accepts_a_plain_check_but_no_other(t):
    first = t.roll(t.a, "melee", 1, 1)
    second = t.roll(t.a, "melee", 1, 1)
    assert not t.check(first["id"]).open
    t.do(t.gm, "oppose", [1, 1], check=second["id"], score=2)
    assert t.refusal(t.owner, "roll", character=t.a, skill="melee").details["kind"] == "resisted"


@pytest.mark.parametrize(("ties_lose", "wins"), [(False, (False, False)), (True, (False, True))])
def test_a_standing_tie(ties_lose, wins):
    t = Scene(tie_hurts_instigator=ties_lose)
    a, b = t.pc(t.owner), t.pc(t.other)
    verdicts = t.resisted((a, "sway", 4, 4), (b, "resist", 3, 5))["verdicts"]
    assert (verdicts[a]["success"], verdicts[b]["success"]) == wins


def test_whoever_is_overtaken_may_answer(t):
    check = t.resisted((t.a, "melee", 3, 3), (t.b, "melee", 2, 3))
    t.by(t.b, "accept", check=check["id"])
    t.by(t.a, "add_die", 6, check=check["id"], source="pool")
    t.by(t.a, "accept", check=check["id"])
    assert TSOY.awaited(t.table) == {t.other.id}
    assert t.by(t.b, "add_die", 6, check=check["id"], source="pool")["verdicts"][t.b]["success"]


def test_nobody_waits_for_the_gms_number(t):
    check = t.do(t.gm, "oppose", [3, 3], check=t.roll(t.a, "melee", 4, 4)["id"], score=4)
    assert not t.do(t.owner, "accept", check=check["id"])["open"]


def test_a_challenged_character_chooses_their_own_skill(t):
    check = t.do(t.owner, "oppose", [], check=t.roll(t.a, "melee", 4, 4)["id"], character=t.b, skill="pray", penalty=3)
    assert t.roll(t.b, "melee", 4, 4)["id"] == check["id"]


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


def test_a_link_goes_into_an_open_check_once(t):
    link = t.roll(t.b, "melee", 3, 3)
    check = t.roll(t.a, "melee", 1, 1)
    t.by(t.b, "chain", 6, 6, check=link["id"], into=check["id"])
    assert t.check(check["id"]).sides[0].total == 15
    assert t.denied(t.b, "chain", check=link["id"]) == "chained"
    assert t.refused(t.gm, "void", check=link["id"]) == "check_closed"


def test_a_failed_link_gives_a_penalty_die(t):
    t.by(t.b, "chain", check=t.roll(t.b, "sway", 1, 1)["id"], to=t.a)
    assert t.roll(t.a, "melee", 6, 1, 2)["total"] == 6


def test_the_gm_closes_a_check_for_an_absent_player(t):
    (call,) = t.do(t.gm, "call_check", [1, 1], characters=[t.a], skill="melee", against=2)["checks"]
    t.close(call, 4, 4)
    assert t.check(call["id"]).verdicts[t.a].success and not TSOY.awaited(t.table)


def test_an_accepted_22_retires_the_sheet_with_an_epilogue(t):
    check = t.roll(t.a, "sway", 6, 6)
    assert t.denied(t.a, "roll", skill="melee") == "check_open" and t[t.a].in_play
    t.by(t.a, "accept", check=check["id"])
    assert (t[t.a].status, TSOY.awaited(t.table)) == ("retired", {t.owner.id})
    t.by(t.a, "write_epilogue", text="The war ended with a word.")
    assert t[t.a].sheet.epilogue == "The war ended with a word." and not TSOY.awaited(t.table)


def test_undo_never_restores_a_check_whose_other_side_has_gone(t):
    t.resisted((t.a, "melee", 1, 1), (t.b, "melee", 1, 1))
    t.by(t.a, "retire")
    receipt = t.receipt
    t.by(t.b, "retire")
    with pytest.raises(Refused, match="changed_since"):
        t.undo(t.owner, receipt)


def test_a_damage_check_never_transcends():
    t = Scene()
    hero = t.pc(t.owner, "Stay Up 10")
    t.close(t.do(t.gm, "take_damage", [6, 6], character=hero, amount=13, pool="vigor")["check"])
    assert t[hero].status == "approved"


def test_odds_of_a_resisted_check_and_of_one_more_die(t):
    odds = TSOY.odds(TSOY.odds_query(skill=3, against=3)).resisted
    assert odds.tie == pytest.approx(146 / 1296) and odds.win == pytest.approx(odds.lose)
    check = t.check(t.resisted((t.a, "melee", 4, 3), (t.b, "melee", 3, 3))["id"])
    hope = hopes.one_more_die(check, check.sides[0], t.rules)
    assert (hope.chance, hope.tie) == pytest.approx((2 / 6, 1 / 6))


def test_a_gm_only_roll_leaves_no_trace_for_players(t):
    own = t.roll(t.a, "melee", 1, 1)
    t[t.a].sheet.harm.state = "broken"
    before, heard = t.view(t.owner).model_dump(exclude={"seq"}), len(t.heard_by(t.owner))
    secret = t.do(t.gm, "roll", character=t.a, skill="reaction", gm_only=True)
    assert (t.view(t.owner).model_dump(exclude={"seq"}), len(t.heard_by(t.owner))) == (before, heard)
    assert t.denied(t.a, "accept", check=secret["id"]) == "no_check" and t.check(own["id"]).open
    assert t.denied(t.a, "roll", skill="melee", gm_only=True) == "gm_only"
    t.do(t.gm, "show_check", check=secret["id"])
    assert t.heard_by(t.owner)[-1].facts["side"]["faces"] == secret["faces"]


def test_a_hidden_npc_rolls_unseen_until_it_opposes_someone(t):
    spy = t.npc("Stealth 6", hidden=True)
    secret = t.roll(spy, "stealth", 1, 2)
    assert not t.view(t.owner).state.checks
    t.do(t.gm, "pair", check=secret["id"], against=t.roll(t.a, "reaction", 1, 1)["id"])
    assert t.view(t.owner).state.checks[0].sides[0].total == 9 and spy in t.view(t.owner).characters
    assert TSOY.awaited(t.table) == {GM, t.owner.id}


def test_a_result_does_not_carry_an_npcs_score_before_it_rolls(t):
    check = t.roll(t.a, "melee", 1, 1)
    t.do(t.owner, "oppose", check=check["id"], character=(foe := t.npc("Melee 9")))
    t.state.checks[0].sides[1].skill, t.state.checks[0].sides[1].score = "melee", 9
    theirs = t.by(t.a, "add_die", 1, check=check["id"], source="pool")["sides"][1]
    assert (theirs["character"], theirs["skill"], theirs["score"]) == (foe, "", 0)


def test_gift_dice_lapse_with_the_game_session_until_that_is_undone(t):
    check = t.roll(t.a, "melee", 1, 1)
    t.do(t.other, "give_die", [1], character=t.a)
    t.do(t.owner, "give_die", [], character=t.b)
    before = t.state
    t.do(t.gm, "end_session")
    assert t.refused(t.other, "give_die", character=t.a) == "no_gift_dice" and not t.state.held
    t.undo(t.gm)
    assert t.state == before
    t.do(t.gm, "end_session")
    t.do(t.gm, "void", check=check["id"])
    assert t.state.gift_dice == {}


def test_a_latecomer_is_dealt_gift_dice_and_gets_back_one_that_is_let_go(t):
    late = t.seat("Late")
    assert t.refused(late, "give_die", character=t.a) == "no_gift_dice"
    t.do(t.gm, "deal_gift_dice", seat=late.id, count=1)
    t.do(late, "give_die", [], character=t.a)
    assert t.state.gift_dice[late.id] == 0
    t.by(t.a, "drop_dice")
    assert (t.state.gift_dice[late.id], t.denied(t.a, "drop_dice")) == (1, "nothing_held")


def test_a_new_scene_accepts_lone_rolls_and_ends_a_chain_but_keeps_a_gift(t):
    t.do(t.other, "give_die", [], character=t.a)
    t.by(t.b, "chain", check=t.roll(t.b, "melee", 6, 6)["id"], to=t.a)
    t.roll(t.b, "melee", 1, 1)
    t.do(t.gm, "start_scene")
    assert ([each.source for each in t.state.held_for(t.a)], t.state.open_checks) == (["gift"], [])


def test_the_gms_dice_are_the_gms_and_a_penalty_comes_only_before_the_roll(t):
    (call,) = t.do(t.gm, "call_check", characters=[t.a], skill="melee", bonus=1)["checks"]
    given = {"check": call["id"], "source": "gm"}
    assert t.refused(t.owner, "add_die", **given) == "gm_only"
    t.do(t.gm, "add_die", [], penalty=True, **given)
    t.roll(t.a, "melee", 1, 2)
    assert t.refused(t.gm, "add_die", penalty=True, **given) == "penalty_too_late"
    assert t.do(t.gm, "add_die", [6], **given)["total"] == 11


def test_the_gms_number_is_rolled_first_and_opposed_after(t):
    first = t.do(t.gm, "roll_number", [1, 1], score=2)
    check = t.do(t.gm, "roll_number", [1, 3, 4], score=4, bonus=1, name="The tide")
    assert check["total"] == 11 and not t.check(first["id"]).open
    assert t.by(t.a, "oppose", 4, 5, check=check["id"], skill="melee")["verdicts"][t.a]["success"]


def test_the_higher_total_wins_whatever_the_levels_and_whoever_does_not_roll_does_not_resist(t):
    verdict = t.resisted((t.a, "melee", 2, 2), (t.npc("0"), "melee", 1, 1))["verdicts"][t.a]
    assert (verdict["level"], verdict["success"]) == (0, True)
    check = t.do(t.other, "oppose", [], check=t.roll(t.b, "melee", 1, 1)["id"], character=(foe := t.npc("0")))
    assert not t.by(foe, "stand_aside", check=check["id"])["verdicts"][t.b]["success"]


def test_a_tie_fails_only_the_instigators_link(t):
    check = t.resisted((t.a, "melee", 4, 4), (t.b, "melee", 3, 3))
    t.close(check)
    t.by(t.a, "chain", check=check["id"]), t.by(t.b, "chain", check=check["id"])
    assert [each.extra.dice for each in t.state.held] == [-1, 2]


def test_a_group_is_resisted_as_a_whole_by_its_last_roll(t):
    (check,) = t.do(t.gm, "call_check", [4, 4], skill="melee", kind="group", against=4)["checks"]
    t.close(check, 2, 2, 1, 5, 5)
    verdicts = t.check(check["id"]).verdicts
    assert [verdicts[side["character"]].success for side in check["sides"]] == [True, True, False]


def test_neither_an_npc_nor_a_gm_only_roll_transcends(t):
    foe = t.npc("10")
    t.close(t.roll(foe, "sway", 6, 6))
    t.close(t.do(t.gm, "roll", [6, 6], character=t.a, skill="sway", gm_only=True))
    assert (t[foe].status, t[t.a].status) == ("npc", "approved")


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("throw", {}),
        ("stand_aside", {}),
        ("accept", {}),
        ("void", {}),
        ("use_gear", {"kind": "weapon"}),
        ("add_die", {"source": "pool"}),
    ],
)
def test_a_side_is_its_own_players_and_an_npcs_is_the_gms(t, name, given):
    assert t.refused(t.other, name, check=t.call(t.a, skill="melee"), **given) == "not_yours"
    assert t.refused(t.other, name, check=t.call(t.npc(), skill="melee"), **given) == "gm_only"


@pytest.mark.parametrize(
    ("name", "given", "code"),
    [
        ("throw", {"skill": "sway"}, "rolled"),
        ("stand_aside", {}, "rolled"),
        ("accept", {}, "accepted"),
        ("close_check", {}, "check_closed"),
        ("add_die", {"source": "blessing"}, "accepted"),
        ("use_gear", {"kind": "weapon"}, "no_gear_here"),
    ],
)
def test_a_closed_check_takes_nothing_more(t, name, given, code):
    t.close(check := t.roll(t.a, "melee", 1, 1))
    assert t.refused(t.gm, name, check=check["id"], **given) == code and check["one_more_die"]
    assert hopes.one_more_die(t.check(check["id"]), t.check(check["id"]).sides[0], t.rules) is None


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


def test_another_skill_refunds_the_pool_die_and_drops_the_items_bonus_but_keeps_a_gift(t):
    call = t.call(t.a, skill="melee")
    t.by(t.a, "add_die", check=call, source="pool"), t.do(t.other, "give_die", character=t.a)
    t.by(t.a, "use_gear", check=call, kind="weapon", bonus=t.arm(t.a, "weapon"))
    (side,) = t.by(t.a, "throw", 1, 1, 1, check=call, skill="stay_up")["sides"]
    assert (side["weapon"], side["pool"], side["paid"]) == (None, None, {})
    assert (t.pools(t.a), t.state.gift_dice[t.other.id]) == ((4, 4, 4), 1)
    call = t.call(t.b, skill="melee")
    t.do(t.gm, "use_gear", check=call, kind="weapon", moment=True)
    assert t.by(t.b, "throw", 4, 4, check=call, skill="sway")["verdicts"][t.b]["level"] == 2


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


def test_a_player_accepts_only_their_own_side_and_the_gm_whichever_is_named(t):
    check = t.resisted((t.a, "melee", 1, 1), (t.b, "melee", 1, 1))["id"]
    assert t.do(t.other, "accept", check=check)["total"] == 7 and t.check(check).open
    assert t.refused(t.gm, "add_die", check=check, source="gm") == "which_side"
    assert t.do(t.gm, "accept", check=check)["total"] == 5
    check = t.resisted((t.a, "melee", 1, 1), (t.b, "melee", 1, 1))["id"]
    assert t.do(t.gm, "accept", check=check, character=t.a)["open"]


def test_unnamed_the_side_is_the_players_own_for_the_gm_the_players_and_for_a_gift_the_others(t):
    check = t.do(t.gm, "oppose", [1, 1], check=t.roll(t.a, "melee", 1, 1)["id"], score=0)["id"]
    assert t.do(t.gm, "add_die", [2], check=check, source="gm")["total"] == 6
    assert t.do(t.other, "add_die", [3], check=check, source="gift")["total"] == 8
    number = {"check": check, "character": t.check(check).sides[1].character}
    assert t.refused(t.gm, "add_die", source="pool", **number) == "no_sheet"
    assert t.refused(t.other, "add_die", source="gift", **number) == "gift_to_self"
    assert t.refused(t.gm, "use_gear", kind="weapon", bonus="1-1", **number) == "no_bonus"


def test_the_gm_does_not_accept_for_all_while_someone_has_yet_to_roll(t):
    call = t.call(t.a, t.b, skill="melee", kind="competitive")
    t.roll(t.a, "melee", 1, 1)
    assert t.refused(t.gm, "accept", check=call) == "which_side"


def test_a_player_cancels_only_a_roll_of_their_own_that_has_no_dice_yet(t):
    waiting = t.roll(t.a, "melee", penalty=2, spend=1, offer=True)["id"]
    assert t.refusal(t.owner, "roll", character=t.a, skill="melee").details["kind"] == "waiting"
    t.do(t.owner, "void", check=waiting)
    assert (t.state.checks, t.pools(t.a), t.told("voided")) == ([], (4, 4, 4), [])
    assert t.refused(t.owner, "void", check=t.call(t.a)) == "gm_only"


def test_closing_all_leaves_what_is_unrolled_and_the_pain(t):
    t.pain(t.a, foe := t.npc())
    t.roll(t.a, "melee", 1, 1), t.roll(foe, "melee", 1, 1), t.roll(t.b, "melee", 1, 1)
    call = t.call(t.b, c := t.pc(t.other), skill="melee", kind="competitive")
    t.roll(c, "melee", 1, 1)
    t.do(t.gm, "close_check", [])
    assert [check.id for check in t.state.open_checks] == [t.state.round.id, call]


def test_the_gms_number_closes_only_the_last_lone_number(t):
    lone, faced = t.roll(t.a, "melee", 1, 1)["id"], t.do(t.gm, "roll_number", score=1)["id"]
    t.by(t.b, "oppose", check=faced)
    t.do(t.gm, "roll_number", [1, 1], score=1)
    assert t.check(lone).open and t.check(faced).open


def test_a_new_scene_leaves_open_whatever_still_matters(t):
    leaper = t.pc(t.other, "", "flying_leap")
    t.roll(t.a, "sway", 6, 6), t.call(t.b), t.by(leaper, "use_secret", 1, 1, secret="flying_leap")
    t.resisted((t.npc(), "melee", 1, 1), (t.npc(), "melee", 1, 1))
    t.do(t.gm, "start_scene")
    assert [side.accepted for check in t.state.checks for side in check.sides] == [False] * 5


def test_a_new_game_session_is_a_new_scene_with_no_dice_held(t):
    t.do(t.other, "give_die", character=t.a), t.roll(t.b, "melee", 1, 1)
    t.do(t.gm, "start_session")
    assert (t.state.held, t.state.open_checks) == ([], [])


def test_a_gift_waits_rather_than_go_to_a_penalised_or_unseen_roll(t):
    t.roll(t.a, "melee", 1, 1, 1, penalty=1)
    t.do(t.gm, "roll", [1, 1], character=t.a, skill="melee", gm_only=True)
    t.do(t.other, "give_die", [], character=t.a)
    t.do(t.gm, "roll", [1, 1], character=t.a, skill="melee", gm_only=True)
    assert len(t.state.held_for(t.a)) == 1
    assert [each.id for each in boosts.could_give_to(t.table, t.other)] == [t.a]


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


def test_only_the_gm_gives_a_penalty_and_only_comrades_pay(t):
    group = t.call(t.a, t.b, skill="melee", kind="group")
    assert t.denied(t.a, "add_die", check=group, source="pool", penalty=True) == "gm_only"
    for source in ("pool", "secret"):
        assert t.refused(t.other, "add_die", check=group, character=t.a, source=source, payer=t.b) == "no_shared_fate"


@pytest.mark.parametrize("kind", ["resisted", "competitive"])
@pytest.mark.parametrize(
    ("first", "die", "reopens"), [(3, 3, False), (3, 4, True), (3, 6, True), (4, 6, True), (4, 1, False), (5, 6, False)]
)
def test_an_accepted_roll_opens_again_only_when_a_new_die_catches_it_or_breaks_a_tie(t, kind, first, die, reopens):
    rolls = {"check": t.roll(t.a, "melee", 6, first)["id"], "against": t.roll(t.b, "melee", 4, 4)["id"]}
    check = t.do(t.gm, "pair", kind=kind, **rolls)["id"]
    t.by(t.b, "accept", check=check)
    assert t.by(t.a, "add_die", die, check=check, source="pool")["sides"][1]["accepted"] != reopens


def test_a_roll_takes_thirty_extra_dice_at_most(t):
    call = t.call(t.a, bonus=10, penalty=10)
    for _die in range(rolling.MOST_DICE - 20):
        t.do(t.gm, "add_die", check=call, source="gm")
    assert t.refused(t.gm, "add_die", check=call, source="gm") == "too_many_dice"


def test_held_dice_have_a_limit_too_and_a_link_of_none_counts(t, monkeypatch):
    monkeypatch.setattr(rolling, "MOST_DICE", 2)
    t.do(t.other, "give_die", character=t.a)
    t.by(t.b, "chain", check=t.roll(t.b, "sway", 1, 1)["id"], to=t.a, failure="unharmed")
    assert t.refused(t.other, "give_die", character=t.a) == "too_many_dice"


def test_open_checks_have_a_limit_that_never_stops_damage(t, monkeypatch):
    monkeypatch.setattr(opening, "MOST_OPEN_CHECKS", 2)
    t.call(t.a), t.call(t.a)
    assert t.denied(t.b, "roll", skill="melee") == "too_many_checks"
    assert t.do(t.gm, "take_damage", [1, 1], character=t.b, amount=3, pool="vigor")["check"]


def test_only_the_latest_closed_checks_stay_and_unseen_ones_push_none_off(t, monkeypatch):
    monkeypatch.setattr(opening, "RECENT_CHECKS", 2)
    call, spy = t.call(t.b), t.npc(hidden=True)
    rolls = [t.roll(t.a, "melee", 1, 1)["id"] for _roll in range(4)]
    for _roll in range(4):
        t.roll(spy, "melee", 1, 1)
    assert [check.id for check in t.view(t.owner).state.checks] == [call, *rolls[1:]]


def test_a_free_die_comes_from_the_secret_named_and_from_no_other_sort(t):
    fields = [Secret(id="speciality", skill="aim", subject=each) for each in ("Bows", "Knives")]
    hero = t.pc(t.owner, "", "contacts", *fields)
    check = t.roll(hero, "aim", 1, 1)["id"]
    assert t.denied(hero, "add_die", check=check, source="secret", which="Slings") == "no_free_die"
    (
        t.by(hero, "add_die", 1, check=check, source="secret", which="knives"),
        t.by(hero, "add_die", 1, check=check, source="secret"),
    )
    assert t.denied(hero, "add_die", check=check, source="secret") == "no_free_die"
    (side,) = t.by(hero, "add_die", 1, check=check, source="pool")["sides"]
    assert [each["label"] for each in side["extras"]] == ["Knives", "Bows", ""]
    assert t.denied(hero, "add_die", check=check, source="pool") == "one_pool_die"


def test_a_roll_has_no_verdict_until_its_rival_rolls_and_who_stands_aside_has_failed(t):
    check = t.do(t.owner, "oppose", check=t.roll(t.a, "melee", 6, 6)["id"], character=t.b)["id"]
    assert [t.check(check).succeeded(side) for side in t.check(check).sides] == [None, None]
    t.by(t.b, "stand_aside", check=check)
    assert [t.check(check).succeeded(side) for side in t.check(check).sides] == [True, False]


def test_only_a_groups_last_roll_needs_the_specialists_level(t):
    t.close({"id": (check := t.call(t.a, t.b, skill="melee", kind="group", need=2))}, 2, 2, 1, 3, 3)
    assert [t.check(check).verdicts[id].success for id in (t.b, t.a)] == [True, False]


def test_the_tie_rule_gives_a_lower_total_nothing():
    t = Scene(tie_hurts_instigator=True)
    a, b = t.pc(t.owner), t.pc(t.other)
    assert not t.resisted((a, "sway", 5, 5), (b, "resist", 4, 4))["verdicts"][b]["success"]


@pytest.mark.parametrize(("first", "second"), [((6, 6), (3, 3)), ((1, 1), (1, 1))])
def test_a_link_that_lost_or_won_at_level_zero_has_failed(t, first, second):
    t.close(check := t.resisted((t.a, "melee", *first), (t.b, "melee", *second)))
    t.by(t.b, "chain", check=check["id"])
    assert [each.dice for each in t.state.held_for(t.b)] == [-1]


def test_a_comrades_enhancement_lifts_no_cap_on_anothers_roll():
    t = Scene()
    a, b, foe = t.pc(t.owner), t.pc(t.other, "Vigor 2", Secret(id="enhancement", skill="melee")), t.npc()
    t.pain(a, foe), t.by(b, "join_pain", target=foe), t.by(a, "share_fate")
    given = {"check": t.state.round.id, "character": a, "source": "pool", "payer": b}
    t.do(t.other, "add_die", **given)
    assert t.refused(t.other, "add_die", **given) == "one_pool_die"
    assert [each.id for each in boosts.comrades_who_pay(t.table, t.state.round, t.side(a))] == [b]
