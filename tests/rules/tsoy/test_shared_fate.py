"""A side of the Pain that rolls as a group and divides its damage."""

import pytest

from rules.actions import GM
from rules.games.tsoy import pain
from rules.refusals import Refused
from tests.rules.tsoy.scene import TSOY, Scene, duel


@pytest.fixture
def t():
    return duel()


@pytest.fixture
def shared(t):
    t.by(t.b, "join_pain", target=t.foe, skill="melee")
    t.by(t.a, "share_fate")
    return t


def test_a_shared_fate_rolls_as_a_group_and_pays_for_each_other(shared):
    t, round = shared, shared.state.round.id
    t.roll(t.b, "melee", 3, 3)
    t.by(t.b, "accept", check=round)
    t.roll(t.a, "melee", 1, 1, 1, 5)
    t.do(t.other, "add_die", [6], check=round, character=t.a, source="pool", payer=t.b)
    assert t.refused(t.other, "add_die", check=round, character=t.a, source="pool", payer=t.a) == "not_yours"
    t.resolve(1, 1)
    assert (t.harm(t.foe)[0], t.pools(t.a)[0], t.pools(t.b)[0]) == (3, 4, 3)


def test_a_shared_fate_divides_damage_as_it_likes(shared):
    t = shared
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    assert t.denied(t.b, "roll", skill="melee") == "undivided"
    assert t.denied(t.a, "divide_damage", shares={t.a: 1}) == "shares"
    assert t.denied(t.a, "divide_damage", shares={t.foe: 3}) == "shares"
    t.by(t.b, "divide_damage", shares={t.a: 3, t.b: 0})
    assert (t.harm(t.a)[0], t.harm(t.b)[0]) == (3, 0)
    assert [(hit.on, hit.amount) for hit in t.state.conflict.last_hits] == [(t.a, 3)]


def test_undoing_a_parting_does_not_put_the_broken_back(shared):
    t = shared
    t.by(t.a, "share_fate", shared=False)
    parted = t.receipt
    t[t.b].sheet.harm.state = "broken"
    with pytest.raises(Refused, match="changed_since"):
        t.undo(t.gm, parted)


@pytest.mark.parametrize("free", [False, True])
def test_a_late_intention_given_with_a_shared_fate_wastes_the_round_unless_the_gm_allows_it(t, free):
    t.by(t.b, "join_pain", target=t.foe, skill="melee", intention="Kill it")
    t.roll(t.foe, "melee", 3, 3)
    t.do(t.gm, "share_fate", character=t.a, intention="Take it alive", free=free)
    sides = [t.state.round.side_of(each) for each in (t.a, t.b)]
    assert [side.defending for side in sides] == [not free] * 2
    assert t.state.conflict.fighter(t.b).intention == "Take it alive"


def test_a_broken_member_drops_out(shared):
    t = shared
    t[t.b].sheet.harm.state = "bloodied"
    t.close(t.do(t.gm, "take_damage", [1, 1], character=t.b, amount=5, pool="vigor")["check"])
    assert [each.character for each in t.state.conflict.standing("a")] == [t.a]


def test_a_member_corrected_to_broken_drops_out(shared):
    t = shared
    t.do(t.gm, "correct_harm", character=t.b, state="broken")
    assert [each.character for each in t.state.conflict.standing("a")] == [t.a]
    assert not t.state.round.side_of(t.b)


def test_damage_left_undivided_is_divided_evenly(shared):
    t = shared
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    t.do(t.gm, "end_pain")
    assert (t.harm(t.a)[0], t.harm(t.b)[0]) == (2, 1)


def test_a_group_that_calls_it_shares_its_fate():
    t = Scene(tie_hurts_instigator=True)
    a, b = t.pc(t.owner, "Melee 3"), t.pc(t.other, "Melee 5")
    check = t.call(a, b, skill="melee", kind="group", against=3, dice=[3, 3])
    t.close({"id": check}, 1, 1, 3, 3, 3)
    t.by(a, "bring_pain", check=check)
    assert (t.state.conflict.shared, t.state.conflict.instigator) == (["a"], b)
    assert [side.team for side in t.state.round.sides] == ["a", "a", ""]
    assert TSOY.awaited(t.table) == {t.owner.id, t.other.id, GM}
    t.by(a, "divide_damage")
    assert (t.harm(b)[0], t.harm(a)[0], t.told("damage_divided")[0]["shares"]) == (1, 0, [{"name": b, "amount": 1}])


