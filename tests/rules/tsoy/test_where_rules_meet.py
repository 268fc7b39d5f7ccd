"""Secrets, gear and voids inside groups, shared fates and rounds."""

import pytest

from rules.games.tsoy import blows, conflict, pain
from rules.games.tsoy.traits import Secret
from rules.refusals import Refused
from tests.rules.tsoy.scene import Scene, duel, own

PURIFYING = Secret(id="purifying_weapon", skill="melee", subject="sword")


def sharing(*secrets):
    """`a`, who has the secrets, rolls first, and `b` last."""
    t = Scene()
    t.a, t.b, t.foe = t.pc(t.owner, "Melee 5", *secrets), t.pc(t.other, "Melee 3"), t.npc("Melee 3, Stay Up 9")
    t.pain(t.a, t.foe)
    t.by(t.b, "join_pain", target=t.foe, skill="melee")
    t.by(t.a, "share_fate")
    return t


def finish(t, last, foe):
    t.by(t.a, "accept", check=t.state.round.id)
    t.roll(t.b, "melee", *last)
    t.roll(t.foe, "melee", *foe)
    t.resolve()


def test_a_knock_back_goes_by_the_last_roll():
    t = sharing("knock_back")
    t.by(t.a, "use_secret", 2, 1, secret="knock_back")
    finish(t, (6, 6, 1), (1, 1))
    assert t.told("secret_worked")[0]["metres"] == 3


def test_a_side_that_loses_the_round_banishes_nothing():
    t = sharing(PURIFYING)
    t.by(t.a, "use_secret", 3, 3, secret="purifying_weapon", strength=2)
    finish(t, (1, 1, 1, 1), (6, 6))
    assert not t.told("secret_worked")[0]["success"]


def test_nobody_joins_a_shared_fate_that_has_damage_to_divide():
    t = sharing()
    t.roll(t.a, "melee", 1, 1)
    finish(t, (1, 1, 1), (6, 6))
    assert t.denied(t.pc(t.other), "join_pain", target=t.foe) == "undivided"


def test_a_lullaby_in_a_group_check_spares_the_group_and_cannot_name_outsiders():
    t = Scene()
    a, b, guard = t.pc(t.owner, "Music 2", "dreamless_sleep"), t.pc(t.other, "Music 4"), t.npc("1")
    check = t.call(a, b, kind="group", skill="music")
    t.roll(b, "music", 2, 2)
    t.by(b, "accept", check=check)
    assert t.denied(a, "use_secret", secret="dreamless_sleep", listeners=[guard]) == "check_open"
    t.by(a, "use_secret", 6, 6, 1, secret="dreamless_sleep")
    t.by(a, "accept", check=check)
    assert t.told("secret_worked")[0]["success"] and not t.state.asleep


def test_evaluate_reads_whom_it_names_in_the_pain_too():
    t = Scene()
    a, foe, other = t.pc(t.owner, "Battle 5", "evaluate"), t.npc("Melee 1, Stay Up 9"), t.npc("0")
    t.pain(a, foe)
    t.by(other, "join_pain", target=a)
    t.by(a, "use_secret", 4, 4, secret="evaluate", target=other)
    t.resolve(1, 1, 1, 1)
    assert [each.target for each in t.state.readings] == [other]


def test_a_secret_works_on_a_22():
    t = Scene()
    a = t.pc(t.owner, "Pray 10", "blessing")
    t.by(a, "accept", check=t.by(a, "use_secret", 6, 6, secret="blessing", text="Win")["id"])
    assert (t[a].status, [each.dice for each in t.state.blessings]) == ("retired", [7])


@pytest.mark.parametrize(("vigor", "kept"), [(1, None), (2, "vigor")])
def test_a_broken_fighter_keeps_stay_ups_pool_only_while_it_can_pay(vigor, kept):
    t = Scene()
    a, foe = t.pc(t.owner, f"Stay Up 5, Vigor {vigor}"), t.npc("3, Stay Up 9")
    t.pain(a, foe)
    t[a].sheet.harm.state = "broken"
    t.roll(a, "stay_up", 1, 1, 1, pool="vigor")
    t.resolve(1, 1)
    assert t.side(a).pool == kept


