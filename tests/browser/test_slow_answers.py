"""What someone does while an earlier request is on its way is neither lost nor overridden by its answer."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, Table
from tests.browser.test_playing_by_text import box


class Held:
    """The page's next request to `address` waits. If `heard`, the server has had it, and only its answer waits."""

    def __init__(self, person, address, heard=False):
        self.page, self.route, self.answer = person.page, None, None

        def hold(route):
            if self.route:
                route.fallback()
            else:
                self.route = route
                self.answer = heard and route.fetch()

        self.page.route(f"**/{address}/*", hold)

    def wait(self):
        while self.answer is None:
            self.page.wait_for_timeout(20)

    def release(self):
        self.wait()
        self.route.fulfill(response=self.answer or self.route.fetch())
        for _trip in range(3):  # time for the page to do whatever follows from it
            self.page.evaluate("fetch(location.href).then((reply) => reply.ok)")


def award(gm):
    gm.button("Award XP").first.click()
    gm.dialog.get_by_role("button", name="+2").click()


def name_npc(gm):
    gm.button("New NPC").first.click()
    gm.dialog.get_by_label("Name").fill("The gaoler")
    return gm.dialog.get_by_label("Name")


@pytest.fixture
def gm(table):
    table.join("Nari", ready="noble")
    return table.gm.open()


def test_a_slow_dialog_does_not_replace_a_later_one(gm):
    slow = Held(gm, "panel/menu")
    gm.button("Menu").click()
    name = name_npc(gm)
    slow.release()
    expect(name).to_have_value("The gaoler")


def test_a_slow_dialog_tapped_again_opens_once(gm):
    first = Held(gm, "panel/new_npc")
    for _tap in range(2):
        gm.button("New NPC").first.click()
    first.wait()
    again = Held(gm, "panel/new_npc")
    first.release()
    expect(gm.dialog).to_be_visible()
    assert not again.route


def test_a_slow_dialog_is_given_up_with_the_one_that_led_to_it(gm):
    slow = Held(gm, "panel/house_rules")
    gm.button("Menu").click()
    gm.dialog.get_by_role("button", name="House rules").click()
    gm.button("Close").click()
    slow.release()
    expect(gm.dialog).to_be_hidden()


def test_a_slow_dialog_does_not_open_over_another_character(table, gm):
    jun = table.join("Jun", ready="thief")
    slow = Held(gm.open(character=jun.character), "panel/damage")
    gm.button("Deal damage").click()
    gm.link("Nari").first.click()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Briana")
    slow.release()
    expect(gm.dialog).to_be_hidden()


def test_a_live_dialog_shows_what_happened_while_it_was_on_its_way(table):
    nari = table.join("Nari", ready="noble").open()
    slow = Held(nari, "panel/ledger", heard=True)
    nari.button("0 XP", exact=True).click()
    slow.wait()
    table.gm.do("award_xp", character=nari.character, amount=3, reason="The toast")
    expect(nari.log).to_contain_text("The toast")
    slow.release()
    expect(nari.dialog).to_contain_text("The toast")


def test_a_live_dialog_is_not_put_back_by_a_late_redraw(table):
    nari = table.join("Nari", ready="noble").open()
    nari.button("0 XP", exact=True).click()
    expect(nari.dialog).to_be_visible()
    slow = Held(nari, "panel/ledger", heard=True)
    table.gm.do("award_xp", character=nari.character, amount=3)
    slow.wait()
    table.gm.do("award_xp", character=nari.character, amount=3, reason="The toast")
    expect(nari.dialog).to_contain_text("The toast")
    slow.release()
    expect(nari.dialog).to_contain_text("The toast")


def test_a_slow_action_does_not_close_the_next_dialog(gm):
    slow = Held(gm, "do/award_xp")
    award(gm)
    gm.button("Close").click()
    name = name_npc(gm)
    slow.release()
    expect(name).to_have_value("The gaoler")


def test_a_slow_action_made_again_from_a_fresh_dialog_counts_once_and_closes_it(gm):
    slow = Held(gm, "do/award_xp")
    award(gm)
    gm.button("Close").click()
    award(gm)
    slow.release()
    expect(gm.dialog).to_be_hidden()
    expect(gm.log.get_by_text("2 XP")).to_have_count(1)


def test_a_slow_refusal_is_told_after_its_dialog_has_closed(gm):
    slow = Held(gm, "do/connect_discord")
    gm.button("Menu").click()
    gm.button("Discord").click()
    gm.page.locator("#discord-form input").first.fill("https://example.invalid/")
    gm.page.keyboard.press("Enter")
    gm.button("Close").click()
    slow.release()
    expect(gm.page.locator("#why")).not_to_be_empty()


