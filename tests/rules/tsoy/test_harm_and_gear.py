"""Damage, its penalties, healing, and what gear does."""

import pytest

from rules.games.tsoy import files
from rules.games.tsoy.levels import geared_name
from rules.inputs import parse
from tests.rules.tsoy.scene import Scene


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
