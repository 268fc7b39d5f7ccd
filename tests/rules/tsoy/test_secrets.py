"""What each secret costs, rolls and does."""

import pytest

from rules.actions import GM
from rules.games.tsoy import gear, secrets
from rules.games.tsoy.traits import Secret
from tests.rules.tsoy.scene import TSOY, Scene, own


def with_secret(secret, stats=""):
    t = Scene()
    t.a, t.b, t.foe = t.pc(t.owner, stats, secret), t.pc(t.other), t.npc("Melee 3, Battle 4, Stay Up 9, Vigor 5")
    t.use = lambda *dice, **given: t.by(t.a, "use_secret", *dice, secret=t[t.a].sheet.traits.secrets[0].id, **given)
    return t


@pytest.mark.parametrize(
    ("secret", "given", "skill", "pools", "result"),
    [
        ("flying_leap", {}, "athletics", (2, 4, 4), {"metres": 20}),
        ("knock_back", {"skill": "melee"}, "melee", (2, 4, 4), {"metres": 2}),
        ("unwalked_path", {}, "woodscraft", (4, 3, 4), {"success": True}),
        ("animal_speech", {}, "animal_ken", (4, 2, 4), {"success": True}),
        ("inner_meaning", {"skill": "sway"}, "sway", (4, 4, 2), {"level": 2}),
        (Secret(id="purifying_weapon", skill="aim"), {"strength": 2}, "aim", (4, 4, 2), {"success": True}),
        (Secret(id="purifying_weapon", skill="aim"), {"strength": 3}, "aim", (4, 4, 2), {"success": False}),
        (own("ability", skill="pray"), {}, "pray", (4, 4, 4), {"level": 2}),
        (own("unusual", skill="music", pool="instinct"), {}, "music", (4, 3, 4), {"level": 2}),
        (own("mighty", skill="pray", pool="reason", cost=3), {}, "pray", (4, 4, 1), {"level": 2}),
        (own("scaling", skill="pray", pool="vigor"), {"points": 4}, "pray", (0, 4, 4), {"level": 2}),
    ],
)
def test_it_pays_rolls_and_announces(secret, given, skill, pools, result):
    t = with_secret(secret)
    check = t.use(6, 6, **given)
    assert (check["sides"][0]["skill"], t.pools(t.a), t.told("secret_worked")) == (skill, pools, [])
    t.close(check)
    assert result.items() <= t.told("secret_worked")[0].items()


def test_a_cost_is_paid_whole_or_not_at_all_and_failure_refunds_nothing():
    t = with_secret("sudden_knife", "Reason 0")
    assert t.denied(t.a, "use_secret", secret="sudden_knife", skill="stealth") == "not_enough_pool"
    assert t.denied(t.b, "use_secret", secret="sudden_knife", skill="stealth") == "secret_not_held"
    t = with_secret("flying_leap")
    t.close(t.use(1, 1))
    assert t.pools(t.a) == (2, 4, 4)


def test_inner_meaning_carries_only_instinct():
    assert with_secret("inner_meaning").denied("c1", "use_secret", secret="inner_meaning", skill="aim") == "wrong_skill"


def test_enhancement_lifts_the_cap_for_its_skill():
    t = with_secret(Secret(id="enhancement", skill="melee"))
    t.roll(t.a, "melee", 1, 1, 1, 1, 1, spend=3)
    assert t.denied(t.a, "roll", skill="sway", spend=2) == "one_pool_die"


@pytest.mark.parametrize(
    "secret", [Secret(id="speciality", skill="aim", subject="Bows"), own("bonus_die", skill="aim")]
)
def test_a_free_die_once_for_its_skill(secret):
    t = with_secret(secret)
    check = t.roll(t.a, "aim", 1, 1)["id"]
    assert t.by(t.a, "add_die", 6, check=check, source="secret")["total"] == 7
    assert t.denied(t.a, "add_die", check=check, source="secret") == "no_free_die"
    assert t.denied(t.a, "add_die", check=t.roll(t.a, "sway", 1, 1)["id"], source="secret") == "no_free_die"


