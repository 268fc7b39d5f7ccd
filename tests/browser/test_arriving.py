"""The ways in, and the ways back to a seat."""

import re

from playwright.sync_api import expect

from tests.browser.people import PHONE


def test_a_first_roll_is_three_taps_from_the_invite(table, person):
    nari, taps = person(width=PHONE), []
    nari.context.expose_function("tapped", lambda: taps.append(1))
    nari.context.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    nari.visit(table.invite)

    nari.field("Your name").tap()  # a phone shows no keyboard until then
    nari.page.keyboard.type("Nari")
    nari.button("Briana").tap()
    nari.page.wait_for_load_state()
    expect(nari.button("Roll Sway")).to_be_in_viewport()
    nari.button("Roll Sway").tap()

    expect(nari.button("Accept")).to_be_in_viewport()
    assert len(taps) == 3
    assert [event["side"]["skill"] for event in table.gm.events("rolled")] == ["sway"]


def test_enter_in_the_name_leads_on_to_the_characters_and_picks_none(table, person):
    nari = person(width=PHONE).visit(table.invite)
    nari.field("Your name").press("Enter")
    expect(nari.field("Your name")).to_be_focused()
    nari.page.keyboard.type("Nari\n")
    expect(nari.button("Build my own")).to_be_focused()
    expect(nari.field("Your name")).not_to_be_in_viewport()
    assert table.gm.events("joined") == []
    nari.button("Garam").tap()
    expect(nari.button("Roll Melee")).to_be_visible()
    assert len(table.gm.events("joined")) == 1


def test_a_character_built_alone_is_finished_and_found_by_its_private_link(person):
    builder = person(width=PHONE).visit("/")
    game(builder).get_by_role("button", name="Build a character").click()
    builder.field("Name", exact=True).fill("Wren")
    builder.button("Surprise me").click()
    expect(builder.text("This build is complete.")).to_be_visible()
    builder.button("Finish").click()
    builder.button("Private link").click()
    link = builder.field("Link", exact=True).input_value()

    elsewhere = person().visit(link)
    elsewhere.button("Continue on this device").click()
    expect(elsewhere.page.get_by_role("heading", name="Wren", level=1)).to_be_visible()
    expect(elsewhere.button("Advance", exact=True)).to_be_visible()


def test_the_sample_table_switches_between_the_seats(person):
    visitor = person().visit("/")
    game(visitor).get_by_role("button", name="Try a sample table").click()
    expect(visitor.button("Roll Sway")).to_be_visible()

    visitor.button("Sit as the GM").click()
    visitor.page.wait_for_load_state()
    visitor.button("Approve", exact=True).click()
    expect(visitor.log).to_contain_text("Luka was approved.")

    visitor.button("Sit as a player").click()
    expect(visitor.page.get_by_role("heading", name="Briana", level=1)).to_be_visible()
    expect(visitor.button("Deal damage")).to_have_count(0)


def test_a_player_gets_their_seat_back_in_another_browser_under_another_host_name(table, person, server):
    before = table.join("Nari", ready="noble", width=PHONE).open()
    gm = table.gm.open()
    nari = person(width=PHONE).visit(f"http://localhost:{server.port}{table.invite}")
    nari.link("I already have a character").click()
    nari.button("Briana").click()
    number = nari.text(re.compile(r"^\d+$")).inner_text()

    expect(gm.main).to_contain_text(f"Their screen shows {number}")
    gm.button("Let them in").click()
    expect(nari.button("Roll Sway")).to_be_visible()
    expect(before.text("You have no seat at that table")).to_be_visible()


def test_a_gm_who_lost_their_cookies_gets_back_from_the_command_line(table, server):
    table.join("Nari", ready="noble")
    gm = table.gm
    gm.context.clear_cookies()
    expect(gm.open().text("You have no seat at that table")).to_be_visible()
    expect(gm.text("this browser may be signed out")).to_be_visible()

    gm.visit(server.shell.last_line("campaigns", "--recover", table.id, "--port", server.port))
    gm.button("Continue on this device").click()
    expect(gm.page.get_by_role("heading", name="GM screen")).to_be_visible()
    expect(gm.main).to_contain_text("Briana")


def test_a_one_time_link_opens_the_same_seat_on_another_device(table, person):
    laptop = table.join("Nari", ready="noble").visit("/account/")
    laptop.button("Make a one-time link").click()
    link = laptop.field("Link", exact=True).input_value()

    phone = person(width=PHONE).visit(link)
    phone.button("Continue on this device").click()
    phone.link("Two Rivers").click()
    expect(phone.button("Roll Sway")).to_be_visible()
    expect(laptop.open().button("Roll Sway")).to_be_visible()
    expect(phone.visit(link).text("This link has been used already")).to_be_visible()


def game(visitor):
    return visitor.page.get_by_role("article").filter(has_text="The Shadow of Yesterday")


def test_a_ready_character_in_the_party_is_marked_in_either_language(table, person):
    table.join("Nari", ready="warrior")
    marked = person(language="ko").visit(table.invite).button("이미 일행에 있음")
    expect(marked).to_have_count(1)
    expect(marked).to_contain_text("가람")


def test_a_co_gm_made_a_player_again_is_shown_the_way_to_their_sheet(table):
    jun = table.join("Jun", "thief", width=PHONE)
    seat = jun.sheet()["owner"]
    table.gm.do("set_gm", seat=seat), jun.open(), table.gm.do("set_gm", seat=seat, gm=False)
    jun.main.get_by_role("link", name="Nia").click()
    expect(jun.button("Roll Stealth")).to_be_visible()


def test_next_takes_a_secret_whose_skill_was_picked_from_its_list(table):
    jun = table.join("Jun", width=PHONE)
    jun.open(character=jun.do("new_character")["character"], step="secret")
    jun.text("Secret of Enhancement").tap()
    for skill in ("Sway", "Aim"):
        jun.page.locator("#secret-enhancement select").select_option(label=skill)
        jun.link("Next: Key").tap()
        expect(jun.page.get_by_role("heading", level=1)).to_have_text("Key")
        jun.link("Back", exact=True).tap()
        expect(jun.page.locator("#secret-enhancement.chosen summary")).to_contain_text(skill)
        jun.page.locator("#secret-enhancement summary").tap()


def test_a_co_gm_is_led_to_leave_with_their_character_instead_of_removing_themselves(table):
    jun = table.join("Jun", "thief", width=PHONE)
    table.gm.do("set_gm", seat=jun.sheet()["owner"])
    jun.open().button("Menu").tap()
    jun.button("Campaign and members").tap()
    jun.dialog.get_by_text("Jun", exact=True).tap()
    expect(jun.text("Remove from the table")).to_have_count(0)
    jun.link("Leave the table").tap()
    jun.button("Leave for good").tap()
    expect(jun.link("Nia")).to_be_visible()