def test_a_voided_roll_hands_its_chains_dice_to_the_next(t):
    a = t.pc(t.owner, "Climbing 5")
    t.by(a, "chain", check=t.roll(a, "climbing", 4, 4)["id"])
    t.do(t.gm, "void", check=t.roll(a, "stealth", 1, 1, 1, 1)["id"])
    assert [extra.dice for extra in t.state.held_for(a)] == [2]


def test_a_sword_given_away_before_the_roll_no_longer_counts():
    t = duel()
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=t.arm(t.a, "weapon", 3))
    t.by(t.a, "give_item", item=t[t.a].sheet.gear[0].id, to=t.b)
    assert t.side(t.a).weapon is None


def test_a_bonus_removed_before_the_roll_no_longer_counts():
    t = duel()
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=(bonus := t.arm(t.a, "weapon", 3)))
    t.do(t.gm, "remove_bonus", character=t.a, bonus=bonus)
    assert t.side(t.a).weapon is None


def test_a_weapon_bonus_undone_before_the_roll_adds_no_damage():
    t = duel()
    bonus, given = t.arm(t.a, "weapon", 3), t.receipt
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=bonus)
    t.undo(t.gm, given)
    t.roll(t.a, "melee", 3, 3)
    t.roll(t.foe, "melee", 1, 1)
    t.resolve()
    assert t.harm(t.foe)[0] == 1


def test_undone_armour_does_not_shield_someone_who_stands_aside():
    t = duel()
    bonus, given = t.arm(t.a, "armour", 3), t.receipt
    t.by(t.a, "use_gear", check=t.state.round.id, kind="armour", bonus=bonus)
    t.undo(t.gm, given)
    t.by(t.a, "stand_aside", check=t.state.round.id)
    t.roll(t.foe, "melee", 3, 3)
    t.resolve()
    assert t.harm(t.a)[0] == 1


def shattered_sword():
    """A +3 weapon in use, which the last round took down to +1."""
    t = Scene()
    t.a, t.foe = t.pc(t.owner, "Melee 3, Stay Up 9"), t.npc("Melee 3, Stay Up 9", "shattering")
    t.pain(t.a, t.foe)
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=t.arm(t.a, "weapon", 3))
    t.roll(t.a, "melee", 1, 1), t.by(t.foe, "use_secret", 4, 4, secret="shattering", skill="melee")
    t.resolve()
    assert t.side(t.a).weapon.value == 1
    return t


def test_a_weapon_restored_before_the_roll_deals_its_whole_bonus():
    t = shattered_sword()
    t.do(t.gm, "restore_item", character=t.a, item=t[t.a].sheet.gear[0].id)
    assert t.side(t.a).weapon.value == 3
    t.roll(t.a, "melee", 3, 3), t.roll(t.foe, "melee", 1, 1)
    t.resolve()
    assert t.harm(t.foe)[0] == 4


def test_a_weapon_whose_restoring_is_undone_before_the_roll_is_shattered_again():
    t = shattered_sword()
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon")
    t.do(t.gm, "restore_item", character=t.a, item=(sword := t[t.a].sheet.gear[0]).id)
    restored = t.receipt
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=sword.bonuses[0].id)
    t.undo(t.gm, restored)
    t.roll(t.a, "melee", 3, 3), t.roll(t.foe, "melee", 1, 1)
    t.resolve()
    assert t.harm(t.foe)[0] == 2


def test_the_damage_foretold_is_the_damage_dealt():
    t = Scene()
    a, foe = t.pc(t.owner, "Melee 5", own("edge", edge="damage", skill="melee")), t.npc("Melee 3, Stay Up 9")
    t.pain(a, foe)
    t.roll(a, "melee", 3, 3)
    t.roll(foe, "melee", 1, 1)
    seen = t.view(t.owner)
    foretold = blows.damage(seen, seen.state.round, seen.state.round.side_of(a))
    t.resolve()
    assert foretold == t.harm(foe)[0] == 3