@pytest.mark.parametrize(
    ("edge", "dice", "damage"), [("damage", (6, 6, 1, 1), (0, 3)), ("protection", (1, 1, 4, 4), (1, 0))]
)
def test_an_edge_counts_in_the_pain(edge, dice, damage):
    t = with_secret(own("edge", skill="melee", edge=edge))
    t.pain(t.a, t.foe)
    t.resolve(*dice)
    assert (t.harm(t.a)[0], t.harm(t.foe)[0]) == damage


def test_contacts_wait_for_the_gm_and_come_once_a_session():
    t = with_secret("contacts", "Reason 6")
    request = t.by(t.a, "declare_contact", text="The gaoler is my cousin")["id"]
    assert TSOY.awaited(t.table) == {GM} and t.refused(t.owner, "answer_request", request=request) == "gm_only"
    t.do(t.gm, "answer_request", request=request, pool="reason", text="He owes you money")
    assert t.pools(t.a) == (4, 4, 3) and t.denied(t.a, "declare_contact", text="Another") == "once_a_session"
    t.do(t.gm, "start_session")
    t.by(t.a, "declare_contact", text="Another")


def test_a_blessing_is_a_stock_for_the_party():
    t = with_secret("blessing")
    t.close(t.use(4, 4, text="Cross the river"))
    check = t.roll(t.b, "athletics", 1, 1)["id"]
    t.by(t.b, "add_die", 6, check=check, source="blessing")
    assert t.denied(t.b, "add_die", check=check, source="blessing") == "no_blessing"


def test_disarm_takes_the_weapon_until_the_conflict_ends():
    t = with_secret("disarm")
    assert t.denied(t.a, "use_secret", secret="disarm", skill="melee") == "not_in_pain"
    sword = t.arm(t.foe, "weapon")
    t.pain(t.a, t.foe)
    t.by(t.foe, "use_gear", check=t.state.round.id, kind="weapon", bonus=sword)
    t.use(6, 6)
    t.resolve(1, 1)
    assert (t.side(t.foe).weapon, t.harm(t.foe)[0], t[t.foe].sheet.gear[0].dropped) == (None, 0, True)
    t.do(t.gm, "end_pain")
    assert not t[t.foe].sheet.gear[0].dropped


def test_shattering_wears_a_bonus_down_by_the_level_before_gear():
    t = with_secret("shattering")
    t.arm(t.foe, "armour", 3)
    t.pain(t.a, t.foe)
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=t.arm(t.a, "weapon"))
    for left, broken in ((1, False), (0, True)):
        t.use(6, 6, aim="armour")
        t.resolve(1, 1)
        (item,) = t[t.foe].sheet.gear
        assert (item.bonuses[0].value, item.broken, t.harm(t.foe)[0]) == (left, broken, 0)


def test_hidden_pocket_adds_an_item():
    t = with_secret("hidden_pocket")
    assert t.use(text="A hairpin") is None
    assert ([item.name for item in t[t.a].sheet.gear], t.pools(t.a)) == (["A hairpin"], (4, 2, 4))


def test_sudden_knife_bloodies_then_breaks():
    t = with_secret("sudden_knife", "Stealth 4")
    t.close(t.use(6, 6, skill="stealth", target=t.b), 1, 1)
    assert t.state.conflict and (t.harm(t.b), t.pools(t.a)) == ((4, "bloodied"), (3, 1, 3))
    t.close({"id": t.state.checks[-1].id}, 1, 1)
    assert t.harm(t.b) == (4, "broken")


def test_evaluate_answers_one_question_for_each_level():
    t = with_secret("evaluate")
    t.close(t.use(6, 6, target=t.foe))
    assert t.by(t.a, "read_foe", about="best") == {"about": "best", "skill": "battle", "value": 4, "most": None}
    assert t.by(t.a, "read_foe", about="vigor")["value"] == 5
    assert t.denied(t.a, "read_foe", about="instinct") == "no_reading"
    assert "foe_read" not in [event.type for event in t.heard_by(t.other)]


def test_herbal_health_grants_a_healing_check_with_dice():
    t = with_secret("herbal_health")
    t.do(t.gm, "take_damage", character=t.b, amount=2, pool="vigor")
    t.close(t.use(6, 6, target=t.b))
    t.close(t.by(t.b, "throw", 1, 1, 6, 6, check=t.state.checks[-1].id))
    assert t.harm(t.b)[0] == 0


