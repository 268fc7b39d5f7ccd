"""Damage, its penalties, healing, and what gear does."""

import pytest

from rules.games.tsoy import files, gear, harm, rolling
from rules.games.tsoy.levels import geared_name
from rules.inputs import parse
from rules.refusals import Refused
from tests.rules.tsoy.scene import TSOY, Scene


@pytest.fixture
def t():
    t = Scene()
    t.a, t.b = t.pc(t.owner, "Stay Up 2, Melee 3"), t.pc(t.other, "First Aid 4")
    return t


def damage(t, amount, *dice):
    return t.do(t.gm, "take_damage", dice, character=t.a, amount=amount, cause=str(amount), pool="reason")["check"]


def test_each_failed_damage_check_is_one_step_with_no_penalty_and_no_toll(t):
    assert damage(t, 4) is None
    for state in ("bloodied", "broken", "broken"):
        t.close(damage(t, 1, 1, 1))
        assert t.harm(t.a)[1] == state
    assert t.pools(t.a) == (4, 4, 4) and damage(t, 0) is None


def test_damage_waits_for_an_open_damage_check_and_voiding_removes_its_wound(t):
    check = damage(t, 5, 1, 1)
    assert t.refused(t.gm, "take_damage", character=t.a, amount=1, pool="vigor") == "check_open"
    t.by(t.a, "add_die", 1, check=check["id"], source="pool")
    assert t.pools(t.a) == (4, 4, 3)
    t.do(t.gm, "void", check=check["id"])
    assert (t.harm(t.a), t.pools(t.a)) == ((0, "unhurt"), (4, 4, 4))


def test_the_broken_pay_a_toll_that_buys_no_die_and_leaves_the_pool_die():
    t = Scene()
    hero = t.pc(t.owner, "Vigor 3", state="broken")
    t.roll(hero, "melee", 1, 1, spend=1)
    assert t.denied(hero, "roll", skill="melee", spend=1) == "not_enough_pool"
    t.roll(hero, "melee", 1, 1, 1)
    assert t.denied(hero, "roll", skill="melee") == "cannot_act"


def test_by_house_rule_the_penalty_needs_the_wounds_cause():
    t = Scene(wound_penalty_always=False)
    hero = t.pc(t.owner, state="bloodied")
    t.roll(hero, "sway", 1, 1)
    t.roll(hero, "melee", 1, 1, 1, touches_wound=True)
    assert t.roll(hero, "melee", offer=True)["faces"] == []


def test_healing_takes_the_oldest_damage_and_one_step(t):
    damage(t, 2), t.close(damage(t, 3, 1, 1))
    check = t.by(t.a, "heal", 6, 6, 6, occasion="sleep")
    assert t.harm(t.a) == (5, "bloodied")
    t.close(check)
    assert [(each.amount, each.cause) for each in t[t.a].sheet.harm.wounds] == [(2, "3")] and t.harm(t.a)[1] == "unhurt"


def test_each_occasion_gives_one_check(t):
    damage(t, 4)
    assert t.denied(t.a, "heal", occasion="scene") == "no_occasion"
    t.do(t.gm, "start_scene")
    for occasion in ("scene", "sleep"):
        t.close(t.by(t.a, "heal", 1, 1, occasion=occasion))
        assert t.denied(t.a, "heal", occasion=occasion) == "no_occasion"
    t.do(t.gm, "start_scene")
    assert t.denied(t.a, "heal", occasion="scene") == "no_occasion"
    assert t.denied(t.a, "heal", occasion="granted") == "gm_only"
    t.by(t.a, "heal", 1, 1, occasion="sleep")


def test_a_granted_check_is_called_off_in_the_log_before_it_is_rolled(t):
    damage(t, 4)
    check = t.do(t.gm, "heal", character=t.a, occasion="granted")["id"]
    t.do(t.gm, "void", check=check)
    assert [each["character"] for each in t.told("healing_cancelled")] == [t.a]
    assert t.refused(t.owner, "throw", character=t.a, check=check) == "no_check" and t.harm(t.a)[0] == 4


