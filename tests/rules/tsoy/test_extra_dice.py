"""Bonus and penalty dice: where they come from, and when a roll takes them."""

import pytest

from rules.games.tsoy import boosts, hopes, rolling
from rules.games.tsoy.traits import Secret
from rules.refusals import Refused
from tests.rules.tsoy.scene import Scene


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


def test_unnamed_the_side_is_the_players_own_for_the_gm_the_players_and_for_a_gift_the_others(t):
    check = t.do(t.gm, "oppose", [1, 1], check=t.roll(t.a, "melee", 1, 1)["id"], score=0)["id"]
    assert t.do(t.gm, "add_die", [2], check=check, source="gm")["total"] == 6
    assert t.do(t.other, "add_die", [3], check=check, source="gift")["total"] == 8
    number = {"check": check, "character": t.check(check).sides[1].character}
    assert t.refused(t.gm, "add_die", source="pool", **number) == "no_sheet"
    assert t.refused(t.other, "add_die", source="gift", **number) == "gift_to_self"
    assert t.refused(t.gm, "use_gear", kind="weapon", bonus="1-1", **number) == "no_bonus"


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


def test_only_the_gm_gives_a_penalty_and_only_comrades_pay(t):
    group = t.call(t.a, t.b, skill="melee", kind="group")
    assert t.denied(t.a, "add_die", check=group, source="pool", penalty=True) == "gm_only"
    for source in ("pool", "secret"):
        assert t.refused(t.other, "add_die", check=group, character=t.a, source=source, payer=t.b) == "no_shared_fate"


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


def test_a_comrades_enhancement_lifts_no_cap_on_anothers_roll():
    t = Scene()
    a, b, foe = t.pc(t.owner), t.pc(t.other, "Vigor 2", Secret(id="enhancement", skill="melee")), t.npc()
    t.pain(a, foe), t.by(b, "join_pain", target=foe), t.by(a, "share_fate")
    given = {"check": t.state.round.id, "character": a, "source": "pool", "payer": b}
    t.do(t.other, "add_die", **given)
    assert t.refused(t.other, "add_die", **given) == "one_pool_die"
    assert [each.id for each in boosts.comrades_who_pay(t.table, t.state.round, t.side(a))] == [b]


def test_the_gms_gift_finds_the_players_side_unnamed():
    t = Scene(gm_gift_dice=True)
    hero = t.pc(t.owner)
    t.do(t.gm, "start_session")
    check = t.do(t.gm, "oppose", [1, 1], check=t.roll(hero, "melee", 1, 1)["id"], score=0)["id"]
    assert t.do(t.gm, "add_die", [6], check=check, source="gift")["total"] == 7


def test_the_dice_expected_count_a_link_once_it_is_accepted_and_nothing_twice(t):
    def expected(id):
        return rolling.expected_net(t.table, t.check(call), t.check(call).side_of(id))

    call = t.call(t.a, t.b, skill="melee", kind="group", against=2, dice=[1, 1])
    t.roll(t.b, "melee", 3, 3)
    assert expected(t.a) == 0
    t.by(t.b, "accept", check=call)
    assert expected(t.a) == 2
    t.roll(t.a, "melee", 1, 1, 1, 1)
    assert expected(t.a) == 2


@pytest.mark.parametrize(("face", "past"), [(5, False), (6, True)])
def test_a_roll_is_past_helping_once_no_die_could_reach_the_next_level(t, face, past):
    check = t.check(t.roll(t.a, "melee", face, 5)["id"])
    assert hopes.past_helping(check, check.sides[0], t.rules) == past


def test_a_roll_made_with_a_penalty_is_past_helping(t):
    check = t.check(t.roll(t.a, "melee", 1, 1, 1, penalty=1)["id"])
    assert hopes.past_helping(check, check.sides[0], t.rules)


def test_stay_up_can_choose_its_pool_after_the_roll_and_takes_one_die_in_all(t):
    check, (vigor, instinct, reason) = t.roll(t.a, "stay_up", 3, 3)["id"], t.pools(t.a)
    assert t.denied(t.a, "add_die", check=check, source="pool") == "needs_pool"
    t.by(t.a, "add_die", 6, check=check, source="pool", pool="reason")
    assert t.pools(t.a) == (vigor, instinct, reason - 1)
    assert t.denied(t.a, "add_die", check=check, source="pool", pool="vigor") == "one_pool_die"


def test_changing_stay_ups_pool_buys_no_second_die(t):
    check = t.roll(t.a, "stay_up", pool="vigor", penalty=1, offer=True)["id"]
    t.by(t.a, "add_die", check=check, source="pool")
    assert t.denied(t.a, "throw", check=check, pool="instinct", spend=1) == "one_pool_die"


def test_a_die_bought_before_the_roll_can_be_undone(t):
    check, full = t.call(t.a, skill="melee"), t.pools(t.a)
    t.by(t.a, "add_die", check=check, source="pool")
    t.undo(t.owner)
    assert t.pools(t.a) == full and not t.check(check).sides[0].extras
