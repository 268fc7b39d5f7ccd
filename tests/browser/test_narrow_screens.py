"""Nothing scrolls sideways, or is cut off at the side, on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from rules.games.tsoy.describe import BUILDER_STEPS
from rules.inputs import NAME_LENGTH
from tests.browser.people import PHONE, Table

NARROWEST = 360
LONG_NAME = "W" * NAME_LENGTH

# The table's columns clip what they cannot hold, so the document's own width would not tell.
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("body, body > *, dialog")]
    .filter((part) => part.clientWidth && part.scrollWidth > part.clientWidth + 1)
    .map((part) => `${part.id || part.localName} is ${part.scrollWidth} px`)"""
BROKEN_WORDS = r"""({ firstChild: text }) => [...text.data.matchAll(/\S+/g)].filter((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
}).map(String)"""


def must_fit(person):
    assert not person.page.evaluate(TOO_WIDE), person.page.url


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_page_fits(person, language):
    looks = {"width": NARROWEST, "language": language}
    table = Table(person, **looks)
    gm, nari, visitor = table.gm, table.join(LONG_NAME, ready="noble", **looks), person(**looks)
    nari.do("write", character=nari.character, field="name", text=LONG_NAME, revision=1)
    draft = nari.do("new_character")["character"]
    nari.do("surprise_me", character=draft, revision=nari.sheet(draft)["revision"])
    nari.do("submit", character=draft)
    nari.do("say", text=LONG_NAME * 3)
    gm.do("take_damage", character=nari.character, amount=7, cause=LONG_NAME, pool="vigor")
    gm.do("start_session")

    for address in ("/", "/new/", "/sign-in/", table.invite, f"{table.invite}back/", "/nowhere/"):
        must_fit(visitor.visit(address))
    for address in ("/", "/account/"):
        must_fit(nari.visit(address))
    for step in BUILDER_STEPS:
        must_fit(nari.open(character=draft, step=step))
    must_fit(nari.open(character=nari.character))
    must_fit(gm.open())

    must_fit(gm.open(character=nari.character))
    openers = gm.page.locator("[aria-haspopup=dialog]").filter(visible=True)
    panels = {opener.get_attribute("hx-get").partition("?")[0]: opener for opener in openers.all()}
    assert len(panels) >= 5
    for opener in panels.values():
        opener.click()
        expect(gm.dialog).to_be_visible()
        must_fit(gm)
        gm.page.keyboard.press("Escape")


@pytest.mark.parametrize("width", [NARROWEST, PHONE])
def test_a_pool_of_six_is_one_row(table, width):
    pips = table.join("Nari", ready="thief", width=width).open().page.locator(".gauge.instinct .pips i")
    expect(pips).to_have_count(6)
    assert pips.first.bounding_box()["y"] == pips.last.bounding_box()["y"]


def test_a_bloodied_foe_keeps_its_name_on_the_pain_card(table):
    gm, nari, jun = table.gm, table.join("Nari", ready="noble"), table.join("Jun", ready="thief", width=NARROWEST)
    guard = gm.do("new_npc", name="Guard", stats="3", shown=True)["character"]
    gm.do("start_session")
    check = nari.do("roll", character=nari.character, skill="melee", faces=[1, 1])["id"]
    gm.do("oppose", check=check, character=guard, skill="melee", faces=[1, 1])
    gm.do("close_check", check=check)
    nari.do("bring_pain", check=check)
    jun.do("join_pain", character=jun.character, target=guard)
    hurt = gm.do("take_damage", character=guard, amount=7, pool="vigor", faces=[1, 1])
    gm.do("close_check", check=hurt["check"]["id"])
    nari.do("roll", character=nari.character, skill="melee", faces=[2, 2])
    gm.do("roll", character=guard, skill="melee", faces=[6, 6, 6])

    tile = jun.open().page.locator(f"#fighter-{guard}")
    expect(tile).to_contain_text("Bloodied")
    assert tile.locator("b .clip").evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_a_ready_character_already_in_the_party_keeps_its_name_whole(person):
    table = Table(person, "amadeus")
    table.join("Nari", ready="medium")
    tile = person(width=NARROWEST).visit(table.invite).button("Yeoul")
    expect(tile).to_contain_text("Already in the party")
    assert not tile.get_by_text("Yeoul").evaluate(BROKEN_WORDS)


