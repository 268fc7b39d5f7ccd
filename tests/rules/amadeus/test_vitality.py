import pytest

from rules.games.amadeus.abilities import read_ability
from rules.games.amadeus.sheet import Build
from rules.refusals import Refused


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


@pytest.mark.parametrize(
    ("name", "given", "code"),
    [
        ("regain_vitality", {}, "full_vitality"),
        ("revive", {}, "not_dead"),
        ("roll_fatal_wound", {}, "no_wound"),
        ("void_fatal_wound", {}, "no_wound"),
        ("destroy_weapon", {"item": "i1"}, "no_wound"),
        ("correct", {"vitality": 14}, "over_maximum"),
    ],
)
def test_what_does_not_apply_to_the_unhurt(table, harin, name, given, code):
    assert table.refused(table.gm, name, character=harin, **given) == code


def test_before_the_table_is_rolled_only_what_is_no_weapon_can_go(table, harin):
    on, weapon = {"character": harin}, table[harin].sheet.weapons[0].id
    rope, lamp = (table.do(table.owner, "add_item", name=name, **on)["id"] for name in ("Rope", "Lamp"))
    table.do(table.owner, "lose_vitality", amount=99, **on), table.do(table.gm, "start_scene")
    table.do(table.owner, "remove_item", item=rope, **on)
    assert table.refused(table.owner, "roll_vigour", **on) == "wound_open"
    assert (
        table.refused(table.gm, "void_fatal_wound", **on)
        == table.refused(table.owner, "destroy_weapon", item=weapon, **on)
        == "no_wound"
    )
    table.do(table.owner, "roll_fatal_wound", dice=[3], **on)
    assert table.refused(table.owner, "destroy_weapon", item=lamp, **on) == "no_weapon"
    table.do(table.owner, "destroy_weapon", item=weapon, **on)
    assert table.refused(table.owner, "destroy_weapon", item=table[harin].sheet.weapons[0].id, **on) == "no_wound"


def test_one_with_no_weapon_has_none_to_choose(table, sena):
    table.do(table.other, "remove_item", character=sena, item=table[sena].sheet.weapons[0].id)
    assert not fall(table, sena, 3).wound_open


@pytest.mark.parametrize(
    ("face", "name", "given", "voidable"),
    [
        (4, "regain_vitality", {}, False),
        (4, "roll_vigour", {}, False),
        (1, "revive", {}, False),
        (4, "correct", {"vitality": 13}, False),
        (1, "correct", {"dead": False}, False),
        (4, "correct", {"done": True}, True),
        (4, "start_scene", None, False),
    ],
)
def test_a_fatal_wound_is_voided_only_until_play_has_moved_on(table, harin, face, name, given, voidable):
    fall(table, harin, face)
    table.do(table.gm, name, **({} if given is None else {"character": harin, **given}))
    assert bool(table[harin].sheet.wound) == voidable


@pytest.mark.parametrize(
    ("steps", "vitality"),
    [
        ([("regain_vitality", {"amount": 5})], 5),
        ([("void_fatal_wound", {})], 0),
        ([("correct", {"dead": True})], 0),
        ([("correct", {"vitality": 0, "done": True})], 1),
        ([("roll_vigour", {}), ("void_vigour", {})], 1),
    ],
)
def test_coming_round_next_scene_is_for_one_who_is_still_down_and_alive(table, harin, steps, vitality):
    fall(table, harin, 5)
    for name, given in steps:
        table.do(table.gm, name, character=harin, **given)
    table.do(table.gm, "start_scene")
    assert (table[harin].sheet.vitality, len(table.told("came_round"))) == (vitality, vitality == 1)


def test_revival_keeps_what_vitality_there_is_and_vitality_follows_its_maximum(table, harin):
    table.do(table.gm, "correct", character=harin, dead=True, vitality=9), table.do(table.gm, "revive", character=harin)
    assert table[harin].sheet.vitality == 9
    table.do(table.gm, "build", character=harin, base_vitality=5)
    assert table[harin].sheet.vitality == 5
    table.do(table.gm, "correct", character=harin, vitality=5, done=True)
    table.do(table.gm, "correct", character=harin, vigour=3)
    assert table[harin].sheet.vitality == 8


def test_vigour_from_an_earlier_game_session_is_not_voided(table, harin):
    table.do(table.gm, "start_session"), table.do(table.owner, "roll_vigour", character=harin)
    table.do(table.gm, "start_session")
    assert table.refused(table.gm, "void_vigour", character=harin) == "no_vigour"
    table.do(table.gm, "correct", character=harin, vigour=4, vigour_due=False)
    assert table.refused(table.gm, "void_vigour", character=harin) == "no_vigour"


