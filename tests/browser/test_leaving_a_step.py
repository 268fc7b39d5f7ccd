"""The builder's Next keeps what was entered on its step, adds nothing else, and yields to a later tap."""

import re
from time import time

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, Table
from tests.browser.test_playing_by_text import box
from tests.browser.test_slow_answers import Held


@pytest.fixture
def arming(person):
    """Jun has typed a weapon into the builder without adding it. Adding it will be slow."""
    jun = Table(person, "starfarers").join("Jun", width=PHONE)
    jun.character = jun.do("new_character")["character"]
    slow = Held(jun.open(character=jun.character, step="gear"), "do/add_weapon")
    jun.field("Or one of your own").fill("Cutter")
    return jun, slow


def test_a_slow_next_yields_to_a_later_link(arming):
    jun, slow = arming
    jun.link("Next: Review").tap()
    jun.tab("Party")
    jun.link("New character").tap()
    slow.release()
    expect(jun.main).to_contain_text("Pick a character")
    assert "Cutter" in str(jun.sheet())


def test_a_slow_next_yields_to_a_later_step_and_still_adds_all_that_was_typed(arming):
    jun, slow = arming
    jun.text("Add a follower").tap()
    jun.field("Name", exact=True).fill("Pip")
    jun.link("Next: Review").tap()
    jun.link("Back", exact=True).tap()
    slow.release()
    expect(jun.page.get_by_role("heading", level=1)).to_have_text("Stats")
    jun.page.go_back()
    expect(jun.main).to_contain_text(re.compile("Cutter.*Pip", re.DOTALL))


def test_a_slow_next_leaves_a_later_dialog_open(arming):
    jun, slow = arming
    jun.link("Next: Review").tap()
    jun.button("Menu").tap()
    expect(jun.dialog).to_be_visible()
    slow.release()
    expect(jun.page.locator("#to-do")).to_be_attached()
    expect(jun.dialog).to_be_visible()


def test_a_slow_next_leaves_someone_who_has_turned_to_the_chat_there(arming):
    jun, slow = arming
    jun.link("Next: Review").tap()
    jun.tab("Table")
    box(jun).fill("One moment")
    slow.release()
    expect(jun.page.locator("#to-do")).to_be_attached()
    expect(box(jun)).to_be_focused()


@pytest.mark.parametrize(
    ("game", "step", "label", "value"),
    [
        ("skirmish", "numbers", "Health", "77"),
        ("amadeus", "god", "Parent god", "Varun"),
        ("amadeus", "god", "Level", "3"),
    ],
)
def test_next_sends_again_a_value_entered_while_the_connection_was_down(person, game, step, label, value):
    jun = Table(person, game).join("Jun", width=PHONE)
    jun.open(character=jun.do("new_character")["character"], step=step)
    field = jun.field(label, exact=True)
    jun.go_offline()
    (field.select_option if label == "Level" else field.fill)(value)
    jun.link("Next").tap()
    expect(jun.page.locator("#offline")).to_be_visible()
    expect(jun.page.locator("[aria-busy]")).to_have_count(0)
    jun.go_online()
    expect(jun.page.locator("#offline")).to_be_hidden()
    jun.link("Next").tap()
    expect(field).to_be_hidden()
    jun.link("Back", exact=True).tap()
    expect(field).to_have_value(value)


def test_next_goes_on_when_it_ends_a_syllable_that_has_just_been_saved(person):
    jun = Table(person, "amadeus").join("Jun", width=PHONE)
    jun.character = jun.do("new_character")["character"]
    god = jun.open(character=jun.character, step="god").field("Parent god")
    god.tap()
    keyboard = jun.context.new_cdp_session(jun.page)
    jun.page.clock.install()
    jun.page.clock.pause_at(time() + 30)  # so that the save is still recent, however slow the machine
    keyboard.send("Input.imeSetComposition", {"text": "라", "selectionStart": 1, "selectionEnd": 1})
    with jun.page.expect_response("**/do/build/*"):
        jun.page.clock.run_for(400)
    expect(god).not_to_have_attribute("aria-busy", "true")
    keyboard.send("Input.insertText", {"text": "라"})
    jun.link("Next: Abilities").tap()
    expect(god).to_be_hidden()
    assert jun.sheet()["sheet"]["god"] == "라"


def test_next_does_not_buy_a_key_that_was_left_for_another_kind_of_advance(table):
    jun = table.join("Jun", width=PHONE)
    jun.open(character=jun.do("new_character")["character"], step="advance").text("A new key").tap()
    jun.text("Key of Vengeance").tap()
    jun.page.locator("#key-vengeance input").fill("The Black Knight")
    jun.text("A pool", exact=True).tap()
    jun.link("Next: Review").tap()
    jun.page.locator("#to-do").wait_for()
    jun.link("Back", exact=True).tap()
    expect(jun.page.locator(".budget .total")).to_have_text("50")