def test_five_points_buy_a_check_and_each_pool_one_die(t):
    damage(t, 4)
    assert t.denied(t.a, "heal", occasion="pools", pay={"vigor": 4}) == "healing_cost"
    check = t.by(t.a, "heal", 1, 1, occasion="pools", pay={"vigor": 2, "reason": 3})["id"]
    for pool in ("vigor", "instinct", "reason"):
        t.by(t.a, "add_die", 1, check=check, source="pool", pool=pool)
    assert t.denied(t.a, "add_die", check=check, source="pool", pool="instinct") == "one_pool_die"
    assert t.pools(t.a) == (1, 3, 0)


def test_only_first_aid_or_counsel_chains_before_healing(t):
    damage(t, 4)
    t.by(t.b, "chain", check=t.roll(t.b, "melee", 6, 6)["id"], to=t.a)
    t.by(t.b, "chain", check=t.roll(t.b, "first_aid", 2, 2)["id"], to=t.a)
    assert t.by(t.a, "heal", 1, 6, 6, occasion="sleep")["level"] == 3


def test_an_item_holds_three_two_and_one(t):
    item = t.by(t.a, "add_item", name="Sword")["id"]
    given = {"character": t.a, "item": item, "kind": "weapon", "situation": "Duels"}
    assert t.refused(t.owner, "add_bonus", **given) == "not_trusted"
    for size, most in ((1, 3), (2, 2), (3, 1)):
        for _each in range(most):
            t.do(t.gm, "add_bonus", size=size, **given)
        assert t.refused(t.gm, "add_bonus", size=size, **given) == "item_full"


def test_one_weapon_counts_and_only_with_its_skill(t):
    bow, small, large = t.arm(t.a, "weapon", skill="aim"), t.arm(t.a, "weapon"), t.arm(t.a, "weapon", 3)
    check = t.roll(t.a, "melee", 3, 3)["id"]
    assert t.denied(t.a, "use_gear", check=check, kind="weapon", bonus=bow) == "no_bonus"
    assert t.denied(t.a, "use_gear", check=check, kind="weapon", moment=True) == "gm_only"
    t.by(t.a, "use_gear", check=check, kind="weapon", bonus=small)
    assert t.by(t.a, "use_gear", check=check, kind="weapon", bonus=large)["verdicts"][t.a]["level"] == 4
    t.by(t.a, "chain", check=check)
    assert t.state.held[0].extra.dice == 4


def test_gear_never_reaches_transcendence(t):
    hero = t.pc(t.owner, "Melee 9")
    sword, check = t.arm(hero, "weapon", 3), t.roll(hero, "melee", 6, 6)
    assert t.by(hero, "use_gear", check=check["id"], kind="weapon", bonus=sword)["verdicts"][hero]["level"] == 9
    t.close(check)
    assert t[hero].status == "approved"
    assert (str(geared_name(9, 6)), str(geared_name(7, 7))) == ("Ultimate", "Transcendent")


def test_an_item_changes_hands_with_its_bonuses_and_survives_a_file(t):
    t.arm(t.a, "armour", 2)
    t.by(t.a, "give_item", item=t[t.a].sheet.gear[0].id, to=t.b)
    t.do(t.gm, "correct_build", character=t.b, skills={"first_aid": 0, "aim": 6}, secret="disarm")
    sheet, _played = files.from_file(parse(files.FileSheet, files.to_file(t[t.b].sheet)), t.rules)
    assert sheet.traits == t[t.b].sheet.traits
    assert not t[t.a].sheet.gear and [(each.kind, each.value) for each in sheet.gear[0].bonuses] == [("armour", 2)]


def test_healing_pays_no_toll_and_no_damage_left_is_not_a_step_back():
    t = Scene()
    hero = t.pc(t.owner, "Stay Up 5, Vigor 0, Instinct 0, Reason 0", state="broken")
    t.do(t.gm, "correct_harm", character=hero, damage=1)
    t.close(t.by(hero, "heal", 6, 6, 6, occasion="sleep"))
    assert t.harm(hero) == (0, "bloodied")