def test_a_tap_takes_one_vitality_and_ends_the_offer_to_void_vigour(table, harin):
    (
        table.do(table.owner, "roll_vigour", dice=[2], character=harin),
        table.do(table.owner, "lose_vitality", character=harin),
    )
    assert (table[harin].sheet.vitality, table[harin].sheet.vigour_voidable) == (14, False)
    table.do(table.owner, "lose_vitality", character=harin, amount=1)
    assert table[harin].sheet.vitality == 13


def test_the_dead_roll_no_vigour(table, harin):
    fall(table, harin, 1)
    assert table.refused(table.owner, "roll_vigour", character=harin) == "dead"


def test_forgotten_vigour_is_no_healing_in_the_middle_of_a_combat(table, harin, sena):
    table.do(table.gm, "next_round"), table.do(table.owner, "lose_vitality", character=harin)
    assert table.refused(table.owner, "roll_vigour", character=harin) == "in_combat"
    assert table.do(table.other, "roll_vigour", dice=[3], character=sena)["vigour"] == 3


def test_saving_a_value_as_it_is_leaves_a_roll_voidable(table, harin, sena):
    fall(table, harin, 4), table.do(table.other, "roll_vigour", character=sena)
    table.do(table.gm, "correct", character=harin, dead=False)
    table.do(table.gm, "correct", character=sena, vitality=table[sena].sheet.vitality)
    assert table[harin].sheet.wound and table[sena].sheet.vigour_voidable


@pytest.mark.parametrize(
    ("first", "name", "given", "then"),
    [
        ({"vitality": 0}, "regain_vitality", {"amount": 99}, "roll_vigour"),
        ({"dead": True}, "revive", {}, "lose_vitality"),
        ({"dead": True}, "correct", {"dead": False}, "lose_vitality"),
        (None, "void_vigour", {}, "lose_vitality"),
    ],
)
def test_an_undo_does_not_reach_back_past_vigour_or_a_fall(table, harin, first, name, given, then):
    table.do(table.gm, "correct" if first else "roll_vigour", character=harin, **(first or {}))
    table.do(table.gm, name, character=harin, **given)
    receipt = table.receipt
    table.do(table.gm, then, character=harin, **({"amount": 99} if then == "lose_vitality" else {}))
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.gm, receipt)


@pytest.mark.parametrize("name", ["add_item", "remove_item", "mend_item"])
def test_an_undo_takes_no_weapon_from_under_the_fatal_wound_table(table, sena, name):
    if name == "mend_item":
        fall(table, sena, 3), table.do(table.other, "regain_vitality", character=sena)
    given = {"name": "Knife", "weapon": True} if name == "add_item" else {"item": "i1"}
    table.do(table.other, name, character=sena, **given)
    receipt = table.receipt
    table.do(table.other, "lose_vitality", character=sena, amount=99)
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.other, receipt)


def test_a_new_scene_reaches_someone_whose_build_is_reopened(table, harin):
    fall(table, harin, 5)
    table.do(table.gm, "reopen", character=harin), table.do(table.gm, "start_scene")
    table.do(table.gm, "finish", character=harin)
    assert table[harin].sheet.vitality == 1
    assert table.refused(table.gm, "void_fatal_wound", character=harin) == "no_wound"


@pytest.mark.parametrize(("clock", "then"), [("start_session", "lose_vitality"), ("start_scene", "regain_vitality")])
def test_undoing_the_clock_offers_no_void_of_a_roll_that_vitality_has_moved_on_from(table, harin, clock, then):
    table.do(table.gm, "start_session"), table.do(table.owner, "roll_vigour", character=harin)
    if clock == "start_scene":
        fall(table, harin, 4)
    table.do(table.gm, clock)
    started = table.receipt
    table.do(table.owner, then, character=harin, amount=3)
    changed = table.receipt
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.gm, started)
    table.undo(table.owner, changed), table.undo(table.gm, started)


def test_the_log_tells_only_what_was_really_regained(table, harin):
    table.do(table.owner, "lose_vitality", character=harin, amount=2)
    table.do(table.owner, "regain_vitality", character=harin, amount=6)
    assert [(each["by"], each["left"]) for each in table.told("vitality_changed")] == [(-2, 11), (2, 13)]
