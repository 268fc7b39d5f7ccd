"""Nothing that anyone else does may disturb, split or overwrite what a person types."""

import re
import unicodedata

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, PHONE, Table


class Ime:
    """A Korean keyboard, which shows a syllable as it grows and commits it afterwards."""

    def __init__(self, person):
        self.chromium = person.context.new_cdp_session(person.page)

    def compose(self, *stages):
        for text in stages:
            self.chromium.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})

    def commit(self, text):
        self.chromium.send("Input.insertText", {"text": text})

    def swallow_enter(self):
        self.chromium.send(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
        )


def notes(person):
    return person.page.get_by_role("textbox", name="Notes", exact=True)


def saved(person):
    return person.main.get_by_role("status").filter(has_text="Saved").filter(has_not_text="Not saved")


def write(person, character, text, revision=0, field="notes"):
    person.do("write", character=character, field=field, text=text, revision=revision)


def asleep(person):
    """Their page hears nothing but the answers to its own actions."""
    person.page.route_web_socket("**/live/*", lambda socket: None)
    person.page.route("**/updates/*", lambda route: None)
    return person


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_a_roll_and_a_wound_leave_text_cursor_and_scroll_alone(table, width):
    nari, jun = table.join("Nari", ready="noble", width=width).open(), table.join("Jun", ready="thief")
    notes(nari).click()
    nari.page.keyboard.type("The duke lies")
    for _ in "lies":
        nari.page.keyboard.press("ArrowLeft")
    notes(nari).evaluate("field => field.scrollIntoView({block: 'start'})")
    nari.main.evaluate("column => column.style.overflowAnchor = 'none'")  # as in Safari, which lends no help
    place = notes(nari).bounding_box()

    jun.do("roll", character=jun.character, skill="stealth")
    table.gm.do("take_damage", character=nari.character, amount=7, cause="A spear", pool="vigor", faces=[1, 1])
    expect(nari.main).to_contain_text("A spear")

    assert notes(nari).bounding_box() == pytest.approx(place, abs=1)
    nari.page.keyboard.type("never ")
    expect(notes(nari)).to_have_value("The duke never lies")
    expect(saved(nari)).to_be_visible()
    assert nari.sheet()["notes"]["notes"] == "The duke never lies"


def test_a_half_filled_form_outlasts_other_peoples_changes(table):
    nari = table.join("Nari", ready="noble").open()
    nari.text("Add an item").click()
    nari.field("Item", exact=True).fill("Rope")
    nari.field("Note", exact=True).press_sequentially("Ten ")
    table.gm.do("add_item", character=nari.character, name="A map")
    expect(nari.main).to_contain_text("A map")

    nari.page.keyboard.type("metres\n")
    expect(nari.main).to_contain_text("Rope Ten metres")


def test_a_form_that_was_sent_shows_what_was_saved(table):
    nari = table.join("Nari")
    nari.open(character=nari.do("new_character")["character"], step="key")
    nari.text("Key of the Mission").click()
    nari.field("Your goal").fill("Find the general")
    nari.button("Take this").click()
    expect(nari.button("Take this")).to_have_count(0)

    nari.text("Key of the Mission").last.click()
    expect(nari.field("Your goal")).to_have_value("Find the general")


def test_focus_follows_its_control_when_the_sheet_is_reordered(table):
    nari = table.join("Nari", ready="noble")
    table.gm.do("award_xp", character=nari.character, amount=20)
    nari.open().button("Roll Wealth").focus()
    for _ in range(2):
        table.gm.do("advance", character=nari.character, skills=["wealth", "command", "reaction"])
    expect(nari.button("Roll Wealth 4")).to_be_focused()


def test_changes_to_different_parts_of_a_sheet_both_stand(table):
    nari = table.join("Nari", ready="noble").open()
    gm = table.gm.open(character=nari.character)
    notes(nari).fill("Owes the duke")
    gm.field("Appearance").fill("A new scar")
    gm.button("Spend 1 Vigor").click()
    nari.button("Spend 1 Reason").click()

    for each in (nari, gm):
        expect(notes(each)).to_have_value("Owes the duke")
        expect(each.field("Appearance")).to_have_value("A new scar")
        expect(each.page.get_by_role("region", name="Pools")).to_contain_text("Vigor2/3")
        expect(each.page.get_by_role("region", name="Pools")).to_contain_text("Reason4/5")


