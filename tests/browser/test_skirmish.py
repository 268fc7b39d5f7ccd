"""Skirmish, from a blank sheet to the end of a fight on the grid."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, Table
from tests.browser.test_slow_answers import Held


@pytest.fixture
def table(person):
    return Table(person, "skirmish")


def spot(person, square):
    """The middle of a square, from the field's corner."""
    board = person.page.locator("#board")
    size = board.bounding_box()["width"] / board.evaluate("board => board.viewBox.baseVal.width")
    return {"x": (ord(square[0]) - ord("a") + 0.5) * size, "y": (int(square[1:]) - 0.5) * size}


def touch(person, square):
    person.page.locator("#board").tap(position=spot(person, square))


def click(person, square):
    person.page.locator("#board").click(position=spot(person, square))


def press(person, keys):
    for key in keys.split():
        person.page.keyboard.press(key)


def stands(person, character, square):
    expect(person.page.locator(f"#token-{character}")).to_have_attribute("data-at", square)


def real_dice(person, action, *faces):
    """The blank marks the dice as real even when there are none, so that the app rolls nothing that follows."""
    person.fix_dice(action, "", *faces)


def choose(person, name, *faces, action="take_step"):
    real_dice(person, action, *faces)
    person.page.locator("#checks").get_by_role("button", name=name).click()


def test_a_fight_on_the_grid_to_its_end(table):
    nari, jun = table.join("Nari", "duellist", width=PHONE), table.join("Jun", "archer")
    ogre = table.gm.do("new_npc", name="Ogre", stats="Health 80, Armour 2, Club 12 1d8 10-20")["character"]
    gm = table.gm.open()
    nari.open(), jun.open()

    # The GM digs a gap across the field with one stroke, and stands the ogre behind it.
    gm.button("Set up a fight").click()
    gm.button("Lay out the field").click()
    gm.field("Gap", exact=True).check()
    gm.page.locator("#board").hover(position=spot(gm, "a5"))
    gm.page.mouse.down()
    for column in "bcdefgh":
        gm.page.locator("#board").hover(position=spot(gm, f"{column}5"))
    gm.page.mouse.up()
    expect(gm.page.locator('[data-says="Gap"]')).to_have_attribute("d", "M0 4h8v1h-8z")
    gm.field("Place", exact=True).check()
    click(gm, "d2")
    click(gm, "d3")
    stands(gm, ogre, "d3")
    assert "Ogre" not in nari.page.content()
    real_dice(gm, "begin_fight")
    gm.button("Begin the fight").click()

    choose(nari, "Roll initiative", 10, action="roll_initiative")
    choose(jun, "Roll initiative", 2, action="roll_initiative")
    choose(gm, "Ogre", 5, action="roll_initiative")

    # By touch: too far is explained, the gap is jumped, and the foe is tapped.
    expect(nari.text("Your turn, Seorin")).to_be_visible()
    assert nari.page.locator("#board").bounding_box()["width"] / 8 >= 44
    touch(nari, "d7")
    expect(nari.page.locator(".reach.shown")).to_be_visible()
    touch(nari, "a1")
    expect(nari.page.locator("#why")).to_contain_text("cannot get to A1")
    touch(nari, "d4")
    stands(jun, nari.character, "d4")
    expect(gm.log).to_contain_text("Long jump")
    expect(gm.log.locator(".line", has_text="Long jump").locator(".undo")).to_be_visible()
    touch(nari, "d3")
    nari.fix_dice("attack", 6)
    nari.dialog.get_by_role("button", name="Short sword").tap()
    expect(nari.text("Waiting for the GM")).to_be_visible()
    expect(gm.log.locator(".line", has_text="Long jump").locator(".undo")).to_be_hidden()
    choose(gm, "Let it stand")
    choose(nari, "Roll to hit", 7)
    choose(gm, "Roll to defend", 3)
    choose(nari, "Roll damage", 10, 4)
    choose(nari, "Push them back", 1)
    choose(gm, "stay standing", 8)
    stands(nari, ogre, "d1")
    expect(nari.page.locator("#last-exchange")).to_contain_text(re.compile(r"Critical\s*4\s*→ \+23\s*−2 Armour\s*41"))
    expect(nari.checks).to_contain_text(re.compile(r"Damage 41.*Hit\s*7\s*\+2\s*Defence\s*3", re.DOTALL))

    # The ogre comes back, but has nobody slower in reach.
    expect(gm.text("Ogre’s turn")).to_be_visible()
    click(gm, "d3")
    stands(gm, ogre, "d3")
    choose(gm, "End turn", action="end_turn")
    choose(jun, "End turn", action="end_turn")

    choose(nari, "Roll initiative", 1, action="roll_initiative")
    choose(jun, "Roll initiative", 4, action="roll_initiative")
    choose(gm, "Ogre", 8, action="roll_initiative")
    choose(gm, "Attack Seorin", 3, action="attack")
    choose(nari, "Roll to defend", 6)
    choose(nari, "Parry")
    choose(gm, "Roll damage", 5)
    expect(nari.page.locator("#gauges")).to_contain_text(re.compile(r"68/70.*21/24", re.DOTALL))
    choose(jun, "End turn", action="end_turn")
    choose(nari, "End turn", action="end_turn")

    # By keyboard: a step, then a shot that the ogre never sees.
    choose(nari, "Roll initiative", 1, action="roll_initiative")
    choose(jun, "Roll initiative", 9, action="roll_initiative")
    choose(gm, "Ogre", 3, action="roll_initiative")
    expect(jun.text("Your turn, Yeoul")).to_be_visible()
    jun.page.locator("#board").focus()
    press(jun, "ArrowUp")
    expect(jun.page.locator("#square")).to_have_text("E6 · can move here")
    press(jun, "Enter")
    stands(jun, jun.character, "e6")
    press(jun, "ArrowUp ArrowUp ArrowUp ArrowLeft")
    expect(jun.page.locator("#square")).to_have_text(re.compile("D3 · Ogre, Red.* · can be attacked"))
    press(jun, "Enter")
    real_dice(jun, "attack")
    jun.dialog.get_by_role("button", name="Horn bow").press("Enter")
    choose(gm, "Roll to notice", 2)
    choose(jun, "Roll damage", 8, 10)

    for each in (gm, nari, jun):
        expect(each.page.locator("#victory")).to_contain_text("Blue wins")
    expect(jun.log).to_contain_text("lodges in the armour")
    assert nari.page.evaluate("document.getElementById('main').scrollWidth") <= PHONE
    gm.button("Clear the field").click()
    expect(nari.page.locator("#board")).to_have_count(0)


