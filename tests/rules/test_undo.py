import pytest

from rules.dice import Dice
from rules.games import all_games, game
from rules.play import play
from rules.refusals import Refused
from tests.rules.harness import Harness


@pytest.fixture
def table():
    return Harness(game("tsoy"))


@pytest.fixture
def hero(table):
    return table.ready(table.owner, "warrior", xp=10)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("advance", {"pool": "vigor"}),
        ("advance", {"key": "coward"}),
        ("spend", {"pool": "instinct", "amount": 2}),
        ("buy_off", {"key": "victory"}),
        ("claim_key", {"key": "victory", "xp": 3}),
        ("add_item", {"name": "Rope"}),
    ],
)
def test_a_mistap_is_undone_xp_and_all_while_revisions_only_rise(table, hero, name, given):
    before = table[hero]
    table.do(table.owner, name, character=hero, **given)
    between = table[hero]
    table.undo(table.owner)
    assert between != before
    assert (table[hero].sheet, table[hero].xp) == (before.sheet, before.xp)
    assert table[hero].revision >= between.revision


def test_later_changes_to_other_fields_stand(table, hero):
    table.do(table.owner, "spend", character=hero, pool="vigor")
    receipt = table.receipt
    table.do(table.owner, "spend", character=hero, pool="reason")
    table.undo(table.owner, receipt)
    assert [pool.max - pool.current for pool in table[hero].sheet.pools.values()] == [0, 0, 1]


def test_a_field_that_has_changed_since_is_named(table, hero):
    table.do(table.owner, "spend", character=hero, pool="vigor")
    receipt = table.receipt
    table.do(table.owner, "spend", character=hero, pool="vigor")
    with pytest.raises(Refused, match="changed_since") as caught:
        table.undo(table.owner, receipt)
    assert "Vigor" in str(caught.value.refusal.message)


def test_xp_already_spent_cannot_be_taken_back(table):
    hero = table.ready(table.owner)
    table.do(table.gm, "award_xp", character=hero, amount=10)
    receipt = table.receipt
    table.do(table.owner, "advance", character=hero, pool="vigor")
    with pytest.raises(Refused, match="not_enough_xp"):
        table.undo(table.gm, receipt)


def test_what_only_a_gm_does_only_a_gm_undoes(table, hero):
    table.do(table.gm, "award_xp", character=hero, amount=1)
    with pytest.raises(Refused, match="gm_only"):
        table.undo(table.owner)


def test_damage_is_undone_only_if_it_rolled_no_dice(table, hero):
    table.do(table.gm, "take_damage", character=hero, amount=1, pool="vigor")
    assert table.receipt
    table.do(table.gm, "take_damage", dice=[1, 1], character=hero, amount=9, pool="vigor")
    assert not table.receipt


def test_a_draft_advance_is_not_taken_out_from_under_an_approval(table):
    hero = table.ready(table.owner, status="draft", xp=10)
    table.do(table.owner, "advance", character=hero, pool="vigor")
    receipt = table.receipt
    table.do(table.gm, "finish", character=hero)
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.owner, receipt)


@pytest.mark.parametrize(("vigor", "status"), [(6, "submitted"), (9, "draft")])
def test_undo_returns_a_build_to_the_inbox_only_if_it_is_still_legal(table, vigor, status):
    hero = table.ready(table.owner, "warrior", "submitted", xp=10)
    table.do(table.owner, "advance", character=hero, pool="reason")
    receipt = table.receipt
    table.do(table.owner, "build", character=hero, revision=2, pools={"vigor": vigor})
    table.undo(table.owner, receipt)
    assert (table[hero].status, table[hero].xp) == (status, 10)


def test_a_deleted_character_does_not_stand_in_the_way(table):
    hero = table.ready(table.owner, "warrior", xp=10)
    table.do(table.owner, "advance", character=hero, key="fraternity", subject="Jun")
    table.do(table.owner, "claim_key", character=hero, key="fraternity", xp=1)
    table.do(table.gm, "start_adventure")
    del table.table.characters[hero]
    table.undo(table.gm)
    assert table.table.clock.adventure == 1


def test_an_undo_moves_nobody_else_in_or_out_of_the_inbox(table, hero):
    others = {
        status: table.give(table.other, table.system.blank_sheet(table.rules), status)
        for status in ("submitted", "approved")
    }
    table.do(table.owner, "spend", character=hero, pool="vigor")
    table.undo(table.owner)
    assert {table[id].status: id for id in others.values()} == others


def test_an_award_is_taken_back_from_those_who_remain(table, hero):
    gone = table.ready(table.other)
    table.do(table.gm, "award_xp", character="all", amount=3)
    del table.table.characters[gone]
    table.undo(table.gm)
    assert table[hero].xp == 10


def test_what_was_added_and_has_since_gone_does_not_stand_in_the_way(table, hero):
    table.do(table.gm, "start_session", present=[table.owner.id])
    table.state.gift_dice.clear()
    table.undo(table.gm)
    assert not table.table.clock.in_session


def test_a_default_that_was_not_stored_is_not_taken_for_a_change(table):
    stored = {"settings": {}, "state": {}, "characters": {}}
    outcome = play(table.system, table.actions["start_scene"], stored, table.gm, {}, Dice())
    assert [change.path for change in outcome.undo.changes] == [("clock", "scene")]


def test_an_action_that_is_not_undoable_leaves_no_receipt(table):
    table.do(table.owner, "say", text="Hello")
    assert table.receipt is None


#: Any other action can be undone, unless it rolled dice.
FINAL = {
    "every game": "approve finish reopen roll_dice say send send_back submit",
    "tsoy": "accept answer bring_pain build call_check chain close_check declare "
    "divide_damage end_pain give_up heal join_pain oppose pair read_foe resolve_round roll roll_npcs "
    "choose_skill roll_number show_check stand_aside throw use_gear void write_epilogue",
    "starfarers": "accept build name_stat roll say_want start_clash start_jump take_post throw void",
    "amadeus": "roll roll_fatal_wound roll_vigour",
    "skirmish": "begin_fight build paint reshape_field roll roll_initiative void",
}


@pytest.mark.parametrize("slug", all_games())
def test_only_dice_talk_approval_and_steps_that_can_be_made_again_offer_no_undo(slug):
    final = {name for name, action in Harness(game(slug)).actions.items() if not action.undoable}
    assert final == {*FINAL["every game"].split(), *FINAL.get(slug, "").split()}


def test_what_was_done_before_an_upgrade_of_the_documents_stands(table, hero, monkeypatch):
    table.do(table.owner, "advance", character=hero, pool="vigor")
    monkeypatch.setattr(table.system, "upgraders", {"sheet": [dict]})
    with pytest.raises(Refused, match="not_undoable"):
        table.undo(table.owner)
