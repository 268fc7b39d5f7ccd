import pytest

from rules.games import game
from tests.rules.harness import Harness

MOVES = {  # from each status, where each action leads or why it does not
    "draft": {"submit": "submitted", "finish": "approved", "approve": "approved"}
    | {"send_back": "not_submitted", "reopen": "not_approved"},
    "submitted": {"submit": "not_a_draft", "finish": "not_a_draft", "approve": "approved"}
    | {"send_back": "draft", "reopen": "not_approved"},
    "approved": {"submit": "not_a_draft", "finish": "not_a_draft", "reopen": "draft"} | {"send_back": "not_submitted"},
}
INPUTS = {"approve": {"revision": 1}, "send_back": {"note": "Fewer swords."}}


@pytest.fixture
def table():
    return Harness(game("tsoy"))


@pytest.mark.parametrize(
    ("status", "name", "expected"), [(status, *move) for status, moves in MOVES.items() for move in moves.items()]
)
def test_each_move_from_each_status(table, status, name, expected):
    given = {"character": table.ready(table.owner, status=status), **INPUTS.get(name, {})}
    if expected in MOVES:
        assert table.do(table.gm, name, **given)["status"] == table[given["character"]].status == expected
    else:
        assert table.refused(table.gm, name, **given) == expected


def test_a_sheet_is_approved_once(table):
    assert table.refused(table.gm, "approve", character=table.ready(table.owner), revision=1) == "approved"


@pytest.mark.parametrize("name", ["submit", "finish"])
def test_an_illegal_build_is_refused_with_every_problem(table, name):
    refusal = table.refusal(table.gm, name, character=table.draft(table.owner))
    assert refusal.code == "illegal_build"
    assert {"rank_missing", "secret_missing", "key_missing"} <= {each["code"] for each in refusal.details["problems"]}


def test_the_gm_may_waive_what_a_draft_breaks_and_the_log_lists_it(table):
    hero = table.draft(table.owner)
    problems = table.system.problems(table[hero].sheet, table.rules)
    table.do(table.gm, "approve", character=hero, revision=1)
    waived = table.told("approved")[0]["waived"]
    assert [table.system.problem(**each, rules=table.rules) for each in waived] == problems


def test_approval_is_of_the_revision_that_the_gm_saw(table):
    hero = table.ready(table.owner, "warrior", "submitted")
    table.do(table.owner, "build", character=hero, revision=1, pools={"vigor": 5, "reason": 3})
    assert (table[hero].status, table[hero].revision) == ("draft", 2)
    table.do(table.owner, "submit", character=hero)
    refusal = table.refusal(table.gm, "approve", character=hero, revision=1)
    assert (refusal.code, refusal.details) == ("stale", {"revision": 2})


def test_a_waiting_character_plays_without_leaving_the_inbox_but_a_draft_does_not(table):
    hero = table.ready(table.owner, status="submitted")
    table.do(table.owner, "roll", character=hero, skill="melee", spend=1)
    assert (table[hero].status, table[hero].revision) == ("submitted", 1)
    assert table.refused(table.owner, "roll", character=table.draft(table.owner), skill="melee") == "not_in_play"


def test_the_gms_note_is_for_the_player_alone_until_they_resubmit(table):
    hero = table.ready(table.owner, status="submitted")
    table.do(table.gm, "send_back", character=hero, note="Fewer swords.")
    seen = [table.view(seat).characters[hero].returned for seat in (table.gm, table.owner, table.other)]
    assert seen == ["Fewer swords.", "Fewer swords.", ""]
    assert not table.heard_by(table.other)
    table.do(table.owner, "submit", character=hero)
    assert not table[hero].returned


def test_each_move_is_logged_and_a_note_reaches_its_player(table):
    hero = table.ready(table.owner, status="draft")
    for name in ("submit", "send_back", "finish", "reopen"):
        table.do(table.gm, name, character=hero, **INPUTS.get(name, {}))
    heard = [(event.type, event.facts["character"]) for event in table.heard_by(table.owner)]
    assert heard == [(type, hero) for type in ("submitted", "sent_back", "finished", "reopened")]


def test_only_the_approved_retire_and_only_the_retired_come_back(table):
    hero = table.ready(table.owner)
    assert table.refused(table.owner, "retire", character=table.draft(table.owner)) == "not_approved"
    assert table.refused(table.gm, "bring_back", character=hero) == "not_retired"
    table.do(table.owner, "retire", character=hero)
    assert table.refused(table.owner, "roll", character=hero, skill="melee") == "retired"
    assert table.refused(table.owner, "advance", character=hero, pool="vigor") == "retired"
    table.do(table.gm, "bring_back", character=hero)
    assert table[hero].status == "approved"
    table.undo(table.gm)
    assert table[hero].status == "retired"
