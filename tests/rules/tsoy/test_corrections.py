import pytest

from rules.games import game
from rules.games.tsoy import corrections
from rules.games.tsoy.keys import last_paid
from rules.inputs import parse
from rules.refusals import Refused
from tests.rules.harness import Harness
from tests.rules.tsoy.scene import Scene

PLAY = [
    ("correct_pool", {"pool": "vigor", "current": 1}),
    ("correct_harm", {"state": "broken", "damage": 6}),
    ("correct_item", {"item": "0-0", "name": "Sword"}),
]


@pytest.fixture
def table():
    return Harness(game("tsoy"))


@pytest.fixture
def hero(table):
    """Vigor 6, Melee 5; Disarm and Knock-back; Victory and Vengeance."""
    return table.ready(table.owner, "warrior", xp=20)


@pytest.mark.parametrize(
    ("given", "read", "after"),
    [
        ({"pools": {"vigor": 9}}, lambda traits: traits.pools["vigor"], 9),
        ({"skills": {"근접전투": 10}}, lambda traits: traits.score("melee"), 10),
        ({"skills": {"melee": 0}}, lambda traits: "melee" in traits.skills, False),
        ({"ranks": {"social": 1}}, lambda traits: traits.rank("social"), 1),
        ({"secret": "blessing"}, lambda traits: traits.secrets[-1].id, "blessing"),
        ({"drop_secret": "disarm"}, lambda traits: [each.id for each in traits.secrets], ["knock_back"]),
        (
            {"drop_key": "Victory"},
            lambda traits: ([each.id for each in traits.keys], traits.bought_off),
            (["vengeance"], []),
        ),
        (
            {"drop_key": "vengeance", "key": "vengeance", "subject": "Duke"},
            lambda traits: traits.keys[1].subject,
            "Duke",
        ),
    ],
)
def test_a_build_correction_is_a_free_legal_step_with_a_line_and_an_undo(table, hero, given, read, after):
    before = table[hero].sheet
    table.do(table.gm, "correct_build", character=hero, **given)
    sheet = table[hero].sheet
    assert read(sheet.traits) == after != read(before.traits)
    assert (sheet.build, table[hero].xp, table[hero].status) == (before.build, 20, "approved")
    assert not table.system.problems(sheet, table.rules) and len(table.told("build_corrected")) == 1
    table.undo(table.gm)
    assert table[hero].sheet == before


def test_later_advances_build_on_a_correction(table, hero):
    table.do(table.gm, "correct_build", character=hero, ranks={"social": 2}, skills={"sway": 9})
    table.do(table.owner, "advance", character=hero, skills=["sway", "aim"])
    assert table[hero].sheet.traits.score("sway") == 10
    assert not table.system.problems(table[hero].sheet, table.rules)


def test_a_pool_stays_in_range_as_its_maximum_moves(table, hero):
    table.do(table.owner, "spend", character=hero, pool="vigor", amount=5)
    seen = []
    for most in (2, 4):
        table.do(table.gm, "correct_build", character=hero, pools={"vigor": most})
        seen.append(table[hero].sheet.pools["vigor"].current)
    assert seen == [0, 2]
    assert table.refused(table.gm, "correct_pool", character=hero, pool="vigor", current=5) == "pool_over"


def test_the_gm_can_give_back_a_key_that_was_bought_off(table, hero):
    table.do(table.owner, "buy_off", character=hero, key="victory")
    table.do(table.gm, "correct_build", character=hero, key="victory")
    assert table[hero].sheet.traits.bought_off == []
    table.do(table.owner, "claim_key", character=hero, key="victory", xp=1)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"secret": "disarm"}, "secret_held"),
        ({"key": "victory"}, "key_held"),
        ({"drop_key": "coward"}, "not_held"),
        ({"skills": {"melee": 11}}, "malformed"),
        ({"skills": {"flying": 1}}, "no_skill"),
        ({"ranks": {"innate": 2}}, "no_category"),
        ({"pools": {"vigor": 0}}, "malformed"),
        ({"pools": {"vigor": 1}, "revision": 0}, "stale"),
    ],
)
def test_what_even_the_gm_cannot_do(table, hero, given, code):
    assert table.refused(table.gm, "correct_build", character=hero, **given) == code


