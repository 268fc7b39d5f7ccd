"""What each secret costs, rolls and does."""

import pytest

from rules.actions import GM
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
