from random import Random

import pytest

from rules.games.tsoy import builder, creation
from rules.games.tsoy.skills import SKILLS
from tests.rules.harness import Harness
from tests.rules.tsoy.written import TSOY, broken, sheet_of, written

ARCHETYPES = {  # rank 1, then rank 2
    "warrior": "fighting outdoor illicit craft",
    "thief": "illicit social fighting outdoor",
    "woodsman": "outdoor fighting craft illicit",
    "priest": "priestly artistic social illicit",
    "noble": "social artistic priestly illicit",
    "artisan": "craft artistic outdoor social",
    "artist": "artistic priestly social illicit",
}


@pytest.fixture
def table():
    return Harness(TSOY)


def edit(table, hero, **parts):
    table.do(table.owner, "build", character=hero, revision=table[hero].revision, **parts)
    return table[hero].sheet.build


@pytest.mark.parametrize(
    ("changes", "codes"),
    [
        ({}, []),
        ({"pools": {"vigor": 6, "instinct": 5, "reason": 1}}, []),
        ({"pools": {"vigor": 4}}, ["pool_total"]),
        ({"pools": {"vigor": 2}}, ["pool_total"]),
        ({"pools": {"vigor": 7, "instinct": 4, "reason": 1}}, ["pool_range"]),
        ({"pools": {"vigor": None, "instinct": 6, "reason": 6}}, ["pool_range"]),
        ({"ranks": {"innate": 1}}, []),
        ({"ranks": {"innate": 2}}, ["rank_innate"]),
        ({"ranks": {"magic": 3}}, ["rank_unknown"]),
        ({"ranks": {"craft": None}}, ["rank_missing"]),
        ({"ranks": {"craft": 2}}, ["rank_count", "rank_count"]),
        ({"skills": {"sway": 2}}, ["skill_points"]),
        ({"skills": {"reaction": 1}}, ["skill_points"]),
        ({"skills": {"sway": 4, "resist": 0}}, ["skill_high"]),
        ({"skills": {"deceit": 3, "music": 0}}, ["skill_high"]),
        ({"skills": {"animal_ken": 3, "melee": 0}}, ["skill_high"]),
        ({"skills": {"deceit": 1, "theft": 1}}, []),
        ({"skills": {"deceit": 1, "theft": 1, "discern_truth": 1, "pray": 1}}, ["skill_count"]),
        ({"skills": {"animal_ken": 1, "aim": 1}}, []),
        ({"skills": {"juggling": 1}}, ["skill_unknown"]),
        ({"secrets": []}, ["secret_missing"]),
        ({"secrets": ["contacts", "disarm"]}, ["secret_count"]),
        ({"secrets": ["flight"]}, ["secret_unknown"]),
        ({"keys": []}, ["key_missing"]),
        ({"keys": ["coward", "victory"]}, ["key_count"]),
        ({"keys": ["sloth"]}, ["key_unknown"]),
    ],
)
def test_the_four_steps(changes, codes):
    assert broken(sheet_of(written(**changes))) == codes


@pytest.mark.parametrize(
    ("skills", "codes"),
    [
        ({"reaction": 2, "resist": 3, "athletics": 2, "stay_up": 2}, []),
        ({"reaction": 0, "resist": 3, "athletics": 3, "stay_up": 2}, ["skill_low"]),
        ({"reaction": 1, "resist": 4, "athletics": 2, "stay_up": 2}, ["skill_high"]),
    ],
)
def test_the_english_text_gives_each_innate_skill_a_free_point_under_the_same_cap(skills, codes):
    rules = TSOY.preset("english")
    assert broken(sheet_of(written(skills=skills), rules), rules) == codes


@pytest.mark.parametrize(("archetype", "categories"), ARCHETYPES.items())
def test_an_archetype_fills_in_the_ranks(table, archetype, categories):
    ranks = edit(table, table.draft(table.owner), archetype=archetype.title()).ranks
    assert [ranks[category] for category in categories.split()] == [1, 2, 2, 2]
    assert sorted(ranks.values()) == [1, 2, 2, 2, 3, 3, 3]


def test_a_blank_draft_is_built_a_step_at_a_time_and_keeps_its_unspent_xp(table):
    hero, sheet = table.draft(table.owner), written()["sheet"]
    edit(table, hero, pools={"vigor": 3, "reason": 5})
    edit(table, hero, archetype="noble", skills={"운동신경": 3, "theft": 1})
    edit(table, hero, skills=sheet["skills"] | {"theft": 0})
    edit(table, hero, secret="contacts")
    assert edit(table, hero, key="mission", subject=sheet["keys"][0]["subject"]) == sheet_of(written()).build
    table.do(table.owner, "submit", character=hero)
    assert table[hero].xp == 50