def test_a_key_cannot_be_unbought_while_its_claim_stands(t):
    a = t.ready(t.owner, "warrior", xp=10)
    t.by(a, "advance", key="conscience")
    bought = t.receipt
    t.by(a, "claim_key", key="conscience", xp=5)
    claimed = t.receipt
    with pytest.raises(Refused, match="changed_since"):
        t.undo(t.owner, bought)
    for receipt in (claimed, bought):
        t.undo(t.owner, receipt)
    assert t[a].xp == 10


@pytest.mark.parametrize("added", [True, False])
def test_a_roll_called_off_is_logged_only_if_its_dice_were(t, added):
    check = t.by(t.a, "roll", skill="sway", penalty=1, offer=True)["id"]
    if added:
        t.do(t.gm, "add_die", check=check, source="gm")
    t.do(t.owner, "void", check=check)
    assert bool(t.told("dice_voided")) == bool(t.told("die_added")) == added


def test_voiding_a_gm_only_roll_holds_no_dice_that_would_give_it_away(t):
    assassin = t.npc("Stealth 5", hidden=True)
    link = t.roll(assassin, "stealth", 4, 4)["id"]
    secret = t.do(t.gm, "roll", [3, 3], character=t.a, skill="reaction", gm_only=True)["id"]
    t.do(t.gm, "chain", [1, 1], check=link, into=secret, to=t.a)
    t.do(t.gm, "void", check=secret)
    assert not t.state.held


def test_a_chains_dice_do_not_come_back_in_a_later_scene(t):
    a = t.pc(t.owner, "Climbing 5")
    t.by(a, "chain", check=t.roll(a, "climbing", 4, 4)["id"])
    check = t.roll(a, "stealth", 1, 1, 1, 1)["id"]
    t.do(t.gm, "start_scene")
    t.do(t.gm, "void", check=check)
    assert not t.state.held


def test_rolling_stay_up_for_someone_broken_pays_from_their_fullest_pool():
    t = Scene()
    a, foe = t.pc(t.owner, "Stay Up 5, Vigor 1, Instinct 2, Reason 5"), t.npc("3, Stay Up 9")
    t.pain(a, foe)
    t.by(a, "declare", skill="stay_up")
    t[a].sheet.harm.state = "broken"
    t.resolve(4, 4, 4, 1, 1)
    assert not t.told("passed") and t.pools(a)[2] == 4


def test_a_request_cannot_be_allowed_once_its_secret_is_unbought(t):
    a = t.ready(t.owner, "warrior", xp=10)
    t.by(a, "advance", secret="contacts")
    bought = t.receipt
    request = t.by(a, "declare_contact", text="The king")["id"]
    t.undo(t.owner, bought)
    assert t.refused(t.gm, "answer_request", request=request, pool="vigor") == "secret_not_held"


def test_a_sleeper_in_the_pain_only_tries_to_wake():
    t = Scene()
    a, foe = t.pc(t.owner, "Music 6, Stay Up 9", "dreamless_sleep"), t.npc("Melee 3, Stay Up 9")
    t.pain(a, foe)
    t.by(a, "use_secret", 5, 5, secret="dreamless_sleep")
    t.resolve(1, 1)
    assert t.denied(foe, "roll", skill="melee") == "asleep"
    before = t.harm(a)
    t.resolve(1, 1)
    assert [each["character"] for each in t.told("passed")] == t.state.asleep == [foe]
    t.roll(foe, "reaction", 6, 6)
    t.resolve(1, 1)
    assert (t.state.asleep, t.harm(a), t.side(foe).defending) == ([], before, False)