def test_a_shared_fate_gives_up_together(shared):
    shared.by(shared.a, "give_up", whole_side=True)
    assert shared.state.conflict is None


def test_a_shared_fate_has_one_intention_and_target_until_it_parts(t):
    second, late = t.npc(), t.pc(t.other, "Melee 9")
    t.by(second, "join_pain", target=t.a), t.by(t.b, "join_pain", target=second, intention="Rob him")
    t.by(t.a, "declare", intention="Win"), t.by(t.a, "share_fate")
    t.by(late, "join_pain", target=second, intention="Watch", skill="melee")
    team = [(side.character, side.target) for side in t.state.round.team_of(t.side(t.a))]
    assert team == [(late, t.foe), (t.a, t.foe), (t.b, t.foe)]
    assert {each.intention for each in t.state.conflict.standing("a")} == {"Win"}
    t.by(t.foe, "share_fate"), t.by(t.b, "share_fate", shared=False)
    assert (t.state.conflict.shared, t.side(t.a).team, t.side(t.foe).team) == (["b"], "", "b")


def test_a_fate_is_not_shared_by_the_broken_or_once_the_side_has_rolled(shared):
    t = shared
    assert t.denied(t.pc(t.other, state="broken"), "join_pain", target=t.foe) == "broken"
    fighter = t.state.conflict.fighter(t.a)
    assert pain.why_not_share(t.view(t.owner), fighter, False) is None
    t.roll(t.b, "melee", 1, 1)
    assert pain.why_not_share(t.view(t.owner), fighter, False).code == "too_late"
    assert t.denied(t.a, "share_fate", shared=False) == t.denied(t.pc(t.other), "join_pain", target=t.foe) == "too_late"
    t.by(t.a, "declare", skill="stay_up")
    assert [side.character for side in t.state.round.team_of(t.side(t.a))] == [t.b, t.a]


def test_a_shared_fate_lasts_into_the_next_round_which_first_settles_its_damage(shared):
    t = shared
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    assert t.denied(t.a, "share_fate", shared=False) == "undivided"
    t.do(t.gm, "roll_npcs", [1, 1]), t.do(t.gm, "roll_npcs", [])
    assert t.state.conflict.undivided
    t.resolve(1, 1, 1, 1, 1)
    assert (t.harm(t.a)[0], t.harm(t.b)[0], [side.character for side in t.state.round.sides]) == (
        2,
        1,
        [t.b, t.foe, t.a],
    )


def test_nobody_leaves_without_their_share_and_the_last_member_takes_it_all(shared):
    t = shared
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    t.by(t.b, "give_up")
    assert (t.harm(t.a)[0], t.harm(t.b)[0]) == (2, 1)
    t.roll(t.foe, "melee", 6, 6), t.resolve(1, 1)
    assert t.harm(t.a)[0] == 5
    t.by(t.a, "share_fate", shared=False)


def test_a_comrades_point_goes_back_to_them_if_the_round_is_voided(shared):
    t = shared
    t.do(t.other, "add_die", check=t.state.round.id, character=t.a, source="pool", payer=t.b)
    t.do(t.gm, "spend", character=t.b, pool="vigor")
    t.do(t.gm, "void", check=t.state.round.id)
    assert (t.pools(t.a), t.pools(t.b)) == ((4, 4, 4), (3, 4, 4))


def test_an_npc_behind_a_player_in_a_shared_fate_waits_for_them(t):
    t.by(ally := t.npc("1"), "join_pain", target=t.foe, skill="melee")
    t.by(t.a, "share_fate")
    t.do(t.gm, "roll_npcs", [6, 6])
    t.roll(t.a, "melee", 3, 3), t.by(t.a, "accept", check=t.state.round.id)
    t.do(t.gm, "roll_npcs", [1, 1, 1])
    assert t.side(ally).total == 3


