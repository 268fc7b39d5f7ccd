"""The page offers a control where its rule allows it, and the control does what it says."""

import json
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from rules.games.tsoy.commands import rollable
from rules.games.tsoy.traits import Secret
from sheets.drawing import draw
from tests.rules.tsoy.scene import TSOY, Scene, duel, with_secret
from tests.sheets.test_tsoy_pages import screen


@pytest.fixture
def t():
    t = Scene()
    t.a, t.b = t.pc(t.owner, "Melee 3"), t.pc(t.other, "Melee 5")
    return t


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


def cards(t, seat):
    return LexborHTMLParser(draw(screen(t, seat), "games/tsoy/checks.html"))


def tap(t, seat, button):
    """Sends what htmx would for a button inside a form: the form's values too, unless `hx-params` narrows them."""
    form = button
    while form.tag != "form":
        form = form.parent
    given = {each.attributes["name"]: each.css_first("option").attributes["value"] for each in form.css("select")}
    given |= json.loads(form.attributes["hx-vals"]) | json.loads(button.attributes["hx-vals"])
    names = button.attributes.get("hx-params", ",".join(given)).split(",")
    t.do(seat, button.attributes["hx-post"].split("/")[1], **{name: given[name] for name in names})


def test_a_reader_can_ask_no_more():
    t = with_secret("evaluate")
    t.close(t.use(6, 6, target=t.foe))
    tap(t, t.owner, cards(t, t.owner).css_first('[hx-post="do/stop_reading/"]'))
    assert not t.state.readings


def test_a_gm_with_a_character_is_asked_to_roll_against_a_score(t):
    own = t.pc(t.gm)
    t.do(t.gm, "call_check", (3, 3, 3, 3), characters=[t.a, own], skill="melee", against=3)
    assert [each["character"] for each in offered(cards(t, t.gm), "throw")] == [own]


def test_a_gm_with_a_character_can_bring_the_pain_on_an_npc_who_began_it(t):
    own = t.pc(t.gm)
    t.resisted((t.npc(), "melee", 6, 6), (own, "melee", 1, 1))
    assert [each["character"] for each in offered(cards(t, t.gm), "bring_pain")] == [own]


@pytest.mark.parametrize("in_pain", [False, True])
def test_a_card_says_which_of_two_characters_its_buttons_are_for(in_pain):
    t = duel() if in_pain else with_secret("evaluate")
    assert not cards(t, t.owner).css(".moves > b")
    second = t.pc(t.owner)
    if in_pain:
        t.by(second, "join_pain", target=t.foe, skill="melee")
    else:
        t.call(t.a, second, kind="competitive", skill="melee")
    for rolled, acting in ((t.a, second), (second, t.a)):
        t.roll(rolled, "melee", 3, 3)
        assert cards(t, t.owner).css_first(".moves > b").text() == acting


def test_each_of_a_players_characters_joins_with_their_own_best_skill():
    t = duel()
    archer = t.pc(t.other, "Aim 4")
    forms = panel(t, t.other, "join").css('[hx-post="do/join_pain/"]')
    best = {form.css_first("button").attributes["value"]: form.css_first("[name=skill] [selected]") for form in forms}
    assert {id: option.text() for id, option in best.items()} == {t.b: "Melee 5", archer: "Aim 4"}


def test_one_characters_scores_are_not_shown_for_another_who_could_resist(t):
    check = t.roll(t.npc(), "melee", 3, 3)["id"]
    assert panel(t, t.owner, "oppose", check=check).css_first("[selected]").text().startswith("Melee ")
    t.pc(t.owner, "Melee 9")
    assert panel(t, t.owner, "oppose", check=check).css_first("[selected]").text() == "Melee"


def test_a_hidden_skill_that_is_being_rolled_stays_chosen_for_a_blow_and_for_the_gms_answer():
    t = with_secret("knock_back")
    t.pain(t.a, t.foe, "aim")
    t.do(t.gm, "hide_skill", skill="aim")
    check = t.roll(t.b, "aim", 3, 3)["id"]
    for form in (
        panel(t, t.owner, "secret", character=t.a, secret="knock_back"),
        panel(t, t.gm, "oppose", check=check),
    ):
        assert [each.attributes["value"] for each in form.css("[name=skill] [selected]")] == ["aim"]


def test_joining_a_shared_fate_tells_of_the_target_that_the_side_has():
    t = duel()
    second_foe, late = t.npc(), t.pc(t.other)
    t.by(second_foe, "join_pain", target=t.a)
    t.by(t.b, "join_pain", target=t.foe)
    t.by(t.a, "share_fate")
    assert "takes up its intention and target" in panel(t, t.other, "join").text()
    t.by(late, "join_pain", target=second_foe)
    assert t.told("joined_pain")[-1]["against"] == t.side(late).target == t.foe


def test_a_card_asks_for_level_2_only_while_nobody_resists(t):
    check = t.call(t.a, skill="melee", need=2)
    assert "Needs level 2" in cards(t, t.owner).text()
    t.do(t.gm, "oppose", (1, 1), check=check, score=0)
    assert "Needs level 2" not in cards(t, t.owner).text()


@pytest.mark.parametrize(("skill", "says"), [("melee", "4 dice and keep the worst"), ("aim", "Roll two dice")])
def test_the_odds_of_a_roll_count_the_dice_of_the_call_that_it_answers(t, skill, says):
    t.call(t.a, skill="melee", penalty=2)
    assert says in panel(t, t.owner, "roll", character=t.a, skill=skill).text()


def test_the_odds_of_another_skill_leave_out_the_die_bought_for_this_one():
    t = duel()
    t.by(t.a, "add_die", check=t.state.round.id, source="pool")
    assert "3 dice and keep the best" in panel(t, t.owner, "roll", character=t.a, skill="melee").text()
    assert "Roll two dice" in panel(t, t.owner, "roll", character=t.a, skill="aim").text()


def test_a_number_with_nobody_to_help_is_not_offered_as_a_link():
    t = Scene()
    check = t.do(t.gm, "roll_number", (3, 3), score=3)["id"]
    assert not offered(panel(t, t.gm, "check", check=check), "chain")


def test_harm_and_healing_go_by_the_campaigns_names_for_skills():
    t = Scene()
    hero, hurt = t.pc(t.owner), t.pc(t.owner, state="broken")
    t.state.asleep.append(hero)
    for skill, name in (("stay_up", "Grit"), ("first_aid", "Leechcraft"), ("counsel", "Solace"), ("reaction", "Wits")):
        t.do(t.gm, "rename_skill", skill=skill, name=name)
    check = t.call(hurt, skill="stay_up")
    pages = sheet(t, t.owner, hero), panel(t, t.owner, "heal", character=hurt), panel(t, t.owner, "check", check=check)
    assert not re.findall("Stay Up|First Aid|Counsel|Reaction", "".join(page.text() for page in pages))


def test_the_builder_can_remove_a_skill_that_the_campaign_lacks():
    t = Scene()
    hero = t.ready(t.owner, "warrior", status="draft")
    t[hero].sheet.build.skills["sailing"] = 2
    page = draw(screen(t, t.owner), "games/tsoy/builder/skill.html", c=t[hero], step="skill", undone=[], problems=[])
    (removal,) = [each for each in offered(LexborHTMLParser(page), "build") if "skills.sailing" in each]
    t.by(hero, "build", skills={"sailing": removal["skills.sailing"]}, revision=t[hero].revision)
    assert not TSOY.problems(t[hero].sheet, t.rules)