def test_a_quality_item_gives_whoever_holds_it_a_die():
    t = with_secret("quality_construction")
    t.close(t.use(4, 4, text="Lute", for_skill="music", skill="fine_crafts"))
    t.by(t.a, "give_item", item=t[t.a].sheet.gear[0].id, to=t.b)
    assert t.roll(t.b, "music", 1, 6, 6)["total"] == 12


def test_dreamless_sleep_must_beat_each_listener_who_rolls():
    t = with_secret("dreamless_sleep")
    dog = t.npc()
    check = t.use(4, 4, listeners=[t.b, t.foe, dog])
    t.by(dog, "stand_aside", check=check["id"])
    t.close(check, 3, 4, 4, 4)
    assert t.state.asleep == [t.b, dog]
    t.close(t.roll(t.b, "reaction", 4, 4))
    assert t.state.asleep == [dog]


def test_imbuement_adds_one_bonus_once_approved():
    t = with_secret(Secret(id="imbuement", subject="Sword"))
    given = {"item": t.by(t.a, "add_item", name="Sword")["id"], "kind": "weapon", "size": 2, "situation": "Trolls"}
    request = t.by(t.a, "imbue", **given)["id"]
    assert not t[t.a].sheet.gear[0].bonuses
    t.do(t.gm, "answer_request", request=request)
    assert t[t.a].sheet.gear[0].bonuses[0].value == 2 and t.denied(t.a, "imbue", **given) == "imbued"


def test_a_disarmed_weapon_gives_no_die_until_the_gm_restores_it():
    t = with_secret("disarm")
    item = t.do(t.gm, "add_item", character=t.foe, name="Sabre", skill="melee")["id"]
    t.do(t.gm, "add_bonus", character=t.foe, item=item, kind="weapon", situation="Duels")
    t.pain(t.a, t.foe, "sway")
    t.use(6, 6)
    t.resolve(1, 1)
    t.roll(t.foe, "melee", 1, 1)
    t.resolve(1, 1)
    t.by(t.foe, "restore_item", item=item)
    assert t.roll(t.foe, "melee", 1, 1, 6)["total"] == 10


def test_knock_back_also_deals_its_damage_and_both_use_the_level_after_gear():
    t = with_secret("knock_back")
    t.pain(t.a, t.foe)
    t.by(t.a, "use_gear", check=t.state.round.id, kind="weapon", bonus=t.arm(t.a, "weapon"))
    t.use(6, 6)
    t.resolve(1, 1)
    assert t.told("secret_worked")[0]["metres"] == t.harm(t.foe)[0] == 3


def test_shattering_strikes_the_bonus_that_its_user_names():
    t = with_secret("shattering")
    _best, named = t.arm(t.b, "weapon", 3), t.arm(t.b, "armour", 2)
    t.close(t.use(4, 4, skill="melee", target=t.b, at=named))
    assert [item.bonuses[0].value for item in t[t.b].sheet.gear] == [3, 1]


def test_a_failed_ambush_opens_no_conflict():
    t = with_secret("sudden_knife")
    t.close(t.use(4, 4, skill="stealth", target=t.b), 6, 6)
    assert (t.state.conflict, t.harm(t.b)) == (None, (0, "unhurt"))


def test_the_unwalked_path_answers_a_tracker():
    t = with_secret("unwalked_path")
    check = t.do(t.other, "oppose", [], check=t.roll(t.b, "woodscraft", 3, 3)["id"], character=t.a)
    assert t.use(4, 4)["id"] == check["id"] and t.check(check["id"]).verdicts[t.a].success


def test_the_gm_ends_a_blessing():
    t = with_secret("blessing")
    t.close(t.use(6, 6, text="Cross the river"))
    t.do(t.gm, "end_blessing", blessing=t.state.blessings[0].id)
    assert t.denied(t.b, "add_die", check=t.roll(t.b, "aim", 1, 1)["id"], source="blessing") == "no_blessing"


def test_a_contact_that_is_refused_costs_nothing():
    t = with_secret("contacts")
    t.do(t.gm, "answer_request", request=t.by(t.a, "declare_contact", text="The king")["id"], allow=False)
    assert t.pools(t.a) == (4, 4, 4) and t.by(t.a, "declare_contact", text="His cook")["text"] == "His cook"