@pytest.mark.parametrize(
    ("choice", "kept"), [("Keep both", "Old\nTheirs\nMine"), ("Keep mine", "Old\nMine"), ("Take theirs", "Old\nTheirs")]
)
def test_the_later_writer_of_one_note_is_shown_both_versions(table, choice, kept):
    nari = asleep(table.join("Nari", ready="noble")).open()
    write(table.gm, nari.character, "Old\nTheirs")
    notes(nari).fill("Old\nMine")

    expect(nari.main.get_by_role("blockquote")).to_have_text("Old\nTheirs")
    expect(notes(nari)).to_have_value("Old\nMine")
    nari.button(choice).click()
    expect(saved(nari)).to_be_visible()
    expect(notes(nari)).to_have_value(kept)
    assert nari.sheet()["notes"]["notes"] == kept


@pytest.mark.parametrize("theirs", ["Who\nWhere\nWhen: dawn", "Who\nWhere: home\nWhen", "Who\nWhere\nWhy\nWhen"])
def test_keeping_both_takes_each_writers_change_to_different_lines(table, theirs):
    nari = asleep(table.join("Nari", ready="noble"))
    write(nari, nari.character, "Who\nWhere\nWhen")
    nari.open()
    table.gm.do("write", character=nari.character, field="notes", text=theirs, revision=1)
    notes(nari).fill("Who: Kal\nWhere\nWhen")
    nari.button("Keep both").click()
    expect(notes(nari)).to_have_value(theirs.replace("Who", "Who: Kal"))


def test_a_resting_cursor_follows_what_others_write(table):
    nari = table.join("Nari", ready="noble").open()
    notes(nari).fill("Mine")
    expect(saved(nari)).to_be_visible()
    table.gm.do("write", character=nari.character, field="notes", text="Theirs\nMine", revision=1)
    expect(notes(nari)).to_have_value("Theirs\nMine")
    nari.page.keyboard.type(" too")
    expect(notes(nari)).to_have_value("Theirs\nMine too")
    expect(saved(nari)).to_be_visible()


def test_a_space_just_typed_is_not_lost_to_what_others_write(table):
    nari = table.join("Nari", ready="noble").open()
    notes(nari).fill("Met the ")
    expect(saved(nari)).to_be_visible()
    table.gm.do("write", character=nari.character, field="notes", text="Theirs\nMet the", revision=1)
    table.gm.do("say", text="written")
    expect(nari.log).to_contain_text("written")
    nari.page.keyboard.type("duke")
    expect(nari.button("Keep both")).to_be_visible()
    expect(notes(nari)).to_have_value("Met the duke")


def test_a_clash_in_a_dialog_that_has_closed_is_told(table):
    nari = asleep(table.join("Nari", ready="noble")).open()
    nari.button("Menu").click()
    nari.dialog.get_by_role("button", name="Notes").click()
    expect(nari.field("Shared notes")).to_be_visible()
    table.gm.do("write_notes", field="shared", text="Theirs", revision=0)
    nari.field("Shared notes").fill("Mine")
    nari.page.keyboard.press("Escape")
    expect(nari.text("Shared notes: Not saved")).to_be_visible()


def test_a_tab_left_open_since_yesterday_overwrites_nothing(table):
    nari = asleep(table.join("Nari", ready="noble")).open()
    write(nari, nari.character, "Written today, on the phone")

    notes(nari).fill("Yesterday’s thought")
    expect(nari.main.get_by_role("blockquote")).to_have_text("Written today, on the phone")
    assert nari.sheet()["notes"]["notes"] == "Written today, on the phone"


