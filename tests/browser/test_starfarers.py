import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, Table


@pytest.fixture
def table(person):
    return Table(person, "starfarers")


def cards(person):
    return person.page.locator("#checks")


def test_the_gm_sees_that_a_foe_is_hidden_and_shows_it(table):
    nari = table.join("Nari", ready="marine").open()
    drone = table.gm.do("new_npc", name="Drone")["character"]
    row = table.gm.open().page.locator(f"#foe-{drone}")
    expect(row).to_contain_text("Hidden")
    row.get_by_role("button", name="Show").click()
    expect(row).not_to_contain_text("Hidden")
    expect(nari.page.locator("#party")).to_contain_text("Drone")


def test_a_fight_and_a_jump(table):
    nari, jun = table.join("Nari", ready="marine", width=PHONE), table.join("Jun", ready="captain", width=PHONE)
    drone = table.gm.do("new_npc", name="Drone", stats="Laser 4, Armour 1", shown=True)["character"]
    nari, jun, gm = nari.open(), jun.open(), table.gm.open()

    # Taesan hits hard. A third tick lets go of the first, and the drone strikes back through her armour.
    nari.fix_dice("roll", 5, 4)
    nari.button("Roll Fight +2").tap()
    expect(cards(jun)).to_contain_text("Waiting for Nari")
    for pick in ("Take 1 less harm", "Deal 1 more harm", "Put the foe in a fix"):
        nari.field(pick).check()
    nari.field("What fix are they in?").fill("Pinned")
    nari.button("Trade harm").tap()
    expect(nari.page.locator("#harm")).to_contain_text("2/6")
    expect(gm.page.locator(f"#foe-{drone}").get_by_role("img")).to_have_accessible_name("Harm 3 of 6")

    nari.fix_dice("throw", 4, 4)
    nari.button("Roll 2d6 + 2").tap()
    gm.button("−1 to the next Might or Handling roll").click()
    expect(nari.button("Roll Fight +1")).to_be_visible()

    # Haneul uses the opening and still misses, so the GM gives the harm, and her shield stops it.
    jun.button("Use", exact=True).tap()
    jun.fix_dice("roll", 1, 2)
    jun.button("Roll Fight +2").tap()
    gm.button("1 takes 0").click()
    expect(jun.log).to_contain_text("Shield −1")
    expect(jun.page.locator("#modifiers")).to_have_count(0)

    # Two posts are taken, and the third stays empty. Taesan's penalty spends itself on hers.
    jun.button("Fuel 3").tap()
    jun.dialog.get_by_role("button", name="Prepare a jump").tap()
    jun.field("Where to?").fill("Tau Ceti")
    jun.button("All hands to their posts").tap()
    for player, post, faces in [(jun, "Supply", (2, 3)), (nari, "Maintenance", (3, 3))]:
        player.button(f"Take {post}").tap()
        player.fix_dice("throw", *faces)
        player.button("Roll", exact=True).click()  # it takes the same spot, so a quick tap would be a double tap
    expect(cards(gm)).to_contain_text("A serious fault.")
    gm.button("Jump now").click()
    for person in (nari, jun, gm):
        expect(cards(person)).to_contain_text("Danger on the way.")
        expect(person.button("Fuel 2")).to_be_visible()
    expect(nari.page.locator("#modifiers")).to_have_count(0)
    gm.button("Repair").click()
    expect(jun.log).to_contain_text("Repaired: A serious fault")


def test_a_new_player_builds_in_korean_and_asks_a_question(table):
    mina = table.join("미나", width=PHONE, language="ko").open()
    mina.page.locator("button.own-way").tap()
    mina.field("이름").fill("별")
    mina.link("다음: 능력치").tap()
    for stat, score in {"힘": "+2", "운용": "+1", "괴이": "+1", "매력": "0", "이성": "−1"}.items():
        mina.page.get_by_role("group", name=stat).get_by_role("button", name=score).tap()
    expect(mina.text("배분 완료")).to_be_visible()
    mina.link("다음: 장비").tap()
    mina.button("레이저 권총").tap()
    mina.link("다음:").tap()
    expect(mina.page.locator("#gear")).to_contain_text("피해 2")
    mina.button("제출").tap()
    table.gm.open().button("Approve", exact=True).click()

    mina.fix_dice("roll", 4, 4)
    mina.page.locator("button.roll[aria-label*=알아내기]").tap()
    mina.field("가장 큰 위협은 무엇인가?").check()
    mina.button("GM에게 묻기").tap()
    expect(table.gm.log).to_contain_text("What is the greatest threat?")
    expect(mina.page.locator("#modifiers")).to_contain_text("+1")