def test_a_speciality_with_no_skill_is_offered_on_any():
    t = with_secret(Secret(id="speciality", subject="Bows"))
    assert t.by(t.a, "add_die", 6, check=t.roll(t.a, "aim", 1, 1)["id"], source="secret")["total"] == 7


def test_a_purifying_weapon_with_no_skill_asks_for_one():
    t = with_secret("purifying_weapon")
    assert t.denied(t.a, "use_secret", secret="purifying_weapon") == "needs_skill"
    assert t.use(6, 6, skill="aim")["sides"][0]["skill"] == "aim"


def test_of_two_imbuements_the_one_with_no_subject_can_be_used_too():
    t = Scene()
    hero = t.pc(t.owner, "", Secret(id="imbuement", subject="Sword"), "imbuement")
    given = {"item": t.by(hero, "add_item", name="Sword")["id"], "kind": "weapon", "situation": "Duels"}
    for subject in ("Sword", ""):
        t.do(t.gm, "answer_request", request=t.by(hero, "imbue", subject=subject, **given)["id"])
    assert len(t[hero].sheet.gear[0].bonuses) == 2


@pytest.mark.parametrize(
    ("secret", "given", "code"),
    [
        ("contacts", {}, "not_used_so"),
        (own("edge", skill="melee"), {}, "not_used_so"),
        ("blessing", {}, "secret_needs"),
        ("evaluate", {}, "secret_needs"),
        ("quality_construction", {"text": "Lute"}, "secret_needs"),
        ("hidden_pocket", {"text": "x" * 41}, "malformed"),
        ("flying_leap", {"subject": "Roofs"}, "secret_not_held"),
    ],
)
def test_what_a_secret_needs(secret, given, code):
    t = with_secret(secret)
    assert t.denied(t.a, "use_secret", secret=t[t.a].sheet.traits.secrets[0].id, **given) == code


def test_the_secret_used_is_the_one_named_and_a_home_made_one_may_roll_nothing():
    t = Scene()
    hero = t.pc(t.owner, "", "flying_leap", own("scaling", pool="reason"), "hidden_pocket")
    assert t.by(hero, "use_secret", secret="scaling", points=3) is None and not t[hero].sheet.gear
    assert t.by(hero, "use_secret", secret="hidden_pocket", text="A pin", skill="theft", for_skill="theft") is None
    assert (t.pools(hero), t[hero].sheet.gear[0].skill) == ((4, 2, 1), None)
    assert [told["cost"] for told in t.told("secret_used")] == [{"reason": 3}, {"instinct": 2}]
    assert t.denied(hero, "use_secret", secret="scaling", points=2) == "not_enough_pool"


def test_a_secrets_roll_takes_circumstances_carries_one_secret_and_is_final_once_it_has_worked():
    t = with_secret("knock_back", "Vigor 6")
    check = t.use(skill="melee", bonus=1, penalty=2, offer=True)["id"]
    assert t.told("secret_used")[0]["cost"] == {"vigor": 2}
    t.close({"id": check}, 6, 4, 4)
    assert t.told("secret_worked")[0]["metres"] == 1 and t.refused(t.gm, "void", check=check) == "check_closed"
    call = t.call(t.a, skill="melee", penalty=1)
    t.use(offer=True)
    assert t.denied(t.a, "use_secret", secret="knock_back") == "one_secret"
    assert t.by(t.a, "throw", 1, 1, 1, check=call, skill="aim")["sides"][0]["use"] is None and t.pools(t.a)[0] == 4


def test_disarm_needs_a_round_of_ones_own_and_an_ambush_needs_peace():
    t = with_secret("disarm")
    knife = t.pc(t.other, "", "sudden_knife")
    t.pain(t.b, t.foe)
    assert secrets.why_not_use(t.table, t[t.a], Secret(id="disarm")).code == "not_in_pain"
    assert t.denied(knife, "use_secret", secret="sudden_knife", skill="stealth") == "pain_under_way"
    t.by(t.a, "join_pain", target=t.foe), t.call(t.a, skill="melee")
    assert t.denied(t.a, "use_secret", secret="disarm", skill="melee") == "not_in_pain"