def test_two_of_a_key_are_told_apart_and_five_is_still_the_most(table, hero):
    for foe in ("Ann", "Bo Ra", "Cy"):
        table.do(table.gm, "correct_build", character=hero, key="vengeance", subject=foe)
    assert table.refused(table.gm, "correct_build", character=hero, key="coward") == "key_limit"
    assert table.refused(table.gm, "correct_build", character=hero, drop_key="vengeance") == "not_held"
    table.do(table.gm, "correct_build", character=hero, drop_key="vengeance:bo ra")
    assert [key.subject for key in table[hero].sheet.traits.keys][2:] == ["Ann", "Cy"]


def test_setting_what_is_already_so_leaves_no_trace(table, hero):
    before = table[hero]
    table.do(table.gm, "correct_build", character=hero, pools={"vigor": 6}, ranks={"fighting": 1})
    table.do(table.gm, "correct_pool", character=hero, pool="vigor", current=6)
    table.do(table.gm, "correct_harm", character=hero, state="unhurt", damage=0)
    assert table[hero] == before and not table.log


def test_damage_is_added_as_a_wound_and_taken_off_the_newest(table, hero):
    def wounds(**given):
        table.do(table.gm, "correct_harm", character=hero, **given)
        return [(wound.amount, wound.cause) for wound in table[hero].sheet.harm.wounds]

    assert wounds(damage=3, cause="Fall") == [(3, "Fall")]
    assert wounds(damage=20, cause="Fire") == [(3, "Fall"), (17, "Fire")]
    assert wounds(damage=2) == [(2, "Fall")]
    assert wounds(damage=0) == [] and not table.state.checks


@pytest.mark.parametrize(("name", "given"), PLAY)
def test_an_owner_corrects_play_only_at_a_trusted_table(table, hero, name, given):
    before = table[hero].sheet
    assert table.refused(table.owner, name, character=hero, **given) == "not_trusted"
    table.do(table.gm, "set_house_rules", settings={"trust_the_table": True})
    assert table.refused(table.other, name, character=hero, **given) == "not_yours"
    assert table.refused(table.owner, "correct_build", character=hero, skills={"aim": 9}) == "gm_only"
    table.do(table.owner, name, character=hero, **given)
    assert table[hero].sheet != before and table.heard_by(table.other)[-1].type.endswith("_corrected")
    table.undo(table.owner)
    assert table[hero].sheet == before


@pytest.mark.parametrize(("name", "given"), [*PLAY, ("correct_build", {"skills": {"aim": 9}})])
def test_players_hear_nothing_of_an_npcs_corrections(table, hero, name, given):
    npc = table.give(table.gm, table[hero].sheet, "npc")
    table.do(table.gm, name, character=npc, **given)
    assert table.log and not table.heard_by(table.owner)


def test_an_extras_skill_can_be_corrected_to_nothing():
    table = Scene()
    guard = table.npc("3, Sway 0")
    table.do(table.gm, "correct_build", character=guard, skills={"melee": 0})
    assert [table[guard].sheet.score(id) for id in ("melee", "sway", "aim")] == [0, 0, 3]


def test_a_corrected_sheet_comes_back_whole_from_its_file(table, hero):
    home = {"name": "Key of Home", "shape": "motivation", "buyoff": "Leave"}
    table.do(table.gm, "add_skill", name="항해", category="outdoor", pool="vigor")
    table.do(table.owner, "buy_off", character=hero, key="victory")
    table.do(
        table.gm, "correct_build", character=hero, key="victory", pools={"reason": 9}, skills={"항해": 4, "aim": 0}
    )
    table.do(table.gm, "correct_build", character=hero, ranks={"social": 1}, drop_key="vengeance", own_key=home)
    table.do(table.gm, "correct_build", character=hero, drop_secret="disarm", secret="enhancement", skill="항해")
    table.do(table.owner, "advance", character=hero, skills=["항해", "aim"])
    system, sheet = table.system, table[hero].sheet
    read, _played = system.from_file(parse(system.file_sheet, system.to_file(sheet, table.rules)), table.rules)
    assert read == sheet and not system.problems(read, table.rules)

    elsewhere = system.preset()
    read, _played = system.from_file(parse(system.file_sheet, system.to_file(sheet, table.rules)), elsewhere)
    assert read.traits == sheet.traits


