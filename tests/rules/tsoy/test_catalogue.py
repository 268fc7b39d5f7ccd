import unicodedata
from random import Random

import pytest

from rules.games import game
from rules.games.tsoy import abroad, builder, catalogue, creation, picks
from rules.games.tsoy.skills import SKILLS, skill_called, skill_name, skills_of
from rules.games.tsoy.traits import Key, Secret
from tests.cast import sample
from tests.rules.harness import Harness

FIRE = {"name": "Secret of Fire", "shape": "mighty", "text": "Set it alight.", "skill": "pray", "cost": 3}
HOME = {"name": "Key of Home", "shape": "situation", "buyoff": "Leave for good", "cap": 2}


@pytest.fixture
def table():
    return Harness(game("tsoy"))


def add(table, name="항해", category="outdoor"):
    return table.do(table.gm, "add_skill", name=name, category=category, pool="vigor")["id"]


def problems(table, character):
    return [each.code for each in table.system.problems(table[character].sheet, table.rules)]


def test_an_added_skill_is_listed_in_its_category_raised_and_rolled(table):
    hero = table.ready(table.owner, "warrior", xp=10)
    id = add(table)
    assert list(skills_of(table.rules))[12] == id
    table.do(table.owner, "advance", character=hero, skills=[unicodedata.normalize("NFD", "항해"), "aim"])
    assert table.do(table.owner, "roll", dice=[3, 4], character=hero, skill="항해")["total"] == 8
    assert not problems(table, hero)


@pytest.mark.parametrize("name", ["sway", "운동 신경", "Stay  Up", "S.w.a.y", "항 해"])
def test_two_skills_never_share_a_spelling(table, name):
    add(table)
    assert table.refused(table.gm, "add_skill", name=name, category="craft", pool="reason") == "skill_exists"


def test_a_skill_with_no_letters_still_gets_an_id(table):
    assert skill_called("⚓", table.rules) is None
    id = add(table, "⚓")
    assert skill_called("⚓", table.rules).id == id


def test_a_renamed_skill_answers_to_both_names_until_it_is_put_back(table):
    table.do(table.gm, "rename_skill", skill="aim", name="Gunnery")
    assert skill_name("aim", table.rules) == "Gunnery"
    assert {skill_called(name, table.rules).id for name in ("gunnery", "Aim", "맞추기")} == {"aim"}
    assert table.refused(table.gm, "rename_skill", skill="melee", name="GUNNERY") == "skill_exists"
    table.do(table.gm, "rename_skill", skill="gunnery")
    assert table.rules.skill_edits == {}


def test_a_hidden_skill_is_kept_by_those_who_have_it_and_offered_to_nobody_else(table):
    warrior, priest = table.ready(table.owner, "warrior", xp=10), table.ready(table.other, "priest", xp=10)
    sheets = table.table.characters
    table.do(table.gm, "hide_skill", skill="aim")
    assert table.table.characters == sheets
    assert "aim" not in list(skills_of(table.rules)) and skills_of(table.rules)["aim"].pool == "vigor"
    assert not problems(table, warrior)
    table.do(table.owner, "advance", character=warrior, skills=["aim", "climbing"])
    assert table.refused(table.other, "advance", character=priest, skills=["aim"]) == "skill_hidden"
    draft = table.draft(table.other)
    assert table.refused(table.other, "build", character=draft, revision=1, skills={"aim": 1}) == "skill_hidden"
    table.do(table.gm, "hide_skill", skill="aim", hidden=False)
    table.do(table.other, "advance", character=priest, skills=["aim"])


def test_hiding_nearly_everything_leaves_every_ready_character_legal(table):
    heroes = [table.ready(table.owner, each) for each in table.system.ready_characters(table.rules)]
    assert table.refused(table.gm, "hide_skill", skill="stay_up") == "skill_needed"
    for id in SKILLS.keys() - {"stay_up"}:
        table.do(table.gm, "hide_skill", skill=id)
    assert not any(problems(table, hero) for hero in heroes)


def test_a_surprise_uses_the_campaigns_skills(table):
    add(table)
    table.do(table.gm, "hide_skill", skill="aim")
    builds = [builder.random_build(Random(seed), table.rules) for seed in range(25)]
    assert not any(creation.problems(build, table.rules) or build.score("aim") for build in builds)
    assert any(build.score("항해") for build in builds)


def test_only_an_unused_skill_of_the_campaigns_own_is_deleted(table):
    hero, id = table.ready(table.owner), add(table)
    table.do(table.gm, "correct_build", character=hero, skills={id: 2})
    assert table.refused(table.gm, "remove_skill", skill=id) == "skill_in_use"
    assert table.refused(table.gm, "remove_skill", skill="aim") == "skill_of_the_game"
    table.do(table.gm, "correct_build", character=hero, skills={id: 0})
    table.do(table.gm, "remove_skill", skill=id)
    assert skills_of(table.rules) == SKILLS


