"""A program can find the id of everything on a sheet that an action takes."""

import pytest

from tests.cast import Cast

pytestmark = pytest.mark.django_db


def ids(person, kind, character=None):
    return {each["name"]: each["id"] for each in person.sheet(character)["parts"] if each["kind"] == kind}


def test_gear_that_came_with_the_character_can_be_improved_and_given_away():
    cast = Cast("tsoy")
    hero, sword = cast.owner.character, ids(cast.owner, "item")["Notched longsword"]
    cast.gm.do("add_bonus", character=hero, item=sword, kind="weapon", situation="In a duel")
    (bonus,) = [each for each in cast.owner.sheet()["parts"] if each["kind"] == "bonus"]
    assert (bonus["name"], bonus["within"]) == ("In a duel", sword)

    cast.gm.do("remove_bonus", character=hero, bonus=bonus["id"])
    cast.owner.do("give_item", character=hero, item=sword, to=cast.other.character)
    assert list(ids(cast.owner, "item")) == ["Faded army cloak"]


def test_a_gift_can_be_used_and_an_item_removed():
    cast = Cast("amadeus")
    hero = cast.owner.character
    cast.gm.do("turn_wheel", colour="red", by=4)
    cast.owner.do("use_gift", character=hero, gift=ids(cast.owner, "gift")["Flare Up"])
    cast.owner.do("remove_item", character=hero, item=ids(cast.owner, "item")["Fire poker"])
    assert [each["name"] for each in cast.owner.sheet()["sheet"]["items"]] == ["Brass knuckles"]


@pytest.mark.parametrize(("slug", "stats"), [("tsoy", "3"), ("amadeus", "12")])
def test_only_the_gm_reads_an_npcs_parts(slug, stats):
    cast = Cast(slug)
    npc = cast.gm.do("new_npc", name="Bandit", stats=stats)["character"]
    cast.gm.do("add_item", character=npc, name="Poisoned dagger")
    cast.gm.do("show_npc", character=npc)
    assert list(ids(cast.gm, "item", npc)) == ["Poisoned dagger"]
    assert "Poisoned" not in cast.owner.get(f"characters/{npc}/").text
