"""Walks every page and panel that each role can reach, at a table where a lot has happened."""

import re
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit
from uuid import uuid4

import pytest
from django.conf import settings
from django.test import Client

from campaigns import seating
from sheets.actions import actions_of
from tests.cast import error_of, sample
from yestersheet.data import ASSETS

AWKWARD = "<u>=1+1 @everyone {체력}\"'"
SECRET = "xyzzy"
FROM_THE_PAGE = {"HX-Request": "true"}


class Page(HTMLParser):
    """Checks what must hold of any HTML that the server draws, and gathers where it leads."""

    def __init__(self, html):
        super().__init__()
        self.links, self.files, self.actions, self.ids = [], set(), set(), set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given, where = dict(attributes), self.get_starttag_text()
        assert tag != "u", "someone's text became markup"
        assert tag != "style" and (tag != "script" or "src" in given), where
        assert not any(name == "style" or name.startswith(("on", "hx-on", "@")) for name in given), where
        assert len(given) == len(attributes) and given.get("id") not in self.ids, where
        self.ids |= {given["id"]} if "id" in given else set()
        for address in filter(None, map(given.get, ("href", "src", "hx-get"))):
            if address.startswith(settings.STATIC_URL):
                self.files.add(address)
            elif not urlsplit(address).scheme and not address.startswith("#"):
                self.links.append(address)
        self.actions |= set(re.findall(r"^do/(\w+)/", given.get("hx-post", "")))


def kind_of(address):
    """Addresses that differ only in a value, such as one roll panel for each skill, are walked once."""
    url = urlsplit(address)
    query = parse_qsl(url.query, keep_blank_values=True)
    return url.path, *sorted((name, value if name in ("character", "step") else "") for name, value in query)


def walk(browser, start, language):
    pages, waiting, seen = {}, [start], {kind_of(start)}
    while waiting:
        address = waiting.pop()
        response = browser.get(address, headers={"Accept-Language": language}, follow=True)
        assert response.status_code == 200, address
        assert "script-src 'self';" in response.headers["Content-Security-Policy"]
        if response.streaming:
            assert response.getvalue(), address
            continue
        assert 'id="panel-title"' in response.text or f'<html lang="{language}"' in response.text
        page = pages[address] = Page(response.text)
        page.html = response.text
        for link in page.links:
            link = urljoin(address.partition("panel/")[0], link)
            if kind_of(link) not in seen and not link.startswith("/api/"):
                seen.add(kind_of(link))
                waiting.append(link)
    return pages


@pytest.fixture
def busy(cast):
    gm, owner, other = cast.gm, cast.owner, cast.other
    notes = {"notes": {"concept": AWKWARD, "backstory": AWKWARD, "private": SECRET}, "fields": [{"label": AWKWARD}]}
    on = {"character": owner.upload(sample() | notes | {"name": AWKWARD})}
    gm.do("rename_campaign", name=AWKWARD)
    gm.do("start_session")
    owner.do("submit", **on)
    gm.do("send_back", note=SECRET, **on)
    owner.do("build", revision=1, own_key={"name": AWKWARD, "shape": "situation", "buyoff": AWKWARD}, **on)
    owner.do("submit", **on)
    owner.do("add_item", name=AWKWARD, note=AWKWARD, **on)
    owner.do("spend", pool="vigor", **on)
    owner.do("undo", seq=owner.seq)
    check = gm.do("take_damage", dice=[1, 1], amount=7, cause=AWKWARD, pool="vigor", **on)["check"]
    owner.do("accept", check=check["id"])
    owner.do("roll", skill="sway", **on)
    owner.do("say", text=SECRET, to_gm=True)

    on = {"character": other.upload(sample("illegal"))}
    gm.do("approve", revision=1, **on)
    gm.do("award_xp", character="all", amount=5, reason=AWKWARD)
    other.do("advance", key="vow", subject=AWKWARD, **on)
    other.do("claim_key", key="vow", xp=2, **on)
    other.do("buy_off", key="vow", **on)
    other.do("add_die", check=other.do("roll", skill="sway", **on)["id"], source="pool")
    other.do("say", text=AWKWARD)
    other.do("new_character")
    gm.do("new_npc", name=SECRET)
    gm.do("remove_member", seat=cast.join(AWKWARD).id)
    seating.knock(cast.campaign.id, cast.outsider.user, int(other.id))
    return cast


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("role", ["gm", "owner", "other"])
def test_everything_within_a_members_reach(busy, role, language):
    browser = getattr(busy, role).browser
    pages = walk(browser, busy.campaign.get_absolute_url(), language)
    assert any("/panel/" in address for address in pages) and any("step=" in each for each in pages) >= (role != "gm")
    assert set().union(*(page.actions for page in pages.values())) <= actions_of(busy.campaign.system).keys()
    for file in set().union(*(page.files for page in pages.values())):
        assert (ASSETS / "static" / file.removeprefix(settings.STATIC_URL)).is_file(), file
    everything = "".join(page.html for page in pages.values())
    assert (SECRET in everything, busy.campaign.invite_code in everything) == (role != "other", role == "gm")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_everything_within_a_visitors_reach(busy, client, language):
    invite = f"/join/{busy.campaign.invite_code}/"
    pages = walk(client, invite, language) | walk(client, seating.recovery_path(busy.campaign), language)
    assert {"/", f"{invite}back/"} <= pages.keys()
    assert not any(SECRET in page.html for page in pages.values())