def test_points_in_a_skill_that_is_gone_are_kept_and_can_be_taken_out(table):
    id, added, draft = add(table), table.receipt, table.draft(table.owner)
    table.do(table.owner, "build", character=draft, revision=1, skills={id: 2})
    table.undo(table.gm, added)
    assert "skill_unknown" in problems(table, draft) and skills_of(table.rules)[id].name == "항해"
    table.do(table.owner, "build", character=draft, revision=2, skills={id: 0})
    assert "skill_unknown" not in problems(table, draft)


def test_a_sheet_keeps_its_copy_of_the_campaigns_secret_and_key(table):
    secret = table.do(table.gm, "keep_secret", own_secret=FIRE)["id"]
    key = table.do(table.gm, "keep_key", own_key=HOME)["id"]
    assert picks.secrets_of(table.rules)[secret].cost == {"vigor": 3} and key in picks.keys_of(table.rules)
    hero, draft = table.ready(table.owner, xp=30), table.draft(table.other)
    table.do(table.owner, "advance", character=hero, secret="Own Secret of Fire")
    assert table.refused(table.owner, "advance", character=hero, secret=secret) == "secret_held"
    table.do(table.other, "build", character=draft, revision=1, key=key)
    sheets = table.table.characters

    table.do(table.gm, "keep_secret", own_secret=FIRE | {"cost": 2}, replaces=secret)
    table.do(table.gm, "withdraw_key", key=key)
    assert table.table.characters == sheets and not problems(table, hero)
    assert table[draft].sheet.traits.keys[0].kind.buyoff == "Leave for good"
    assert table.refused(table.owner, "advance", character=hero, key=key) == "no_key"


def test_the_catalogue_refuses_twins_gaps_and_too_many(table):
    table.do(table.gm, "keep_key", own_key=HOME)
    assert table.refused(table.gm, "keep_key", own_key=HOME | {"name": "key of HOME"}) == "entry_exists"
    assert table.refused(table.gm, "withdraw_secret", secret="blessing") == "no_entry"
    assert table.refused(table.gm, "keep_secret", own_secret=FIRE | {"skill": None}) == "needs_pool"
    for number in range(1, catalogue.MOST_OWN):
        table.do(table.gm, "keep_key", own_key=HOME | {"name": f"Key {number}"})
    assert table.refused(table.gm, "keep_key", own_key=HOME | {"name": "One more"}) == "catalogue_full"


@pytest.mark.parametrize(
    "name",
    "add_skill rename_skill hide_skill remove_skill keep_secret keep_key withdraw_secret withdraw_key".split(),  # noqa: SIM905
)
def test_it_is_the_gms(table, name):
    assert table.refused(table.owner, name) == "gm_only"


def test_a_secret_for_an_unknown_skill_is_refused_as_a_choice_but_read_from_a_file(table):
    hero = table.ready(table.owner, xp=10)
    assert table.refused(table.owner, "advance", character=hero, secret="enhancement", skill="항해") == "no_skill"
    assert table.refused(table.gm, "keep_secret", own_secret=FIRE | {"skill": "항해"}) == "no_skill"
    written = table.system.file_sheet(**sample()["sheet"] | {"secrets": [{"id": "enhancement", "skill": "항해"}]})
    visitor = table.give(table.other, table.system.from_file(written, table.rules)[0], "draft")
    assert problems(table, visitor) == ["skill_unknown"]
    add(table)
    assert not problems(table, visitor)


def test_the_campaigns_own_skills_have_a_limit(table, monkeypatch):
    monkeypatch.setattr(catalogue, "MOST_OWN", 1)
    add(table)
    assert table.refused(table.gm, "add_skill", name="Rowing", category="outdoor", pool="vigor") == "catalogue_full"


def test_a_description_is_changed_without_the_name(table):
    skill = add(table)
    for id, name in [(skill, "항해"), ("melee", "Melee")]:
        for given in ({}, {"name": name}):
            table.do(table.gm, "rename_skill", skill=id, about="At sea", **given)
            assert (str(skills_of(table.rules)[id].name), skills_of(table.rules)[id].about) == (name, "At sea")
    table.do(table.gm, "hide_skill", skill="aim")
    assert (skill_name("aim", table.rules), skills_of(table.rules)["aim"].about) == (
        SKILLS["aim"].name,
        SKILLS["aim"].about,
    )


@pytest.mark.parametrize("user", ["catalogue", "sheet"])
def test_a_skill_that_a_secret_names_is_in_use(table, user):
    used, unused = add(table), add(table, "Rowing")
    if user == "catalogue":
        table.do(table.gm, "keep_secret", own_secret=FIRE | {"skill": used})
    else:
        table.do(table.gm, "correct_build", character=table.ready(table.owner), secret="enhancement", skill=used)
    assert table.refused(table.gm, "remove_skill", skill=used) == "skill_in_use"
    table.do(table.gm, "remove_skill", skill=unused)


