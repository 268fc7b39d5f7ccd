"""NPCs and retired characters, as each member meets them through the API."""

import json

import pytest

from tests.cast import Cast, error_of


def everything(person):
    return json.dumps([person.table(), person.events()], ensure_ascii=False)


def test_a_hidden_npc_does_not_exist_for_players(cast):
    npc = cast.gm.do("new_npc", name="Wraith", stats="Melee 7")["character"]
    cast.gm.do("spend", character=npc, pool="vigor")
    assert "Wraith" in everything(cast.gm)
    assert "Wraith" not in everything(cast.owner) and npc not in everything(cast.owner)
    assert error_of(cast.owner.get(f"characters/{npc}/")) == (404, "no_character")
    assert cast.owner.refused("spend", character=npc, pool="vigor") == (404, "no_character")


def test_a_shown_npc_is_only_a_name(cast):
    npc = cast.gm.do("new_npc", name="Wraith", stats="Melee 7")["character"]
    cast.gm.do("show_npc", character=npc)
    cast.gm.do("add_item", character=npc, name="Poisoned ring")
    cast.gm.do("write", character=npc, field="concept", revision=0, text="The real heir")
    seen = everything(cast.owner)
    assert "Wraith" in seen and "Poisoned" not in seen and "heir" not in seen
    for route in (f"characters/{npc}/", f"characters/{npc}/ledger/"):
        assert error_of(cast.owner.get(route)) == (404, "no_character")
    assert cast.owner.refused("spend", character=npc, pool="vigor") == (403, "not_yours")
    assert cast.gm.sheet(npc)["sheet"]["skills"] == {"melee": 7}


def test_a_former_gm_loses_the_npcs_that_they_made(cast):
    npc = cast.gm.do("new_npc", name="Wraith", shown=True)["character"]
    cast.gm.do("set_gm", seat=cast.owner.id)
    cast.owner.do("set_gm", seat=cast.gm.id, gm=False)
    assert cast.gm.refused("spend", character=npc, pool="vigor") == (403, "not_yours")


@pytest.mark.parametrize(("length", "kept"), [(38, 38), (40, 38)])
def test_a_long_name_gives_up_only_the_room_that_its_number_needs(cast, length, kept):
    second = cast.gm.do("new_npc", name="x" * length, count=2)["characters"][1]
    assert cast.gm.sheet(second)["name"] == "x" * kept + " 2"


def test_copies_are_numbered_and_unhurt(cast):
    guard = cast.gm.do("new_npc", name="Guard", stats="3", count=2)["characters"][1]
    cast.gm.do("take_damage", character=guard, amount=2, pool="vigor")
    copy = cast.gm.sheet(cast.gm.do("copy_npc", character=guard)["character"])
    assert (copy["name"], copy["sheet"]["harm"]["damage"]) == ("Guard 3", 0)


@pytest.mark.parametrize("stats", ["3, Melee 5, Vigor 2", "３ 근접전투５ 체력:2", "vigor=2; MELEE 5 / 3"])
def test_a_line_of_stats_is_read_as_people_type_it(cast, stats):
    npc = cast.gm.do("new_npc", name="Guard", stats=stats)["character"]
    assert cast.gm.do("roll", character=npc, skill="melee", dice=[1, 1])["total"] == 7
    assert cast.gm.do("roll", character=npc, skill="sway", dice=[1, 1])["total"] == 5
    assert cast.gm.sheet(npc)["sheet"]["pools"]["vigor"]["max"] == 2


@pytest.mark.parametrize(("stats", "code"), [("Melee", "npc_stats"), ("Melee 11", "npc_stats"), ("Lute 2", "no_skill")])
def test_a_bad_line_is_refused(cast, stats, code):
    assert cast.gm.refused("new_npc", name="Guard", stats=stats) == (422, code)


def test_only_the_gm_makes_npcs(cast):
    assert cast.owner.refused("new_npc", name="Guard") == (403, "gm_only")