@pytest.mark.parametrize("secret", ["disarm", "shattering", "knock_back"])
@pytest.mark.parametrize("how", ["beaten", "level 0", "wasted"])
def test_a_blow_that_does_not_hit_does_nothing(secret, how):
    t = with_secret(secret)
    t.arm(t.foe, "weapon")
    t.do(t.gm, "correct_build", character=t.foe, skills={"melee": 0})
    t.pain(t.a, t.foe)
    t.by(t.a, "declare", intention="Win")
    t.use(*{"beaten": (4, 4), "level 0": (2, 2), "wasted": (6, 6)}[how])
    if how == "wasted":
        t.by(t.a, "declare", intention="Flee")
    t.resolve(*((5, 5) if how == "beaten" else (1, 1)))
    (item,), (told,) = t[t.foe].sheet.gear, t.told("secret_worked")
    assert (item.in_play, item.bonuses[0].value, told["success"], told.get("metres", 0), told.get("broken", False)) == (
        True,
        1,
        False,
        0,
        False,
    )


@pytest.mark.parametrize(("in_use", "left"), [(True, [2, 3, 1]), (False, [2, 2, 2])])
def test_shattering_strikes_the_bonus_in_use_or_else_the_best_of_its_kind(in_use, left):
    t = with_secret("shattering")
    t.arm(t.foe, "armour", 2), t.arm(t.foe, "weapon", 3)
    small = t.arm(t.foe, "weapon", 2)
    t.pain(t.a, t.foe)
    if in_use:
        t.by(t.foe, "use_gear", check=t.state.round.id, kind="weapon", bonus=small)
    t.use(4, 4, target=t.b), t.resolve(1, 1)
    assert [item.bonuses[0].value for item in t[t.foe].sheet.gear] == left and t.told("secret_worked")[0]["success"]


def test_a_shattered_item_gives_nothing_until_the_gm_mends_it():
    t = with_secret("shattering")
    struck, item = t.arm(t.b, "armour"), t[t.b].sheet.gear[0].id
    t.do(t.gm, "add_bonus", character=t.b, item=item, kind="weapon", situation="Duels")
    t.close(t.use(6, 6, skill="melee", target=t.b, at=struck))
    assert gear.bonuses(t[t.b]) == [] and t.denied(t.b, "restore_item", item=item) == "not_trusted"
    t.do(t.gm, "restore_item", character=t.b, item=item)
    assert [bonus.value for _item, bonus in gear.bonuses(t[t.b])] == [1, 1]


@pytest.mark.parametrize(("secret", "metres"), [("shattering", None), ("sudden_knife", None), ("knock_back", 2)])
def test_a_blow_at_nobody_opens_nothing_and_breaks_nothing(secret, metres):
    t = with_secret(secret)
    t.close(t.use(6, 6, skill="melee"))
    (told,) = t.told("secret_worked")
    assert (t.state.conflict, told["success"], told.get("metres"), told.get("broken", False)) == (
        None,
        True,
        metres,
        False,
    )


@pytest.mark.parametrize(
    ("secret", "given"),
    [
        ("blessing", {"text": "Luck"}),
        ("evaluate", {"target": "c3"}),
        ("herbal_health", {}),
        ("quality_construction", {"text": "Lute", "for_skill": "music", "skill": "fine_crafts"}),
        ("dreamless_sleep", {"listeners": ["c2"]}),
        ("purifying_weapon", {"skill": "aim"}),
    ],
)
def test_a_failed_roll_does_nothing(secret, given):
    t = with_secret(secret)
    t.close(t.use(3, 3, **given), *[1, 1] * len(given.get("listeners", [])))
    assert (t.state.blessings, t.state.readings, t.state.open_checks, t.state.asleep, t[t.a].sheet.gear) == ([],) * 5
    assert not t.told("secret_worked")[0]["success"]


def test_a_secret_that_is_beaten_has_failed_whatever_its_level():
    t = with_secret("flying_leap")
    check = t.do(t.gm, "oppose", [6, 6], check=t.use(4, 4)["id"], score=0)
    t.close(check)
    assert {"success": False, "metres": 0}.items() <= t.told("secret_worked")[0].items()


def test_a_spirit_of_no_stated_strength_is_banished_by_any_success():
    t = with_secret("purifying_weapon")
    t.close(t.use(4, 4, skill="aim"))
    assert t.told("secret_worked")[0]["success"]


