"""A check from its roll to its close: who wins it, who may settle it, and who sees it."""

import pytest

from rules.actions import GM
from rules.games.tsoy import calls, cards, checks, hopes, opening, rolling, watching
from rules.refusals import Refused
from tests.rules.tsoy.scene import TSOY, Scene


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


def test_later_rolls_do_not_push_a_22_off_the_gms_screen():
    t = Scene()
    risen = t.roll(t.pc(t.owner, "Melee 10"), "melee", 6, 6)["id"]
    for _each in range(cards.LOOSE_ROLLS_SHOWN):
        t.roll(t.pc(t.other), "melee", 1, 1)
    assert risen in [check.id for check in cards.other_checks(t.table, t.gm)]


def test_whoever_is_brought_back_owes_no_epilogue():
    t = Scene()
    t.close(t.roll(hero := t.pc(t.owner, "Melee 10"), "melee", 6, 6))
    assert t.state.epilogues == [hero]
    t.do(t.gm, "bring_back", character=hero)
    assert not t.state.epilogues


def test_nobody_brings_down_the_pain_on_a_22():
    t = Scene()
    hero, rival = t.pc(t.owner, "Melee 10"), t.pc(t.other)
    check = t.resisted((hero, "melee", 6, 6), (rival, "melee", 1, 1))["id"]
    assert t.denied(rival, "bring_pain", check=check) == "transcendent"


def test_odds_of_a_resisted_check_and_of_one_more_die(t):
    odds = TSOY.odds(TSOY.odds_query(skill=3, against=3)).resisted
    assert odds.tie == pytest.approx(146 / 1296) and odds.win == pytest.approx(odds.lose)
    check = t.check(t.resisted((t.a, "melee", 4, 3), (t.b, "melee", 3, 3))["id"])
    hope = hopes.one_more_die(check, check.sides[0], t.rules)
    assert (hope.chance, hope.tie) == pytest.approx((2 / 6, 1 / 6))


def test_one_more_die_offers_no_tie_to_whoever_a_tie_would_beat():
    t = Scene(tie_hurts_instigator=True)
    a, b = t.pc(t.owner), t.pc(t.other)
    check = t.check(t.resisted((a, "sway", 4, 2), (b, "resist", 3, 5))["id"])
    hope = hopes.one_more_die(check, check.sides[0], t.rules)
    assert (hope.chance, hope.tie) == pytest.approx((2 / 6, 0))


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


def test_a_player_accepts_only_their_own_side_and_the_gm_whichever_is_named(t):
    check = t.resisted((t.a, "melee", 1, 1), (t.b, "melee", 1, 1))["id"]
    assert t.do(t.other, "accept", check=check)["total"] == 7 and t.check(check).open
    assert t.refused(t.gm, "add_die", check=check, source="gm") == "which_side"
    assert t.do(t.gm, "accept", check=check)["total"] == 5
    check = t.resisted((t.a, "melee", 1, 1), (t.b, "melee", 1, 1))["id"]
    assert t.do(t.gm, "accept", check=check, character=t.a)["open"]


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


@pytest.mark.parametrize("kind", ["resisted", "competitive"])
@pytest.mark.parametrize(
    ("first", "die", "reopens"), [(3, 3, False), (3, 4, True), (3, 6, True), (4, 6, True), (4, 1, False), (5, 6, False)]
)
def test_an_accepted_roll_opens_again_only_when_a_new_die_catches_it_or_breaks_a_tie(t, kind, first, die, reopens):
    rolls = {"check": t.roll(t.a, "melee", 6, first)["id"], "against": t.roll(t.b, "melee", 4, 4)["id"]}
    check = t.do(t.gm, "pair", kind=kind, **rolls)["id"]
    t.by(t.b, "accept", check=check)
    assert t.by(t.a, "add_die", die, check=check, source="pool")["sides"][1]["accepted"] != reopens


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


def test_a_roll_has_no_verdict_until_its_rival_rolls_and_who_stands_aside_has_failed(t):
    check = t.do(t.owner, "oppose", check=t.roll(t.a, "melee", 6, 6)["id"], character=t.b)["id"]
    assert [t.check(check).succeeded(side) for side in t.check(check).sides] == [None, None]
    t.by(t.b, "stand_aside", check=check)
    assert [t.check(check).succeeded(side) for side in t.check(check).sides] == [True, False]


def test_the_tie_rule_gives_a_lower_total_nothing():
    t = Scene(tie_hurts_instigator=True)
    a, b = t.pc(t.owner), t.pc(t.other)
    assert not t.resisted((a, "sway", 5, 5), (b, "resist", 4, 4))["verdicts"][b]["success"]


@pytest.mark.parametrize(("first", "second"), [((6, 6), (3, 3)), ((1, 1), (1, 1))])
def test_a_link_that_lost_or_won_at_level_zero_has_failed(t, first, second):
    t.close(check := t.resisted((t.a, "melee", *first), (t.b, "melee", *second)))
    t.by(t.b, "chain", check=check["id"])
    assert [each.dice for each in t.state.held_for(t.b)] == [-1]


def test_closing_all_skips_a_check_that_a_22_has_just_taken_off_the_table(t):
    t.roll(t.a, "sway", 6, 6)
    call = t.call(t.a, t.b, skill="melee", kind="competitive")
    t.by(t.a, "throw", 1, 1, check=call), t.by(t.b, "throw", 1, 1, check=call)
    t.do(t.gm, "close_check", [])
    assert (t[t.a].status, t.told("settled")) == ("retired", [])


def test_a_closed_check_is_offered_no_closing_no_pool_die_and_no_second_throw(t):
    t.close(rolled := t.roll(t.a, "melee", 1, 1))
    check = t.check(rolled["id"])
    assert calls.closable(t.state.checks) == []
    assert rolling.why_no_pool_die(t[t.a], check.sides[0]).code == "accepted"
    assert rolling.why_not_throw(t.table, check, check.sides[0]).code == "rolled"


def test_cancelling_is_offered_to_the_roller_alone(t):
    waiting = t.check(t.roll(t.a, "melee", penalty=1, offer=True)["id"])
    assert [checks.may_void(t.table, seat, waiting) for seat in (t.owner, t.other)] == [True, False]


def test_public_rolls_push_the_oldest_public_ones_off(t, monkeypatch):
    monkeypatch.setattr(opening, "RECENT_CHECKS", 2)
    rolls = [t.roll(t.a, "melee", 1, 1)["id"] for _roll in range(5)]
    assert [check.id for check in t.state.checks] == rolls[2:]


def test_an_npcs_open_roll_accepts_its_unseen_one(t):
    foe = t.npc()
    unseen = t.roll(foe, "melee", 1, 1, gm_only=True)["id"]
    t.roll(foe, "melee", 1, 1)
    assert not t.check(unseen).open


def test_the_gms_number_is_not_listed_among_those_awaited(t):
    check = t.do(t.gm, "oppose", [3, 3], check=t.roll(t.a, "melee", 4, 4)["id"], score=4)["id"]
    assert [side.character for side in watching.awaited_sides(t.check(check))] == [t.a]
