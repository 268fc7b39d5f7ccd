import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.games import all_games
from rules.reading import MAX_FILE_BYTES
from tests.browser.people import Table
from tests.cast import SAMPLES


def test_a_character_goes_to_another_table_by_copy_and_by_file(table, person):
    nari = table.join("Nari", "warrior", width=390)
    second = Table(person)
    nari.post(second.invite, form={"your_name": "Nari"})
    nari.open().button("More for this character").click()
    with nari.page.expect_download() as downloading:
        nari.link("Download the character file").click()
    nari.button("Copy to Two Rivers").click()
    expect(nari.page).to_have_url(re.compile(f"{second.path}.*step=review"))

    nari.visit(second.path + "?choose").link("Bring a character").click()
    nari.field("Choose a file").set_input_files(downloading.value.path())
    expect(nari.text("It keeps to the rules.")).to_be_visible()
    nari.button("Import Garam").click()
    expect(nari.page).to_have_url(re.compile("step=review"))
    arrived = second.gm.read(f"campaigns/{second.id}/")["characters"]
    assert [(each["name"], each["status"], each["xp"]) for each in arrived] == [("Garam", "draft", 0)] * 2


def test_a_file_that_is_too_large_is_refused_where_it_was_chosen(person):
    nari = person().visit("/bring/")
    photograph = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": bytes(MAX_FILE_BYTES + 1)}
    nari.field("Choose a file").set_input_files(photograph)
    expect(nari.text("This is over the limit")).to_be_visible()
    nari.field("Or paste its text").fill((SAMPLES / "legal.json").read_text(encoding="utf-8"))
    nari.button("Preview").click()
    expect(nari.text("It keeps to the rules.")).to_be_visible()


def test_back_from_an_imported_character_is_a_page_and_not_a_browser_error(person):
    nari = person().visit("/bring/")
    nari.field("Choose a file").set_input_files(SAMPLES / "legal.json")
    nari.button("Import").click()
    expect(nari.page).to_have_url(re.compile("step=review"))
    nari.page.go_back()
    expect(nari.page.get_by_role("heading", name="Bring a character")).to_be_visible()


def test_a_read_only_sheet_offers_no_rules_that_it_cannot_open(table, person):
    nari = table.join("Nari", "warrior")
    reader = person().visit(nari.do("share_sheet", character=nari.character)["path"])
    expect(reader.text("Key of Victory")).to_be_visible()
    expect(reader.button("Rules for")).to_have_count(0)


def test_copying_needs_no_clipboard_api(table):
    nari = table.join("Nari", "warrior")
    nari.page.add_init_script("delete Navigator.prototype.clipboard")  # as over plain HTTP
    nari.open().button("More for this character").click()
    nari.button("Ccfolia, Udonarium or plain text").click()
    nari.button("Copy").first.click()
    expect(nari.text("Copied").first).to_be_visible()
    nari.visit("/bring/").field("Or paste its text").press("ControlOrMeta+v")
    assert json.loads(nari.field("Or paste its text").input_value())["data"]["name"] == "Garam"


@pytest.mark.parametrize("slug", all_games())
def test_a_sheet_prints_dark_on_white_on_one_page_from_the_dark_theme(person, slug):
    system = all_games()[slug]
    nari = Table(person, slug).join("Nari", next(iter(system.ready_characters(system.preset()))), color_scheme="dark")
    for address in (f"/characters/{nari.character}/print/", f"/blank-sheet/{slug}/"):
        page = nari.visit(address).page
        page.emulate_media(media="print")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(page.locator("h1")).to_have_css("color", "rgb(34, 30, 43)")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_printing_the_table_itself_cuts_nothing_off(table):
    page = table.join("Nari", "warrior", color_scheme="dark").open().page
    page.emulate_media(media="print")
    expect(page.locator("#main h1")).to_have_css("color", "rgb(34, 30, 43)")
    assert page.evaluate("[main, document.body].every((each) => each.scrollHeight <= each.clientHeight + 1)")


def test_a_chosen_value_keeps_its_fill_on_paper(person, table):
    nari = table.join("Nari", "warrior")
    shared = person().visit(nari.do("share_sheet", character=nari.character)["path"]).page
    pilot = Table(person, "starfarers").join("Jun", "marine").open().page
    for page, chosen in ((shared, "[aria-current]"), (pilot, "[aria-pressed=true]")):
        page.emulate_media(media="print")
        expect(page.locator(f"main {chosen}").first).to_have_css("print-color-adjust", "exact")


def test_a_large_photograph_becomes_a_portrait_that_the_table_sees(table, tmp_path):
    nari, gm = table.join("Nari", "warrior", width=390).open(), table.gm.open()
    Image.effect_noise((2000, 1500), 60).save(tmp_path / "photo.png")
    (tmp_path / "notes.png").write_text("not a picture")
    nari.button("More for this character").click()
    nari.button("Portrait").click()
    nari.field("Choose a picture").set_input_files(tmp_path / "notes.png")
    expect(nari.text("That picture cannot be read.")).to_be_visible()
    nari.field("Choose a picture").set_input_files(tmp_path / "photo.png")
    expect(gm.page.locator("#party img")).not_to_have_js_property("naturalWidth", 0)
