from playwright.sync_api import expect

from tests.browser.people import PHONE, Table


def house_rules(person):
    person.button("Menu").click()
    person.dialog.get_by_role("button", name="House rules").click()
    return person.dialog


def test_the_gm_changes_the_rules_and_a_player_reads_them_live(table):
    nari, gm = table.join("Nari", ready="noble", width=PHONE).open(), table.gm.open()
    theirs, mine = house_rules(nari), house_rules(gm)
    mine.get_by_role("button", name="The 2004 English text").click()
    expect(theirs.locator("#setting-lowest_success")).to_contain_text("9")
    mine.get_by_role("switch", name="Key claims wait for the GM").click()
    gm.field("Starting XP", exact=True).fill("5000")
    gm.button("Save Starting XP").click()
    expect(gm.text("Starting XP: a whole number from 0 to 1000.")).to_be_visible()
    gm.field("Starting XP", exact=True).fill("30")
    gm.page.keyboard.press("Tab")  # leaving the field saves it too
    expect(theirs.locator("#setting-starting_xp")).to_contain_text("30")
    expect(theirs.get_by_role("switch")).to_have_count(0)

    gm.field("Starting XP", exact=True).fill("4")
    gm.page.keyboard.press("Escape")
    expect(house_rules(gm).get_by_label("Starting XP", exact=True)).to_have_value("30")

    for person in (nari, gm):
        person.button("Close").click()
    nari.button("Finished a major stage").click()
    expect(nari.text("5 XP is waiting for the GM.")).to_be_visible()
    gm.button("Grant").click()
    expect(nari.button("5 XP", exact=True)).to_be_visible()
    expect(gm.text("paid this session")).to_be_visible()


def test_the_builder_offers_what_the_campaign_keeps(table):
    nari, gm = table.join("Nari", width=PHONE), table.gm.open()
    house_rules(gm).get_by_role("button", name="Keys").click()
    gm.text("Add a key").click()
    gm.field("Name", exact=True).fill("Key of Home")
    gm.field("What buys it off").fill("Leave for good")
    gm.button("Add", exact=True).click()
    expect(gm.dialog.get_by_text("Key of Home")).to_be_visible()

    draft = nari.do("new_character", name="Mira")["character"]
    nari.open(character=draft, step="key").button("Key of Home").click()
    expect(nari.button("Key of Home")).to_have_attribute("aria-pressed", "true")
    gm.dialog.get_by_text("Key of Home").click()
    gm.button("Withdraw").click()
    expect(nari.button("Key of Home")).to_have_count(0)
    assert nari.sheet(draft)["sheet"]["keys"][0]["own"]["buyoff"] == "Leave for good"

    gm.dialog.get_by_role("button", name="House rules").click()
    gm.dialog.get_by_role("button", name="Skills added").click()
    gm.dialog.get_by_text("Freeload", exact=True).click()
    gm.button("Hide it").click()
    expect(gm.log).to_contain_text("Freeload is no longer offered.")


def test_the_gm_corrects_a_sheet_and_undoes_it(table):
    nari = table.join("Nari", ready="noble")
    gm = table.gm.open(character=nari.character)
    gm.button("More for this character").click()
    gm.button("Correct a value").click()
    gm.field("Vigor maximum", exact=True).select_option("8")
    expect(gm.field("Vigor now")).to_have_value("8")
    gm.text("Skills and ranks").click()
    gm.dialog.get_by_label("Sway", exact=True).select_option("9")
    expect(gm.log).to_contain_text("Gwen corrected Briana: Sway 5 → 9")
    expect(gm.dialog.get_by_label("Sway", exact=True)).to_have_value("9")
    gm.button("Close").click()
    gm.log.get_by_role("button", name="Undo").last.click()
    expect(gm.button("Roll Sway 5")).to_be_visible()


def test_a_sheet_links_into_the_reference_which_searches_as_one_types(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    nari.button("Rules for Key of Fraternity").click()
    expect(nari.dialog.get_by_role("article")).to_contain_text("at most 3 XP an adventure")
    nari.field("Search the rules").fill("운동신경")
    expect(nari.dialog.get_by_role("article")).to_contain_text("Athletics")
    expect(nari.field("Search the rules")).to_be_focused()


def test_the_gm_is_shown_a_home_made_key_and_finds_the_way_back_from_its_sheet(person):
    table = Table(person, width=PHONE)
    nari = table.join("Nari", ready="noble")
    table.gm.do("reopen", character=nari.character)
    road = {"name": "Key of the Road", "shape": "motivation", "text": "Never stay", "buyoff": "Settle down"}
    nari.do("build", character=nari.character, revision=nari.sheet()["revision"], own_key=road)
    nari.do("submit", character=nari.character)
    gm = table.gm.open()
    expect(gm.page.locator("#inbox")).to_contain_text("Home-made Key of the Road Never stay")
    gm.link("See the sheet").click()
    gm.main.get_by_role("link", name="GM screen").click()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("GM screen")
