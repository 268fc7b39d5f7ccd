"""What is done all evening takes few taps on a phone, and no help from a rulebook."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, Table


@pytest.fixture
def nari(table):
    return table.join("Nari", ready="noble", width=PHONE)


def tap_in_sight(control):
    expect(control).to_be_in_viewport(ratio=1)
    control.tap()


def test_a_roll_is_one_tap_and_accepting_it_another(nari):
    tap_in_sight(nari.open().button("Roll Sway"))
    tap_in_sight(nari.button("Accept"))
    expect(nari.checks).to_be_hidden()
    assert len(nari.events("rolled")) == 1


def test_a_key_claim_is_one_tap(nari):
    nari.open().button("Took a step toward the goal").tap()
    expect(nari.button("1 XP", exact=True)).to_be_visible()

    nari.button("1 XP", exact=True).tap()
    for purpose in ("Starting XP", "Spent on the advances", "Key of the Mission"):
        expect(nari.dialog).to_contain_text(purpose)


def test_an_award_to_the_party_is_two_taps(person):
    table = Table(person, width=PHONE)
    players = [table.join(each, ready=each) for each in ("warrior", "thief")]
    tap_in_sight(table.gm.open().button("Award XP").first)
    tap_in_sight(table.gm.button("+2", exact=True))
    expect(table.gm.dialog).to_be_hidden()
    assert [each.sheet()["xp"] for each in players] == [2, 2]


def test_a_gift_die_before_any_roll_is_one_tap(table, nari):
    friend = table.join("Min", ready="thief")
    table.gm.do("start_session")
    tap_in_sight(nari.open().button("Gift die: Nia"))
    expect(nari.text("Gift dice 1")).to_be_visible()
    assert len(friend.do("roll", character=friend.character, skill="theft")["faces"]) == 3


def test_accepting_by_keyboard_leaves_the_focus_on_the_sheet(nari):
    nari.open().button("Roll Sway").press("Enter")
    nari.button("Accept").press("Enter")
    expect(nari.main).to_be_focused()


def test_the_sheet_and_the_roll_dialog_link_into_the_rules(nari):
    nari.open().button("Sway Instinct").tap()
    for topic, words in (("Bonus dice", "penalty"), ("Damage", "damage check"), ("Gear", "armour")):
        nari.button(f"Rules for {topic}").tap()
        expect(nari.dialog.get_by_role("article").first).to_contain_text(words, ignore_case=True)
        nari.button("Close").tap()


def test_the_gm_screen_leads_with_the_next_step(table, nari):
    lead = table.gm.open().main.locator(".button.main")
    expect(lead).to_have_text(["Start session"])
    table.gm.do("start_session")
    expect(lead).to_have_text(["Call for a check"])