@pytest.mark.parametrize("tied", ["item", "bonus"])
def test_a_skill_that_gear_is_tied_to_is_in_use(table, tied):
    hero, id = table.ready(table.owner), add(table)
    item = table.do(table.gm, "add_item", character=hero, name="Sextant", skill=id if tied == "item" else None)["id"]
    if tied == "bonus":
        table.do(table.gm, "add_bonus", character=hero, item=item, kind="weapon", situation="A race", skill=id)
    assert table.refused(table.gm, "remove_skill", skill=id) == "skill_in_use"
    table.do(table.gm, "remove_item", character=hero, item=item)
    table.do(table.gm, "remove_skill", skill=id)


def test_a_hidden_skill_can_be_set_to_nothing_in_the_builder(table):
    table.do(table.gm, "hide_skill", skill="aim")
    table.do(
        table.owner, "build", character=(draft := table.draft(table.owner)), revision=1, skills={"aim": 0, "melee": 1}
    )
    assert table[draft].sheet.build.skills == {"melee": 1}


def test_a_file_carries_just_the_campaigns_own_skills_that_its_sheet_uses(table):
    hero, used = table.ready(table.owner, "warrior"), add(table)
    add(table, "Rowing"), table.do(table.gm, "rename_skill", skill="melee", name="Swordplay")
    assert "own_skills" not in table.system.to_file(table[hero].sheet, table.rules)
    table.do(table.gm, "correct_build", character=hero, skills={used: 1})
    assert list(table.system.to_file(table[hero].sheet, table.rules)["own_skills"]) == [used]


def test_the_campaigns_own_skill_keeps_its_name_when_only_described(table):
    skill = add(table, "Deep Rowing")
    table.do(table.gm, "rename_skill", skill=skill, about="Far from shore")
    assert skill_name(skill, table.rules) == "Deep Rowing"


def test_two_skills_with_no_letters_get_an_id_each(table):
    assert len({"", add(table, "⚓"), add(table, "⚔")}) == 3


@pytest.mark.parametrize(
    ("given", "name"), [({"own_secret": FIRE}, "Secret of Fire"), ({"own_key": HOME}, "Key of Home")]
)
def test_a_home_made_entry_taken_twice_is_refused_by_its_name(table, given, name):
    hero = table.ready(table.owner, "warrior", xp=20)
    table.do(table.owner, "advance", character=hero, **given)
    assert name in str(table.refusal(table.owner, "advance", character=hero, **given).message)


def test_a_mighty_secret_costs_two_or_three(table):
    id = table.do(table.gm, "keep_secret", own_secret={name: FIRE[name] for name in FIRE if name != "cost"})["id"]
    assert picks.secrets_of(table.rules)[id].cost == {"vigor": 2}
    assert {table.refused(table.gm, "keep_secret", own_secret=FIRE | {"cost": cost}) for cost in (1, 4)} == {
        "malformed"
    }


def test_what_the_campaign_does_not_know_is_shown_by_its_id_and_never_offered(table):
    assert skill_name("juggling", table.rules) == "juggling" and skills_of(table.rules)["juggling"].hidden
    assert (Secret(id="flight").kind.name, Key(id="greed").kind.name) == ("flight", "greed")


def test_a_file_carries_an_added_skill_that_only_the_creation_build_had(table):
    hero, id = table.ready(table.owner, "warrior"), add(table)
    table[hero].sheet.build.skills[id] = 1
    table.do(table.gm, "correct_build", character=hero, skills={id: 0})
    assert list(table.system.to_file(table[hero].sheet, table.rules)["own_skills"]) == [id]


def test_offering_stay_up_again_is_no_attempt_to_hide_it(table):
    table.do(table.gm, "hide_skill", skill="stay_up", hidden=False)
    assert table.log == []


@pytest.mark.parametrize("name", ["AK-47", "１st Aid", "Reason", "체력"])
def test_a_skill_takes_no_name_that_a_typed_line_would_misread(name):
    table = Harness(game("tsoy"))
    assert table.refused(table.gm, "add_skill", name=name, category="fighting", pool="vigor") == "skill_name"
    assert table.refused(table.gm, "rename_skill", skill="melee", name=name) == "skill_name"


def test_a_file_names_an_added_skill_that_only_gear_is_tied_to(table):
    hero, id = table.ready(table.owner), add(table, "Deep Rowing")
    table.do(table.gm, "add_item", character=hero, name="Oar", skill=id)
    written = table.system.to_file(table[hero].sheet, table.rules)
    elsewhere = table.system.preset()
    sheet, _played = table.system.from_file(table.system.file_sheet(**written), elsewhere)
    assert "Deep Rowing" in repr(abroad.describe(sheet, elsewhere).entries)
