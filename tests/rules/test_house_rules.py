from typing import Annotated

import pytest

from rules.common.house_rules import _checked
from rules.games import all_games, game
from rules.refusals import Refused
from rules.settings import HouseRules, Setting
from rules.words import _
from tests.rules.harness import Harness


@pytest.fixture(params=all_games())
def table(request):
    return Harness(game(request.param))


def extremes(setting):
    return {"switch": [True, False], "number": [setting.least, setting.most], "choice": setting.choices}[setting.kind]


def test_every_plain_field_is_declared_and_every_preset_is_within_its_limits(table):
    declared = table.rules.declared()
    assert {name for name, value in table.rules if isinstance(value, int | str)} <= declared.keys()
    for preset in table.system.presets.values():
        values = {name: getattr(preset.settings, name) for name in declared}
        assert _checked(table.rules, values) == values


def test_any_setting_changes_with_undo_and_touches_no_sheet(table):
    table.ready(table.owner, xp=7), table.draft(table.other)
    sheets = table.table.characters
    for name, setting in table.rules.declared().items():
        before = getattr(table.rules, name)
        for value in (each for each in extremes(setting) if each != before):
            table.do(table.gm, "set_house_rules", settings={name: value})
            assert getattr(table.rules, name) == value
            assert table.told("house_rules_changed")[-1]["changes"] == [
                {"setting": name, "before": before, "after": value}
            ]
            assert table.table.characters == sheets
            table.undo(table.gm)
            assert getattr(table.rules, name) == before


def test_only_the_gm_changes_them(table):
    assert table.refused(table.owner, "set_house_rules", settings={"starting_xp": 1}) == "gm_only"


def test_no_change_makes_no_line(table):
    table.do(table.gm, "set_house_rules", settings={"physical_dice": table.rules.physical_dice})
    assert not table.log


def test_values_are_read_as_people_type_them(table):
    table.do(table.gm, "set_house_rules", settings={"Starting XP": " ３０ ", "physical-dice": "FALSE"})
    assert (table.rules.starting_xp, table.rules.physical_dice) == (30, False)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"starting_xp": -1}, "Starting XP: a whole number from 0 to 1000."),
        ({"starting_xp": "lots"}, "Starting XP: a whole number from 0 to 1000."),
        ({"starting_xp": True}, "Starting XP: a whole number from 0 to 1000."),
        ({"physical_dice": "maybe"}, "settings.physical_dice: must be true or false."),
        ({"starting_xp": 5, "luck": 1}, "settings.luck: there is no such field."),
    ],
)
def test_a_bad_value_is_named(table, settings, said):
    assert str(table.refusal(table.gm, "set_house_rules", settings=settings).message) == said


def test_a_setting_can_be_a_choice():
    class Rules(HouseRules):
        pace: Annotated[str, Setting(_("Name"), _("Text"), choices={"slow": _("Name"), "fast": _("Text")})] = "slow"

    assert _checked(Rules(), {"pace": " FAST"}) == {"pace": "fast"}
    with pytest.raises(Refused):
        _checked(Rules(), {"pace": "brisk"})


def test_limits_never_stop_a_campaign_loading(table):
    assert type(table.rules).model_validate({"starting_xp": 10**6}).starting_xp == 10**6


def test_a_preset_changes_only_its_own_settings():
    table = Harness(game("tsoy"), starting_xp=20, trust_the_table=True, claims_wait_for_gm=True)
    table.do(table.gm, "add_skill", name="Sailing", category="outdoor", pool="vigor")
    before = table.rules
    table.do(table.gm, "set_house_rules", preset="English")
    assert {name: value for name, value in table.rules if value != getattr(before, name)} == {
        "lowest_success": 9,
        "innate_start": 1,
        "repeat_advances": False,
        "tie_hurts_instigator": True,
        "new_intention_costs_round": True,
        "broken_lose_intention": True,
        "gm_gift_dice": True,
    }
    table.do(table.gm, "set_house_rules", preset="korean")
    assert table.rules == before
    assert table.refused(table.gm, "set_house_rules", preset="french") == "no_preset"


def test_xp_is_corrected_through_the_ledger(table):
    hero = table.ready(table.owner, xp=7)
    table.do(table.gm, "correct_xp", character=hero, xp=2, reason="Counted twice")
    assert (table[hero].xp, table.log[-1].xp) == (2, {hero: -5})
    table.undo(table.gm)
    assert table[hero].xp == 7
    assert table.refused(table.gm, "correct_xp", character=hero, xp=-1) == "malformed"


def test_an_owner_corrects_xp_only_at_a_trusted_table(table):
    hero = table.ready(table.owner)
    assert table.refused(table.owner, "correct_xp", character=hero, xp=9) == "not_trusted"
    table.do(table.gm, "set_house_rules", settings={"trust_the_table": True})
    assert table.refused(table.other, "correct_xp", character=hero, xp=9) == "not_yours"
    table.do(table.owner, "correct_xp", character=hero, xp=9)
    assert table[hero].xp == 9


def test_rules_follow_a_preset_until_one_of_its_own_settings_changes():
    korean, english = presets = [each.settings for each in game("tsoy").presets.values()]
    assert english.model_copy(update={"starting_xp": 0}).follows(presets) == [english]
    assert korean.model_copy(update={"lowest_success": 9}).follows(presets) == []


def test_one_setting_changes_without_putting_back_the_default_preset():
    table = Harness(game("tsoy"), "english")
    table.do(table.gm, "set_house_rules", settings={"starting_xp": 5})
    assert (table.rules.lowest_success, table.rules.starting_xp) == (9, 5)


def test_a_game_without_xp_offers_every_other_setting(table):
    hidden = table.rules.declared().keys() - table.rules.offered().keys()
    assert hidden == (set() if table.rules.has_xp else {"starting_xp"})


def test_correcting_xp_to_what_it_is_makes_no_line(table):
    table.do(table.gm, "correct_xp", character=table.ready(table.owner, xp=7), xp=7)
    assert (table.log, table.receipt) == ([], None)


@pytest.mark.parametrize(
    ("how", "value", "words"),
    [({}, True, "On"), ({}, False, "Off"), ({"most": 5}, 0, "0"), ({"choices": {"even": "Even"}}, "even", "Even")],
)
def test_a_setting_in_words(how, value, words):
    assert str(Setting("Name", "About", **how).worded(value)) == words
