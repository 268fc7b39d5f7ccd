"""The log says each thing once, and keeps its bookkeeping out of the way."""

from playwright.sync_api import expect

from tests.browser.people import Table


def test_a_run_of_bookkeeping_folds_and_opens(table):
    nari = table.join("Nari", ready="noble")
    gm = table.gm.open()
    for _ in range(5):
        nari.do("spend", character=nari.character, pool="reason")
    spent = gm.log.get_by_text("spent 1 Reason").filter(visible=True)
    expect(gm.log).to_contain_text("0 left")
    expect(spent).to_have_count(2)

    gm.button("Bookkeeping").click()
    expect(spent).to_have_count(5)
    nari.do("say", text="Enough.")
    expect(gm.text("Enough.")).to_be_visible()
    expect(spent).to_have_count(5)
    gm.button("Bookkeeping").click()
    expect(spent).to_have_count(1)


def test_a_roll_shows_once_whatever_is_added_to_it(table):
    nari, gm = table.join("Nari", ready="noble").open(), table.gm.open()
    nari.do("roll", character=nari.character, skill="sway", faces=[4, 1])
    gm.fix_dice("add_die", 6)
    gm.button("+1 die", exact=True).click()
    expect(gm.log).to_contain_text("Great")
    expect(gm.log.get_by_role("img")).to_have_count(3)
    expect(nari.checks).to_contain_text("Great")
    expect(nari.log.get_by_role("img")).to_have_count(0)

    nari.button("Accept").click()
    expect(nari.log.get_by_role("img")).to_have_count(3)


def test_taking_a_ready_character_shows_as_one_line(table):
    table.join("Nari", ready="noble")
    shown = table.gm.open().log.locator(".line").filter(visible=True)
    expect(shown).to_have_text(["Nari joined the table.", "Nari took a ready character: Briana"])


def test_a_voided_roll_is_struck_out_and_no_other(person):
    table = Table(person, "amadeus")
    hero, gm = {"character": table.join("Nari", ready="boxer").character}, table.gm.open()
    for face in (6, 1):
        gm.do("lose_vitality", amount=99, **hero)
        gm.do("roll_fatal_wound", faces=[face], **hero)
    gm.do("void_fatal_wound", **hero)
    gm.do("roll_fatal_wound", faces=[4], **hero)
    expect(gm.log.get_by_role("img", name="4")).to_be_visible()
    expect(gm.log.locator(".voided").get_by_role("img")).to_have_accessible_name("1")


def test_a_build_offers_no_undo_once_it_has_been_sent(table):
    jun = table.join("Jun")
    draft = jun.do("new_character")["character"]
    jun.do("surprise_me", character=draft, revision=jun.sheet(draft)["revision"])
    undo = jun.open().log.locator(".line").filter(has_text="random build").locator(".undo")
    expect(undo).to_have_js_property("hidden", False)
    jun.do("write", character=draft, field="name", text="Ari", revision=0)
    jun.do("submit", character=draft)
    expect(undo).to_have_js_property("hidden", True)