def test_a_voided_healing_check_gives_its_occasion_back(t):
    damage(t, 4)
    t.do(t.gm, "start_scene")
    for occasion in ("scene", "sleep"):
        t.do(t.gm, "void", check=t.by(t.a, "heal", 1, 1, occasion=occasion)["id"])
        t.close(t.by(t.a, "heal", 4, 4, occasion=occasion))
    assert t.harm(t.a) == (2, "unhurt")


def test_a_fine_items_die_counts_on_a_damage_check_and_held_dice_wait(t):
    t.do(t.gm, "add_item", character=t.a, name="Mail", skill="stay_up")
    t.by(t.b, "chain", check=t.roll(t.b, "first_aid", 2, 2)["id"], to=t.a)
    assert damage(t, 5, 1, 1, 6)["total"] == 9 and t.state.held


def test_the_gms_bonus_for_the_moment_takes_the_place_of_an_items(t):
    sword, check = t.arm(t.a, "weapon", 3), t.roll(t.a, "melee", 3, 3)["id"]
    t.by(t.a, "use_gear", check=check, kind="weapon", bonus=sword)
    assert t.do(t.gm, "use_gear", check=check, kind="weapon", moment=True)["verdicts"][t.a]["level"] == 2


def test_armour_takes_no_level_below_zero_and_changes_no_winner(t):
    wall, check = t.arm(t.b, "armour", 3), t.resisted((t.a, "melee", 3, 3), (t.b, "melee", 1, 1))["id"]
    verdict = t.by(t.b, "use_gear", check=check, kind="armour", bonus=wall)["verdicts"][t.a]
    assert (verdict["level"], verdict["success"]) == (0, True)


def test_a_trusted_owner_adds_a_bonus_and_any_owner_takes_gear_off():
    t = Scene(trust_the_table=True)
    hero = t.pc(t.owner)
    item = t.by(hero, "add_item", name="Sword")["id"]
    bonus = t.by(hero, "add_bonus", item=item, kind="weapon", situation="Duels")["id"]
    t.do(t.gm, "set_house_rules", settings={"trust_the_table": False})
    t.by(hero, "remove_bonus", bonus=bonus)
    assert t.denied(hero, "remove_bonus", bonus=bonus) == "no_bonus"
    t.by(hero, "remove_item", item=item)
    assert not t[hero].sheet.gear


def test_a_step_down_is_noted_with_its_cause_and_a_failed_healing_check_is_no_step_back(t):
    t.close(damage(t, 5, 1, 1))
    assert (t[t.a].sheet.harm.cause, t.told("damage_settled")[0]["held"]) == ("5", False)
    t.close(t.by(t.a, "heal", 1, 1, 1, occasion="sleep"))
    assert t.harm(t.a) == (5, "bloodied")


def test_healing_spills_over_no_further_than_its_level(t):
    damage(t, 2), damage(t, 0), damage(t, 2)
    assert len(t[t.a].sheet.harm.wounds) == 2
    t.close(t.by(t.a, "heal", 3, 3, occasion="sleep"))
    assert ([each.amount for each in t[t.a].sheet.harm.wounds], t.told("healed")[0]["amount"]) == ([1, 2], 1)


def test_a_long_list_of_wounds_merges_its_oldest(t, monkeypatch):
    monkeypatch.setattr(harm, "MOST_WOUNDS", 2)
    damage(t, 1), damage(t, 2), damage(t, 1)
    assert [each.amount for each in t[t.a].sheet.harm.wounds] == [3, 1]


def test_when_there_is_no_healing_check(t):
    assert t.denied(t.a, "heal", occasion="sleep") == "unhurt"
    t.do(t.gm, "correct_harm", character=t.a, state="bloodied")
    check = t.by(t.a, "heal", 1, 1, 1, occasion="sleep")
    assert t.denied(t.a, "heal", occasion="pools", pay={"vigor": 4, "reason": 1}) == "check_open"
    t.close(check)
    for pool, amount in [("vigor", 4), ("instinct", 3)]:
        t.by(t.a, "spend", pool=pool, amount=amount)
    t.close(t.by(t.a, "heal", 1, 1, 1, occasion="pools", pay={"instinct": 1, "reason": 4}))
    assert t.denied(t.a, "heal", occasion="pools") == "not_enough_pool"


