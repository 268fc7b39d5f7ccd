"""The page offers a control where its rule allows it, and the control does what it says."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from rules.games.tsoy.commands import rollable
from rules.games.tsoy.traits import Secret
from sheets.drawing import draw
from tests.rules.tsoy.scene import Scene, duel, with_secret
from tests.sheets.test_tsoy_pages import screen


def panel(t, seat, name, **query):
    return LexborHTMLParser(draw(screen(t, seat, **query), f"games/tsoy/panels/{name}.html"))


def sheet(t, seat, character):
    return LexborHTMLParser(draw(screen(t, seat), "games/tsoy/sheet.html", c=t[character], runs=True))


def offered(page, action):
    return [json.loads(each.attributes["hx-vals"]) for each in page.css(f'[hx-post="do/{action}/"]')]


@pytest.mark.parametrize("skill", ["melee", "aim"])
def test_a_fighters_form_keeps_the_hidden_skill_that_they_are_rolling(skill):
    t = duel()
    t.by(t.a, "declare", skill=skill)
    t.do(t.gm, "hide_skill", skill=skill)
    form = panel(t, t.owner, "check", check="round", side=t.a)
    assert [each.attributes["value"] for each in form.css("[name=skill] [selected]")] == [skill]


def test_a_hidden_skill_stays_with_whoever_has_points_in_it():
    t = with_secret("evaluate", "Melee 2")
    for skill in ("melee", "battle"):
        t.do(t.gm, "hide_skill", skill=skill)
    assert "melee" in [each["skill"] for each in offered(sheet(t, t.gm, t.foe), "roll")]
    assert [str(rollable(t.table, t[id])[0].name) for id in (t.a, t.b)] == ["Melee", "Stay Up"]
    t.close(t.use(6, 6, target=t.foe))
    assert t.by(t.a, "read_foe", about="best")["skill"] == "battle"


def test_a_player_reaches_each_of_their_characters_in_one_check(t):
    second = t.pc(t.owner)
    check = t.call(t.a, second, t.b, kind="competitive", skill="melee")
    buttons = panel(t, t.owner, "check", check=check).css("[aria-pressed][hx-get]")
    assert [each.text() for each in buttons] == [t.a, second]
    assert not panel(t, t.other, "check", check=check).css("[aria-pressed][hx-get]")


def test_a_die_for_an_npc_comrade_names_the_pool_that_pays():
    t = duel()
    ally = t.npc("Melee 5")
    t.by(ally, "join_pain", target=t.foe, skill="melee")
    t.by(t.a, "share_fate")
    t.roll(ally, "melee", 3, 3)
    dice = offered(panel(t, t.owner, "check", check="round", side=ally), "add_die")
    assert [each["pool"] for each in dice] == ["vigor"]


def test_a_challenger_is_offered_no_dice_for_the_other_side(t):
    check = t.roll(t.a, "melee", 3, 3)["id"]
    has_dice = [bool(panel(t, seat, "oppose", check=check).css("[name=penalty]")) for seat in (t.owner, t.other, t.gm)]
    assert has_dice == [False, True, True]


def test_a_resisted_roll_is_offered_as_a_link_once_the_other_side_has_accepted(t):
    def dimmed():
        links = panel(t, t.owner, "check", check=check).css("button[name=to]")
        links += panel(t, t.owner, "check", check=called).css('button[hx-post="do/chain/"]')
        return ["aria-disabled" in each.attributes for each in links]

    check = t.resisted((t.a, "melee", 6, 6), (t.b, "melee", 1, 1))["id"]
    called = t.call(t.a, skill="aim")
    assert dimmed() == [True] * 3
    t.by(t.b, "accept", check=check)
    assert dimmed() == [False] * 3


def test_only_the_imbuement_that_was_asked_for_can_be_cancelled():
    t = Scene()
    hero = t.pc(t.owner, "", Secret(id="imbuement", subject="Sword"), Secret(id="imbuement", subject="Shield"))
    item = t.by(hero, "add_item", name="Shield")["id"]
    t.by(hero, "imbue", subject="Shield", item=item, kind="armour", situation="arrows")
    cards = sheet(t, t.owner, hero).css("#secrets article")
    assert [len(offered(card, "answer_request")) for card in cards] == [0, 1]