def test_a_fighter_is_written_in_korean_and_the_gm_rewrites_a_weapon(table):
    nari = table.join("나리", width=PHONE, language="ko")
    id = nari.do("new_character", name="새벽")["character"]
    nari.open(character=id, step="numbers")
    nari.page.locator("#number-health").fill("75")
    for slip, reason in (("25", "-20"), ("1.5", "명중:")):
        nari.page.locator("#number-hit").fill(slip)
        nari.link("다음").click()
        expect(nari.page.locator("#why")).to_contain_text(reason)
        expect(nari.page.locator("#number-hit")).to_have_value(slip)
    nari.page.locator("#number-hit").fill("-1")
    nari.link("다음").click()
    line = nari.field("이름, 기본 피해")
    line.fill("장검 １２ 2d6 23~54")
    expect(nari.text("다이스 하나만")).to_be_visible()
    line.fill("장검 １２ 1d10 23~54")
    expect(nari.page.locator(".reading")).to_contain_text("치명타 45 또는 76")
    line.press("Enter")
    expect(nari.button("장검 수정")).to_be_visible()
    nari.link("다음").click()
    nari.page.locator("#guard_stances [name=name]").fill("흘리기")
    nari.link("다음").click()  # adds it on the way
    expect(nari.page.locator("#guard_stances")).to_contain_text("흘리기")
    expect(nari.link("다음")).to_have_count(0)
    nari.page.locator(".step-buttons .main").click()
    expect(nari.page.locator("#gauges")).to_contain_text("75/75")

    gm = table.gm.open(character=id)
    gm.button("Approve", exact=True).click()
    gm.button("Edit 장검").click()
    gm.dialog.get_by_role("textbox").fill("장검 11 1d10 23-54 +1")
    gm.button("Save", exact=True).click()
    expect(nari.page.locator("#weapons")).to_contain_text("11 1d10 23-54")
    gm.button("Edit 흘리기").click()
    gm.button("Remove", exact=True).click()
    expect(nari.page.locator("#guard_stances")).to_have_count(0)
    assert nari.sheet(id)["sheet"]["numbers"]["hit"] == -1


