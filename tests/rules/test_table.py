"""What every game's table does alike."""

import pytest

from rules.games import all_games, game
from tests.rules.harness import Harness


@pytest.fixture(params=all_games())
def table(request):
    return Harness(game(request.param))


def test_players_see_only_the_name_of_an_npc_even_one_that_they_made(table):
    npc = table.ready(table.owner, status="npc", xp=7)
    table[npc].revision = 5
    seen = table.view(table.owner).characters[npc]
    assert (seen.name, seen.sheet, seen.xp, seen.revision) == (
        table[npc].name,
        table.system.blank_sheet(table.rules),
        0,
        1,
    )
    assert table.refused(table.owner, "say", text="Hello", character=npc) == "not_yours"


def test_only_the_gm_sees_a_hidden_npc(table):
    npc = table.ready(table.gm, status="npc")
    table[npc].hidden = True
    assert (table.view(table.gm).characters, table.view(table.owner).characters) == ({npc: table[npc]}, {})


def test_a_returned_sheet_stays_open_to_the_other_players(table):
    hero = table.ready(table.owner, status="submitted")
    table.ready(table.gm, status="npc")
    table.do(table.gm, "send_back", character=hero, note="Again.")
    assert table.view(table.other).characters[hero].sheet == table[hero].sheet


def test_the_sequence_moves_on_by_each_line_and_by_one_for_none(table):
    table.ready(table.owner), table.ready(table.other)
    table.do(table.gm, "set_house_rules")
    assert (table.table.seq, len(table.log)) == (1, 0)
    table.do(table.gm, "award_xp", character="all", amount=1)
    assert table.table.seq == 1 + len(table.log)


def test_a_preset_is_a_copy(table):
    table.system.preset().starting_xp = 999
    assert table.system.preset().starting_xp != 999


def test_a_stored_document_goes_through_the_upgrades_since_its_version(table, monkeypatch):
    steps = [lambda stored: stored | {"second": True}, lambda stored: stored | {"third": True}]
    monkeypatch.setattr(table.system, "upgraders", {"sheet": steps})
    assert (table.system.version("sheet"), table.system.version("state")) == (3, 1)
    assert [list(table.system.upgraded("sheet", version, {})) for version in (1, 2, 3)] == [
        ["second", "third"],
        ["third"],
        [],
    ]


def test_an_action_with_several_lines_takes_a_number_for_each():
    table = Harness(game("tsoy"))
    table.do(table.gm, "call_check", characters=[table.ready(table.owner)], against=1)
    assert table.table.seq == len(table.log) == 2


def test_what_is_stored_has_no_computed_field():
    table = Harness(game("tsoy"))
    table.do(table.gm, "roll_number", score=1)
    assert "verdicts" not in table.last.stored["state"]["checks"][0]
