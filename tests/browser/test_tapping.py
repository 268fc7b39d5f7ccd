"""A tap counts once, can be taken back unless it rolled dice, and never just does nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, Table


@pytest.fixture
def nari(table):
    """On a phone, with XP for three advances."""
    nari = table.join("Nari", ready="noble", width=PHONE)
    table.gm.do("award_xp", character=nari.character, amount=30)
    return nari.open()


def offer_vigor(player):
    player.button("Advance", exact=True).tap()
    player.text("+1 to its maximum").tap()
    return player.button("Vigor 3→4")


def offer_buyoff(player):
    player.text("Buyoff: Give up the mission").tap()
    return player.button("Drop it, and gain 10 XP")


def offer_point(player):
    return player.button("Spend 1 Vigor")


def lose_replies(player, action, times):
    """The server acts, but its answer never arrives."""

    def lose(route):
        route.fetch()
        route.abort()

    player.went_offline = True
    player.page.route(f"**/do/{action}/*", lose, times=times)


def expect_reason(person, control, reason):
    bubble = person.page.get_by_role("alert").filter(has_text=reason)
    expect(bubble).to_be_in_viewport(ratio=1)
    near, said = control.bounding_box(), bubble.bounding_box()
    assert max(near["y"] - said["y"] - said["height"], said["y"] - near["y"] - near["height"]) < 24


@pytest.mark.parametrize("offer", [offer_vigor, offer_point, offer_buyoff])
def test_one_tap_undoes_a_mis_tap(nari, offer):
    before = nari.sheet()
    offer(nari).tap()
    expect(nari.button("Undo")).to_be_in_viewport()
    assert nari.sheet()["sheet"] != before["sheet"]

    nari.button("Undo").tap()
    expect(nari.log).to_contain_text("Nari undid")
    after = nari.sheet()
    assert (after["sheet"], after["xp"]) == (before["sheet"], 30)


def test_an_advance_tapped_twice_and_sent_again_is_bought_once(nari):
    with nari.page.expect_request("**/do/advance/*") as sent:
        offer_vigor(nari).dblclick()
    expect(nari.button("20 XP")).to_be_visible()

    nari.visit("/").page.go_back()
    assert nari.context.request.fetch(sent.value).ok
    expect(nari.button("20 XP")).to_be_visible()
    assert len(nari.events("advanced")) == 1


def test_every_quick_tap_on_a_stepper_counts(person):
    nari = Table(person, "amadeus").join("Nari", ready="boxer").open()
    nari.button("Lose 1 vitality").click(click_count=3)
    expect(nari.main).to_contain_text("10/13")


def test_a_double_tap_in_the_builder_buys_one_advance(table):
    nari = table.join("Nari")
    draft = nari.do("new_character")["character"]
    nari.open(character=draft, step="advance").text("+1 to its maximum").click()
    nari.button("Vigor 4→5").hover()
    nari.page.mouse.down(), nari.page.mouse.up()
    expect(nari.text("40 XP", exact=True)).to_be_visible()  # a quick server has redrawn between the two taps
    nari.button("Vigor 5→6").hover()
    nari.page.mouse.down(click_count=2), nari.page.mouse.up(click_count=2)

    nari.button("Reason 4→5").click()
    expect(nari.button("Reason 5→6")).to_be_visible()
    assert nari.sheet(draft)["xp"] == 30


def test_the_first_roll_stands_through_a_retry_a_reload_and_an_undo(table, nari):
    gm = table.gm.open()
    lose_replies(nari, "roll", times=1)
    with nari.page.expect_response("**/do/roll/*"):
        nari.button("Roll Sway").tap()
    (first,) = nari.events("rolled")
    dice = [str(face) for face in first["side"]["faces"]]

    nari.page.reload()
    for place in (nari.checks, gm.log):
        for die, face in zip(place.get_by_role("img").all(), dice, strict=True):
            expect(die).to_have_accessible_name(face)
    nari.tab("Table")
    expect(nari.log).to_contain_text("Briana Sway 5")
    expect(nari.button("Undo")).to_have_count(0)

    nari.tab("Sheet")
    nari.button("Roll Sway").tap()
    expect(gm.log.get_by_text("Briana Sway 5")).to_have_count(2)
    assert nari.events("rolled")[0] == first


def test_a_refusal_appears_beside_its_control(nari):
    nari.button("Advance", exact=True).tap()
    nari.text("+1 to 3 skills").tap()
    sway = nari.dialog.get_by_role("checkbox", name="Sway")
    sway.check()
    nari.button("Raise 3 skills").tap()
    expect_reason(nari, nari.button("Raise 3 skills"), "An advance raises 3 skills of rank 1. You chose 1.")
    expect(sway).to_be_checked()


def test_a_disabled_control_says_why(nari):
    nari.button("Refresh Vigor").tap(force=True)
    expect_reason(nari, nari.button("Refresh Vigor"), "Vigor is full")


def test_a_tap_that_gets_no_answer_says_so_and_counts_once(nari):
    lose_replies(nari, "spend", times=3)
    spend = nari.button("Spend 1 Vigor")
    spend.tap()
    expect_reason(nari, spend, "The server did not answer")
    with nari.page.expect_response("**/do/spend/*"):
        spend.tap()
    assert len(nari.events("spent")) == 1


def test_a_link_or_a_dialog_that_cannot_load_says_so(nari):
    nari.go_offline()
    nari.button("Advance", exact=True).tap()
    expect_reason(nari, nari.button("Advance", exact=True), "The server did not answer")

    address = nari.page.url
    nari.tab("Party")
    nari.link("New character").tap()
    expect_reason(nari, nari.link("New character"), "The server did not answer")
    assert nari.page.url == address


def test_a_dialog_that_went_stale_says_so_and_then_works(table, nari):
    vigor = offer_vigor(nari)
    table.gm.do("advance", character=nari.character, pool="reason")
    vigor.tap()
    expect(nari.button("Reason 6→7")).to_be_visible()
    expect_reason(nari, vigor, "has changed since you saw it")
    vigor.press("Enter")  # another tap this soon would be a double tap
    expect(nari.button("10 XP", exact=True)).to_be_visible()


def test_the_end_of_a_session_tells_each_player_their_own_award(table, nari):
    other = table.join("Bo", ready="thief")
    table.gm.do("start_session")
    table.gm.do("end_session", awards={nari.character: 2, other.character: 3})
    expect(nari.page.locator("#toast").get_by_text("+2 XP")).to_be_visible()
    expect(nari.page.locator("#toast").get_by_text("+3 XP")).to_be_hidden()


def test_a_notice_neither_hides_nor_moves_the_sheet(table, nari):
    sheet = nari.main.bounding_box()
    table.gm.do("say", text="The door creaks.")
    toast = nari.page.locator("#toast").get_by_text("The door creaks.")
    said = toast.bounding_box()
    assert said["y"] + said["height"] <= sheet["y"]
    toast.tap()
    assert not toast.count()

    nari.go_offline()
    expect(nari.text("Connection lost")).to_be_visible()
    assert nari.main.bounding_box() == sheet


def test_a_buyoff_leaves_the_next_keys_closed(nari):
    offer_buyoff(nari).tap()
    expect(nari.text("Buyoff: Give up the mission")).to_have_count(0)
    expect(nari.text("Buyoff:")).to_be_visible()
    expect(nari.button("Drop it, and gain 10 XP")).to_have_count(0)


def test_a_double_tap_opens_a_dialog_and_a_later_tap_outside_closes_it(nari):
    mouse = nari.page.mouse
    nari.button("Advance", exact=True).hover()
    mouse.down(), mouse.up()
    expect(nari.dialog).to_be_visible()
    mouse.move(5, 5)
    mouse.down(click_count=2), mouse.up(click_count=2)
    assert nari.dialog.is_visible()
    mouse.down(), mouse.up()
    expect(nari.dialog).to_be_hidden()


def test_a_tap_outside_a_dialog_does_not_throw_away_what_was_typed_there(table):
    gm = table.gm.open()
    gm.button("New NPC").first.click()
    gm.dialog.get_by_label("Name").fill("The gaoler")
    gm.page.mouse.click(5, 5)
    assert gm.dialog.is_visible()
    gm.dialog.get_by_label("Name").clear()
    gm.page.mouse.click(5, 500)
    expect(gm.dialog).to_be_hidden()


def test_someone_elses_notice_waits_until_an_undo_has_had_its_time(table, nari):
    toast = nari.page.locator("#toast")
    nari.button("Spend").first.tap()
    expect(toast).to_contain_text("Undo")
    table.gm.do("say", text="The door creaks.")
    expect(nari.log).to_contain_text("The door creaks.")
    expect(toast).to_contain_text("Undo")
    expect(toast).to_contain_text("The door creaks.")


def test_a_refusal_names_a_field_as_its_form_does(table, nari):
    table.gm.do("start_session", present=[])
    gm = table.gm.open()
    gm.button("End session").click()
    gm.field("Extra for Briana").fill("two")
    gm.button("End session 1").click()
    expect(gm.text("Extra for Briana: must be a whole number.", exact=True)).to_be_visible()


def test_an_undo_leaves_the_toast_and_the_log_when_play_has_moved_on(table, nari):
    offer_point(nari).tap()
    expect(nari.button("Undo")).to_be_in_viewport()
    table.gm.do("spend", character=nari.character, pool="vigor")
    expect(nari.button("Undo")).to_be_hidden()
    nari.tab("Table")
    expect(nari.button("Undo")).to_be_hidden()
    table.gm.do("undo", seq=table.gm.seq)
    expect(nari.button("Undo")).to_be_visible()


def test_one_tap_on_next_adds_what_was_typed_in_each_of_a_steps_forms(person):
    jun = Table(person, "skirmish").join("Jun", width=PHONE)
    draft = jun.do("new_character")["character"]
    jun.open(character=draft, step="stances")
    for among, name in (("guard_stances", "Parry"), ("movement_stances", "Leap")):
        section = jun.page.locator(f"#{among}")
        section.locator("details").evaluate("each => each.open = true")
        section.get_by_label("Name").fill(name)
    jun.link("Next").tap()
    expect(jun.page).to_have_url(re.compile("step=review"))
    sheet = jun.sheet(draft)["sheet"]
    assert [each["name"] for each in sheet["guard_stances"] + sheet["movement_stances"]] == ["Parry", "Leap"]


def test_skills_ticked_in_the_builder_are_bought_on_leaving_the_step(table):
    jun = table.join("Jun", width=PHONE)
    draft = jun.do("new_character")["character"]
    jun.do("surprise_me", character=draft, revision=jun.sheet(draft)["revision"])
    jun.do("write", character=draft, field="name", text="Ari", revision=0)
    jun.open(character=draft, step="advance").text("Rank 1 skills").tap()
    for box in jun.page.get_by_role("checkbox").all()[:3]:
        box.check()
    expect(jun.button("Raise 3 skills")).to_be_in_viewport()
    jun.link("Next: Review").tap()
    expect(jun.text("40 XP is unspent")).to_be_visible()


@pytest.mark.parametrize(("then", "taken"), [(None, "vengeance"), ("Key of Victory", "victory")])
def test_a_key_whose_subject_is_typed_is_taken_on_leaving_the_step_unless_another_is(table, then, taken):
    jun = table.join("Jun", width=PHONE)
    draft = jun.do("new_character")["character"]
    jun.open(character=draft, step="key").text("Key of Vengeance").tap()
    jun.page.locator("#key-vengeance input").fill("The Black Knight")
    if then:
        jun.button(then).tap()
        expect(jun.button(then)).to_have_attribute("aria-pressed", "true")
    jun.link("Next").tap()
    expect(jun.text("Rank 1 skills")).to_be_visible()
    assert [key["id"] for key in jun.sheet(draft)["sheet"]["keys"]] == [taken]


def test_approve_leaves_its_place_when_the_player_edits(table):
    nari, gm = table.join("Nari", ready="noble"), table.gm
    hero = nari.do("new_character")["character"]
    nari.do("surprise_me", character=hero, revision=nari.sheet(hero)["revision"])
    nari.do("submit", character=hero)
    expect(gm.open(character=hero).button("Approve", exact=True)).to_be_visible()
    nari.do("advance", character=hero, pool="reason")
    expect(gm.button("Approve")).to_have_count(0)
    gm.text("Approve it without waiting").click()
    gm.button("Approve this draft").click()
    expect(gm.main).to_contain_text("Approved")


def test_a_roll_tried_again_through_a_long_outage_is_made_once(table):
    nari = table.join("Nari", ready="noble")
    nari.page.clock.install()
    nari.open()
    lose_replies(nari, "roll", times=None)
    for _tap in range(3):
        nari.button("Roll Sway").click()
        expect(nari.page.locator("#why")).not_to_be_empty()
        nari.page.clock.fast_forward(70_000)
        expect(nari.page.locator("#why")).to_be_empty()
    assert len(nari.events("rolled")) == 1


def test_enter_does_not_end_the_session_in_a_browser_without_key_hints(table, nari):
    table.gm.do("start_session")
    gm = table.gm.open()
    gm.page.evaluate("delete HTMLElement.prototype.enterKeyHint")  # as in WebKitGTK
    gm.button("End session").click()
    gm.field("Everyone in the party").press("Enter")
    expect(gm.field("Extra for Briana")).to_be_focused()
    assert not gm.events("session_ended")