def test_no_step_of_the_builder_breaks_a_word_between_three_columns(table):
    nari = table.join("Nari", width=1024)
    nari.open(character=nari.do("new_character")["character"], step="advance")
    steps = nari.page.get_by_role("navigation", name="Steps").locator(".name")
    expect(steps).to_have_count(len(BUILDER_STEPS))
    assert not [word for step in steps.all() for word in step.evaluate(BROKEN_WORDS)]
    must_fit(nari)


def test_a_clash_keeps_the_names_of_the_stats_whole_between_three_columns(person):
    table = Table(person, "starfarers", width=1024)
    nari, jun = table.join("Nari", ready="marine"), table.join("Jun", ready="captain")
    table.gm.do("start_clash", character=nari.character, against=jun.character)
    stats = table.gm.open().checks.get_by_role("group").first.get_by_role("button")
    # A desktop's scrollbar takes this much, and headless Chromium draws none.
    table.gm.checks.evaluate("(column) => (column.style.borderRight = '15px solid')")
    stats.get_by_text("Handling").click()
    expect(stats.get_by_text("Handling")).to_have_attribute("aria-pressed", "true")
    assert not [word for stat in stats.all() for word in stat.evaluate(BROKEN_WORDS)]


def test_a_used_gift_keeps_its_condition_clear_between_three_columns(person):
    table = Table(person, "amadeus")
    nari = table.join("Nari", ready="boxer")
    for colour in ("red", "black"):
        table.gm.do("turn_wheel", colour=colour, by=3)
    nari.open().button("Use Not Out Yet").click()
    gift = nari.page.get_by_role("article").filter(has_text="Used this scene")
    used, need = gift.get_by_text("Used this scene").bounding_box(), gift.get_by_text("Black stage 1").bounding_box()
    assert used["x"] >= need["x"] + need["width"] or used["y"] >= need["y"] + need["height"]


def test_both_ways_to_divide_damage_stand_side_by_side(table):
    gm, nari, jun = table.gm, table.join("Nari", ready="noble"), table.join("Jun", ready="thief", width=NARROWEST)
    ogre = gm.do("new_npc", name="Ogre", stats="6", shown=True)["character"]
    check = nari.do("roll", character=nari.character, skill="melee", faces=[1, 1])["id"]
    gm.do("oppose", check=check, character=ogre, skill="melee", faces=[2, 2])
    gm.do("close_check", check=check)
    nari.do("bring_pain", check=check)
    jun.do("join_pain", character=jun.character, target=ogre, skill="melee")
    nari.do("share_fate", character=nari.character)
    gm.do("roll", character=ogre, skill="melee", faces=[6, 6])
    gm.do("resolve_round")

    evenly, by_hand = (jun.open().button(name).bounding_box() for name in ("Evenly", "Choose the shares"))
    assert by_hand["x"] >= evenly["x"] + evenly["width"]


def test_an_unwritten_epilogue_keeps_the_name_whole(table):
    nari = table.join("Nari", ready="warrior", width=NARROWEST)
    nari.do("write", character=nari.character, field="name", text="Bartholomew", revision=1)
    table.gm.do("correct_build", character=nari.character, skills={"melee": 10})
    table.gm.do("close_check", check=nari.do("roll", character=nari.character, skill="melee", faces=[6, 6])["id"])
    heading = nari.open(character=nari.character).main.get_by_role("heading", name="epilogue")
    assert not heading.evaluate(BROKEN_WORDS)
