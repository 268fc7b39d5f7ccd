import pytest

from rules.games import game
from rules.refusals import Refused
from tests.rules.harness import Harness


@pytest.fixture
def table():
    return Harness(game("tsoy"))


@pytest.mark.parametrize("name", ["start_scene", "start_session", "end_session", "start_adventure"])
def test_only_the_gm_moves_the_clock(table, name):
    assert table.refused(table.owner, name) == "gm_only"


def test_scenes_count_on_and_tell_the_game(table, monkeypatch):
    seen = []
    monkeypatch.setattr(table.system, "scene_started", lambda turn: seen.append(turn.table.clock.scene))
    table.do(table.gm, "start_scene", title="The  feast")
    table.do(table.gm, "start_scene")
    table.undo(table.gm)
    assert seen == [1, 2]
    assert (table.table.clock.scene, table.table.clock.scene_title) == (1, "The feast")


def test_a_game_session_starts_with_those_present(table):
    table.do(table.gm, "start_scene", title="Last week")
    table.do(table.gm, "start_session", present=[table.other.id, table.other.id, table.gm.id])
    assert table.told("session_started") == [{"number": 1, "present": ["Other"]}]
    assert table.table.clock.in_session and not table.table.clock.scene_title


def test_ending_pays_the_awards_and_one_undo_takes_it_all_back(table):
    first, second = table.ready(table.owner), table.ready(table.other)
    assert table.refused(table.gm, "end_session") == "no_session"
    table.do(table.gm, "start_session")
    table.do(table.gm, "start_scene", title="Last stand")
    before = table.table.clock

    table.do(table.gm, "end_session", everyone=1, awards={first: "３", second: 0}, end_adventure=True)
    clock = table.table.clock
    assert (table[first].xp, table[second].xp) == (4, 1)
    assert (clock.in_session, clock.adventure, clock.scene_title) == (False, 2, "")

    table.undo(table.gm)
    assert (table.table.clock, table[first].xp) == (before, 0)


def test_a_game_session_that_has_ended_keeps_its_start_though_the_last_was_left_open(table):
    table.do(table.gm, "start_session")
    table.do(table.gm, "start_session")
    started = table.receipt
    table.do(table.gm, "end_session")
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.gm, started)


@pytest.mark.parametrize(("xp", "code"), [(-1, "malformed"), (1001, "malformed"), (1, "not_in_play")])
def test_a_bad_award_ends_nothing(table, xp, code):
    table.do(table.gm, "start_session")
    assert table.refused(table.gm, "end_session", awards={table.draft(table.owner): xp}) == code
    assert table.table.clock.in_session


@pytest.mark.parametrize(("ends", "told", "adventure"), [({}, None, 1), ({"end_adventure": True}, 1, 2)])
def test_an_adventure_outlasts_a_game_session_unless_it_is_ended_too(table, ends, told, adventure):
    hero = table.ready(table.owner)
    table.do(table.gm, "start_session")
    table.do(table.gm, "end_session", **ends)
    assert (table.told("session_ended")[0]["adventure"], table.table.clock.adventure) == (told, adventure)
    assert table[hero].xp == 0


def test_an_npc_takes_no_award_and_a_stranger_is_not_present(table):
    assert table.refused(table.gm, "start_session", present=["99"]) == "no_seat"
    table.do(table.gm, "start_session")
    assert table.refused(table.gm, "end_session", awards={table.ready(table.gm, status="npc"): 1}) == "npc_award"
