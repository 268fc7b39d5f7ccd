"""Who calls the Pain, on which check, and how it opens."""

import pytest

from rules.actions import GM
from tests.rules.tsoy.scene import TSOY, Scene, duel


@pytest.fixture
def t():
    return duel()


def test_only_a_player_calls_it_and_only_after_a_resisted_check():
    t = Scene()
    hero, foe = t.pc(t.owner), t.npc()
    assert t.denied(hero, "bring_pain", check=t.roll(hero, "melee", 1, 1)["id"]) == "not_resisted"
    check = t.resisted((hero, "melee", 6, 6), (foe, "melee", 1, 1))["id"]
    assert {t.refused(t.gm, "bring_pain", check=check, character=id) for id in (hero, foe)} == {"players_only"}
    t.do(t.gm, "bring_pain", check=check, character=hero, for_player=True)
    assert not t.state.conflict and TSOY.awaited(t.table) == {GM}
    t.do(t.gm, "accept", check=check)
    assert t.state.conflict and t.harm(foe) == (2, "unhurt")


def test_a_bare_number_becomes_an_extra():
    t = Scene()
    hero = t.pc(t.owner)
    check = t.do(t.gm, "oppose", [1, 1], check=t.roll(hero, "sway", 6, 6)["id"], score=4, name="Clerk")
    t.do(t.owner, "bring_pain", check=check["id"])
    (clerk,) = t.table.npcs
    assert (clerk.name, clerk.sheet.score("resist"), clerk.sheet.harm.damage) == ("Clerk", 4, 2)
    t.do(t.gm, "roll_npcs", [1, 1])


def test_one_conflict_at_a_time_and_one_to_a_check(t):
    first = t.state.checks[0].id
    second = t.resisted((t.b, "melee", 1, 1), (t.npc(), "melee", 1, 1))["id"]
    assert t.denied(t.b, "bring_pain", check=second) == "pain_under_way"
    t.do(t.gm, "end_pain")
    assert t.refused(t.gm, "end_pain") == "no_conflict" and t.denied(t.a, "bring_pain", check=first) == "pain_called"
    assert t.refused(t.gm, "void", check=first) == "check_closed"
    t.by(t.b, "bring_pain", check=second)
    assert t.denied(t.b, "bring_pain", check=second) == "pain_called"


def test_a_call_that_another_conflict_overtook_can_be_made_again():
    t = Scene()
    a, b = t.pc(t.owner), t.pc(t.other)
    late = t.resisted((b, "melee", 1, 1), (t.npc(), "melee", 6, 6))
    t.by(b, "bring_pain", check=late["id"])
    t.pain(a, t.npc())
    t.close(late)
    assert t.harm(b)[0] == 0
    t.do(t.gm, "end_pain")
    t.by(b, "bring_pain", check=late["id"])
    assert t.state.conflict.fighter(b) and t.harm(b)[0] == 3


def test_the_pain_waits_for_both_rolls_and_follows_no_unseen_check():
    t = Scene()
    hero = t.pc(t.owner)
    check = t.do(t.gm, "roll", character=hero, skill="melee", gm_only=True)["id"]
    t.do(t.gm, "oppose", check=check, score=1)
    assert t.refused(t.gm, "bring_pain", check=check, for_player=True) == "not_resisted"
    check = t.do(t.owner, "oppose", check=t.roll(hero, "melee", 1, 1)["id"], character=t.npc())["id"]
    assert t.denied(hero, "bring_pain", check=check) == "not_resisted"


@pytest.mark.parametrize(("skill", "rolls"), [(None, ("melee", "vigor")), ("sway", ("sway", "instinct"))])
def test_a_number_that_began_it_is_the_instigator_and_the_gms(skill, rolls):
    t = Scene(tie_hurts_instigator=True)
    t.table.seats[t.gm.id] = t.table.seats.pop(t.gm.id)  # no longer the first seat
    hero = t.pc(t.owner, "Melee 3")
    check = t.do(t.gm, "roll_number", [1, 1], score=3, skill=skill)["id"]
    t.by(hero, "oppose", 1, 1, check=check, skill="melee"), t.by(hero, "bring_pain", check=check)
    (extra,) = t.table.npcs
    assert (extra.owner, t.side(extra.id).skill, t.side(extra.id).pool) == (t.gm.id, *rolls)
    t.resolve(3, 3, 3, 3)
    assert (t.harm(extra.id)[0], t.harm(hero)[0]) == (1, 0)


def test_a_number_that_won_hurts_in_its_foes_pool_and_has_a_next_roll_to_chain_into():
    t = Scene()
    hero = t.pc(t.owner)
    check = t.do(t.gm, "oppose", [6, 6], check=t.roll(hero, "sway", 1, 1)["id"], score=4)["id"]
    t.by(hero, "bring_pain", check=check)
    assert [each.sides[0].pool for each in t.state.checks if each.kind == "damage"] == ["instinct"]
    (extra,) = t.table.npcs
    t.by(extra.id, "chain", check=check)
    assert [each.dice for each in t.state.held_for(extra.id)] == [4]


def test_the_opening_blow_first_settles_a_damage_check_left_open():
    t = Scene()
    hero = t.pc(t.owner)
    t.close(check := t.resisted((hero, "melee", 1, 1), (t.npc(), "melee", 3, 3)))
    t.do(t.gm, "take_damage", [1, 1], character=hero, amount=3, pool="vigor")
    t.by(hero, "bring_pain", check=check["id"])
    assert t.harm(hero) == (4, "bloodied")
    assert [each.target for each in t.state.open_checks if each.kind == "damage"] == [4]