@pytest.mark.parametrize(("tracker", "lost"), [((1, 2), True), ((3, 3), True), ((3, 4), False)])
def test_the_unwalked_path_need_only_hold_off_the_tracker(tracker, lost):
    t = Scene()
    a, foe = t.pc(t.owner, "", "unwalked_path"), t.npc("0")
    check = t.roll(foe, "woodscraft", *tracker)
    t.do(t.gm, "oppose", check=check["id"], character=a)
    t.by(a, "use_secret", 3, 3, secret="unwalked_path")
    t.close(check)
    assert t.told("secret_worked")[0]["success"] == lost


def test_a_skill_that_moves_its_roller_down_the_line_says_so():
    t = sharing()
    assert "on the card first" in str(t.refusal(t.owner, "roll", character=t.a, skill="battle").message)


def test_an_odd_point_goes_to_whoever_has_taken_the_least():
    t = sharing()
    t.do(t.gm, "take_damage", character=t.a, amount=1, pool="vigor")
    t.roll(t.a, "melee", 1, 1)
    finish(t, (1, 1, 1), (3, 2))
    assert conflict.even_shares(t.state.conflict, "a") == {t.a: 0, t.b: 1}


def test_a_submitted_build_stays_as_it_is_while_in_the_pain():
    t = Scene()
    hero = t.pc(t.owner, "Melee 3", status="submitted")
    t.do(t.gm, "award_xp", character=hero, amount=20)
    t.pain(hero, t.npc())
    assert t.denied(hero, "advance", pool="vigor") == "in_pain"
    t.do(t.gm, "end_pain")
    t.by(hero, "advance", pool="vigor")
    assert t[hero].status == "draft"


def test_a_damage_check_in_the_pain_closes_when_one_more_die_makes_it_hold():
    t = duel()
    t.do(t.gm, "correct_harm", character=t.a, damage=10)
    t.resolve(1, 1, 6, 6)
    check = t.state.checks[-1].id
    t.by(t.a, "throw", 1, 1, check=check)
    t.do(t.gm, "add_die", [1], check=check, source="gm")
    assert t.check(check).open
    t.do(t.gm, "add_die", [6], check=check, source="gm")
    assert (t.state.open_checks, t.harm(t.a)[1]) == ([t.state.round], "unhurt")


def test_a_step_that_the_gms_resolve_settles_still_gives_a_free_change():
    t = Scene("english")
    hero, foe = t.pc(t.owner), t.npc("9")
    t.pain(hero, foe)
    t.resolve(1, 1, 6, 6)
    t.resolve(1, 1, 6, 6, 6, 1, 1)
    assert t.harm(hero)[1] == "bloodied" and t.state.conflict.fighter(hero).free_change


def test_two_sudden_knives_in_one_group_strike_once():
    t = Scene()
    a, b = t.pc(t.owner, "Melee 5", "sudden_knife"), t.pc(t.other, "Melee 3", "sudden_knife")
    foe, check = t.npc("Stay Up 9"), t.call(a, b, kind="group", skill="melee")
    t.do(t.gm, "oppose", [1, 1], check=check, character=foe, skill="reaction")
    t.by(a, "use_secret", 2, 2, secret="sudden_knife", skill="melee", target=foe)
    t.by(a, "accept", check=check)
    t.by(b, "use_secret", 4, 4, 1, secret="sudden_knife", skill="melee", target=foe)
    t.close({"id": check})
    assert t.harm(foe) == (2, "bloodied")


@pytest.mark.parametrize(("foes", "asleep"), [((3, 3), True), ((6, 6), False)])
def test_a_lullaby_in_a_shared_fate_goes_by_the_singers_own_roll(foes, asleep):
    t = Scene()
    a, b = t.pc(t.owner, "Melee 3, Music 8", "dreamless_sleep"), t.pc(t.other)
    foe = t.npc("Melee 3, Stay Up 9")
    t.pain(a, foe)
    t.by(b, "join_pain", target=foe, skill="melee")
    t.by(a, "share_fate", skill="music")
    t.by(a, "accept", check=t.by(a, "use_secret", 3, 3, secret="dreamless_sleep")["id"])
    t.roll(foe, "melee", *foes)
    t.roll(b, "melee", 1, 1, 1, 1, 1)
    t.resolve()
    assert t.state.asleep == [foe] * asleep