def test_blessings_are_the_partys_and_each_is_spent_refunded_and_ended_on_its_own():
    t = with_secret("blessing")
    t.close(t.by(t.npc("0", "blessing"), "use_secret", 6, 6, secret="blessing", text="Evil"))
    for goal in ("River", "Gate"):
        t.close(t.use(6, 6, text=goal))
    gate, check = t.state.blessings[1].id, t.roll(t.b, "aim", 1, 1)["id"]
    assert t.denied(t.foe, "add_die", check=t.roll(t.foe, "aim", 1, 1)["id"], source="blessing") == "no_blessing"
    (
        t.by(t.b, "add_die", 1, check=check, source="blessing", which=gate),
        t.by(t.b, "add_die", 1, check=check, source="pool"),
    )
    assert [each.dice for each in t.state.blessings] == [2, 1]
    t.do(t.gm, "void", check=check)
    assert [each.dice for each in t.state.blessings] == [2, 2]
    t.do(t.gm, "end_blessing", blessing=gate)
    assert [each.goal for each in t.state.blessings] == ["River"] and t.refused(
        t.gm, "end_blessing", blessing=gate
    ) == "no_blessing"


def test_an_ambush_is_the_ambushers_doing_and_frees_its_victim_to_change_their_intention():
    t = with_secret("sudden_knife", "Stealth 0")
    spy = t.npc("Stay Up 9", hidden=True)
    t.close(t.do(t.gm, "use_secret", [4, 4], character=t.a, secret="sudden_knife", skill="stealth", target=spy), 1, 1)
    victim = t.view(t.owner).state.conflict.fighter(spy)
    assert (victim.state, victim.free_change, t[spy].sheet.harm.cause, t[spy].hidden) == ("bloodied", True, t.a, False)
    assert "ambushed" in [event.type for event in t.heard_by(t.other)]


def test_a_hidden_npcs_secret_shows_it_only_when_a_player_must_resist_or_is_healed():
    t = with_secret("contacts")
    knife, herbalist = (t.npc("5", each, hidden=True) for each in ("sudden_knife", "herbal_health"))
    t.close(t.by(herbalist, "use_secret", 6, 6, secret="herbal_health", target=knife))
    assert t[herbalist].hidden and t[knife].hidden
    t.close(t.by(herbalist, "use_secret", 6, 6, secret="herbal_health", target=t.a))
    t.close({"id": t.state.open_checks[0].id}, *[1] * 6)
    t.by(knife, "use_secret", 1, 1, secret="sudden_knife", skill="stealth", target=t.b)
    assert not t[herbalist].hidden and not t[knife].hidden


def test_herbs_heal_their_user_by_default_and_nobody_who_has_left():
    t = with_secret("herbal_health")
    check = t.use(6, 6, target=t.b)
    t[t.b].status = "draft"
    t.close(check), t.close(t.use(6, 6))
    assert [(each.kind, each.sides[0].character) for each in t.state.open_checks] == [("healing", t.a)]


def test_each_reader_has_their_own_questions_until_the_next_reading_or_scene():
    t = with_secret("evaluate")
    spy, second = t.npc("Sway 7", hidden=True), t.pc(t.other, "", "evaluate")
    t.close(t.by(second, "use_secret", 6, 6, secret="evaluate", target=t.b)), t.close(t.use(6, 6, target=t.foe))
    t.close(t.do(t.gm, "use_secret", [6, 6], character=t.a, secret="evaluate", target=spy))
    assert t.denied(t.a, "read_foe", about="skill") == "needs_skill" and not t[spy].hidden
    assert (
        t.by(t.a, "read_foe", about="skill", skill="sway")["value"] == 7 and t.heard_by(t.owner)[-1].facts["value"] == 7
    )
    assert [(each.character, each.left) for each in t.state.readings] == [(second, 2), (t.a, 1)]
    t.do(t.gm, "start_scene")
    assert t.denied(t.a, "read_foe", about="vigor") == "no_reading"


def test_in_the_pain_the_song_is_for_its_target_alone():
    t = with_secret("dreamless_sleep")
    t.pain(t.a, t.foe)
    t.by(t.b, "join_pain", target=t.foe, skill="melee")
    t.use(6, 6, listeners=[t.b]), t.resolve(1, 1, 1, 1)
    assert t.state.asleep == [t.foe]