def test_the_largest_field_is_small_to_send_and_scrolls_by_itself(table):
    nari = table.join("Nari", "duellist", width=PHONE)
    table.gm.do("new_npc", name="Wolf", count=3, shown=True)
    table.gm.do("set_up_fight", map="ruins", width=20, height=20)
    table.gm.do("begin_fight", faces=[])
    nari.do("roll_initiative", faces=[9])
    table.gm.do("roll_initiative", faces=[1, 2, 3])
    nari.open()
    assert len(nari.page.locator("#board").evaluate("board => board.outerHTML")) < 6_000
    assert nari.page.evaluate("document.getElementById('main').scrollWidth") <= PHONE
    expect(nari.page.locator(".token.active")).to_have_count(1)
    frame, token = (nari.page.locator(each).bounding_box() for each in (".board-frame", ".token.active"))
    assert (
        frame["x"] <= token["x"] <= frame["x"] + frame["width"]
        and frame["y"] <= token["y"] <= frame["y"] + frame["height"]
    )
    touch(nari, "j17")
    stands(nari, nari.character, "j17")


def test_the_brush_stays_in_hand_until_the_fight_begins(person):
    gm = Table(person, "skirmish", width=PHONE).gm
    gm.do("set_up_fight")
    gm.open().field("Hill", exact=True).check()
    for square in ("b2", "c2", "d2"):
        touch(gm, square)
    expect(gm.page.locator('[data-says="Hill"]')).to_have_attribute("d", "M1 1h3v1h-3z")

    gm.do("take_ready", ready="knight")
    gm.page.locator("#left-out").get_by_role("button", name="Garam").click()
    gm.button("Make a foe").first.click()
    gm.dialog.get_by_role("textbox").first.fill("Wolf")
    gm.button("Add, hidden").click()
    for name in ("Garam", "Wolf"):
        expect(gm.page.locator(".roster")).to_contain_text(name)
    expect(gm.field("Hill", exact=True)).to_be_checked()
    gm.button("Begin the fight").click()
    expect(gm.field("Play", exact=True)).to_be_checked()


def test_the_gm_places_the_next_fighter_while_the_last_is_on_its_way(table):
    wolf, boar = (table.gm.do("new_npc", name=name)["character"] for name in ("Wolf", "Boar"))
    table.gm.do("set_up_fight", sides={wolf: 1, boar: 2})
    table.gm.do("place_fighter", character=wolf, at="a1"), table.gm.do("place_fighter", character=boar, at="h1")
    gm = table.gm.open()
    gm.field("Place", exact=True).check()
    slow = Held(gm, "do/place_fighter")
    for square in ("a1", "b2", "h1", "g2"):
        click(gm, square)
    slow.release()
    stands(gm, wolf, "b2"), stands(gm, boar, "g2")


def test_once_every_npc_has_fallen_the_next_set_up_asks_for_a_new_foe(person):
    table = Table(person, "skirmish", width=PHONE)
    gm = table.gm
    table.join("Nari", "duellist")
    wolf = gm.do("new_npc", name="Wolf", shown=True)["character"]
    gm.do("hurt", character=wolf, gauge="health", amount=999)
    gm.open().button("Set up a fight").click()
    gm.button("Lay out the field").click()

    expect(gm.button("Wolf")).to_contain_text("Out of the fight")
    expect(gm.button("Make a foe").first).to_be_in_viewport()
    expect(gm.button("Begin the fight")).to_have_count(0)


def test_the_npcs_roll_initiative_in_one_tap_and_a_mover_finds_the_field(table):
    nari, gm = table.join("Nari", "duellist", width=PHONE), table.gm
    gm.do("new_npc", name="Wolf", count=3, shown=True)
    gm.do("set_up_fight")
    gm.do("begin_fight", faces=[])
    choose(gm.open(), "Roll the NPCs", 1, 2, 3, action="roll_initiative")
    expect(gm.checks).to_contain_text("Waiting for Seorin")
    choose(nari.open(), "Roll initiative", 9, action="roll_initiative")
    expect(gm.checks).to_contain_text("Waiting for Nari")

    def scroll_away():
        nari.field("Backstory").scroll_into_view_if_needed()

    def leave_the_sheet():
        nari.tab("Party")
        nari.link("New character").tap()
        expect(nari.page.locator("#board")).to_have_count(0)

    expect(nari.text("Your turn, Seorin")).to_be_visible()
    for lose_sight in (scroll_away, leave_the_sheet, lambda: nari.tab("Table")):
        expect(nari.button("Show the field")).to_be_hidden()
        lose_sight()
        nari.button("Show the field").tap()
        expect(nari.page.locator(".token.active")).to_be_visible()
        expect(nari.page.locator(".token.active")).to_be_in_viewport()