def test_disarm_cannot_be_aimed_at_armour():
    t = Scene()
    a, b = t.pc(t.owner, "Melee 3", "disarm"), t.pc(t.other, "Melee 3")
    t.arm(b, "weapon")
    armour = t.arm(b, "armour")
    t.pain(a, b)
    t.by(a, "use_secret", 6, 6, secret="disarm", at=armour)
    t.resolve(1, 1)
    assert [item.dropped for item in t[b].sheet.gear] == [True, False]


@pytest.mark.parametrize("same_scene", [False, True])
def test_a_voided_wound_earns_no_healing_check(same_scene):
    t = Scene()
    a = t.pc(t.owner)
    t.do(t.gm, "take_damage", character=a, amount=2, pool="vigor")
    if not same_scene:
        t.do(t.gm, "start_scene")
        t.close(t.by(a, "heal", 1, 1, occasion="scene"))
    check = t.do(t.gm, "take_damage", character=a, amount=3, pool="vigor")["check"]
    t.do(t.gm, "void", check=check["id"])
    t.do(t.gm, "start_scene")
    assert t.state.rest[a].due == same_scene


def test_a_group_that_brings_down_the_pain_goes_by_its_first_members_name():
    t = Scene()
    a, b = t.pc(t.owner, "Melee 5"), t.pc(t.other, "Melee 3")
    foe, check = t.npc("Melee 5"), t.call(a, b, kind="group", skill="melee")
    t.do(t.gm, "oppose", [6, 6], check=check, character=foe, skill="melee")
    t.roll(a, "melee", 2, 2), t.by(a, "accept", check=check), t.roll(b, "melee", 1, 1, 1)
    t.close({"id": check}), t.by(b, "bring_pain", check=check)
    assert [(hit["on"], hit["on_name"]) for hit in t.told("pain_begun")[0]["hits"]] == [(b, t[a].name)]


@pytest.mark.parametrize(("last", "opens"), [((1, 1, 1), False), ((6, 6, 1), True)])
def test_a_groups_ambush_is_foretold_by_its_last_roll(last, opens):
    t = Scene()
    a, b = t.pc(t.owner, "Melee 5", "sudden_knife"), t.pc(t.other, "Melee 3")
    foe, check = t.npc("Reaction 5, Stay Up 9"), t.call(a, b, kind="group", skill="melee")
    t.do(t.gm, "oppose", [3, 3], check=check, character=foe, skill="reaction")
    t.by(a, "use_secret", 2, 2, secret="sudden_knife", skill="melee", target=foe)
    t.by(a, "accept", check=check), t.roll(b, "melee", *last)
    foretold = pain.opens_by_ambush(t.check(check))
    t.close({"id": check})
    assert foretold == bool(t.state.conflict) == opens


def test_a_copy_of_a_disarmed_npc_has_its_weapon_in_hand():
    t = Scene()
    a, foe = t.pc(t.owner, "Melee 3", "disarm"), t.npc("Melee 3")
    t.arm(foe, "weapon")
    t.pain(a, foe)
    t.by(a, "use_secret", 6, 6, secret="disarm")
    t.resolve(1, 1)
    assert t.system.npc_copy(t[foe].sheet).gear[0].in_play and t[foe].sheet.gear[0].dropped


@pytest.mark.parametrize(("face", "reopened"), [(2, False), (3, True), (4, True)])
def test_whoever_accepted_may_answer_an_old_roll_that_catches_them(t, face, reopened):
    a, b = t.pc(t.owner), t.pc(t.other)
    t.close(old := t.roll(b, "melee", face, face))
    check = t.roll(a, "melee", 3, 3)["id"]
    t.by(b, "oppose", check=check), t.by(a, "accept", check=check)
    t.by(b, "answer", check=check, roll=old["id"]), t.by(b, "accept", check=check)
    assert t.check(check).open == reopened