def test_a_slow_form_keeps_what_has_been_typed_into_it_since(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    slow, item = Held(nari, "do/add_item"), nari.field("Item", exact=True)
    nari.text("Add an item").tap()
    item.fill("Rope")
    item.press("Enter")
    item.fill("A lamp")
    slow.release()
    expect(item).to_have_value("A lamp")
    item.press("Enter")
    expect(nari.main).to_contain_text(re.compile("Rope.*A lamp", re.DOTALL))


def test_the_last_of_several_slow_choices_stands(person):
    jun = Table(person, "amadeus").join("Jun")
    jun.open(character=jun.do("new_character")["character"], step="god")
    slow, colours = Held(jun, "do/build"), jun.page.locator(".colour-keys button")
    for place in (0, 1, 0):
        colours.nth(place).click()
    slow.release()
    expect(jun.page.locator("[aria-busy]")).to_have_count(0)
    expect(colours.first).to_have_attribute("aria-pressed", "true")


def test_a_slow_move_leaves_someone_who_has_turned_to_the_chat_there(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    slow = Held(nari, "updates")
    nari.tab("Party")
    nari.link("New character").tap()
    nari.tab("Table")
    box(nari).fill("One moment")
    slow.release()
    expect(nari.page.locator("#main")).to_contain_text("Pick a character")
    expect(box(nari)).to_be_focused()
    expect(nari.log).to_be_visible()


def test_a_move_that_waits_its_turn_leaves_a_later_dialog_open(gm):
    slow = Held(gm, "do/award_xp")
    award(gm)
    gm.button("Close").click()
    gm.link("Nari").first.click()
    name = name_npc(gm)
    slow.release()
    expect(gm.page.locator("#main")).to_contain_text("Sway")
    expect(name).to_have_value("The gaoler")


def test_a_slow_action_does_not_lead_away_from_where_someone_has_gone_since(table):
    jun = table.join("Jun")
    jun.open(character=jun.do("new_character")["character"], step="name")
    slow = Held(jun, "do/surprise_me")
    jun.button("Surprise me").click()
    jun.page.locator(".steps a[href$='step=key']").click()
    slow.release()
    expect(jun.page).to_have_url(re.compile("step=key"))


def test_a_move_tapped_twice_that_fails_stays_put(gm):
    address, asked = gm.page.url, []
    gm.went_offline = True
    gm.page.route("**/updates/*", lambda route: asked.append(route))
    for _tap in range(2):
        with gm.page.expect_request("**/updates/*"):
            gm.link("Nari").first.click()
    while len(asked) < 2:
        gm.page.wait_for_timeout(20)
    for route in asked[:2]:
        route.abort()
    expect(gm.page.locator("#why")).not_to_be_empty()
    expect(gm.page).to_have_url(address)


def test_notes_opened_again_while_their_save_is_on_its_way_do_not_clash_with_it(gm):
    slow, notes = Held(gm, "do/write_notes"), gm.field("Shared notes")
    gm.button("Campaign notes").click()
    notes.fill("The duke")
    gm.button("Close").click()
    dialog = Held(gm, "panel/notes", heard=True)
    gm.button("Campaign notes").click()
    slow.release()
    dialog.wait()
    assert "The duke" in dialog.answer.text()
    dialog.release()
    notes.fill("The duke lies")
    expect(gm.text("Saved", exact=True)).to_be_visible()


def test_a_slow_line_does_not_turn_the_next_one_from_table_talk_to_the_story(gm):
    slow = Held(gm, "do/send")
    box(gm).fill("The door creaks.")
    box(gm).press("Enter")
    gm.button("Table talk").click()
    box(gm).fill("brb pizza")
    slow.release()
    box(gm).press("Enter")
    expect(gm.page.locator("#table-talk")).to_contain_text("brb pizza")


def test_a_line_entered_while_the_last_is_on_its_way_follows_it(gm):
    slow = Held(gm, "do/send")
    box(gm).fill("One.")
    for _press in range(2):
        box(gm).press("Enter")
    box(gm).press_sequentially("Two.")
    for _press in range(2):
        box(gm).press("Enter")
    slow.release()
    expect(box(gm)).to_have_value("")
    assert [event["text"] for event in gm.events("said")] == ["One.", "Two."]


def test_a_slow_edit_keeps_what_has_been_typed_since(gm):
    slow = Held(gm, "do/edit_speech")
    gm.do("say", text="Frist")
    gm.log.locator("[data-edit]").click()
    box(gm).fill("First")
    box(gm).press("Enter")
    box(gm).press_sequentially(" of all")
    slow.release()
    expect(box(gm)).to_have_value("First of all")


def test_a_slow_join_is_sent_again_only_after_a_long_wait(table, person):
    nari, sent = person(width=PHONE), []
    nari.page.clock.install()
    nari.visit(table.invite).field("Your name").fill("Nari")
    nari.page.route(f"**{table.invite}", lambda route: (sent.append(route), route.fulfill(status=204)))
    with nari.page.expect_response(f"**{table.invite}"):
        nari.button("Briana").tap()
    nari.page.clock.fast_forward(10_000)
    nari.button("Briana").tap()
    nari.page.clock.fast_forward(20_000)
    assert len(sent) == 1
    with nari.page.expect_response(f"**{table.invite}"):
        nari.button("Briana").tap()
    assert len(sent) == 2


def test_a_roll_is_not_made_without_the_dice_just_chosen_for_it(table):
    nari = table.join("Nari", ready="noble").open()
    nari.main.locator("[hx-get^='panel/roll/'][hx-get*=sway]").click()
    expect(nari.dialog).to_be_visible()
    slow, roll = Held(nari, "panel/roll"), nari.dialog.locator("[hx-post='do/roll/']").first
    nari.dialog.get_by_role("button", name="1", exact=True).last.click()
    roll.click()
    expect(nari.text("had not arrived yet")).to_be_visible()
    slow.release()
    expect(nari.dialog).to_contain_text("Roll 3 dice")
    expect(nari.text("had not arrived yet")).to_be_visible()
    assert not nari.events("rolled")
    roll.click()
    expect(nari.dialog).to_be_hidden()
    assert len(nari.events("rolled")[0]["side"]["faces"]) == 3


def test_options_tapped_while_one_is_on_its_way_all_count(table):
    nari = table.join("Nari", ready="noble").open()
    nari.main.locator("[hx-get^='panel/roll/'][hx-get*=sway]").click()
    expect(nari.dialog).to_be_visible()
    slow = Held(nari, "panel/roll")
    for option in ("bonus-2", "penalty-3", "spend-1", "penalty-1"):
        nari.page.locator(f"#{option}").click()
    slow.release()
    expect(nari.dialog.locator("[aria-pressed=true]")).to_have_text(["2", "1", "1"])
    expect(nari.dialog.locator("[aria-busy]")).to_have_count(0)
    expect(nari.page.locator("#penalty-1")).to_be_focused()


def test_every_quick_tap_on_a_dialogs_stepper_counts(person):
    nari = Table(person, "amadeus").join("Nari", ready="boxer").open()
    nari.main.locator("[hx-get^='panel/roll/']").first.click()
    expect(nari.dialog).to_be_visible()
    slow = Held(nari, "panel/roll")
    nari.page.locator("#bonus-plus").click(click_count=3)
    slow.release()
    expect(nari.dialog.locator(".stepped").first).to_have_text("+3")


def test_a_line_on_its_way_does_not_come_back_after_an_edit(table):
    nari = table.join("Nari", ready="noble")
    nari.do("say", text="Frist")
    slow = Held(nari.open(), "do/send")
    box(nari).fill("Second")
    box(nari).press("Enter")
    nari.log.locator("[data-edit]").click()
    expect(box(nari)).to_have_value("Frist")
    slow.release()
    expect(nari.log).to_contain_text("Second")
    box(nari).press("Escape")
    expect(box(nari)).to_have_value("")
    nari.page.reload()
    expect(box(nari)).to_have_value("")


def test_a_slow_edit_does_not_end_the_next_one(table):
    nari = table.join("Nari", ready="noble")
    nari.do("say", text="Frist"), nari.do("say", text="Secnod")
    slow = Held(nari.open(), "do/edit_speech")
    nari.log.locator("[data-edit]").first.click()
    box(nari).fill("First")
    box(nari).press("Enter")
    nari.log.locator("[data-edit]").last.click()
    box(nari).fill("Second")
    slow.release()
    expect(nari.log).to_contain_text("First")
    expect(box(nari)).to_have_value("Second")


def test_two_rolls_on_a_slow_line_each_ask_for_their_real_dice(table):
    nari = table.join("Nari", ready="noble")
    nari.page.add_init_script("localStorage.setItem('real-dice', 'true')")
    slow = Held(nari.open(), "do/send")
    box(nari).fill("/r 1d8")
    box(nari).press("Enter")
    nari.button("Roll Sway").click()
    with nari.page.expect_request_finished(lambda request: "/do/roll/" in request.url):
        slow.release()

    pad = nari.page.locator("#pad")
    for dice, faces in [("1d8", "7"), ("2d6", "65")]:
        expect(pad.locator(".about")).to_contain_text(dice)
        for face in faces:
            pad.get_by_role("button", name=face, exact=True).click()
    expect(nari.log).to_contain_text(re.compile("1d8.*Sway", re.DOTALL))
    expect(box(nari)).to_have_value("")
