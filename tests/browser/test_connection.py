"""A page that loses the server catches up by itself, and loses nothing."""

import re

from playwright.sync_api import expect

from tests.browser.people import PHONE


def tell(gm, numbers):
    for number in numbers:
        gm.do("say", text=f"Verse {number}.")


def verses(person):
    return [int(number) for number in re.findall(r"Verse (\d+)\.", person.log.text_content())]


def test_a_page_that_was_offline_catches_up_in_order(table, server):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    tell(table.gm, [0])
    expect(nari.log).to_contain_text("Verse 0.")

    nari.go_offline()
    server.restart()  # Chromium's offline mode spares a socket that is already open
    expect(nari.text("Connection lost")).to_be_visible()
    tell(table.gm, range(1, 21))
    table.gm.do("award_xp", character=nari.character, amount=7)
    assert verses(nari) == [0]

    nari.go_online()
    expect(nari.button("7 XP")).to_be_visible()
    expect(nari.text("Connection lost")).to_have_count(0)
    tell(table.gm, [21])
    expect(nari.log).to_contain_text("Verse 21.")
    assert verses(nari) == list(range(22))
    assert len(nari.loads) == 1


def test_a_restart_under_an_open_page_loses_no_line_and_no_typing(table, server):
    nari = table.join("Nari", ready="noble").open()
    tell(table.gm, [0])
    expect(nari.log).to_contain_text("Verse 0.")

    server.stop()
    nari.field("Notes", exact=True).fill("Typed in the dark")
    expect(nari.text("Not saved yet: kept on this device")).to_be_visible()
    server.start()
    tell(table.gm, [1, 2])

    expect(nari.log).to_contain_text("Verse 2.")
    expect(nari.text("Saved", exact=True)).to_be_visible()
    assert verses(nari) == [0, 1, 2]
    assert nari.sheet()["notes"]["notes"] == "Typed in the dark"
    assert len(nari.loads) == 1


def test_text_typed_offline_outlives_its_tab(table):
    nari = table.join("Nari", ready="noble").open()
    nari.go_offline()
    nari.field("Notes", exact=True).fill("Typed in a tunnel")
    expect(nari.text("Not saved yet: kept on this device")).to_be_visible()
    nari.visit("about:blank").go_online()

    expect(nari.open().field("Notes", exact=True)).to_have_value("Typed in a tunnel")
    expect(nari.text("Saved", exact=True)).to_be_visible()
    assert nari.sheet()["notes"]["notes"] == "Typed in a tunnel"


def test_a_page_whose_socket_is_blocked_still_follows_the_table(table):
    nari = table.join("Nari", ready="noble")
    nari.page.route_web_socket("**/live/*", lambda socket: socket.close())
    nari.open()
    tell(table.gm, [0, 1])
    expect(nari.log).to_contain_text("Verse 1.")
    assert verses(nari) == [0, 1]


def test_the_notice_clears_itself_when_only_a_request_was_lost(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    nari.page.route("**/do/roll/**", lambda route: route.fulfill(body="A proxy’s own page"))
    nari.button("Roll Sway").tap()
    expect(nari.text("Connection lost")).to_be_visible()
    expect(nari.text("Connection lost")).to_have_count(0)


def test_an_advance_whose_answer_was_lost_is_not_bought_again(table):
    jun = table.join("Jun", width=PHONE)
    jun.open(character=jun.do("new_character")["character"], step="advance").text("Rank 1 skills").tap()
    for box in jun.page.get_by_role("checkbox").all()[:3]:
        box.check()
    jun.went_offline = True
    jun.page.route("**/do/**", lambda route: (route.fetch(), route.abort()))
    jun.button("Raise 3 skills").tap()
    expect(jun.page.locator("#why")).to_be_visible()
    expect(jun.page.locator(".budget .total")).to_have_text("40")
    jun.page.unroute("**/do/**")
    jun.button("Raise 3 skills").tap()
    expect(jun.page.locator("input:checked[type=checkbox]")).to_have_count(0)
    expect(jun.page.locator(".budget .total")).to_have_text("40")
