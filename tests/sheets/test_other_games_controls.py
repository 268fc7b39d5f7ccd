"""Starfarers and Amadeus offer a control where its rule allows it, and then say what it did."""

import pytest
from django.utils import translation
from selectolax.lexbor import LexborHTMLParser

from rules.games import game
from sheets.drawing import draw
from tests.rules.harness import Harness
from tests.rules.starfarers.crew import FULL, Crew
from tests.sheets.test_tsoy_pages import screen


def page(table, seat, template, c=None, **query):
    s = screen(table, seat, **query)
    with translation.override("en"):
        return LexborHTMLParser(draw(s, f"games/{table.system.slug}/{template}.html", c=c, runs=True))


@pytest.mark.parametrize(
    ("amount", "note", "waiting", "rolled"),
    [
        (1, "", "Circumstances", "Circumstances +1"),
        (-1, "No gravity", "No gravity", "Circumstances \N{MINUS SIGN}1"),
        (-1, "", "Winded", "Winded \N{MINUS SIGN}1"),
    ],
)
def test_a_modifier_left_by_hand_is_not_named_for_the_mishap_that_fits_the_same_rolls(amount, note, waiting, rolled):
    crew = Crew()
    crew.do(crew.gm, "add_modifier", character=crew.hero, kind="winded", amount=amount, note=note)
    assert waiting in page(crew, crew.owner, "sheet", crew[crew.hero]).css_first("#modifiers").text()
    crew.roll("face_trouble", FULL, stat="might")
    assert rolled in page(crew, crew.owner, "checks").css_first(".terms").text()


def test_a_prophecy_can_be_dealt_to_a_gm_who_plays_and_stays_with_one_who_holds_it():
    table = Harness(game("amadeus"))
    playing, holding = table.seat("Playing", gm=True), table.seat("Holding", gm=True)
    table.ready(playing)
    card = table.do(table.gm, "add_prophecy", face="A door", holder=holding.id)["prophecy"]
    form = page(table, table.gm, "panels/prophecy", prophecy=card)
    assert [each.text() for each in form.css("option")] == ["Spare", "Owner", "Other", "Playing", "Holding"]
    assert form.css_first("[selected]").text() == "Holding"


def test_only_a_support_gift_is_offered_for_marking_as_unused():
    table = Harness(game("amadeus"))
    doyun = table.ready(table.owner, "archivist")
    table.do(table.gm, "turn_wheel", colour="blue", by=3)
    for support_or_rite in ("g2", "g3"):
        table.do(table.owner, "use_gift", character=doyun, gift=support_or_rite)
    buttons = page(table, table.gm, "correct", table[doyun]).css('[hx-vals*="renew_gift"]')
    assert [each.parent.css_first("b").text() for each in buttons] == ["Second Reading"]