def test_a_granted_healing_check_is_its_players_to_roll_and_an_npcs_is_rolled_at_once(t):
    foe = t.npc(state="bloodied")
    damage(t, 4)
    early, check = t.roll(t.a, "melee", 1, 1), t.do(t.gm, "heal", [], character=t.a, occasion="granted")
    assert (
        not t.check(early["id"]).open
        and t.refusal(t.owner, "roll", character=t.a, skill="stay_up").details["kind"] == "healing"
    )
    assert t.denied(t.a, "use_gear", check=check["id"], kind="weapon") == "no_gear_here"
    assert t.by(t.a, "throw", 3, 3, check=check["id"], skill="melee")["total"] == 8
    assert t.by(foe, "heal", 1, 1, 1, occasion="granted")["total"] == 5


def test_the_check_for_the_scene_after_keeps_until_it_is_made(t):
    damage(t, 4)
    t.do(t.gm, "start_scene"), t.do(t.gm, "start_scene")
    t.do(t.gm, "void", check=t.by(t.a, "heal", 1, 1, occasion="sleep")["id"])
    assert t.by(t.a, "heal", 1, 1, occasion="scene")["total"] == 4


def test_the_broken_name_the_pool_that_pays_for_stay_up_and_pay_no_toll_twice():
    t = Scene()
    hero = t.pc(t.owner, "Vigor 2", state="broken")
    assert t.denied(hero, "roll", skill="stay_up") == "needs_pool"
    check = t.roll(hero, "melee", 1, 1, bonus=1)["id"]
    t.by(hero, "add_die", 1, check=check, source="pool")
    assert t.pools(hero) == (0, 4, 4)
    t.do(t.gm, "void", check=check)
    assert t.pools(hero) == (2, 4, 4)
    t.roll(foe := t.npc(state="broken", hidden=True), "melee", 1, 1, 1)
    assert t.pools(foe) == (3, 4, 4)


@pytest.mark.parametrize(("always", "net"), [(True, -1), (False, 0)])
def test_only_by_house_rule_is_a_roller_asked_about_their_wound(always, net):
    t = Scene(wound_penalty_always=always)
    hero = t.pc(t.owner, state="bloodied")
    assert rolling.next_net(t.table, t[hero], "melee") == net
    assert bool(t.do(t.owner, "roll", character=hero, skill="melee", bonus=1, offer=True)["faces"]) == always


def test_a_refresh_fills_one_pool_and_a_refund_never_overfills_it(t):
    t.by(t.a, "spend", pool="reason")
    assert t.denied(t.a, "spend", pool="reason", amount=4) == "not_enough_pool"
    check = t.roll(t.a, "melee", 1, 1, 1, spend=1)["id"]
    t.by(t.a, "refresh", pool="vigor"), t.do(t.gm, "void", check=check)
    assert (t.pools(t.a), t.denied(t.a, "refresh", pool="vigor"), len(t.told("voided"))) == ((4, 4, 3), "pool_full", 1)


def test_what_an_owner_cannot_do_with_gear(t):
    item = t.by(t.a, "add_item", name="Sword")["id"]
    assert t.denied(t.a, "add_item", name="Lute", skill="music") == "not_trusted"
    assert (t.denied(t.a, "give_item", item=item, to=t.a), t.denied(t.b, "remove_item", item=item)) == (
        "cannot_give",
        "no_item",
    )
    t[t.a].sheet.gear[0].dropped = True
    assert t.denied(t.a, "give_item", item=item, to=t.b) == "cannot_give"