def test_a_wide_screen_offers_no_way_to_a_field_in_sight(table):
    nari, gm = table.join("Nari", "duellist"), table.gm
    gm.do("new_npc", name="Wolf", shown=True)
    gm.do("set_up_fight")
    real_dice(gm.open(), "begin_fight")
    gm.button("Begin the fight").click()
    choose(gm, "Wolf", 9, action="roll_initiative")
    nari.do("roll_initiative", character=nari.character, faces=[1])

    expect(gm.button("End turn")).to_be_visible()
    expect(gm.button("Show the field")).to_be_hidden()

    # This turns to the phone's Table tab, which hides nothing here.
    gm.button("Skip to the chat").press("Enter")
    expect(gm.button("Show the field")).to_be_hidden()


def test_the_sample_table_shows_a_waiting_visitor_the_way_on(person):
    visitor = person(width=PHONE)
    visitor.post("/sample/", form={"game": "skirmish", "once": str(uuid4())})
    visitor.visit("/").link("Ambush at the ravine").click()
    visitor.button("End turn").tap()
    visitor.button("Sit as the GM, to play the others").tap()
    expect(visitor.button("Sit as a player")).to_be_visible()


def test_a_large_field_opens_on_ones_own_token_with_its_coordinates_in_view(table):
    nari, gm = table.join("Nari", "knight", width=PHONE), table.gm
    gm.do("new_npc", name="Wolf", shown=True)
    gm.do("set_up_fight")
    gm.do("reshape_field", width=14, height=14)
    gm.do("place_fighter", character=nari.character, at="l12")
    gm.do("begin_fight")
    board = nari.open().page.locator("#board")
    expect(board.locator(f"#token-{nari.character}")).to_be_in_viewport()
    for label in ("L", "12"):
        expect(board.locator(".axes").get_by_text(label, exact=True)).to_be_in_viewport()


def test_a_phone_on_its_side_is_shown_the_fighter_whose_turn_it_is(table):
    nari, gm = table.join("Nari", "knight", viewport={"width": 844, "height": 390}), table.gm
    gm.do("new_npc", name="Wolf", shown=True), gm.do("set_up_fight"), gm.do("begin_fight", faces=[])
    nari.do("roll_initiative", faces=[9]), gm.do("roll_initiative", faces=[1])
    nari.open().button("Show the field").click()
    expect(nari.page.locator(f"#token-{nari.character}")).to_be_in_viewport(ratio=1)


def test_the_next_roll_stays_in_view_under_an_attack_on_four(person):
    gm = Table(person, "skirmish", width=PHONE).gm
    party = [gm.table.join(name, "knight").character for name in "ABCD"]
    ogre = gm.do("new_npc", name="Ogre", stats="Club 12 1d8 10-20", shown=True)["character"]
    gm.do("set_up_fight", map="open")
    for fighter, square in zip([ogre, *party], ["d2", "d3", "c3", "e3", "e2"], strict=True):
        gm.do("place_fighter", character=fighter, at=square)
    gm.do("begin_fight", faces=[]), gm.do("set_effect", character=ogre, effect="taunt", rounds=2)
    for face, fighter in enumerate([*party, ogre], 1):
        gm.do("roll_initiative", character=fighter, faces=[face])
    gm.do("attack", character=ogre, target=party[0], faces=[4, 9])
    for next_defence in ([9], [9], [9], []):
        gm.do("take_step", choice="1", faces=next_defence)
    expect(gm.open().button("Roll damage")).to_be_in_viewport(ratio=1)


def test_a_fighter_reopened_in_a_fight_is_led_from_the_builder_to_the_field(table):
    nari, bo = table.join("Nari", "duellist"), table.join("Bo", "duellist")
    table.gm.do("set_up_fight", sides={nari.character: 1, bo.character: 2})
    table.gm.do("begin_fight")
    table.gm.do("reopen", character=nari.character)
    expect(nari.open().main).to_contain_text("is in a fight")
    nari.link("Back to the fight").click()
    expect(nari.page.locator("#board")).to_be_visible()
    nari.do("send", text="/r hit")


def test_next_points_at_a_number_that_cannot_be_read(table):
    nari = table.join("Nari")
    hit = nari.open(character=nari.do("new_character")["character"], step="numbers").page.locator("#number-hit")
    hit.fill("")
    hit.press_sequentially("5-")
    nari.link("Next").click()
    expect(hit).to_be_focused()


