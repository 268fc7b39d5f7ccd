import pytest

from rules.games.tsoy import hints
from rules.inputs import parse
from tests.rules.tsoy.scene import TSOY, Scene


@pytest.fixture
def t():
    return Scene()


@pytest.fixture
def hero(t):
    hero = t.pc(t.owner, "Melee 3, Sway 3")
    for key in ("masochist", "victory"):
        t.do(t.gm, "correct_build", character=hero, key=key)
    return hero


def suggested(t, hero):
    return list(hints.suggested(t.view(t.owner), t[hero]))


def wound(t, hero, *dice, cause=""):
    t.close(t.do(t.gm, "take_damage", dice, character=hero, amount=4, cause=cause, pool="vigor")["check"])


def test_the_masochist_is_reminded_once_for_each_step_down(t, hero):
    assert suggested(t, hero) == []
    wound(t, hero, 1, 1)
    assert suggested(t, hero) == [("masochist", 1)]
    t.by(hero, "claim_key", key="masochist", xp=1)
    wound(t, hero, 6, 6)
    assert suggested(t, hero) == []
    wound(t, hero, 1, 1)
    assert suggested(t, hero) == [("masochist", 3)]
    t.by(hero, "claim_key", key="masochist", xp=3)
    t.do(t.gm, "correct_harm", character=hero, state="bloodied")
    assert suggested(t, hero) == []
    t.do(t.gm, "correct_harm", character=hero, state="unhurt", damage=0)
    wound(t, hero, 1, 1)
    assert suggested(t, hero) == [("masochist", 1)]


@pytest.mark.parametrize(("skill", "face", "due"), [("melee", 6, True), ("melee", 1, False), ("sway", 6, False)])
def test_victory_is_suggested_for_a_fight_won_and_closed(t, hero, skill, face, due):
    check = t.resisted((hero, skill, face, face), (t.npc(), "melee", 3, 3))
    assert suggested(t, hero) == []
    t.close(check)
    assert suggested(t, hero) == ([("victory", 1)] if due else [])
    t.by(hero, "claim_key", key="victory", xp=3)
    assert suggested(t, hero) == []


def test_victory_in_the_pain_waits_for_its_end(t, hero):
    foe = t.npc()
    t.pain(hero, foe)
    t.roll(hero, "melee", 3, 3), t.roll(foe, "melee", 1, 1)
    t.resolve()
    assert suggested(t, hero) == []
    t.by(foe, "give_up")
    assert suggested(t, hero) == [("victory", 1)]


@pytest.mark.parametrize(("hero_face", "ending", "due"), [(1, "foe", True), (3, "hero", False), (3, "gm", False)])
def test_victory_in_the_pain_goes_by_who_gave_up_and_not_by_the_last_round(t, hero, hero_face, ending, due):
    foe = t.npc()
    t.pain(hero, foe)
    t.roll(hero, "melee", hero_face, hero_face), t.roll(foe, "melee", 4 - hero_face, 4 - hero_face)
    t.resolve()
    if ending == "gm":
        t.do(t.gm, "end_pain")
    else:
        t.by(foe if ending == "foe" else hero, "give_up")
    assert suggested(t, hero) == ([("victory", 1)] if due else [])
    t.by(hero, "claim_key", key="victory", xp=1)
    assert suggested(t, hero) == []


def test_only_the_latest_contest_counts_and_not_one_that_opened_the_pain(t, hero):
    won = t.resisted((hero, "melee", 6, 6), (t.npc("Stay Up 9"), "melee", 1, 1))
    t.close(won), t.close(t.roll(hero, "sway", 1, 1)), t.pain(t.pc(t.other), t.npc())
    assert suggested(t, hero) == [("victory", 1)]
    t.do(t.gm, "end_pain"), t.by(hero, "bring_pain", check=won["id"]), t.do(t.gm, "end_pain")
    assert suggested(t, hero) == []
    t.pain(hero, foe := t.npc()), t.by(foe, "give_up")
    t.close(t.resisted((hero, "melee", 1, 1), (foe, "melee", 6, 6)))
    assert suggested(t, hero) == []


def test_a_claim_on_another_key_or_for_an_older_wound_hides_no_reminder(t, hero):
    t.do(t.gm, "take_damage", character=hero, amount=1, cause="A scratch", pool="vigor")
    t.by(hero, "claim_key", key="masochist", xp=1)
    wound(t, hero, 1, 1, cause="A fall")
    t.by(hero, "claim_key", key="victory", xp=1)
    assert suggested(t, hero) == [("masochist", 1)]


def test_a_second_fall_to_the_same_cause_is_a_new_reminder(t, hero):
    wound(t, hero, 1, 1, cause="Wolf"), t.by(hero, "claim_key", key="masochist", xp=1)
    t.do(t.gm, "correct_harm", character=hero, state="unhurt", damage=3)
    wound(t, hero, 1, 1, cause="Wolf")
    assert suggested(t, hero) == [("masochist", 1)]
    t.by(hero, "claim_key", key="masochist", xp=1)
    for state in ("unhurt", "bloodied"):
        t.do(t.gm, "correct_harm", character=hero, state=state)
    assert suggested(t, hero) == [("masochist", 1)]


@pytest.mark.parametrize("lost", [False, True])
def test_a_win_in_the_pain_stays_as_it_stood_when_later_checks_leave_the_table(t, hero, lost):
    t.pain(hero, foe := t.npc()), t.by(foe, "give_up")
    if lost:
        t.close(t.resisted((hero, "melee", 1, 1), (foe, "melee", 6, 6)))
    for _ in range(14):
        t.close(t.roll(hero, "sway", 3, 3))
    assert suggested(t, hero) == ([] if lost else [("victory", 1)])


def test_a_fight_lost_hides_the_one_won_before_it(t, hero):
    for face in (6, 1):
        t.close(t.resisted((hero, "melee", face, face), (t.npc(), "melee", 3, 3)))
    assert suggested(t, hero) == []


def test_joining_the_pain_puts_off_the_reminder_of_a_fight_won(t, hero):
    t.pain(t.pc(t.other), foe := t.npc())
    t.close(t.resisted((hero, "melee", 6, 6), (t.npc(), "melee", 1, 1)))
    t.by(hero, "join_pain", target=foe)
    assert suggested(t, hero) == []


def test_a_wound_that_came_in_a_file_is_no_reminder(t, hero):
    wound(t, hero, 1, 1)
    t.by(hero, "claim_key", key="masochist", xp=1)
    written = parse(TSOY.file_sheet, TSOY.to_file(t[hero].sheet, t.rules))
    assert suggested(t, t.give(t.owner, TSOY.from_file(written, t.rules)[0])) == []