def test_an_award_to_all_pays_neither_npcs_nor_the_retired(cast):
    npc = cast.gm.do("new_npc", name="Guard")["character"]
    cast.other.do("retire", character=cast.other.character)
    everyone = (cast.owner.character, cast.other.character, npc)
    before = [cast.gm.sheet(id)["xp"] for id in everyone]
    cast.gm.do("award_xp", character="all", amount=3)
    assert [cast.gm.sheet(id)["xp"] - was for id, was in zip(everyone, before, strict=True)] == [3, 0, 0]
    assert cast.other.refused("roll", character=cast.other.character, skill="melee") == (422, "retired")


def test_the_page_lists_npcs_as_each_may_see_them(cast):
    cast.gm.do("new_npc", name="Wraith", stats="Melee 7")
    guard = cast.gm.do("new_npc", name="Guard", stats="Melee 9", shown=True)["character"]
    address = cast.campaign.get_absolute_url()
    for_gm, for_player = (each.browser.get(address, {"character": guard}).text for each in (cast.gm, cast.owner))
    assert "Wraith" in for_gm and "Melee 9" in for_gm
    assert "Guard" in for_player and "Wraith" not in for_player and "Melee 9" not in for_player
    for panel in ("npc", "new_npc"):
        answers = [each.browser.get(f"{address}panel/{panel}/", {"character": guard}) for each in (cast.gm, cast.owner)]
        assert [each.status_code for each in answers] == [200, 403]


def test_a_gm_only_roll_is_in_no_page_update_or_reply_of_a_players(cast):
    hero, address = cast.owner.character, cast.campaign.get_absolute_url()

    def received():
        update = cast.owner.browser.get(f"{address}updates/", {"character": hero}).json()
        return update["regions"], update["log"], cast.owner.events(), cast.owner.table()["state"], cast.owner.sheet()

    before = received()
    cast.gm.do("roll", character=hero, skill="reaction", gm_only=True)
    cast.gm.do("roll_number", score=7, name="Wraith", gm_only=True)
    assert received() == before
    assert "Wraith" in cast.gm.browser.get(address).text


def test_an_npc_is_every_gms_to_roll_whoever_made_it(db):
    cast = Cast("skirmish")
    cast.gm.do("set_gm", seat=cast.other.id), cast.other.do("new_npc", name="Wolf", count=2, shown=True)
    cast.gm.do("set_gm", seat=cast.other.id, gm=False)
    assert cast.owner.character
    cast.gm.do("set_up_fight"), cast.gm.do("begin_fight", faces=[])
    pages = [each.browser.get(cast.campaign.get_absolute_url(), follow=True).text for each in (cast.gm, cast.other)]
    assert ["Roll the NPCs" in page for page in pages] == [True, False]


def test_a_new_line_that_fells_the_last_foe_ends_the_fight(db):
    cast = Cast("skirmish")
    assert cast.owner.character
    wolf = cast.gm.do("new_npc", name="Wolf", stats="Health 35", shown=True)["character"]
    (
        cast.gm.do("hurt", character=wolf, amount=25),
        cast.gm.do("set_up_fight", map="none"),
        cast.gm.do("begin_fight", faces=[]),
    )
    cast.gm.do("restat_npc", character=wolf, stats="Health 20")
    assert cast.gm.table()["state"]["fight"]["over"]


def test_a_characters_menu_offers_an_award_only_if_it_would_go_to_them(cast):
    npc = cast.gm.do("new_npc", name="Wraith")["character"]
    cast.other.do("retire", character=cast.other.character)
    menu = f"{cast.campaign.get_absolute_url()}panel/character/"
    for character, offered in [(cast.owner.character, True), (cast.other.character, False), (npc, False)]:
        assert ("Award XP" in cast.gm.browser.get(menu, {"character": character}).text) is offered


def test_an_npcs_private_note_speaks_of_no_player(cast):
    npc = cast.gm.do("new_npc", name="Wraith")["character"]
    cast.gm.do("set_gm", seat=cast.other.id)
    for gm in (cast.gm, cast.other):
        page = gm.browser.get(cast.campaign.get_absolute_url(), {"character": npc}).text
        assert "Private note" in page and "and the GM see it" not in page
