"""Secrets that strike: Disarm, Knock-back, Shattering and Sudden Knife."""

import pytest

from rules.actions import GM
from rules.games.tsoy import contests, gear, pain, secrets, watching
from rules.games.tsoy.traits import Secret
from tests.rules.tsoy.scene import Scene, with_secret


def test_disarm_takes_the_weapon_until_the_conflict_ends():
    t = with_secret("disarm")
    assert t.denied(t.a, "use_secret", secret="disarm", skill="melee") == "not_in_pain"
    sword = t.arm(t.foe, "weapon")
    t.pain(t.a, t.foe)
    t.by(t.foe, "use_gear", check=t.state.round.id, kind="weapon", bonus=sword)
    t.use(6, 6)
    t.resolve(1, 1)
    assert (t.side(t.foe).weapon, t.harm(t.foe)[0], t[t.foe].sheet.gear[0].dropped) == (None, 0, True)
    t.do(t.gm, "end_pain")
    assert not t[t.foe].sheet.gear[0].dropped


def test_shattering_wears_a_bonus_down_by_the_level_before_gear():
    t = with_secret("shattering")
    t.arm(t.foe, "armour", 3)
    t.pain(t.a, t.foe)
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=t.arm(t.a, "weapon"))
    for left, broken in ((1, False), (0, True)):
        t.use(6, 6, aim="armour")
        t.resolve(1, 1)
        (item,) = t[t.foe].sheet.gear
        assert (item.bonuses[0].value, item.broken, t.harm(t.foe)[0]) == (left, broken, 0)


def test_sudden_knife_bloodies_then_breaks():
    t = with_secret("sudden_knife", "Stealth 4")
    t.close(t.use(6, 6, skill="stealth", target=t.b), 1, 1)
    assert t.state.conflict and (t.harm(t.b), t.pools(t.a)) == ((4, "bloodied"), (3, 1, 3))
    t.close({"id": t.state.checks[-1].id}, 1, 1)
    assert t.harm(t.b) == (4, "broken")


@pytest.mark.parametrize("secret", ["disarm", "shattering"])
@pytest.mark.parametrize("preset", ["korean", "english"])
def test_by_house_rule_a_blow_that_deals_no_damage_still_defeats_the_broken(secret, preset):
    t = Scene(preset)
    hero, foe = t.pc(t.owner, "", secret), t.npc()
    t.pain(hero, foe)
    t.do(t.gm, "correct_harm", character=foe, state="broken")
    t.by(hero, "use_secret", 6, 6, secret=secret)
    t.resolve(1, 1, 1)
    assert (t.state.conflict is None, t.harm(foe)[0]) == (preset == "english", 0)


def test_a_disarmed_weapon_gives_no_die_until_the_gm_restores_it():
    t = with_secret("disarm")
    item = t.do(t.gm, "add_item", character=t.foe, name="Sabre", skill="melee")["id"]
    t.do(t.gm, "add_bonus", character=t.foe, item=item, kind="weapon", situation="Duels")
    t.pain(t.a, t.foe, "sway")
    t.use(6, 6)
    t.resolve(1, 1)
    t.roll(t.foe, "melee", 1, 1)
    t.resolve(1, 1)
    t.by(t.foe, "restore_item", item=item)
    assert t.roll(t.foe, "melee", 1, 1, 6)["total"] == 10


def test_knock_back_also_deals_its_damage_and_both_use_the_level_after_gear():
    t = with_secret("knock_back")
    t.pain(t.a, t.foe)
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=t.arm(t.a, "weapon"))
    t.use(6, 6)
    t.resolve(1, 1)
    assert t.told("secret_worked")[0]["metres"] == t.harm(t.foe)[0] == 3
    assert t.told("secret_worked")[0]["on"] == t[t.foe].name


def test_shattering_strikes_the_bonus_that_its_user_names():
    t = with_secret("shattering")
    _best, named = t.arm(t.b, "weapon", 3), t.arm(t.b, "armour", 2)
    t.close(t.use(4, 4, skill="melee", target=t.b, at=named))
    assert [item.bonuses[0].value for item in t[t.b].sheet.gear] == [3, 1]