def test_in_a_clash_enter_sends_a_want_and_only_roll_rolls(table):
    nari, jun = table.join("Nari", ready="marine", width=PHONE), table.join("Jun", ready="captain", width=PHONE)
    check = table.gm.do("start_clash", character=nari.character, against=jun.character)["id"]
    for each, want in ((nari, "Stay"), (jun, "Go")):
        each.open().field("What do you want?").fill(want)
        table.gm.do("name_stat", check=check, character=each.character, stat="might")
        expect(cards(each).get_by_role("button", name="Roll")).to_be_visible()
    nari.field("What do you want?").press("Enter")
    expect(nari.log).to_contain_text("wants: Stay")
    assert not nari.events("rolled")
    cards(jun).get_by_role("button", name="Roll").tap()
    expect(nari.log).to_contain_text("wants: Go")
    assert len(nari.events("rolled")) == 1


def test_a_player_on_their_sheet_is_told_that_the_foe_fell(table):
    nari = table.join("Nari", ready="marine", width=PHONE)
    drone = table.gm.do("new_npc", name="Drone", stats="Laser 1", shown=True)["character"]
    table.gm.do("take_harm", character=drone, amount=5)
    nari.do("roll", character=nari.character, move="fight", faces=[3, 3])
    nari.open().field("Take 1 less harm").check()
    nari.button("Trade harm").tap()
    expect(nari.page.locator("#toast")).to_contain_text("Drone is out of action.")


def test_of_several_foes_none_is_assumed(table):
    nari = table.join("Nari", ready="marine", width=PHONE)
    table.gm.do("new_npc", name="Drone", stats="Laser 4", count=2, shown=True)
    nari.do("roll", character=nari.character, move="fight", faces=[3, 3])
    nari.open().field("Take 1 less harm").check()
    nari.button("Trade harm").tap()
    foe = nari.page.get_by_role("combobox", name="Foe")
    expect(foe).to_be_focused()
    foe.select_option(label="Someone else")
    nari.button("Trade harm").tap()
    expect(cards(table.gm.open())).to_contain_text("Drone 2: Laser 4")


def test_the_gm_can_give_a_foes_harm_that_gets_through_the_best_armour(table):
    nari = table.join("Nari", ready="marine")
    table.gm.do("set_protection", character=nari.character, armour=2, shield=2)
    nari.do("roll", character=nari.character, move="fight", faces=[1, 1])
    table.gm.open().button("7 takes 3").click()
    expect(nari.open().page.locator("#harm")).to_contain_text("3/6")


def test_a_drifting_ships_name_stays_whole_on_the_narrowest_phone(table):
    nari = table.join("Nari", ready="marine", width=360)
    table.gm.do("name_ship", name="Perseverance")
    name = nari.open().main.get_by_role("heading", name="Perseverance")
    one_line = name.bounding_box()["height"]
    table.gm.do("set_adrift", adrift=True)
    expect(nari.main.locator(".ship")).to_contain_text("Adrift")
    assert name.bounding_box()["height"] == one_line


@pytest.mark.parametrize(("language", "moves"), [("en", "Bargain · Resupply · Supply"), ("ko", "교섭 · 보급")])
def test_the_builder_names_each_use_of_a_stat_once(table, language, moves):
    nari = table.join("Nari", language=language)
    nari.open(character=nari.do("new_character")["character"], step="stat")
    expect(nari.text(re.compile(f"{moves}$"))).to_be_visible()