def test_npcs_who_share_a_fate_are_rolled_in_turn_and_divide_their_own_damage(t):
    t.by(second := t.npc("Melee 1, Stay Up 9"), "join_pain", target=t.a)
    t.by(t.foe, "share_fate")
    t.resolve(6, 6, 1, 1, 1, 1, 1)
    t.do(t.gm, "roll_npcs", [3, 3, 1, 1, 1])
    assert (t.harm(t.foe)[0], t.harm(second)[0], t.side(second).total) == (2, 1, 3)


def test_a_bloodied_member_stays_in_a_shared_fate_and_rolls_in_order_of_score(t):
    t.by(t.b, "join_pain", target=t.foe, skill="melee"), t.by(t.a, "share_fate")
    t.do(t.gm, "correct_harm", character=t.b, state="bloodied")
    assert [side.character for side in t.state.round.team_of(t.side(t.a))] == [t.b, t.a]


def test_sharing_a_fate_shares_a_wasted_round(t):
    t.by(t.b, "join_pain", target=t.foe), t.by(t.a, "declare", intention="Win"), t.roll(t.foe, "melee", 1, 1)
    t.by(t.a, "declare", intention="Flee"), t.by(t.a, "share_fate")
    assert t.side(t.b).defending


def test_damage_that_breaks_the_last_of_a_shared_fate_ends_the_conflict_before_the_round(shared):
    t = shared
    for id in (t.a, t.b):
        t.do(t.gm, "correct_harm", character=id, state="bloodied", damage=20)
    t.resolve(1, 1, 1, 6, 6, 1, 1, 1, 1)
    t.resolve(1, 1, 1, 1)
    assert (t.state.conflict, t.state.open_checks, len(t.told("round_resolved"))) == (None, [], 1)


@pytest.mark.parametrize("how", ["correction", "damage check"])
def test_a_round_is_over_when_the_last_one_awaited_is_broken_out_of_a_shared_fate(shared, how):
    t = shared
    t.by(t.b, "declare", skill="aim"), t.do(t.gm, "correct_harm", character=t.b, state="bloodied")
    for id in (t.a, t.foe):
        t.roll(id, "melee", 1, 1), t.by(id, "accept", check=t.state.round.id)
    if how == "correction":
        t.do(t.gm, "correct_harm", character=t.b, state="broken")
    else:
        t.close(t.do(t.gm, "take_damage", [1, 1], character=t.b, amount=9, pool="vigor")["check"])
    assert t.state.conflict.round == 2


def test_a_group_of_one_shares_no_fate():
    t = Scene()
    hero = t.pc(t.owner)
    t.close({"id": (check := t.call(hero, skill="melee", kind="group", against=0, dice=[1, 1]))}, 1, 1)
    t.by(hero, "bring_pain", check=check)
    assert t.state.conflict.shared == []


def test_a_fate_shared_with_a_player_is_not_divided_or_rolled_for_with_the_npcs(t):
    t.by(ally := t.npc("Melee 5"), "join_pain", target=t.foe, skill="melee"), t.by(t.a, "share_fate")
    t.resolve(1, 1, 6, 6, 1, 1, 1)
    t.do(t.gm, "roll_npcs", [1, 1])
    assert list(t.state.conflict.undivided) == ["a"] and t.side(ally).waiting


def test_a_member_whose_share_breaks_them_as_they_give_up_leaves_once():
    t = Scene()
    a, b = t.pc(t.owner), t.pc(t.other)
    t.close({"id": (check := t.call(a, b, skill="melee", kind="group", against=5, dice=[6, 6]))}, *[1] * 5)
    t.do(t.gm, "correct_harm", character=b, state="bloodied")
    t.do(t.gm, "take_damage", [1, 1], character=b, amount=5, pool="vigor")
    t.by(a, "bring_pain", check=check), t.by(b, "give_up")
    assert [told["why"] for told in t.told("left_pain")] == ["broken"]