def test_a_bonus_is_picked_put_away_and_removed_by_its_own_id_and_kind(t):
    sword, mail, check = t.arm(t.a, "weapon"), t.arm(t.a, "armour"), t.roll(t.a, "melee", 3, 3)["id"]
    assert {t.denied(t.a, "use_gear", check=check, kind=kind, bonus=mail) for kind in ("weapon", "armour")} == {
        "no_bonus"
    }
    t.by(t.a, "use_gear", check=check, kind="weapon", bonus=sword)
    assert t.by(t.a, "use_gear", check=check, kind="weapon")["verdicts"][t.a]["level"] == 1
    t.by(t.a, "remove_bonus", bonus=mail)
    assert [bonus.id for _item, bonus in gear.bonuses(t[t.a])] == [sword]


def test_armour_is_offered_against_any_attacker_and_gives_away_no_npcs_skill(t):
    t.pain(t.a, foe := t.npc())
    t.by(t.npc(), "join_pain", target=t.a, skill="aim")
    against = {skill: t.arm(t.a, "armour", skill=skill) for skill in ("aim", "sway")}

    def offered():
        return [bonus.id for _item, bonus in gear.offered(t[t.a], t.state.round, t.side(t.a), "armour")]

    assert offered() == list(against.values())
    t.do(t.gm, "roll_npcs"), t.by(t.b, "join_pain", target=foe, skill="sway")
    assert offered() == [against["aim"]]


def test_items_from_two_files_keep_apart_when_one_changes_hands(t):
    written = {"gear": [{"name": "Sword", "bonuses": [{"kind": "weapon", "situation": "Duels"}]}]}
    a, b = (t.give(seat, files.from_file(parse(files.FileSheet, written), t.rules)[0]) for seat in (t.owner, t.other))
    t.by(a, "give_item", item="0-0", to=b)
    assert len({each.id for found in gear.bonuses(t[b]) for each in found}) == 4


def test_gear_lifts_a_levels_name_only_as_far_as_it_reaches():
    assert str(geared_name(3, 2)) == "Great"


def test_an_npcs_line_replaces_its_skills_and_a_copy_is_unhurt(t):
    foe = t.npc("2, Sway 4, Melee 6, Vigor 5", state="broken")
    t.arm(foe, "weapon")
    assert TSOY.npc_stats(t[foe].sheet, t.rules) == "2, Melee 6, Sway 4, Vigor 5, Instinct 4, Reason 4"
    assert (
        TSOY.npc_stats(TSOY.npc_sheet("Aim 1", t[foe].sheet, t.rules), t.rules)
        == "Aim 1, Vigor 5, Instinct 4, Reason 4"
    )
    copy = TSOY.npc_copy(t[foe].sheet)
    copy.gear[0].name = "Another"
    assert (copy.harm.state, copy.score("aim"), t[foe].sheet.gear[0].name) == ("unhurt", 2, "weapon 1")


@pytest.mark.parametrize(("dice", "state"), [((1, 2), "unhurt"), ((1, 1), "bloodied")])
def test_a_damage_check_holds_by_reaching_the_total(t, dice, state):
    t.close(damage(t, 5, *dice))
    assert t.harm(t.a)[1] == state


def test_a_refresh_fills_the_pool_and_a_healing_check_that_has_healed_is_final(t):
    t.by(t.a, "spend", pool="vigor", amount=3), t.by(t.a, "refresh", pool="vigor"), damage(t, 4)
    t.close(check := t.by(t.a, "heal", 4, 4, occasion="sleep"))
    assert (t.pools(t.a), t.refused(t.gm, "void", check=check["id"])) == ((4, 4, 4), "check_closed")


@pytest.mark.parametrize(("dice", "against", "level"), [((1, 1), (1, 1), 0), ((3, 3), (6, 6), 1), ((3, 3), (1, 1), 3)])
def test_a_weapon_raises_only_a_successful_level(t, dice, against, level):
    sword, check = t.arm(t.a, "weapon", 2), t.resisted((t.a, "melee", *dice), (t.b, "melee", *against))["id"]
    assert t.by(t.a, "use_gear", check=check, kind="weapon", bonus=sword)["verdicts"][t.a]["level"] == level


