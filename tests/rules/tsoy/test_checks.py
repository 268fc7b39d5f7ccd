"""Each kind of check, and where its dice come from."""

import pytest

from rules.actions import GM
from rules.games.tsoy import hopes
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