def test_shattering_cannot_name_a_bystanders_bonus():
    t = with_secret("shattering")
    friends, foes = t.arm(t.b, "armour"), t.arm(t.foe, "weapon")
    assert t.denied(t.a, "use_secret", secret="shattering", skill="melee", target=t.foe, at=friends) == "no_bonus"
    t.pain(t.a, t.foe)
    assert t.denied(t.a, "use_secret", secret="shattering", at=friends) == "no_bonus"
    assert [bonus.id for _holder, _item, bonus in secrets.bonuses_in_sight(t.table, t[t.a])] == [foes]


def test_shattering_nobody_stands_only_by_the_gms_word():
    t = with_secret("shattering")
    check = t.use(6, 6, skill="melee")
    assert t.denied(t.a, "accept", check=check["id"]) == "check_open"
    t.close(check)
    assert t.told("secret_worked")[0]["no_target"]


def test_a_failed_ambush_opens_no_conflict():
    t = with_secret("sudden_knife")
    t.close(t.use(4, 4, skill="stealth", target=t.b), 6, 6)
    assert (t.state.conflict, t.harm(t.b)) == (None, (0, "unhurt"))


def test_disarm_needs_a_round_of_ones_own_and_an_ambush_needs_peace():
    t = with_secret("disarm")
    knife = t.pc(t.other, "", "sudden_knife")
    t.pain(t.b, t.foe)
    assert secrets.why_not_use(t.table, t[t.a], Secret(id="disarm")).code == "not_in_pain"
    assert t.denied(knife, "use_secret", secret="sudden_knife", skill="stealth") == "pain_under_way"
    t.by(t.a, "join_pain", target=t.foe), t.call(t.a, skill="melee")
    assert t.denied(t.a, "use_secret", secret="disarm", skill="melee") == "not_in_pain"


@pytest.mark.parametrize("secret", ["disarm", "shattering", "knock_back"])
@pytest.mark.parametrize("how", ["beaten", "level 0", "wasted"])
def test_a_blow_that_does_not_hit_does_nothing(secret, how):
    t = with_secret(secret)
    t.arm(t.foe, "weapon")
    t.do(t.gm, "correct_build", character=t.foe, skills={"melee": 0})
    t.pain(t.a, t.foe)
    t.by(t.a, "declare", intention="Win")
    t.use(*{"beaten": (4, 4), "level 0": (2, 2), "wasted": (6, 6)}[how])
    if how == "wasted":
        t.by(t.a, "declare", intention="Flee")
    t.resolve(*((5, 5) if how == "beaten" else (1, 1)))
    (item,), (told,) = t[t.foe].sheet.gear, t.told("secret_worked")
    assert (item.in_play, item.bonuses[0].value, told["success"], told.get("metres", 0), told.get("broken", False)) == (
        True,
        1,
        False,
        0,
        False,
    )


@pytest.mark.parametrize(("in_use", "left"), [(True, [2, 3, 1]), (False, [2, 2, 2])])
def test_shattering_strikes_the_bonus_in_use_or_else_the_best_of_its_kind(in_use, left):
    t = with_secret("shattering")
    t.arm(t.foe, "armour", 2), t.arm(t.foe, "weapon", 3)
    small = t.arm(t.foe, "weapon", 2)
    t.pain(t.a, t.foe)
    if in_use:
        t.by(t.foe, "use_gear", check=t.state.round.id, kind="weapon", bonus=small)
    t.use(4, 4, target=t.b), t.resolve(1, 1)
    assert [item.bonuses[0].value for item in t[t.foe].sheet.gear] == left and t.told("secret_worked")[0]["success"]