def test_syllables_stay_whole_while_saves_and_updates_arrive(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    notes(nari).click()
    ime = Ime(nari)

    ime.compose("ㅎ", "하")
    expect(saved(nari)).to_be_visible()
    ime.compose("한")
    ime.commit("한")
    ime.compose("ㄱ")
    table.gm.do("take_damage", character=nari.character, amount=1, cause="A thorn", pool="vigor")
    expect(nari.main).to_contain_text("A thorn")
    ime.compose("그")
    table.gm.do("reopen", character=nari.character)  # this redraws nearly all of the sheet
    expect(nari.main).to_contain_text("This is a draft")
    ime.compose("글")
    ime.commit("글")

    expect(notes(nari)).to_have_value("한글")
    expect(saved(nari)).to_be_visible()
    assert nari.sheet()["notes"]["notes"] == "한글"


def test_a_syllable_being_composed_is_left_alone_when_someone_else_writes_there(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    notes(nari).click()
    ime = Ime(nari)
    ime.compose("ㅎ", "하")
    expect(saved(nari)).to_be_visible()
    table.gm.do("write", character=nari.character, field="notes", text="하\n빚", revision=1)
    table.gm.do("start_session")
    expect(nari.log).to_contain_text("Session 1")
    ime.compose("한")
    ime.commit("한")
    expect(notes(nari)).to_have_value("한")
    expect(nari.button("Keep both")).to_be_visible()


def test_enter_while_composing_sends_one_whole_message(table):
    gm = table.gm.open()
    box = gm.page.get_by_role("textbox", name="Message").or_(gm.page.get_by_role("combobox", name="Message"))
    box.click()
    ime = Ime(gm)
    ime.commit("안")
    ime.compose("ㄴ", "녀", "녕")
    ime.swallow_enter()
    gm.do("start_session")  # a round trip, in which a message sent too soon would land
    expect(gm.log).to_contain_text("Session 1")
    assert not gm.events("said")
    ime.commit("녕")
    gm.page.keyboard.press("Enter")

    expect(gm.log).to_contain_text("안녕")
    expect(box).to_have_value("")
    assert [event["text"] for event in gm.events("said")] == ["안녕"]


def test_a_field_keeps_its_focus_when_the_keyboard_resizes_the_window(table):
    nari = table.join("Nari", ready="noble", width=PHONE, is_mobile=True).open()
    nari.button("Roll Sway").tap()
    expect(nari.button("Accept")).to_be_visible()
    notes(nari).tap()

    nari.page.set_viewport_size({"width": PHONE, "height": 420})
    table.gm.do("award_xp", character=nari.character, amount=3)
    expect(nari.main).to_contain_text("3 XP")
    expect(notes(nari)).to_be_focused()
    nari.page.keyboard.type("Still here")
    expect(notes(nari)).to_have_value("Still here")
    expect(notes(nari)).to_be_in_viewport()


def test_a_name_full_of_markup_is_plain_text_everywhere(person):
    name, table = "<b>=1+1 @everyone {체력}", Table(person, language="ko")
    nari, gm = table.join(name, ready="noble").open(), table.gm.open()
    nari.button("More for this character").click()
    nari.button("Change the name").click()
    nari.dialog.get_by_label("Name", exact=True).fill(unicodedata.normalize("NFD", name))
    nari.button("Close").click()
    expect(nari.page.get_by_role("heading", level=1)).to_have_text(name)

    nari.button("Spend 1 Vigor").click()
    nari.button("Roll Sway").click()
    expect(nari.log).to_contain_text(f"{name} spent 1 Vigor")
    expect(gm.log).to_contain_text(f"{name}이 체력 1점을 썼습니다")
    expect(gm.checks).to_contain_text(name)
    expect(gm.main.get_by_role("link", name=f"{name} {name}")).to_be_visible()
    gm.button("피해 주기").click()
    expect(gm.dialog.get_by_role("heading")).to_have_text(f"{name}에게 피해 주기")
    expect(nari.visit("/").link(name)).to_be_visible()


def test_a_name_pasted_from_macos_matches_the_same_name_typed(table, person):
    table.join("나리")
    again = person().visit(table.invite)
    again.field("Your name").fill(unicodedata.normalize("NFD", "나리"))
    again.button("Briana").click()
    expect(again.page.get_by_role("alert")).to_contain_text("나리 is already at this table")


def test_what_is_typed_before_the_scripts_have_loaded_is_saved(table):
    nari, held = table.join("Nari", ready="noble"), []
    nari.page.route(re.compile(r"/autosave[.\w]*\.js"), lambda route: held.append(route))
    nari.page.goto(table.path, wait_until="commit")
    notes(nari).fill("Early")
    notes(nari).blur()
    while not held:
        nari.page.wait_for_timeout(20)
    held[0].continue_()
    expect(saved(nari)).to_be_visible()
    assert nari.sheet()["notes"]["notes"] == "Early"


def test_a_half_written_key_holds_the_step_until_it_is_folded_away(table):
    nari = table.join("Nari", width=390)
    nari.open(character=nari.do("new_character")["character"], step="key")
    nari.text("Write your own key").click()
    nari.field("Name", exact=True).fill("Key of the Road")
    nari.link("Back").click()
    expect(nari.field("Name", exact=True)).to_have_value("Key of the Road")
    nari.text("Write your own key").click()
    nari.link("Back").click()
    expect(nari.page).not_to_have_url(re.compile("step=key"))
