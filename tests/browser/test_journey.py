"""A first evening, from the home page to an undone advance, on three screens that never reload."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.server import Server
from tests.yestersheet.installing import from_a_wheel

pytestmark = pytest.mark.packaging

SCORES = {"영향력": 3, "사교": 3, "견디기": 2, "저항": 2, "속임수": 2, "음악": 2, "연설": 2, "근접전투": 2, "감정": 1}


@pytest.fixture
def server(tmp_path):
    """An installed wheel, so that a file missing from it fails here."""
    server = Server(from_a_wheel(tmp_path))
    yield server
    server.stop()


def test_a_group_builds_plays_and_grows(person):
    gm, nari, jun = person(), person(width=PHONE, language="ko"), person(width=PHONE)
    invite = start_a_campaign(gm)
    join(gm, nari, jun, invite)
    loads = [len(each.loads) for each in (gm, nari, jun)]

    build(nari)
    return_fix_and_approve(gm, nari, jun)
    roll_and_add_dice(gm, nari, jun)
    take_damage(gm, nari, jun)
    earn_xp(gm, nari, jun)
    advance_and_undo(gm, nari, jun)

    assert [len(each.loads) for each in (gm, nari, jun)] == loads


def start_a_campaign(gm):
    gm.visit("/").link("Start a campaign").click()
    gm.field("Campaign name").fill("Two Rivers")
    gm.field("Your name").fill("Gwen")
    gm.button("Create the campaign").click()
    gm.button("Invite players").click()
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
    expect(gm.dialog).to_contain_text("works only on this computer")
    invite = gm.field("Link", exact=True).input_value()
    gm.button("Close").click()
    return invite


def join(gm, nari, jun, invite):
    nari.visit(invite).field("내 이름").fill("나리")
    nari.button("직접 만들기").click()
    jun.visit(invite).field("Your name").fill("Jun")
    jun.button("Nia").click()
    for name in ("나리", "Jun"):
        expect(party(gm).get_by_role("listitem").filter(has_text=name)).to_contain_text("here")
    expect(gm.main.get_by_role("link", name="Nia")).to_be_visible()
    for player in (nari, jun):
        player.page.wait_for_load_state()


def build(nari):
    nari.field("이름", exact=True).fill("서린")
    nari.link("다음: 특성치").click()
    choose(nari, "체력", 3)
    expect(nari.text("1점 남음")).to_be_visible()
    choose(nari, "이성", 5)
    expect(nari.text("12점 모두 배분")).to_be_visible()
    nari.link("다음: 순위").click()
    nari.button("귀족").click()
    nari.link("다음: 기능").click()
    for skill, score in SCORES.items():
        choose(nari, skill, score)
    nari.link("다음: 비밀").click()
    nari.button("인맥의 비밀").click()
    nari.link("다음: 열쇠").click()
    nari.button("양심의 열쇠").click()
    nari.link("다음: 시작 XP").click()
    nari.text("최대치 +1").click()
    nari.button("본능 4→5").click()
    expect(nari.text("40 XP", exact=True)).to_be_visible()
    nari.link("다음: 검토").click()
    expect(nari.text("시트가 완성되었습니다")).to_be_visible()
    nari.button("GM에게 제출").click()
    expect(nari.main).to_contain_text("승인 대기")


def return_fix_and_approve(gm, nari, jun):
    gm.button("Return with a note").click()
    gm.field("What should change?").fill("A coward would suit this story.")
    gm.button("Return the sheet").click()
    expect(nari.main).to_contain_text("A coward would suit this story.")

    nari.main.get_by_role("link", name=re.compile("열기|만들기")).click()
    steps = nari.page.get_by_role("navigation", name="단계")
    steps.get_by_role("link", name="열쇠").click()
    nari.button("겁쟁이의 열쇠").click()
    steps.get_by_role("link", name="검토").click()
    nari.button("GM에게 제출").click()

    expect(gm.main.get_by_role("deletion")).to_have_text("Key of Conscience")
    expect(gm.main.get_by_role("insertion")).to_have_text("Key of the Coward")
    gm.button("Approve", exact=True).click()
    expect(nari.main).to_contain_text("승인됨")
    expect(jun.log).to_contain_text("서린 was approved.")
    expect(jun.log).not_to_contain_text("A coward would suit")


def roll_and_add_dice(gm, nari, jun):
    nari.fix_dice("roll", 4, 1)
    nari.button("영향력 3 굴리기").click()
    expect(nari.checks).to_contain_text("보통")
    for watcher in (gm, jun):
        expect(watcher.log).to_contain_text(re.compile(r"서린 Sway 3.*Mediocre", re.S))

    nari.fix_dice("add_die", 5)
    nari.button("본능 1점으로 +1 다이스").click()
    expect(gm.checks).to_contain_text("Good")
    expect(glance(gm)).to_contain_text("Instinct 4/5")

    gm.fix_dice("add_die", 6)
    gm.button("+1 die", exact=True).click()
    expect(nari.checks).to_contain_text("대단하다")
    expect(jun.log).to_contain_text("Great")
    nari.button("이대로", exact=True).click()
    expect(gm.button("Accept")).to_have_count(0)


def take_damage(gm, nari, jun):
    glance(gm).get_by_role("button", name="Deal damage").click()
    gm.dialog.get_by_text("5", exact=True).click()
    gm.field("Cause").fill("A spear")
    gm.fix_dice("take_damage", 1, 1)
    gm.dialog.get_by_role("button", name="Deal damage").click()
    expect(nari.checks).to_contain_text("피해 판정")
    nari.button("이대로", exact=True).click()
    expect(nari.main).to_contain_text("페널티 다이스 1개")
    expect(glance(gm)).to_contain_text("Bloodied · Damage 5")
    jun.tab("Party")
    expect(party(jun).get_by_role("link", name="서린")).to_contain_text("Bloodied · Damage 5")
    jun.tab("Sheet")


def earn_xp(gm, nari, jun):
    nari.button("폭력 없이 싸움을 끝냈다").click()
    expect(glance(gm)).to_contain_text("43 XP")
    gm.button("Award XP").first.click()
    gm.field("What for").fill("The treaty is signed")
    gm.dialog.get_by_role("button", name="+2").click()
    expect(nari.button("45 XP")).to_be_visible()
    jun.button("2 XP", exact=True).click()
    expect(jun.dialog).to_contain_text("The treaty is signed")


def advance_and_undo(gm, nari, jun):
    nari.button("성장", exact=True).click()
    nari.text("최대치 +1").click()
    nari.button("체력 3→4").click()
    expect(glance(gm)).to_contain_text(re.compile("Vigor 4/4.*35 XP", re.S))
    expect(jun.log).to_contain_text("서린 advanced: Vigor")

    nari.button("되돌리기").click()
    expect(glance(gm)).to_contain_text(re.compile("Vigor 3/3.*45 XP", re.S))
    expect(nari.button("45 XP")).to_be_visible()
    expect(jun.log).to_contain_text("나리 undid")


def choose(player, name, number):
    button = player.page.get_by_role("group", name=name, exact=True).get_by_role("button", name=str(number))
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def party(member):
    return member.page.locator("#party")


def glance(gm):
    return gm.main.get_by_role("article").filter(has_text="서린")