def test_a_shattered_item_gives_nothing_until_the_gm_mends_it():
    t = with_secret("shattering")
    struck, item = t.arm(t.b, "armour"), t[t.b].sheet.gear[0].id
    t.do(t.gm, "add_bonus", character=t.b, item=item, kind="weapon", situation="Duels")
    t.close(t.use(6, 6, skill="melee", target=t.b, at=struck))
    assert gear.bonuses(t[t.b]) == [] and t.denied(t.b, "restore_item", item=item) == "not_trusted"
    t.do(t.gm, "restore_item", character=t.b, item=item)
    assert [bonus.value for _item, bonus in gear.bonuses(t[t.b])] == [1, 1]


@pytest.mark.parametrize(("secret", "metres"), [("shattering", None), ("sudden_knife", None), ("knock_back", 2)])
def test_a_blow_at_nobody_opens_nothing_and_breaks_nothing(secret, metres):
    t = with_secret(secret)
    t.close(t.use(6, 6, skill="melee"))
    (told,) = t.told("secret_worked")
    assert (t.state.conflict, told["success"], told.get("metres"), told.get("broken", False)) == (
        None,
        True,
        metres,
        False,
    )


def test_an_ambush_is_the_ambushers_doing_and_frees_its_victim_to_change_their_intention():
    t = with_secret("sudden_knife", "Stealth 0")
    spy = t.npc("Stay Up 9", hidden=True)
    t.close(t.do(t.gm, "use_secret", [4, 4], character=t.a, secret="sudden_knife", skill="stealth", target=spy), 1, 1)
    victim = t.view(t.owner).state.conflict.fighter(spy)
    assert (victim.state, victim.free_change, t[spy].sheet.harm.cause, t[spy].hidden) == ("bloodied", True, t.a, False)
    assert "ambushed" in [event.type for event in t.heard_by(t.other)]


@pytest.mark.parametrize(("secret", "told"), [("disarm", "item_dropped"), ("shattering", "item_shattered")])
def test_the_log_names_the_item_that_a_blow_strikes(secret, told):
    t = with_secret(secret)
    t.arm(t.foe, "weapon"), t.pain(t.a, t.foe), t.use(6, 6), t.resolve(1, 1)
    assert t.told(told)[0]["item"]["name"] == "weapon 1"


def test_an_ambush_that_another_conflict_overtook_draws_blood_and_leaves_that_conflict_alone():
    t = with_secret("sudden_knife")
    ambush = t.use(4, 4, skill="stealth", target=t.b)
    t.pain(third := t.pc(t.other), t.foe), t.close(ambush, 1, 1)
    assert ([each.character for each in t.state.conflict.fighters], t.harm(t.b)) == ([third, t.foe], (1, "bloodied"))


def test_an_unseen_ambush_opens_no_conflict():
    t = with_secret("contacts")
    check = t.by(t.npc("5", "sudden_knife", hidden=True), "use_secret", 6, 6, secret="sudden_knife", skill="stealth")
    t.close(t.do(t.gm, "oppose", [1, 1], check=check["id"], score=0))
    assert t.state.conflict is None


@pytest.mark.parametrize(
    ("secret", "armour", "result"),
    [
        ("disarm", False, {"success": True, "on": "c3"}),
        ("shattering", False, {"success": True, "level": 0, "broken": False}),
        ("knock_back", False, {"success": True, "metres": 1}),
        ("knock_back", True, {"success": False, "metres": 0}),
    ],
)
def test_a_mediocre_blow_on_an_unarmed_foe(secret, armour, result):
    t = with_secret(secret)
    t.pain(t.a, t.foe)
    if armour:
        t.by(t.foe, "use_gear", check=t.state.round.id, kind="armour", bonus=t.arm(t.foe, "armour"))
    t.use(4, 4), t.resolve(1, 1)
    assert result.items() <= t.told("secret_worked")[0].items()


def test_shattering_is_offered_the_bonuses_of_others_in_play():
    t = with_secret("shattering")
    for id in (t.a, t.b, t.foe):
        t.arm(id, "weapon")
    t.by(t.b, "retire")
    assert [holder.id for holder, *_found in secrets.bonuses_in_sight(t.table, t[t.a])] == [t.foe]