def test_an_archer_behind_an_obstacle_is_told_so(table):
    nari = table.join("Nari", "archer", width=PHONE).open()
    table.gm.do("new_npc", name="Orc", stats="Health 60")
    gm = table.gm.open()
    gm.button("Set up a fight").click()
    gm.field("The ruins").check()
    gm.button("Lay out the field").click()
    gm.button("On", exact=True).click()
    expect(gm.button("On", exact=True)).to_have_attribute("aria-pressed", "true")
    real_dice(gm, "begin_fight")
    gm.button("Begin the fight").click()
    choose(nari, "Roll initiative", 9, action="roll_initiative")
    choose(gm, "Orc", 2, action="roll_initiative")
    expect(nari.text("Your turn, Yeoul")).to_be_visible()
    touch(nari, "c7")
    expect(nari.checks).to_contain_text("An obstacle is in the way.")


def test_the_focus_starts_at_a_dialogs_title_and_then_stays_where_it_is_put(table):
    nari = table.join("Nari", "archer").open()
    table.gm.do("new_npc", name="Orc", stats="Health 60")
    gm = table.gm.open()
    gm.button("Set up a fight").click()
    gm.field("No grid").check()
    gm.button("Lay out the field").click()
    real_dice(gm, "begin_fight")
    gm.button("Begin the fight").click()
    choose(nari, "Roll initiative", 9, action="roll_initiative")
    choose(gm, "Orc", 2, action="roll_initiative")
    nari.checks.get_by_role("button", name="Orc").press("Enter")
    expect(nari.dialog.get_by_role("heading", name="Orc")).to_be_focused()
    nari.field("Distance in squares").press("ArrowDown")
    expect(nari.dialog).to_contain_text("2 squares off")
    expect(nari.dialog.locator(".htmx-added")).to_have_count(0)
    expect(nari.field("Distance in squares")).to_be_focused()


def test_the_gm_sees_who_arrives_during_a_fight_and_adds_them_with_one_tap(person):
    table = Table(person, "skirmish", width=PHONE)
    early, gm = table.join("Nari", ready="knight"), table.gm
    gm.do("set_up_fight")
    gm.do("new_npc", name="Wolf")
    gm.do("place_fighter", character=early.character)
    gm.do("begin_fight")
    gm.open()
    expect(gm.page.locator("#left-out")).to_have_count(0)

    late = table.join("Jun", ready="knight", width=PHONE).open()
    expect(late.page.locator("#left-out")).to_contain_text("Not placed")
    expect(late.page.locator("#left-out").get_by_role("button")).to_have_count(0)
    gm.page.locator("#left-out").get_by_role("button").tap()
    expect(late.page.locator(f"#fighter-{late.character}")).to_be_visible()
    expect(gm.page.locator("#left-out")).to_have_count(0)


def test_the_gauges_names_fit_the_heal_dialog_on_the_narrowest_phone(person):
    table = Table(person, "skirmish", width=360)
    gm = table.gm.open(character=table.join("Nari", "knight").character)
    gm.button("Heal, harm or effects").tap()
    gauge = gm.dialog.locator(".gauge", has_text="Injury gauge")
    assert gauge.locator("b").bounding_box()["width"] <= gauge.locator(".bar").bounding_box()["width"]


def test_a_phone_is_told_what_bleeding_and_failed_magic_cost(table):
    nari, gm = table.join("Nari", "knight", width=PHONE), table.gm
    wolf = gm.do("new_npc", name="Wolf", shown=True)["character"]
    for effect in ("bleed", "no_healing"):
        gm.do("set_effect", character=nari.character, effect=effect, rounds=3)
    gm.do("set_up_fight"), gm.do("begin_fight", faces=[])
    nari.do("roll_initiative", faces=[9]), gm.do("roll_initiative", faces=[1])
    nari.do("end_turn", character=nari.character)
    toast = nari.open().page.locator("#toast")

    # Neither is its action's last line: a new round follows the one, and the fight's end the other.
    gm.do("end_turn", character=wolf, faces=[30, 20])
    expect(toast).to_contain_text(re.compile(r"Garam\s*Health −\s*30"))
    gm.do("stop_bleeding", character=nari.character, by="failed_magic", faces=[99])
    expect(toast).to_contain_text(re.compile(r"Magic failed.*99.*Red wins", re.DOTALL))
