"""Odds before the roll, the offer before a penalty, and real dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE


def tap_faces(player, *faces):
    for face in faces:
        player.dialog.get_by_role("button", name=str(face), exact=True).tap()


def use_real_dice(player):
    player.button("Menu").tap()
    player.field("I roll real dice").check()
    player.button("Close").tap()


def test_a_roll_with_a_net_penalty_first_offers_the_pool_die(table):
    nari = table.join("Nari", ready="noble", width=PHONE)
    hurt = table.gm.do("take_damage", character=nari.character, amount=7, pool="vigor", faces=[1, 1])
    nari.do("accept", check=hurt["check"]["id"])

    nari.open().button("Roll Sway").tap()
    expect(nari.button("Roll as it is")).to_be_in_viewport()
    assert len(nari.events("rolled")) == 1  # the damage check

    nari.fix_dice("throw", 6, 5)  # the bought die and the wound's cancel out
    nari.button("+1 die for 1 Instinct").tap()
    expect(nari.checks).to_contain_text("Amazing")
    assert nari.sheet()["sheet"]["pools"]["instinct"]["current"] == 3


def test_cancel_stays_put_when_a_gift_lands_and_the_log_says_that_it_is_back(table):
    nari, jun = table.join("Nari", ready="noble", width=PHONE), table.join("Jun", ready="noble")
    table.gm.do("start_session")
    table.gm.do("correct_harm", character=nari.character, state="bloodied")
    nari.open().button("Roll Sway").tap()
    pool_die = nari.button("+1 die for 1 Instinct").bounding_box()

    jun.open().checks.get_by_role("button", name="Gift die").click()
    expect(nari.checks).to_contain_text("Jun")
    cancel = nari.checks.get_by_role("button", name="Cancel")
    assert cancel.bounding_box()["x"] >= pool_die["x"] + pool_die["width"]

    cancel.tap()
    expect(jun.log).to_contain_text("roll was called off")
    expect(jun.log.locator(".line.voided")).to_contain_text("before the roll")


def test_the_page_remembers_real_dice_and_asks_for_just_enough_faces(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    use_real_dice(nari)
    nari.page.reload()

    nari.button("Roll Sway").tap()
    expect(nari.dialog).to_contain_text("2d6")
    tap_faces(nari, 1)
    nari.button("Erase").tap()
    tap_faces(nari, 3, 3)
    expect(nari.checks).to_contain_text("Good")
    nari.button("+1 die for 1 Instinct").tap()
    tap_faces(nari, 6)
    expect(nari.checks).to_contain_text("Great")
    expect(nari.log).to_contain_text("real dice, typed in")

    nari.button("Accept").tap()
    expect(nari.button("Accept")).to_have_count(0)
    nari.button("Menu").tap()
    expect(nari.field("I roll real dice")).to_be_checked()


def test_a_typed_face_can_be_erased_and_is_not_kept_for_the_next_roll(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    use_real_dice(nari)
    nari.tab("Table")
    line, face = nari.page.locator("#composer textarea"), nari.page.locator("#pad [name=face]")
    line.fill("/r 2d50")
    send = nari.button("Send", exact=True)
    send.tap()
    face.fill("33")
    nari.button("Erase").tap()
    expect(face).to_have_value("")
    face.fill("33")
    face.press("Escape")
    send.tap()
    expect(face).to_be_visible()
    expect(face).to_have_value("")


def test_the_pad_can_be_left_without_rolling_or_roll_for_you(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    use_real_dice(nari)
    nari.button("Roll Sway").tap()
    tap_faces(nari, 2)
    nari.button("Close").tap()

    nari.button("Roll Etiquette").tap()
    nari.button("Roll for me this time").tap()
    expect(nari.button("Accept")).to_be_visible()
    assert [(each["side"]["skill"], each["side"]["typed"]) for each in nari.events("rolled")] == [("etiquette", False)]


def test_an_npc_added_hidden_is_found_where_it_was_added(table):
    table.join("Nari", ready="noble")
    gm = table.gm.open()
    gm.main.get_by_role("button", name="New NPC").click()
    gm.field("Name", exact=True).fill("Gaidon")
    gm.dialog.get_by_role("textbox").last.fill("3, Melee 4")
    gm.button("Add, hidden").click()
    gm.text("Hidden NPCs: 1").click()
    gm.button("Gaidon: Roll Melee 4").click()
    expect(gm.checks).to_contain_text("Gaidon")
    expect(gm.button("Gaidon: Roll Melee 4")).to_be_visible()


def test_open_checks_can_be_lowered_and_rise_for_what_needs_their_reader(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    nari.button("Roll Sway").tap()
    nari.button("lower the open checks").tap()
    expect(nari.button("Accept")).not_to_be_in_viewport()
    nari.checks.tap()
    expect(nari.button("Accept")).to_be_in_viewport()

    nari.button("lower the open checks").tap()
    table.gm.do("take_damage", character=nari.character, amount=9, pool="vigor", faces=[1, 1])
    expect(nari.checks.get_by_role("button", name="Accept").first).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(360, 640), (690, 360)])
def test_an_open_check_leaves_a_small_screen_some_of_its_log(table, width, height):
    nari = table.join("Nari", ready="noble", width=width, viewport={"width": width, "height": height}).open()
    nari.button("Roll Sway").tap()
    expect(nari.button("Accept")).to_be_visible()
    table.gm.do("say", text="The gate opens")
    nari.tab("Table")
    expect(nari.log.get_by_text("The gate opens")).to_be_in_viewport(ratio=1)


def test_a_wounded_character_who_opposes_can_add_dice_first(table):
    nari, jun = table.join("Nari", ready="warrior"), table.join("Jun", ready="noble")
    table.gm.do("correct_harm", character=nari.character, state="bloodied")
    jun.do("roll", character=jun.character, skill="melee")
    nari.open().button("Recent rolls").click()
    nari.dialog.get_by_role("button", name="Briana").click()
    nari.button("Oppose").click()
    nari.dialog.get_by_role("button", name="Garam").click()
    expect(nari.checks.get_by_role("button", name="+1 die for 1 Vigor")).to_be_enabled()


@pytest.mark.parametrize("how", ["called", "resisting"])
def test_someone_broken_chooses_on_the_card_which_pool_pays_for_stay_up(table, how):
    nari = table.join("Nari", ready="noble", width=PHONE)
    table.gm.do("correct_harm", character=nari.character, state="broken")
    if how == "called":
        table.gm.do("call_check", skill="stay_up")
    else:
        check = table.gm.do("roll_number", score=3)["id"]
        nari.do("oppose", check=check, character=nari.character, skill="stay_up", offer=True)

    nari.open().checks.get_by_role("button", name="Roll Stay Up").tap()
    nari.dialog.get_by_role("radio", name="Reason").check()
    nari.dialog.get_by_role("button", name="Roll", exact=True).tap()
    expect(nari.checks).to_contain_text("acting costs 1 Reason")
    expect(nari.checks.get_by_role("button", name="Accept")).to_be_visible()
    spent = {id: pool["max"] - pool["current"] for id, pool in nari.sheet()["sheet"]["pools"].items()}
    assert spent == {"vigor": 0, "instinct": 0, "reason": 1}


def test_roll_in_the_dialog_rolls_once_the_penalty_is_on_show(table):
    nari = table.join("Nari", ready="thief", width=PHONE)
    table.gm.do("correct_harm", character=nari.character, damage=3, state="bloodied")
    table.gm.do("call_check", characters=[nari.character])
    nari.open().checks.get_by_role("button", name="Choose a skill").click()
    nari.dialog.get_by_label("Skill").select_option("stealth")
    expect(nari.dialog).to_contain_text("so add them now")
    nari.dialog.get_by_role("button", name="Roll", exact=True).click()
    expect(nari.log).to_contain_text("Nia Stealth 5")


def test_roll_in_the_dialog_waits_for_a_penalty_that_was_not_yet_on_show(table):
    nari = table.join("Nari", ready="thief", width=PHONE)
    table.gm.do("correct_harm", character=nari.character, damage=3, state="bloodied")
    check = table.gm.do("call_check", characters=[nari.character], skill="stealth")["checks"][0]["id"]
    nari.do("add_die", check=check, source="pool")
    nari.open()
    nari.page.get_by_role("button", name="Options for").first.click()
    held = []
    nari.page.route("**/do/choose_skill/**", lambda route: held.append(route))
    nari.dialog.get_by_label("Skill").select_option("melee")
    nari.dialog.get_by_role("button", name="Roll", exact=True).click()
    with nari.page.expect_response("**/do/throw/**") as answer:
        held[0].continue_()
    assert answer.value.json()["result"]["faces"] == []
    expect(nari.page.locator("#checks")).to_contain_text("so add them now")
