"""Back closes what is open, and never has to be pressed twice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE


@pytest.fixture
def nari(table):
    return table.join("Nari", ready="noble", width=PHONE).visit("/").open()


def back(person):
    person.page.evaluate("history.back()")


def open_menu(person):
    person.button("Menu").tap()
    expect(person.dialog).to_be_visible()


def test_back_closes_a_dialog_and_then_leaves(nari):
    address = nari.page.url
    open_menu(nari)
    back(nari)
    expect(nari.dialog).to_be_hidden()
    assert nari.page.url == address
    back(nari)
    expect(nari.page).not_to_have_url(re.compile("/c/"))


def test_dialogs_that_were_closed_cost_no_press(nari):
    for _time in range(2):
        open_menu(nari)
        nari.button("Close").tap()
    back(nari)
    expect(nari.page).not_to_have_url(re.compile("/c/"))


def test_back_from_another_view_returns_to_the_one_before(table, nari):
    gm = table.gm.open()
    address = gm.page.url
    gm.button("Menu").click()
    gm.button("Close").click()
    gm.link("Nari").first.click()
    expect(gm.button("Roll Sway")).to_be_visible()
    back(gm)
    expect(gm.page).to_have_url(address)
    expect(gm.button("Roll Sway")).to_have_count(0)


def test_back_closes_the_dice_pad_before_the_dialog_under_it(table, nari):
    gm = table.gm.open()
    gm.button("Menu").click()
    gm.field("I roll real dice").check()
    gm.button("Close").click()
    gm.button("Roll a number").click()
    gm.button("3", exact=True).last.click()
    pad, panel = gm.page.locator("#pad"), gm.page.locator("#panel")
    expect(pad).to_be_visible()
    back(gm)
    expect(pad).to_be_hidden()
    expect(panel).to_be_visible()
    back(gm)
    expect(panel).to_be_hidden()
    assert not gm.events("rolled")


def test_a_move_that_failed_costs_no_press(table, nari):
    gm = table.gm.visit("/").open()
    gm.go_offline()
    gm.link("Nari").first.click()
    expect(gm.page.locator("#why")).not_to_be_empty()
    gm.go_online()
    back(gm)
    expect(gm.page).not_to_have_url(re.compile("/c/"))
