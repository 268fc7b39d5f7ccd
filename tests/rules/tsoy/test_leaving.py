"""What becomes of a check or the Pain when someone in it leaves the table."""

import pytest

from tests.rules.tsoy.scene import Scene


def test_whoever_leaves_the_table_disarmed_has_their_weapon_back():
    t = Scene()
    a, b, foe = t.pc(t.owner, "Melee 3"), t.pc(t.other), t.npc("Melee 3", "disarm")
    t.arm(a, "weapon")
    t.pain(a, foe)
    t.by(b, "join_pain", target=foe, skill="melee")
    t.by(foe, "use_secret", 6, 6, secret="disarm")
    t.resolve(1, 1, 1, 1)
    assert t[a].sheet.gear[0].dropped
    t.by(a, "retire")
    t.do(t.gm, "end_pain")
    assert not t[a].sheet.gear[0].dropped


@pytest.mark.parametrize("last_awaited", [False, True])
def test_a_lullaby_outlasts_one_listeners_leaving(last_awaited):
    t = Scene()
    a, b, guard = t.pc(t.owner, "Music 6", "dreamless_sleep"), t.pc(t.other), t.npc("0")
    check = t.by(a, "use_secret", 5, 5, secret="dreamless_sleep", listeners=[b, guard])
    t.by(guard, "throw", 1, 1, check=check["id"])
    for each in (a, guard) if last_awaited else ():
        t.by(each, "accept", check=check["id"])
    t.by(b, "retire")
    if not last_awaited:
        t.close(check)
    assert t.state.asleep == [guard]


def test_a_resisted_group_rolls_on_without_a_member_who_leaves():
    t = Scene()
    a, b = t.pc(t.owner, "Melee 5"), t.pc(t.other, "Melee 3")
    check = t.do(t.gm, "call_check", [1, 1], characters=[a, b], kind="group", skill="melee", against=2)["checks"][0]
    t.roll(a, "melee", 2, 2), t.by(a, "accept", check=check["id"]), t.roll(b, "melee", 4, 4, 1)
    t.by(a, "retire")
    assert t.check(check["id"]).verdicts[b].success and t.check(check["id"]).instigator == b


def test_herbs_for_a_patient_who_has_left_heal_nobody_else():
    t = Scene()
    a, b = t.pc(t.owner, "Woodscraft 5", "herbal_health"), t.pc(t.other, state="bloodied")
    check = t.by(a, "use_secret", 5, 5, secret="herbal_health", target=b)
    t.by(b, "retire")
    t.close(check)
    assert not t.state.open_checks


def test_whoever_accepted_ahead_of_a_leaver_may_answer_the_roll_before():
    t = Scene()
    a, b, foe = t.pc(t.owner, "Melee 5"), t.pc(t.other, "Melee 1"), t.pc(t.seat("Third"), "Melee 3")
    check = t.call(a, b, kind="group", skill="melee")
    t.by(foe, "oppose", 4, 4, check=check, skill="melee")
    t.roll(a, "melee", 4, 4), t.by(a, "accept", check=check), t.roll(b, "melee", 1, 1, 1, 1)
    t.by(foe, "bring_pain", check=check)
    t.by(b, "retire")
    assert t.harm(foe) == (0, "unhurt")
    t.by(foe, "add_die", 6, check=check, source="pool")


def test_the_pain_is_called_off_when_only_npcs_are_left_to_fight():
    t = Scene()
    a, ally, foe = t.pc(t.owner, "Melee 5"), t.npc(), t.npc()
    check = t.call(a, ally, kind="group", skill="melee")
    t.by(foe, "oppose", 4, 4, check=check, skill="melee")
    t.roll(a, "melee", 1, 1), t.by(a, "accept", check=check), t.roll(ally, "melee", 2, 2, 2)
    t.by(a, "bring_pain", check=check)
    t.by(a, "retire")
    t.close({"id": check})
    assert not t.state.conflict


def test_a_leaver_who_was_holding_up_a_22_and_a_lullaby_frees_both():
    t = Scene()
    a, b, guard = t.pc(t.owner, "Melee 10"), t.pc(t.other), t.npc("0")
    singer, race = t.pc(t.other, "Music 6", "dreamless_sleep"), t.call(a, b, kind="competitive", skill="melee")
    t.roll(a, "melee", 6, 6), t.by(a, "accept", check=race)
    song = t.by(singer, "use_secret", 5, 5, secret="dreamless_sleep", listeners=[a, b, guard])["id"]
    t.by(a, "throw", 1, 1, check=song), t.by(guard, "throw", 1, 1, check=song)
    for each in (a, singer, guard):
        t.by(each, "accept", check=song)
    t.by(b, "retire")
    assert t.state.epilogues == [a] and t.state.asleep == [guard]
