import pytest

from rules.games import game
from rules.games.tsoy import inbox, keys
from rules.refusals import Refused
from tests.rules.harness import Harness


@pytest.fixture
def table():
    return Harness(game("tsoy"), claims_wait_for_gm=True)


@pytest.fixture
def hero(table):
    """Holds Mission, and Fraternity, whose first tier pays 3 XP an adventure."""
    return table.ready(table.owner, "noble")


def claim(table, hero, key="fraternity", xp=1, seat=None):
    return table.do(seat or table.owner, "claim_key", character=hero, key=key, xp=xp)["claim"]


def test_a_claim_pays_only_once_granted(table, hero):
    id = claim(table, hero, xp=5)
    assert (table[hero].xp, inbox.count(table.table)) == (0, 1)
    assert table.refused(table.owner, "answer_claim", character=hero, claim=id) == "gm_only"
    table.do(table.gm, "answer_claim", character=hero, claim=id)
    assert (table[hero].xp, inbox.count(table.table)) == (5, 0)
    assert table.refused(table.gm, "answer_claim", character=hero, claim=id) == "no_claim"
    table.undo(table.gm)
    assert (table[hero].xp, inbox.count(table.table)) == (0, 1)


def test_the_gms_own_claim_does_not_wait(table, hero):
    claim(table, hero, seat=table.gm)
    assert table[hero].xp == 1


def test_waiting_claims_fill_a_cap_and_a_declined_one_frees_it(table, hero):
    ids = [claim(table, hero) for _each in range(3)]
    assert table.refused(table.owner, "claim_key", character=hero, key="fraternity", xp=1) == "key_capped"
    table.do(table.gm, "answer_claim", character=hero, claim=ids[0], grant=False)
    claim(table, hero)
    assert (table[hero].xp, inbox.count(table.table)) == (0, 3)


def test_a_claim_granted_late_leaves_the_next_adventures_cap_alone(table, hero):
    id = claim(table, hero)
    table.do(table.gm, "start_adventure")
    table.do(table.gm, "answer_claim", character=hero, claim=id)
    assert len({claim(table, hero) for _each in range(3)}) == 3


def test_a_new_adventure_is_not_undone_once_a_capped_tier_has_paid_in_it(table, hero):
    for _each in range(3):
        claim(table, hero)
    table.do(table.gm, "start_adventure")
    started = table.receipt
    claim(table, hero)
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.gm, started)
    table.undo(table.owner)
    table.undo(table.gm, started)
    assert table.refused(table.owner, "claim_key", character=hero, key="fraternity", xp=1) == "key_capped"


def test_a_player_withdraws_a_claim_until_it_is_granted(table, hero):
    claim(table, hero)
    table.undo(table.owner)
    assert inbox.count(table.table) == 0
    id, asked = claim(table, hero), table.receipt
    table.do(table.gm, "answer_claim", character=hero, claim=id)
    with pytest.raises(Refused):
        table.undo(table.owner, asked)


def test_the_queue_has_an_end_and_outlives_the_setting(table, hero):
    for _each in range(keys.MOST_WAITING):
        claim(table, hero, "mission")
    assert table.refused(table.owner, "claim_key", character=hero, key="mission", xp=1) == "claims_waiting"
    table.do(table.gm, "set_house_rules", settings={"claims_wait_for_gm": False})
    claim(table, hero, "mission")
    assert (table[hero].xp, inbox.count(table.table)) == (1, keys.MOST_WAITING)


def test_when_a_key_last_paid_survives_many_other_claims_and_any_revoke(table, hero):
    def last_paid():
        sheet = table[hero].sheet
        return [(paid := keys.last_paid(sheet, key)) and paid.session for key in sheet.traits.keys]

    assert last_paid() == [None, None]
    table.do(table.gm, "start_session")
    claim(table, hero, seat=table.gm)
    first = table.receipt
    table.do(table.gm, "start_session")
    for _each in range(keys.RECENT_CLAIMS + 5):
        claim(table, hero, "mission", seat=table.gm)
    assert last_paid() == [2, 1] and len(table[hero].sheet.claims.made) == keys.RECENT_CLAIMS + 1
    table.undo(table.gm, first)
    assert last_paid() == [2, None]


@pytest.mark.parametrize(("ready", "key", "xp"), [("priest", "vow", 1), ("thief", "glittering_gold", 2)])
def test_an_adventures_end_pays_once(table, ready, key, xp):
    hero = table.ready(table.owner, ready)
    assert [(each.id, tier.xp) for _who, each, tier in inbox.due_at_adventure_end(table.table)] == [(key, xp)]
    claim(table, hero, key, xp, table.gm)
    assert table.refused(table.gm, "claim_key", character=hero, key=key, xp=xp) == "key_capped"
    table.do(table.gm, "start_adventure")
    claim(table, hero, key, xp, table.gm)
    assert table[hero].xp == 2 * xp


@pytest.mark.parametrize(
    ("shape", "pays", "xp", "refusal"), [("motivation", 3, 2, "no_tier"), ("situation", 5, 1, "key_capped")]
)
def test_a_home_made_key_pays_by_its_shape_and_is_bought_off(table, hero, shape, pays, xp, refusal):
    own = {"name": "Home", "shape": shape, "buyoff": "Leave", "cap": 1}
    table.do(table.gm, "correct_build", character=hero, own_key=own)
    claim(table, hero, "own_home", 1, table.gm), claim(table, hero, "own_home", pays, table.gm)
    assert table.refused(table.gm, "claim_key", character=hero, key="own_home", xp=xp) == refusal
    table.do(table.owner, "buy_off", character=hero, key="own_home")
    assert table[hero].xp == 1 + pays + 10
    assert table.refused(table.owner, "advance", character=hero, own_key=own) == "key_bought_off"


def test_a_cap_counts_only_its_own_tier_and_a_claim_is_dated_by_the_line_that_paid_it(table, hero):
    table.do(table.gm, "correct_build", character=hero, key="glittering_gold")
    claim(table, hero, "glittering_gold", 2, table.gm)
    ids = [claim(table, hero) for _each in range(3)]
    assert table[hero].sheet.claims.made[ids[-1]].seq == table.table.seq
    table.do(table.gm, "start_session")
    table.do(table.gm, "answer_claim", character=hero, claim=ids[0])
    assert table[hero].sheet.claims.made[ids[0]].seq == table.table.seq
    paid = claim(table, hero, "mission", 1, table.gm)
    assert [id for _character, id, _claim in inbox.paid_this_session(table.table)] == [paid]


def test_a_former_player_undoes_nothing_on_a_character_handed_over(table, hero):
    claim(table, hero)
    table[hero].owner = table.other.id
    with pytest.raises(Refused, match="not_yours"):
        table.undo(table.owner)
    table.undo(table.gm)
    assert inbox.count(table.table) == 0


@pytest.mark.parametrize("new_adventure", [False, True])
def test_a_declined_claim_comes_back_only_to_its_own_place_under_the_cap(table, new_adventure):
    hero = table.ready(table.owner, "priest")
    table.do(table.gm, "answer_claim", character=hero, claim=claim(table, hero, "vow"), grant=False)
    declined = table.receipt
    if new_adventure:
        table.do(table.gm, "start_adventure")
    else:
        claim(table, hero, "vow")
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.gm, declined)