def test_a_pool_is_corrected_to_the_value_given(table, hero):
    table.do(table.gm, "correct_pool", character=hero, pool="vigor", current=2)
    assert table[hero].sheet.pools["vigor"].current == 2


def test_a_corrected_state_keeps_its_cause_until_another_is_given_or_it_is_cleared(table, hero):
    for given, cause in [
        ({"state": "bloodied", "cause": "A fall"}, "A fall"),
        ({"state": "bloodied", "cause": "Rain", "damage": 1}, "A fall"),
        ({"state": "broken"}, "A fall"),
        ({"state": "unhurt", "cause": "Rest"}, ""),
    ]:
        table.do(table.gm, "correct_harm", character=hero, **given)
        assert table[hero].sheet.harm.cause == cause


def test_more_of_the_same_cause_joins_its_wound_and_a_wound_of_one_is_kept(table, hero):
    for damage, cause in [(2, "A fall"), (3, "A fall"), (6, "Rain"), (4, "")]:
        table.do(table.gm, "correct_harm", character=hero, damage=damage, cause=cause)
    assert [(each.amount, each.cause) for each in table[hero].sheet.harm.wounds] == [(3, "A fall"), (1, "Rain")]


def test_a_skill_or_an_item_set_to_what_it_is_leaves_no_line(table, hero):
    item = table[hero].sheet.gear[0]
    table.do(table.gm, "correct_build", character=hero, skills={"melee": 5})
    table.do(table.gm, "correct_item", character=hero, item=item.id, name=item.name, note=item.note)
    assert not table.log


def test_an_npcs_advances_are_not_counted_twice_by_a_correction(table):
    npc = table.ready(table.gm, "warrior", "npc")
    before = table[npc].sheet.traits
    table.do(table.gm, "correct_build", character=npc, skills={"sway": 9})
    assert (table[npc].sheet.traits.pools, table[npc].sheet.score("melee")) == (before.pools, 5)


def test_damage_added_to_a_full_list_of_wounds_joins_the_newest(table, hero, monkeypatch):
    monkeypatch.setattr(corrections, "MOST_WOUNDS", 2)
    for total, cause in enumerate(("A fall", "A bite", "A burn"), 1):
        table.do(table.gm, "correct_harm", character=hero, damage=total, cause=cause)
    assert [(each.cause, each.amount) for each in table[hero].sheet.harm.wounds] == [("A fall", 1), ("A bite", 2)]


def reword(table, hero, what, id, old, new):
    table.do(table.gm, "correct_build", character=hero, subject=new, **{f"drop_{what}": f"{id}:{old}", what: id})


def test_a_key_whose_subject_is_reworded_keeps_what_it_has_paid(table, hero):
    table.do(table.owner, "advance", character=hero, key="vow")
    table.do(table.owner, "claim_key", character=hero, key="vow", xp=1)
    claim = table.receipt
    reword(table, hero, "key", "vow", "", "Never to lei")
    reword(table, hero, "key", "vow", "never to lei", "Never to lie")
    assert table.refused(table.owner, "claim_key", character=hero, key="vow", xp=1) == "key_capped"
    assert last_paid(table[hero].sheet, table[hero].sheet.traits.keys[-1])
    table.undo(table.gm, claim)
    table.do(table.owner, "claim_key", character=hero, key="vow", xp=1)


