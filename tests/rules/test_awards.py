import pytest

from rules.games import all_games
from tests.rules.harness import Harness


@pytest.fixture(params=all_games())
def table(request):
    return Harness(all_games()[request.param])


def test_an_award_to_all_reaches_those_in_play_and_is_undone_as_one(table):
    party = [table.ready(table.owner), table.ready(table.other, status="submitted"), table.draft(table.other)]
    before = [table[id].xp for id in party]
    table.do(table.gm, "award_xp", character="ALL", amount=3, reason="the ferry")
    assert [table[id].xp - xp for id, xp in zip(party, before, strict=True)] == [3, 3, 0]
    table.undo(table.gm)
    assert [table[id].xp for id in party] == before


def test_an_award_names_its_reason(table):
    hero = table.ready(table.owner)
    table.do(table.gm, "award_xp", character=hero, amount="１２", reason=" the  ferry ")
    assert table[hero].xp == 12
    assert table.told("awarded")[0]["reason"] == "the ferry"


@pytest.mark.parametrize("amount", [0, -1, 1001, 1.5, True, "many"])
def test_an_amount_is_a_whole_number_within_its_limit(table, amount):
    assert table.refused(table.gm, "award_xp", character=table.ready(table.owner), amount=amount) == "malformed"


def test_only_the_gm_awards_and_only_to_someone(table):
    assert table.refused(table.gm, "award_xp", character="all", amount=1) == "no_party"
    assert table.refused(table.gm, "award_xp", character="nobody", amount=1) == "no_character"
    assert table.refused(table.owner, "award_xp", character=table.ready(table.owner), amount=1) == "gm_only"


def test_unspent_xp_has_a_limit(table):
    hero = table.ready(table.owner, xp=99_999)
    table.do(table.gm, "award_xp", character=hero, amount=1)
    assert table.refused(table.gm, "award_xp", character=hero, amount=1) == "too_much_xp"