@pytest.mark.parametrize("first", [(1, 1), (4, 4)])
def test_voiding_a_group_holds_an_old_rolls_own_link_and_not_the_groups(t, first):
    a, b = t.pc(t.owner, "Melee 3"), t.pc(t.other)
    t.by(b, "chain", check=t.roll(b, "battle", 4, 4)["id"])
    old = t.roll(b, "melee", 2, 2, 2)["id"]
    check = t.call(a, b, skill="melee", kind="group")
    t.roll(a, "melee", *first), t.by(a, "accept", check=check)
    t.do(t.gm, "answer", check=check, character=b, roll=old)
    t.do(t.gm, "void", check=check)
    assert [(each.skill, each.dice) for each in t.state.held_for(b)] == [("battle", 1)]


@pytest.mark.parametrize("action", ["restore_item", "remove_item"])
def test_an_undo_knocks_no_weapon_away_once_the_conflict_is_over(action):
    t = duel()
    t.arm(t.a, "weapon")
    t[t.a].sheet.gear[0].dropped = True
    given = {"character": t.a, "item": t[t.a].sheet.gear[0].id}
    t.do(t.gm, action, **given), t.undo(t.gm)
    assert t[t.a].sheet.gear[0].dropped
    t.do(t.gm, action, **given)
    receipt = t.receipt
    t.do(t.gm, "end_pain")
    with pytest.raises(Refused):
        t.undo(t.gm, receipt)


def test_an_undo_puts_nobody_broken_in_a_shared_fate():
    t = duel()
    t.by(broken := t.pc(t.other, state="broken"), "join_pain", target=t.foe)
    t.do(t.gm, "correct_harm", character=broken, state="bloodied")
    receipt = t.receipt
    t.by(t.a, "share_fate")
    with pytest.raises(Refused):
        t.undo(t.gm, receipt)


@pytest.mark.parametrize("healed", [False, True])
def test_a_fighter_brought_back_in_still_shows_what_they_took(healed):
    t = duel()
    t.by(guard := t.npc("0"), "join_pain", target=t.a)
    t.close(t.do(t.gm, "take_damage", [1, 1], character=guard, amount=5, pool="vigor")["check"])
    t.by(guard, "give_up")
    if healed:
        t.do(t.gm, "correct_harm", character=guard, damage=2, state="unhurt")
    t.by(guard, "join_pain", target=t.a)
    seen = t.view(t.owner).state.conflict.fighter(guard)
    assert (seen.damage, seen.state) == ((2, "unhurt") if healed else (5, "bloodied"))


def test_a_reaction_that_woke_its_roller_has_had_an_effect(t):
    a = t.pc(t.owner)
    t.state.asleep.append(a)
    t.close(check := t.roll(a, "reaction", 5, 5))
    assert t.refused(t.gm, "void", check=check["id"]) == "check_closed"


def test_a_blessings_last_die_is_refunded_after_another_blessing(t):
    a, b = t.pc(t.owner, "", "blessing"), t.pc(t.other)
    t.close(t.by(a, "use_secret", 4, 4, secret="blessing", text="River"))
    check = t.by(b, "add_die", 1, check=t.roll(b, "aim", 1, 1)["id"], source="blessing")
    t.close(t.by(a, "use_secret", 4, 4, secret="blessing", text="Gate"))
    t.do(t.gm, "void", check=check["id"])
    assert [(each.goal, each.dice) for each in t.state.blessings] == [("River", 1), ("Gate", 1)]


def test_a_spent_imbuement_that_the_gm_removed_is_not_sold_again(t):
    a = t.pc(t.owner, "", "imbuement")
    request = t.by(a, "imbue", item=t.by(a, "add_item", name="Sword")["id"], kind="weapon", situation="Duels")
    t.do(t.gm, "answer_request", request=request["id"])
    t.do(t.gm, "correct_build", character=a, drop_secret="imbuement")
    t.do(t.gm, "correct_xp", character=a, xp=10)
    assert t.denied(a, "advance", secret="imbuement") == "used_up"
    t.by(a, "advance", secret="imbuement", subject="Shield")
