"""Amadeus, played by a GM and two players."""

import re

from playwright.sync_api import expect

from tests.browser.people import PHONE, Table


def test_a_check_wakes_a_gift_and_a_fall_to_zero(person):
    table = Table(person, "amadeus")
    nari = table.join("Nari", ready="boxer", width=PHONE).open()
    jun = table.join("Jun", ready="courier", width=PHONE, language="ko").open()
    gm = table.gm.open()
    gm.do("turn_wheel", colour="red", by=2)
    flare = nari.page.locator("#gift-g2")
    expect(flare).to_contain_text("1 inga short")

    # Jun's mood die wakes Nari's gift.
    jun.fix_dice("roll", 5, 6, 1)
    jun.button("기술 A+ 굴리기").tap()
    jun.button("5 성공").tap()
    jun.button("6 아무 색").tap()
    jun.dialog.get_by_role("button", name="Flare Up").tap()
    expect(gm.log).to_contain_text("Harin’s Flare Up wakes.")
    expect(gm.page.locator("#region-red")).to_contain_text("Stage 2")
    nari.button("Use Flare Up").tap()
    expect(flare).to_contain_text("Used this scene")

    gm.button("Start combat").click()
    nari.button("Attack").tap()
    expect(gm.page.locator(f"#member-{nari.character}")).to_contain_text("Done")
    expect(nari.button("Use Flare Up")).to_be_enabled()

    gm.page.locator(f"#token-{nari.character}").click()
    gm.dialog.get_by_role("textbox", name="Lose vitality").fill("20")
    gm.page.keyboard.press("Enter")
    expect(jun.page.locator("#checks")).to_contain_text("Nari")
    nari.fix_dice("roll_fatal_wound", 2)
    nari.button("Roll the fatal wound table").tap()
    expect(gm.page.locator("#region-black")).to_contain_text("Stage 1")
    expect(nari.page.locator("#turn")).to_contain_text("Incapacitated")
    nari.button("Roll Love C").tap()
    expect(gm.log).to_contain_text("fails with no roll")

    # That black inga woke the one gift that she can use while down, and its check is rolled.
    nari.button("Use Not Out Yet").tap()
    nari.button("Its check or action").tap()
    nari.fix_dice("roll", 4, 3)
    nari.dialog.get_by_role("button", name="Roll Spirit B").tap()
    nari.button("4 Success").tap()
    nari.button("3 Blue To stage 1").tap()
    expect(jun.page.locator("#region-blue")).to_contain_text("1단계")
    nari.button("Regain 1 vitality").tap()
    expect(nari.page.locator("#turn")).not_to_contain_text("Incapacitated")


def test_a_player_copies_a_character_in_and_is_shown_a_truth(person):
    table = Table(person, "amadeus", width=PHONE)
    nari = table.join("Nari", width=PHONE)
    nari.character = nari.do("new_character", name="Mio")["character"]
    nari.open(character=nari.character, step="god")
    nari.field("Parent god").fill("Issel")
    nari.button("Blue").tap()
    nari.link("Next: Abilities").tap()
    for name in ("Warfare", "Technique", "Brain", "Spirit", "Love", "Mundane"):
        nari.page.get_by_role("group", name=name).get_by_role("button", name="B", exact=True).tap()
    nari.field("Warfare modifier").select_option("2")
    expect(nari.page.locator("#base")).to_contain_text("gives 13")
    nari.link("Next: Gifts").tap()
    nari.button("Type in a gift").tap()
    nari.dialog.get_by_label("Name").fill("Drizzle")
    nari.dialog.get_by_role("button", name="Blue").tap()
    nari.dialog.get_by_role("button", name="※").tap()
    nari.button("Add, then type the next").tap()
    expect(nari.dialog).to_contain_text("On the sheet: Drizzle")
    expect(nari.dialog.get_by_label("Name")).to_be_empty()
    nari.dialog.get_by_label("Name").fill("Mist")
    nari.button("Add and close").tap()
    expect(nari.dialog).to_be_hidden()
    expect(nari.page.locator("#gifts")).to_contain_text(re.compile("Blue stage 2.*Mist", re.S))
    nari.link("Next: Review").tap()
    nari.button("Submit to the GM").click()  # it is where Next was, and the page ignores a quick second tap
    expect(nari.text("Sent to the GM.")).to_be_visible()

    gm = table.gm.open()
    gm.button("Approve").tap()
    assert nari.sheet()["sheet"]["god"] == "Issel"
    gm.button("New prophecy").tap()
    gm.dialog.get_by_label("Face").fill("One passenger has no ticket.")
    gm.dialog.get_by_label("Truth").fill("It is the driver.")
    gm.button("Save").tap()
    expect(nari.text("Its truth is hidden.")).to_be_visible()
    assert "driver" not in nari.page.content()
    gm.page.locator("#prophecies").get_by_role("button", name="Nari").tap()
    expect(nari.text("It is the driver.")).to_be_visible()


