"""axe-core finds nothing on the main screens, and a phone can keep the site on its home screen."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from rules.games import all_games
from tests import npm
from tests.browser.people import DESKTOP, PHONE, Table

FINDINGS = """async (only) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...(only && { runOnly: only }) });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


def must_pass(person):
    page = person.page
    # Playwright's own way in is not bound by the Content-Security-Policy, which stays on for the page.
    if not page.evaluate("'axe' in window"):
        page.evaluate((npm.package("axe-core") / "axe.min.js").read_text(encoding="utf-8") + ";null")
    # The dark theme changes only colours.
    for scheme, only in (("light", None), ("dark", ["color-contrast", "link-in-text-block"])):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(FINDINGS, only) == [], (scheme, page.url)


def test_the_pages_around_the_table(person):
    table, visitor = Table(person), person(width=PHONE)
    for address in ("/", "/new/", table.invite, "/nowhere/"):
        must_pass(visitor.visit(address))
    nari = table.join("Nari", width=PHONE, language="ko")
    must_pass(nari.open(character=nari.do("new_character")["character"], step="review"))
    nari.button("메뉴", exact=True).click()
    expect(nari.dialog).to_be_visible()
    must_pass(nari)


@pytest.mark.parametrize("game", all_games())
def test_the_sheet_on_a_phone_and_the_gm_screen_on_a_desktop(person, game):
    visitor = person(width=PHONE)
    table = visitor.post("/sample/", form={"game": game, "once": str(uuid4())}).headers["location"]
    # Tall, since axe cannot judge the colours of what has scrolled out of sight.
    visitor.page.set_viewport_size({"width": PHONE, "height": 2400})
    must_pass(visitor.visit(table))
    visitor.post(f"{table}switch/")
    visitor.page.set_viewport_size({"width": DESKTOP, "height": 1600})
    must_pass(visitor.visit(table))


def test_each_tab_of_a_phone_is_the_main_part_until_the_window_widens(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    for name, part in (("Party", "party"), ("Sheet", "main"), ("Table", "talk")):
        nari.tab(name)
        expect(nari.main).to_have_id(part)
        must_pass(nari)
    nari.page.set_viewport_size({"width": DESKTOP, "height": 900})
    expect(nari.main).to_have_id("main")
    must_pass(nari)


def test_the_browser_takes_the_manifest_and_finds_its_icons(person):
    visitor = person(width=PHONE).visit("/")
    browser = visitor.context.new_cdp_session(visitor.page)
    found = browser.send("Page.getAppManifest")
    assert not found["errors"]
    assert found["manifest"]["startUrl"] == visitor.page.url
    icons = [visitor.context.request.get(icon["url"]) for icon in found["manifest"]["icons"]]
    assert {icon.headers["content-type"] for icon in icons} == {"image/png"}
