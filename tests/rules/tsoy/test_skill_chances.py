"""The chance that the sheet shows beside a skill is that of the roll which the tap would make."""

import re

from sheets.drawing import draw
from tests.rules.tsoy.scene import Scene
from tests.sheets.test_tsoy_pages import screen


def test_it_is_labelled_and_counts_a_fine_items_die():
    t = Scene()
    hero = t.ready(t.owner, "warrior")
    t.do(t.gm, "add_item", character=hero, name="Lute", skill="music")
    page = draw(screen(t, t.owner), "games/tsoy/sheet.html", c=t[hero], runs=True)
    chances = dict(re.findall(r'"grow">(\w+) <span class="tag.*?title="Chance of success">(\d+)%', page))
    assert (chances["Music"], chances["Theft"]) == ("68", "42") and ">Chance of success" in page
    dialog = draw(screen(t, t.owner, character=hero, skill="music"), "games/tsoy/panels/roll.html")
    assert "Roll 3 dice and keep the best two." in dialog
