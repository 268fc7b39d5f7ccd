import pytest

from rules.games.amadeus.abilities import read_ability
from rules.games.amadeus.sheet import Build


def fall(table, character, face):
    table.do(table.gm, "lose_vitality", character=character, amount=99)
    table.do(table.gm, "roll_fatal_wound", dice=[face], character=character)
    return table[character].sheet


@pytest.mark.parametrize(
    ("warfare", "spirit", "base"),
    [("A+", "B", 13), ("S", "C", 13), ("S+++", "D", 17), ("B++", "C-", 10), ("A--", "D", 6), ("D--", "D--", 1)],
)
def test_base_vitality(warfare, spirit, base):
    assert Build(abilities={"warfare": read_ability(warfare), "spirit": read_ability(spirit)}).base == base


def test_base_vitality_can_be_overridden_and_put_back(table, harin):
    table.do(table.gm, "build", character=harin, base_vitality=20)
    assert table[harin].sheet.vitality == 20
    table.do(table.gm, "build", character=harin, base_vitality=0)
    assert table[harin].sheet.vitality == 13


def test_vigour_is_a_die_a_level_once_a_session_and_replaces_the_last(table, harin):
    table.do(table.gm, "build", character=harin, level=2)
    assert table.do(table.owner, "roll_vigour", dice=[6, 5], character=harin)["vitality"] == 24
    table.do(table.gm, "start_session")
    table.do(table.owner, "lose_vitality", character=harin, amount=20)
    assert table.refused(table.owner, "roll_vigour", character=harin) == "vigour_rolled"
    table.do(table.gm, "start_session")
    table.do(table.owner, "roll_vigour", dice=[1, 2], character=harin)
    assert (table[harin].sheet.vitality, table[harin].sheet.most) == (16, 16)


def test_the_gm_voids_vigour_until_vitality_changes(table, harin):
    table.do(table.owner, "lose_vitality", character=harin, amount=5)
    before = table[harin].sheet
    table.do(table.owner, "roll_vigour", dice=[6], character=harin)
    assert table.refused(table.owner, "void_vigour", character=harin) == "gm_only"
    table.do(table.gm, "void_vigour", character=harin)
    assert table[harin].sheet == before
    table.do(table.owner, "roll_vigour", dice=[2], character=harin)
    table.do(table.owner, "lose_vitality", character=harin)
    assert table.refused(table.gm, "void_vigour", character=harin) == "no_vigour"


@pytest.mark.parametrize(
    ("face", "health", "black", "weapons", "next_scene"),
    [
        (1, "dead", 0, 1, 0),
        (2, "incapacitated", 1, 1, 0),
        (3, "incapacitated", 0, 0, 0),
        (4, "incapacitated", 0, 1, 0),
        (5, "incapacitated", 0, 1, 1),
        (6, "up", 0, 1, 1),
    ],
)
def test_the_fatal_wound_table_and_its_void(table, sena, face, health, black, weapons, next_scene):
    sheet = fall(table, sena, face)
    assert (sheet.health, table.state.wheel["black"], len(sheet.weapons)) == (health, black, weapons)
    assert table.refused(table.other, "roll_fatal_wound", character=sena) == "no_wound"
    table.do(table.gm, "void_fatal_wound", character=sena)
    sheet = table[sena].sheet
    assert (sheet.health, table.state.wheel["black"], len(sheet.weapons)) == ("incapacitated", 0, 1)
    table.do(table.other, "roll_fatal_wound", dice=[face], character=sena)
    table.do(table.gm, "start_scene")
    assert table[sena].sheet.vitality == next_scene


def test_with_two_weapons_the_player_chooses(table, harin):
    assert fall(table, harin, 3).wound_open and table.system.awaited(table.table) == {table.owner.id}
    assert table.refused(table.owner, "remove_item", character=harin, item="i1") == "wound_open"
    assert table.refused(table.other, "destroy_weapon", character=harin, item="i2") == "not_yours"
    table.do(table.owner, "destroy_weapon", character=harin, item="i2")
    assert [item.id for item in table[harin].sheet.weapons] == ["i1"] and not table.system.awaited(table.table)
    table.do(table.owner, "mend_item", character=harin, item="i2")
    assert len(table[harin].sheet.weapons) == 2


def test_the_table_is_owed_only_on_a_drop_and_a_mistap_is_undone(table, harin):
    assert table.refused(table.other, "lose_vitality", character=harin) == "not_yours"
    table.do(table.owner, "lose_vitality", character=harin, amount=13)
    table.undo(table.owner)
    assert table[harin].sheet.vitality == 13 and not table[harin].sheet.wound
    table.do(table.owner, "lose_vitality", character=harin, amount=14)
    assert table.refused(table.owner, "regain_vitality", character=harin) == "wound_open"
    table.do(table.owner, "roll_fatal_wound", dice=[4], character=harin)
    assert table.refused(table.gm, "lose_vitality", character=harin) == "no_vitality"
    table.do(table.owner, "regain_vitality", character=harin, amount=99)
    assert (table[harin].sheet.health, table[harin].sheet.vitality) == ("up", 13)


def test_only_a_plea_or_an_effect_undoes_death(table, harin):
    fall(table, harin, 1)
    table.do(table.owner, "regain_vitality", character=harin, amount=3)
    table.do(table.owner, "roll_vigour", dice=[3], character=harin)
    table.do(table.owner, "lose_vitality", character=harin, amount=99)
    assert table[harin].sheet.dead and not table[harin].sheet.wound
    assert table.refused(table.owner, "revive", character=harin) == "not_trusted"
    table.do(table.gm, "revive", character=harin)
    assert (table[harin].sheet.health, table[harin].sheet.vitality) == ("up", 1)


@pytest.mark.parametrize(("face", "state"), [(4, "incapacitated"), (1, "dead")])
def test_the_fallen_act_only_through_a_gift_flagged_for_that_very_state(table, harin, face, state):
    gifts = {
        each: table.do(table.gm, "write_gift", character=harin, name=each, kind="support", **{f"when_{each}": True})
        for each in ("incapacitated", "dead")
    }
    (right,), (wrong,) = gifts.pop(state)["gifts"], gifts.popitem()[1]["gifts"]
    fall(table, harin, face)
    failed = table.do(table.owner, "roll", dice=[], character=harin, ability="warfare")
    assert (failed["outcome"], failed["open"]) == ("failure", False) and not any(table.state.wheel.values())
    assert table.refused(table.owner, "main_action", character=harin, kind="rest") == state
    assert table.refused(table.owner, "support_action", character=harin) == state
    assert table.refused(table.owner, "use_gift", character=harin, gift=wrong) == state
    assert table.refused(table.owner, "roll", character=harin, ability="love", gift=wrong) == state
    assert table.refused(table.owner, "roll", character=harin, ability="love", gift=right) == "gift_unused"

    table.do(table.owner, "use_gift", character=harin, gift=right)
    assert table.do(table.owner, "roll", dice=[6], character=harin, ability="love", gift=right)["outcome"] == "special"
    table.do(table.owner, "main_action", character=harin, kind="rest", gift=right)
    table.do(table.owner, "support_action", character=harin, gift=right)
    assert table.told("acted")[0]["gift"] == table.told("supported")[0]["gift"] == state