@pytest.mark.parametrize("moment", range(3))
def test_an_imbuement_gives_one_bonus_whenever_it_is_reworded(table, hero, moment):
    given = {"character": hero, "item": "0-0", "kind": "weapon", "situation": "duels"}
    table.do(table.owner, "advance", character=hero, secret="imbuement", subject="Swrod")
    position = len(table[hero].sheet.history) - 1
    steps = [
        lambda: table.do(table.owner, "imbue", **given),
        lambda: table.do(table.gm, "answer_request", request=table.state.requests[0].id),
    ]
    steps.insert(moment, lambda: reword(table, hero, "secret", "imbuement", ":swrod", "Sword"))
    for step in steps:
        step()
    assert table.refused(table.owner, "imbue", **given) == "imbued"
    table.do(table.gm, "reopen", character=hero)
    at = {"character": hero, "revision": table[hero].revision}
    assert table.refused(table.owner, "take_back_advance", position=position, **at) == "used_up"


def test_a_rewording_stands_once_the_imbuement_has_been_spent_under_it(table, hero):
    table.do(table.owner, "advance", character=hero, secret="imbuement", subject="Swrod")
    reword(table, hero, "secret", "imbuement", ":swrod", "Sword")
    rewording = table.receipt
    table.do(table.owner, "imbue", character=hero, item="0-0", kind="weapon", situation="duels")
    table.do(table.gm, "answer_request", request=table.state.requests[0].id)
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.gm, rewording)
    table.undo(table.gm), table.undo(table.gm, rewording)


@pytest.mark.parametrize("action", ["take_back_advance", "surprise_me"])
def test_a_reworded_key_goes_with_its_refund(table, hero, action):
    reword(table, hero, "key", "vengeance", "the general who never came", "The general")
    table.do(table.gm, "reopen", character=hero)
    given = {"position": 1} if action == "take_back_advance" else {}
    table.do(table.owner, action, character=hero, revision=table[hero].revision, **given)
    assert len(table[hero].sheet.traits.keys) == 1


def test_a_reworded_key_can_be_swapped_until_it_is_bought_off(table):
    hero = table.ready(table.owner, "woodsman")
    reword(table, hero, "key", "mission", "plant the forest again", "Find good ground")
    table.do(table.owner, "buy_off", character=hero, key="mission")
    table.do(table.gm, "reopen", character=hero)
    assert table.refused(table.owner, "build", character=hero, revision=table[hero].revision, key="coward") == "used_up"

    hero = table.ready(table.owner, "woodsman")
    reword(table, hero, "key", "mission", "plant the forest again", "Find good ground")
    table.do(table.gm, "reopen", character=hero)
    table.do(table.owner, "build", character=hero, revision=table[hero].revision, key="coward")
    assert [key.id for key in table[hero].sheet.traits.keys] == ["coward", "conscience"]


def test_a_second_key_under_the_old_subject_has_a_cap_of_its_own():
    table = Harness(game("tsoy"), repeat_advances=True)
    hero = table.ready(table.owner, "warrior", xp=20)
    table.do(table.owner, "advance", character=hero, key="vow")
    reword(table, hero, "key", "vow", "", "Never to lie")
    table.do(table.owner, "advance", character=hero, key="vow")
    for subject in ("", "Never to lie"):
        table.do(table.owner, "claim_key", character=hero, key="vow", subject=subject, xp=1)
    assert table[hero].xp == 2


def test_a_second_imbuement_under_the_old_subject_spends_only_itself():
    table = Harness(game("tsoy"), repeat_advances=True)
    hero = table.ready(table.owner, "warrior", xp=20)
    table.do(table.owner, "advance", character=hero, secret="imbuement")
    reword(table, hero, "secret", "imbuement", ":", "Sword")
    table.do(table.owner, "advance", character=hero, secret="imbuement")
    for subject in ("", "Sword"):
        item = table.do(table.owner, "add_item", character=hero, name=subject or "Spear")["id"]
        table.do(table.owner, "imbue", character=hero, subject=subject, item=item, kind="weapon", situation="duels")
        table.do(table.gm, "answer_request", request=table.state.requests[0].id)
    assert len(set(table[hero].sheet.imbued)) == 2