def test_an_ambush_on_nobody_waits_for_the_gm_to_oppose_it():
    t = with_secret("sudden_knife")
    check = t.use(6, 6, skill="stealth")["id"]
    assert not pain.opens_by_ambush(t.check(check))
    assert t.denied(t.a, "accept", check=check) == t.denied(t.a, "roll", skill="melee") == "check_open"
    assert contests.why_not_link(t.check(check), t.check(check).sides[0]) and watching.awaited(t.table) == {GM}
    t.do(t.gm, "oppose", [1, 1], check=check, score=2)
    assert pain.opens_by_ambush(t.check(check))
    t.by(t.a, "accept", check=check)
    assert t.state.conflict


def test_an_ambush_that_wins_at_level_0_leaves_the_pain_to_be_called():
    t = with_secret("sudden_knife")
    check = t.use(3, 3, skill="stealth", target=t.foe)["id"]
    t.by(t.foe, "throw", 1, 1, check=check)
    assert t.check(check).verdicts[t.a].success and not pain.opens_by_ambush(t.check(check))


@pytest.mark.parametrize("wasted", [False, True])
def test_nobody_is_sung_to_sleep_in_a_wasted_round(wasted):
    t = with_secret("dreamless_sleep", "Music 6")
    t.pain(t.a, t.foe)
    t.by(t.a, "declare", intention="Flee")
    t.do(t.gm, "roll_npcs", [1, 1])
    t.by(t.a, "declare", intention="Rob him" if wasted else "Flee")
    t.use(5, 5)
    t.resolve()
    assert t.state.asleep == ([] if wasted else [t.foe])


def test_a_secret_that_rolled_nothing_can_be_undone():
    t = with_secret("hidden_pocket")
    full = t.pools(t.a)
    t.use(text="A key")
    t.undo(t.owner)
    assert t.pools(t.a) == full and not t[t.a].sheet.gear


def test_sudden_knifes_free_step_falls_only_on_the_unhurt():
    t = with_secret("sudden_knife", "Stealth 3")
    target = t.pc(t.other, "Stay Up 9", state="bloodied")
    t.close(t.use(4, 4, skill="stealth", target=target), 1, 1, 1)
    assert t.harm(target) == (2, "bloodied")


@pytest.mark.parametrize(("dice", "heard"), [((6, 6), True), ((1, 1), False)])
def test_players_are_told_of_an_npcs_blow_only_if_it_lands(dice, heard):
    t = Scene()
    hero, foe = t.pc(t.owner, "Melee 3, Stay Up 9"), t.npc("Melee 3", "knock_back")
    t.pain(hero, foe)
    t.by(foe, "use_secret", *dice, secret="knock_back", skill="melee")
    t.resolve(2, 2)
    assert ("secret_worked" in [event.type for event in t.heard_by(t.owner)]) == heard


@pytest.mark.parametrize(("dice", "heard"), [((1, 1), True), ((6, 6), False)])
def test_players_are_told_of_an_npcs_lullaby_only_if_someone_sleeps(dice, heard):
    t = Scene()
    hero, foe = t.pc(t.owner, "Resist 6"), t.npc("Music 3", "dreamless_sleep")
    check = t.by(foe, "use_secret", 4, 4, secret="dreamless_sleep", listeners=[hero])
    t.by(hero, "throw", *dice, check=check["id"])
    t.close(check)
    assert ("secret_worked" in [event.type for event in t.heard_by(t.owner)]) == heard


def test_an_ambush_that_armour_stops_still_earns_a_healing_check():
    t = with_secret("sudden_knife", "Stealth 4")
    armour, check = t.arm(t.b, "armour", 3), t.use(3, 3, skill="stealth", target=t.b)
    t.by(t.b, "use_gear", check=check["id"], kind="armour", bonus=armour)
    t.close(check, 1, 1)
    t.do(t.gm, "end_pain")
    t.do(t.gm, "start_scene")
    assert t.harm(t.b) == (0, "bloodied") and t.state.rest[t.b].due