@pytest.mark.parametrize("path", ["/alone/", "/sample/"])
def test_everything_at_a_table_of_ones_own(db, client, path):
    start = client.post(path, {"game": "tsoy", "once": uuid4()}, headers={"Accept-Language": "ko"}).url
    assert any("/panel/" in address for address in walk(client, start, "ko"))


def test_a_panel_asked_for_by_hand_never_crashes_or_tells(busy):
    table = busy.campaign.get_absolute_url()
    names = {path.stem for path in (ASSETS / "templates").glob("**/panels/*.html")} | {"nothing"}
    characters = ["junk", *(each["id"] for each in busy.gm.table()["characters"] if each["owner"] != busy.other.id)]
    for name in names:
        assert busy.outsider.browser.get(f"{table}panel/{name}/").status_code == 404
        for character in characters:
            response = busy.other.browser.get(f"{table}panel/{name}/", {"character": character}, headers=FROM_THE_PAGE)
            assert response.status_code in (200, 400, 403, 404, 422), name
            assert SECRET not in response.text and busy.campaign.invite_code not in response.text, name


def test_an_outsider_gets_a_page_that_says_what_to_do(cast, client):
    table = cast.campaign.get_absolute_url()
    for browser in (cast.outsider.browser, client):
        for page in (browser.get(table), browser.get(f"{table}updates/"), browser.post(f"{table}do/say/")):
            assert page.status_code == 404 and "open your invite or private link" in page.text
            assert "Two Rivers" not in page.text and "Content-Security-Policy" in page.headers


def test_an_action_from_the_page_happens_once_and_answers_with_the_update(cast):
    hero, url = cast.owner.upload(), f"{cast.campaign.get_absolute_url()}do/advance/"
    form = {"character": hero, "skills[]": ["sway", "resist", "wealth"], "pool": "", "faces[]": ["6"]}
    replies = [cast.owner.browser.post(url, form, headers={"Idempotency-Key": "k"}).json() for _tap in range(2)]
    assert replies[0]["done"] == replies[1]["done"] == replies[0]["update"]["seq"]
    assert cast.owner.sheet(hero)["xp"] == 40


def test_a_refusal_reaches_the_page_as_words_for_beside_the_control(cast):
    url, form = f"{cast.campaign.get_absolute_url()}do/advance/", {"character": cast.owner.character, "pool": "vigor"}
    response = cast.owner.browser.post(url, form, headers=FROM_THE_PAGE | {"Accept-Language": "ko"})
    assert error_of(response) == (422, "not_enough_xp")
    assert re.search("[가-힣]", response.json()["error"]["message"])
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(cast.owner.user)
    assert error_of(strict.post(url, form, headers=FROM_THE_PAGE)) == (403, "csrf")


def test_scrolling_back_reaches_every_line_once(cast):
    for number in range(45):
        cast.gm.do("say", text=f"word-{number}")
    table = cast.campaign.get_absolute_url()
    latest = cast.owner.browser.get(f"{table}updates/").json()["log"]
    earlier = cast.owner.browser.get(f"{table}earlier/", {"before": re.search(r'data-before="(\d+)', latest)[1]}).text
    assert re.findall(r"word-(\d+)", earlier + latest) == [str(number) for number in range(45)]