def test_what_is_wrong_with_pasted_gifts_stays_while_they_are_mended(person):
    gm = Table(person, "amadeus").gm.open()
    gm.button("Menu").click()
    gm.dialog.get_by_role("button", name="House rules").click()
    gm.button("The campaign’s gifts").click()
    gm.button("Paste several").click()
    gm.dialog.get_by_role("textbox").fill("Vine / spell\nCalm / standing / mauve")
    gm.button("Add", exact=True).click()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Line 2")
    gm.dialog.get_by_role("textbox").click()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Line 1")


def test_move_places_the_first_token_of_a_fight_and_keeps_the_turn(person):
    table = Table(person, "amadeus")
    nari = table.join("Nari", ready="boxer", width=PHONE)
    table.gm.do("new_npc", name="Hound", stats="12", shown=True)
    table.gm.open().button("Start combat").click()
    nari.open().button("Move", exact=True).tap()
    nari.dialog.get_by_role("button", name="2").tap()
    expect(nari.page.locator("#area-2")).to_contain_text("Harin")
    expect(nari.page.locator("#turn")).to_contain_text("Ready")


def test_editing_a_truth_says_who_will_read_the_change(person):
    table = Table(person, "amadeus")
    table.join("Nari")
    table.gm.do("add_prophecy", face="No ticket", truth="The driver")
    gm = table.gm.open()
    for shown_to, hint in (("", "It stays hidden"), ("Nari", "Already shown to Nari"), ("Everyone", "shown to all")):
        if shown_to:
            gm.page.locator("#prophecies").get_by_role("button", name=shown_to).click()
            expect(gm.log).to_contain_text(f"Truth → {shown_to}")
        gm.button("Edit the prophecy").click()
        expect(gm.dialog).to_contain_text(hint)
        gm.page.keyboard.press("Escape")


def test_a_long_gift_name_leaves_room_for_the_colour_that_wakes_it(person):
    table = Table(person, "amadeus")
    nari = table.join("Nari", ready="boxer", width=360)
    table.gm.do("paste_gifts", character=nari.character, text="Thunderbolt of the Nine Heavens / rite / green")
    check = nari.do("roll", character=nari.character, ability="spirit", faces=[4, 6])
    nari.do("pick", check=check["id"], action=0)
    nari.open().button("6 Any colour").tap()
    row = nari.dialog.get_by_role("button", name="Thunderbolt")
    colour, gift = row.locator(".inga").bounding_box(), row.locator(".woke").bounding_box()
    assert colour["x"] + colour["width"] <= gift["x"]
    assert row.locator(".number").bounding_box()["height"] < 2 * colour["height"]


def test_the_table_says_that_the_sheet_is_unofficial(person):
    nari = Table(person, "amadeus").join("Nari", ready="boxer").open()
    nari.button("Menu").click()
    expect(nari.dialog).to_contain_text("This sheet is unofficial")