def test_gear_does_not_change_a_link_that_has_been_handed_on(t):
    check = t.call(t.a, t.b, skill="melee", kind="competitive")
    t.roll(t.a, "melee", 3, 3), t.by(t.a, "chain", check=check)
    assert t.denied(t.a, "use_gear", check=check, kind="weapon") == "no_gear_here"


def test_a_roller_who_has_answered_about_their_wound_is_not_asked_again():
    t = Scene(wound_penalty_always=False)
    assert t.roll(t.pc(t.owner, state="bloodied"), "melee", 1, 1, touches_wound=False, offer=True)["total"] == 2


@pytest.mark.parametrize("stats", ["11", "Melee 11", "Vigor 31"])
def test_an_npcs_numbers_have_limits(t, stats):
    with pytest.raises(Refused, match="npc_stats"):
        t.npc(stats)


def test_no_weapon_is_offered_for_a_damage_check_or_to_one_who_stands_aside(t):
    t.arm(t.a, "weapon")
    call = t.call(t.a, t.b, skill="melee", kind="competitive")
    t.by(t.a, "stand_aside", check=call)
    hurt = damage(t, 5, 1, 1)["id"]
    for check in map(t.check, (call, hurt)):
        assert gear.offered(t[t.a], check, check.side_of(t.a), "weapon") == []


def test_no_bonus_is_larger_than_three(t):
    with pytest.raises(Refused, match="malformed"):
        t.arm(t.a, "weapon", 4)


def test_a_bonus_worn_to_nothing_is_out_of_play_even_on_a_whole_item(t):
    t.arm(t.a, "weapon")
    t[t.a].sheet.gear[0].bonuses[0].lost = 1  # as a hand-written file may have it
    assert gear.bonuses(t[t.a]) == []


@pytest.mark.parametrize("rolled", [False, True])
def test_the_log_tells_of_the_wound_that_goes_with_a_voided_damage_check(rolled):
    t = Scene()
    hero, foe = t.pc(t.owner), t.npc("Melee 3")
    t.do(t.gm, "correct_harm", character=hero, damage=2)
    t.pain(hero, foe)
    t.roll(hero, "melee", 1, 1), t.roll(foe, "melee", 6, 6)
    t.resolve()
    check = t.state.checks[-1].id
    if rolled:
        t.by(hero, "throw", 1, 1, check=check)
    t.do(t.gm, "void", check=check)
    last = t.heard_by(t.other)[-1]
    assert (last.type, last.facts["amount"], last.facts["damage"]) == ("damage_cancelled", 3, 2)


def test_only_the_gm_reads_of_an_npcs_voided_wound():
    t = Scene()
    check = t.do(t.gm, "take_damage", [1, 1], character=t.npc(), amount=9, pool="vigor")["check"]
    t.do(t.gm, "void", check=check["id"])
    assert t.told("damage_cancelled") and not t.heard_by(t.owner)


@pytest.mark.parametrize(("damage", "state"), [(0, "unhurt"), (6, "unhurt"), (7, "bloodied")])
def test_an_open_damage_check_follows_a_corrected_total(damage, state):
    t = Scene()
    hero = t.pc(t.owner)
    check = t.do(t.gm, "take_damage", [3, 3], character=hero, amount=15, pool="vigor")["check"]
    t.do(t.gm, "correct_harm", character=hero, damage=damage)
    t.close(check)
    assert t.harm(hero) == (damage, state)
    assert t.told("damage_settled")[-1]["held"] == (state == "unhurt")


@pytest.mark.parametrize(("damage", "targets"), [(0, []), (2, []), (3, [3])])
def test_a_damage_check_corrected_before_its_roll_is_dropped_if_it_cannot_fail(damage, targets):
    t = Scene()
    hero, foe = t.pc(t.owner), t.npc("Melee 9")
    t.pain(hero, foe)
    t.roll(hero, "melee", 1, 1), t.roll(foe, "melee", 6, 6)
    t.resolve()
    before = t.state.checks
    t.do(t.gm, "correct_harm", character=hero, damage=damage)
    assert [each.target for each in t.state.open_checks if each.kind == "damage"] == targets
    t.undo(t.gm)
    assert t.state.checks == before