def test_only_a_successful_reaction_or_a_new_scene_wakes_a_sleeper():
    t = with_secret("dreamless_sleep")
    check = t.use(6, 6, listeners=[t.b])
    t.do(t.gm, "oppose", [1, 1], check=check["id"], score=0)
    t.close(check, 1, 1), t.close(t.roll(t.b, "reaction", 1, 1)), t.close(t.roll(t.b, "resist", 6, 6))
    assert t.state.asleep == [t.b]
    t.do(t.gm, "start_scene")
    assert t.state.asleep == []


def test_a_request_waits_alone_and_only_its_asker_withdraws_it():
    t = with_secret("contacts", "Vigor 3, Instinct 0, Reason 0")
    theirs = t.by(t.pc(t.other, "", "contacts"), "declare_contact", text="The king")["id"]
    request = t.by(t.a, "declare_contact", text="His cook")["id"]
    assert t.denied(t.a, "declare_contact", text="Another") == "asked"
    answers = [(t.other, {"allow": False}), (t.gm, {}), (t.gm, {"pool": "reason"})]
    assert [t.refused(seat, "answer_request", request=request, **given) for seat, given in answers] == [
        "not_yours",
        "needs_pool",
        "not_enough_pool",
    ]
    t.do(t.owner, "answer_request", request=request, allow=False)
    assert [each.id for each in t.state.requests] == [theirs] and t.refused(
        t.gm, "answer_request", request=request
    ) == "no_request"
    t.by(t.a, "spend", pool="vigor")
    assert t.denied(t.a, "declare_contact", text="Another") == "not_enough_pool"


def test_an_imbuement_needs_room_and_a_declined_one_is_not_spent():
    t = with_secret("imbuement")
    t.arm(t.a, "weapon", 3)
    given = {"item": t[t.a].sheet.gear[0].id, "kind": "weapon", "situation": "Trolls"}
    assert t.denied(t.a, "imbue", size=3, **given) == "item_full"
    t.do(t.gm, "answer_request", request=t.by(t.a, "imbue", **given)["id"], allow=False)
    assert (len(t[t.a].sheet.gear[0].bonuses), t[t.a].sheet.imbued) == (1, [])


def test_a_full_sheet_takes_no_more_items_even_a_crafted_one(monkeypatch):
    monkeypatch.setattr(gear, "MOST_ITEMS", 1)
    t = with_secret("quality_construction")
    t.by(t.a, "add_item", name="Rope")
    t.close(t.use(6, 6, text="Lute", for_skill="music", skill="fine_crafts"))
    assert len(t[t.a].sheet.gear) == 1 and t.denied(t.a, "add_item", name="Lamp") == "gear_full"


def test_an_epilogue_is_for_the_retired_and_leaving_it_out_erases_nothing():
    t = with_secret("contacts")
    assert t.denied(t.a, "write_epilogue", text="The end.") == "not_retired"
    t.by(t.a, "retire"), t.by(t.a, "write_epilogue", text="The end."), t.by(t.a, "write_epilogue")
    assert [t[t.a].sheet.epilogue] == [told["text"] for told in t.told("epilogue")] == ["The end."]


@pytest.mark.parametrize(("secret", "told"), [("disarm", "item_dropped"), ("shattering", "item_shattered")])
def test_the_log_names_the_item_that_a_blow_strikes(secret, told):
    t = with_secret(secret)
    t.arm(t.foe, "weapon"), t.pain(t.a, t.foe), t.use(6, 6), t.resolve(1, 1)
    assert t.told(told)[0]["item"]["name"] == "weapon 1"


def test_a_secret_that_wins_at_level_zero_has_not_worked():
    t = with_secret("animal_speech")
    t.close(t.do(t.gm, "oppose", [1, 1], check=t.use(2, 2)["id"], score=0))
    assert not t.told("secret_worked")[0]["success"]


@pytest.mark.parametrize("secret", ["sudden_knife", "inner_meaning"])
def test_a_secret_that_leaves_the_skill_open_asks_for_it(secret):
    t = with_secret(secret)
    assert t.denied(t.a, "use_secret", secret=secret) == "needs_skill"


def test_a_scaling_secret_spends_one_point_unless_told_more():
    t = with_secret(own("scaling", skill="pray", pool="reason"))
    assert [t.use(1, 1, **given)["sides"][0]["use"]["points"] for given in ({}, {"points": 2})] == [1, 2]