def test_a_player_writes_their_own_secret_and_key(table):
    hero = table.give(table.owner, sheet_of(written()), "draft")
    secret = {"name": "Silver Tongue", "shape": "unusual", "text": "Sway a ghost.", "skill": "영향력"}
    build = edit(table, hero, own_secret=secret, own_key={"name": "Home", "shape": "situation", "buyoff": "Stay."})
    assert (build.secrets[0].own.skill, build.secrets[0].own.pool) == ("sway", "instinct")
    assert [tier.xp for tier in build.keys[0].kind.tiers] == [1, 2, 5]
    assert broken(table[hero].sheet) == []


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"revision": 2, "pools": {"vigor": 1}}, "stale"),
        ({"pools": {"luck": 1}}, "malformed"),
        ({"ranks": {"craft": 4}}, "malformed"),
        ({"ranks": {"innate": 2}}, "no_category"),
        ({"skills": {"juggling": 1}}, "no_skill"),
        ({"secret": "flight"}, "no_secret"),
        ({"secret": "enhancement"}, "needs_skill"),
        ({"key": "sloth"}, "no_key"),
    ],
)
def test_what_the_builder_refuses(table, given, code):
    assert table.refused(table.owner, "build", character=table.draft(table.owner), **{"revision": 1} | given) == code


@pytest.mark.parametrize("name", ["build", "surprise_me"])
def test_an_approved_build_is_closed(table, name):
    assert table.refused(table.owner, name, character=table.ready(table.owner), revision=1) == "approved"


@pytest.mark.parametrize("preset", TSOY.presets)
def test_surprise_me_is_legal_and_varied_and_refunds_advances(preset):
    table, builds = Harness(TSOY, preset), set()
    hero = table.draft(table.owner)
    for _again in range(30):
        table.do(table.owner, "advance", character=hero, pool="vigor")
        table.do(table.owner, "surprise_me", character=hero, revision=table[hero].revision)
        assert (broken(table[hero].sheet, table.rules), table[hero].xp) == ([], 50)
        builds.add(table[hero].sheet.model_dump_json())
    assert len(builds) == 30


@pytest.mark.parametrize("preset", TSOY.presets)
@pytest.mark.parametrize(("starting_xp", "spent"), [(0, 0), (25, 20), (50, 50), (200, 50)])
def test_the_ready_characters_are_legal_and_affordable(preset, starting_xp, spent):
    rules = Harness(TSOY, preset, starting_xp=starting_xp).rules
    ready = TSOY.ready_characters(rules)
    assert ready.keys() == ARCHETYPES.keys()
    for each in ready.values():
        assert broken(each.sheet, rules) == []
        assert each.xp_spent == sum(step.cost for step in each.sheet.history) == spent


@pytest.mark.parametrize(
    ("preset", "skills", "skill", "score", "code"),
    [
        ("korean", {"wealth": 1, "sway": 1}, "command", 1, None),
        ("korean", {"wealth": 1, "sway": 1, "command": 1}, "music", 1, "skill_count"),
        ("korean", {"wealth": 1, "sway": 1, "command": 1}, "sway", 2, "skill_points"),
        ("korean", {"wealth": 2, "sway": 2}, "sway", 2, None),
        ("english", {"melee": 3, "scrapping": 3, "battle": 3}, "resist", 2, None),
        ("english", {"melee": 3, "scrapping": 3, "battle": 3}, "resist", 3, "skill_points"),
    ],
)
def test_why_the_builder_will_not_raise_a_skill(preset, skills, skill, score, code):
    rules = TSOY.preset(preset)
    build = TSOY.blank_sheet(rules).build
    assert creation.why_not_start_at(build, SKILLS["sway"], 1, rules) is None
    build.ranks, build.skills = builder.ARCHETYPES["warrior"].ranks, skills
    refusal = creation.why_not_start_at(build, SKILLS[skill], score, rules)
    assert (refusal and refusal.code) == code


def test_a_random_build_has_any_pools_and_a_secret_and_key_that_need_nothing_more():
    builds = [builder.random_build(Random(seed), TSOY.preset()) for seed in range(12)]
    assert {1, 6} & {most for build in builds for most in build.pools.values()}
    for build in builds:
        secret, key = build.secrets[0].kind, build.keys[0].kind
        assert not secret.repeatable and not key.asks_subject and (not secret.skill or build.score(secret.skill))


def test_a_new_random_build_refunds_advances_and_keeps_a_secret_that_the_gm_gave(table):
    hero = table.ready(table.owner, "warrior", "draft")
    table.do(table.gm, "correct_build", character=hero, secret="imbuement", subject="Ring")
    table.do(table.owner, "surprise_me", character=hero, revision=2)
    assert (table[hero].xp, table[hero].sheet.traits.secrets[-1].subject) == (50, "Ring")


@pytest.mark.parametrize(
    ("skills", "left"), [({"sway": 2}, "1 point"), ({}, "0 points"), ({"reaction": 1}, "0 points")]
)
def test_the_builder_says_how_many_points_a_rank_has_left(table, skills, left):
    refusal = creation.why_not_start_at(sheet_of(written(skills=skills)).build, SKILLS["reaction"], 3, table.rules)
    assert f"has {left} left" in str(refusal.message)


def test_a_random_build_may_have_a_pool_of_one_and_a_secret_with_or_without_a_skill(table):
    builds = [builder.random_build(Random(seed), table.rules) for seed in range(40)]
    assert min(min(build.pools.values()) for build in builds) == 1
    assert {bool(build.secrets[0].kind.skill) for build in builds} == {True, False}
