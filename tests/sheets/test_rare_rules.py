"""Rules that a scene seldom comes to, each reached by the control that the page shows for it."""

from random import Random
from unittest.mock import patch

from selectolax.lexbor import LexborHTMLParser

from tests.cast import Cast
from tests.conformance.wanderer import Wanderer
from tests.rules.harness import FixedDice


def tap(person, *labels, on=None, dice=()):
    """Taps the first button with each label in turn, from a character's sheet or the table. All but the last open."""
    hand = Wanderer(person, "en", Random(0))
    hand.view = f"?character={on}" if on else "?table"
    page = hand.look()
    for label in labels:
        buttons = [each for each in page.css("button[hx-get], button[hx-post]") if label in each.text()]
        assert buttons, label
        if address := buttons[0].attributes.get("hx-get"):
            page = LexborHTMLParser(hand.get(address).text)
    with patch("sheets.perform.Dice", lambda: FixedDice(dice)):
        hand.press(buttons[0], page)
    assert hand.done, hand.received[-1][:300]


def test_a_starfarer_takes_a_critical_hit_rests_and_turns_a_recruit_down(db):
    cast = Cast("starfarers")
    owner, hero = cast.owner, cast.owner.character
    owner.do("take_harm", character=hero, amount=3)
    tap(owner, "Roll 2d6 + 2", dice=[4, 4])
    tap(cast.gm, "1 more harm")
    tap(owner, "Recover", "with a medic", on=hero)
    assert owner.sheet()["sheet"]["harm"] == 2 + 1 - 2

    tap(owner, "Recruit", "Good pay", "A good name", "Roll 2d6+2", on=hero, dice=[3, 4])
    tap(owner, "Turn them down")
    assert [(each["kind"], each["amount"]) for each in owner.sheet()["sheet"]["modifiers"]] == [("snub", -1)]


def test_a_starfarers_advance_sent_again_from_an_old_page_is_bought_once(db):
    cast = Cast("starfarers")
    hero, hand = cast.owner.character, Wanderer(cast.owner, "en", Random(0))
    cast.gm.do("award_xp", character=hero, amount=10)
    page = LexborHTMLParser(hand.get(f"panel/advance/?character={hero}").text)
    for _sending in range(2):
        hand.press(page.css_first(".stat-weird"), page)
    assert cast.owner.sheet()["xp"] == 5 and "has changed since you saw it" in hand.received[-1]


def test_an_empty_supply_post_sets_the_ship_adrift_until_it_is_resupplied(db):
    cast = Cast("starfarers", starting_fuel=1)
    owner, hero = cast.owner, cast.owner.character
    owner.do("start_jump", emergency="supply")
    tap(owner, "Jump now")
    assert owner.refused("start_jump") == (422, "adrift")
    tap(owner, "Resupply", "Roll 2d6", on=hero, dice=[4, 4])
    tap(owner, "+3")
    assert owner.table()["state"]["ship"] == {"name": "", "fuel": 3, "adrift": False, "faults": []}


def test_a_fallen_demigod_loses_a_weapon_and_rolls_through_a_flagged_gift(db):
    cast = Cast("amadeus")
    owner, hero = cast.owner, cast.owner.character
    for colour in ("red", "black"):
        cast.gm.do("turn_wheel", colour=colour)
    owner.do("lose_vitality", character=hero, amount=99)
    tap(owner, "Roll the fatal wound table", dice=[3])
    tap(owner, "Fire poker")
    assert [item["destroyed"] for item in owner.sheet()["sheet"]["items"]] == [False, True]

    owner.do("use_gift", character=hero, gift="g3")
    tap(owner, "Its check or action", "Spirit", "Roll", on=hero, dice=[5, 6])
    (check,) = owner.table()["state"]["checks"].values()
    assert (check["gift"], check["faces"]) == ("Not Out Yet", [5, 6])


def test_the_gm_undoes_a_death_by_a_plea_or_an_effect(db):
    cast = Cast("amadeus")
    hero = cast.owner.character
    for label in ("Grant a plea", "Revive by an effect"):
        cast.gm.do("correct", character=hero, dead=True)
        tap(cast.gm, label, on=hero)
    assert [event["by"] for event in cast.gm.events() if event["type"] == "revived"] == ["plea", "effect"]


def test_the_gm_judges_magic_on_a_wound_that_will_not_heal(db):
    cast = Cast("skirmish")
    hero = cast.owner.character
    for effect in ("bleed", "no_healing"):
        cast.gm.do("set_effect", character=hero, effect=effect, rounds=3)
    tap(cast.gm, "Heal, harm or effects", "Magic fails", on=hero, dice=[41])
    tap(cast.gm, "Heal, harm or effects", "Magic works", on=hero)
    condition = cast.owner.sheet()["sheet"]["condition"]
    assert (condition["left"]["health"], list(condition["effects"])) == (70 - 41, ["no_healing"])


def test_a_lunge_is_warned_of_and_its_miss_is_countered(db):
    cast = Cast("skirmish")
    hero, foe = cast.owner.character, cast.other.take_ready("lancer")
    cast.gm.do("set_up_fight", sides={hero: 1, foe: 2})
    for id, square in [(hero, "a1"), (foe, "d1")]:
        cast.gm.do("place_fighter", character=id, at=square)
    cast.gm.do("begin_fight")
    tap(cast.owner, "Roll initiative", dice=[9])
    tap(cast.other, "Roll initiative", dice=[2])
    tap(cast.owner, "Lunge at Miru", "the foe may counter-attack", dice=[9])
    tap(cast.other, "Spear", on=foe)
    tap(cast.owner, "Roll to notice", dice=[1])
    exchange = cast.gm.table()["state"]["fight"]["exchange"]
    assert (exchange["attacker"], exchange["counter"], exchange["blows"][0]["notice"]["face"]) == (foe, True, 1)