def test_the_last_member_of_a_shared_fate_can_be_joined(shared):
    t = shared
    t.by(t.a, "declare", intention="Win"), t.by(t.b, "give_up"), t.by(late := t.pc(t.other), "join_pain", target=t.foe)
    assert (t.side(late).team, t.state.conflict.fighter(late).intention) == ("a", "Win")


def test_npcs_whose_damage_breaks_their_whole_shared_fate_are_not_rolled_for(t):
    t.by(second := t.npc(), "join_pain", target=t.a), t.by(t.foe, "share_fate")
    for id in (t.foe, second):
        t.do(t.gm, "correct_harm", character=id, state="bloodied")
        t.do(t.gm, "take_damage", [1, 1], character=id, amount=20, pool="vigor")
    t.do(t.gm, "roll_npcs", [])
    assert t.state.conflict is None


def test_parting_a_fate_that_was_not_shared_changes_nobodys_intention(t):
    t.by(broken := t.pc(t.other, state="broken"), "join_pain", target=t.foe, intention="Rob him")
    t.by(t.a, "share_fate", shared=False)
    assert t.state.conflict.fighter(broken).intention == "Rob him"


def test_sharing_a_fate_does_not_bring_back_a_wasted_round_or_erase_an_intention(t):
    t.by(t.b, "join_pain", target=t.foe, skill="melee")
    t.by(t.a, "declare", intention="Kill")
    t.do(t.gm, "roll_npcs", [3, 3])
    t.by(t.a, "declare", intention="Capture")
    t.by(t.b, "share_fate")
    assert [t.side(each).defending for each in (t.a, t.b)] == [True, True]
    assert {each.intention for each in t.state.conflict.standing("a")} == {"Capture"}


@pytest.mark.parametrize("late", [False, True])
def test_sharing_a_fate_is_a_change_of_target_like_any_other(t, late):
    second = t.npc("0")
    t.by(second, "join_pain", target=t.a)
    t.by(t.b, "join_pain", target=second, skill="melee")
    if late:
        t.do(t.gm, "roll_npcs", [6, 6, 1, 1])
    t.by(t.b, "share_fate")
    assert (t.side(t.a).target, t.side(t.a).defending) == (second, late)
    t.undo(t.other)
    assert (t.side(t.a).target, t.side(t.a).defending) == (t.foe, False)


def test_joining_a_side_that_has_wasted_its_round_does_not_bring_it_back(shared):
    t = shared
    t.by(t.a, "declare", intention="Kill")
    t.do(t.gm, "roll_npcs", [3, 3])
    t.by(t.a, "declare", intention="Capture")
    t.by(late := t.pc(t.other), "join_pain", target=t.foe, skill="melee")
    assert t.side(late).defending


def test_a_group_with_someone_broken_enters_the_pain_apart():
    t = Scene()
    a, b = t.pc(t.owner, "Melee 5", state="broken"), t.pc(t.other, "Melee 3")
    (check,) = t.do(t.gm, "call_check", [1, 1], characters=[a, b], skill="melee", kind="group", against=0)["checks"]
    t.close(check, *[4] * 7)
    t.by(b, "bring_pain", check=check["id"])
    assert not t.state.conflict.shared and len(t.state.conflict.standing()) == 3


@pytest.mark.parametrize("secret", ["disarm", "shattering"])
def test_a_side_whose_earlier_roller_strikes_at_gear_deals_no_damage(secret):
    t = Scene()
    a, b, foe = t.pc(t.owner, "Melee 5", secret), t.pc(t.other, "Melee 3"), t.npc("0, Stay Up 9")
    t.arm(foe, "weapon")
    t.pain(a, foe)
    t.by(b, "join_pain", target=foe, skill="melee")
    t.by(a, "share_fate")
    t.do(t.gm, "roll_npcs", [1, 1])
    t.by(a, "use_secret", 2, 1, secret=secret)
    t.resolve(5, 5, 5)
    (item,) = t[foe].sheet.gear
    assert (item.dropped or item.broken) and t.harm(foe)[0] == 0
