"""What each secret costs, rolls and does."""

import pytest

from rules.games.tsoy import effects, gear, hopes, secrets
from rules.games.tsoy.traits import Secret
from rules.refusals import Refused
from tests.rules.tsoy.scene import Scene, own, with_secret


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


def test_a_blessing_is_a_stock_for_the_party():
    t = with_secret("blessing")
    t.close(t.use(4, 4, text="Cross the river"))
    check = t.roll(t.b, "athletics", 1, 1)["id"]
    t.by(t.b, "add_die", 6, check=check, source="blessing")
    assert t.denied(t.b, "add_die", check=check, source="blessing") == "no_blessing"


def test_hidden_pocket_adds_an_item():
    t = with_secret("hidden_pocket")
    assert t.use(text="A hairpin") is None
    assert ([item.name for item in t[t.a].sheet.gear], t.pools(t.a)) == (["A hairpin"], (4, 2, 4))


def test_herbal_health_grants_a_healing_check_with_dice():
    t = with_secret("herbal_health")
    t.do(t.gm, "take_damage", character=t.b, amount=2, pool="vigor")
    t.close(t.use(6, 6, target=t.b))
    t.close(t.by(t.b, "throw", 1, 1, 6, 6, check=t.state.checks[-1].id))
    assert t.harm(t.b)[0] == 0


def test_herbs_are_offered_to_whoever_is_worst_hurt():
    t = with_secret("herbal_health")
    assert secrets.likeliest_patient(t.table, t[t.a]).id == t.a
    t.do(t.gm, "take_damage", character=t.b, amount=2, pool="vigor")
    assert secrets.likeliest_patient(t.table, t[t.a]).id == t.b


def scratch(t, *characters):
    for each in characters:
        t.do(t.gm, "take_damage", character=each, amount=2, pool="vigor")


def test_herbs_are_not_wasted_on_the_unhurt_unless_refusing_would_say_how_an_npc_is():
    t = with_secret("herbal_health")
    assert t.refused(t.owner, "use_secret", character=t.a, secret="herbal_health", target=t.b) == "unhurt"
    t.use(6, 6, target=t.foe)
    assert t.pools(t.a) == (4, 4, 2)


def test_a_secret_cancelled_before_its_roll_says_so():
    t = with_secret("herbal_health")
    scratch(t, t.a)
    t.do(t.owner, "void", check=t.use(penalty=1, offer=True)["id"])
    assert ([event.type for event in t.log][-1], t.pools(t.a)) == ("secret_cancelled", (4, 4, 4))


@pytest.mark.parametrize("instead", ["choose_skill", "roll", "stand_aside", "give_up", "end_pain", "void"])
def test_a_secret_that_comes_off_a_waiting_roll_says_so_once(instead):
    t = with_secret("knock_back")
    t.pain(t.a, t.foe)
    check = t.use(skill="melee", penalty=1, offer=True)["id"]
    {
        "choose_skill": lambda: t.by(t.a, "choose_skill", check=check, skill="aim"),
        "roll": lambda: t.roll(t.a, "aim", 1, 1, 1),
        "stand_aside": lambda: t.by(t.a, "stand_aside", check=check),
        "give_up": lambda: t.by(t.a, "give_up"),
        "end_pain": lambda: t.do(t.gm, "end_pain"),
        "void": lambda: t.do(t.gm, "void", check=check),
    }[instead]()
    told = [event.type for event in t.heard_by(t.other) if event.type.startswith("secret_")]
    assert (told, t.pools(t.a)) == (["secret_used", "secret_cancelled"], (4, 4, 4))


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


def test_the_unwalked_path_answers_a_tracker():
    t = with_secret("unwalked_path")
    check = t.do(t.other, "oppose", [], check=t.roll(t.b, "woodscraft", 3, 3)["id"], character=t.a)
    assert t.use(4, 4)["id"] == check["id"] and t.check(check["id"]).verdicts[t.a].success


def test_the_gm_ends_a_blessing():
    t = with_secret("blessing")
    t.close(t.use(6, 6, text="Cross the river"))
    t.do(t.gm, "end_blessing", blessing=t.state.blessings[0].id)
    assert t.denied(t.b, "add_die", check=t.roll(t.b, "aim", 1, 1)["id"], source="blessing") == "no_blessing"


def test_a_speciality_with_no_skill_is_offered_on_any():
    t = with_secret(Secret(id="speciality", subject="Bows"))
    assert t.by(t.a, "add_die", 6, check=t.roll(t.a, "aim", 1, 1)["id"], source="secret")["total"] == 7


def test_a_purifying_weapon_with_no_skill_asks_for_one():
    t = with_secret("purifying_weapon")
    assert t.denied(t.a, "use_secret", secret="purifying_weapon") == "needs_skill"
    assert t.use(6, 6, skill="aim")["sides"][0]["skill"] == "aim"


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
    scratch(t, t.a)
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


def test_a_hidden_npcs_secret_shows_it_only_when_a_player_must_resist_or_is_healed():
    t = with_secret("contacts")
    knife, herbalist = (t.npc("5", each, hidden=True) for each in ("sudden_knife", "herbal_health"))
    scratch(t, knife, t.a)
    t.close(t.by(herbalist, "use_secret", 6, 6, secret="herbal_health", target=knife))
    assert t[herbalist].hidden and t[knife].hidden
    t.close(t.by(herbalist, "use_secret", 6, 6, secret="herbal_health", target=t.a))
    t.close({"id": t.state.open_checks[0].id}, *[1] * 6)
    t.by(knife, "use_secret", 1, 1, secret="sudden_knife", skill="stealth", target=t.b)
    assert not t[herbalist].hidden and not t[knife].hidden


def test_herbs_heal_their_user_by_default_and_nobody_who_has_left():
    t = with_secret("herbal_health")
    scratch(t, t.a, t.b)
    check = t.use(6, 6, target=t.b)
    t[t.b].status = "draft"
    t.close(check), t.close(t.use(6, 6))
    assert [(each.kind, each.sides[0].character) for each in t.state.open_checks] == [("healing", t.a)]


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


def test_a_full_sheet_takes_no_more_items_even_a_crafted_one(monkeypatch):
    monkeypatch.setattr(gear, "MOST_ITEMS", 1)
    t = with_secret("quality_construction")
    t.by(t.a, "add_item", name="Rope")
    t.close(t.use(6, 6, text="Lute", for_skill="music", skill="fine_crafts"))
    assert len(t[t.a].sheet.gear) == 1 and t.denied(t.a, "add_item", name="Lamp") == "gear_full"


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


def test_a_home_made_free_die_goes_by_its_name():
    t = with_secret(own("bonus_die", skill="aim"))
    check = t.by(t.a, "add_die", 6, check=t.roll(t.a, "aim", 1, 1)["id"], source="secret", which="Bonus die")
    assert [each["label"] for each in check["sides"][0]["extras"]] == ["bonus_die"]


def test_a_spent_blessing_makes_room_before_an_older_one_with_dice_left(monkeypatch):
    monkeypatch.setattr(effects, "MOST_BLESSINGS", 2)
    t = with_secret("blessing")
    t.close(t.use(4, 4, text="River")), t.close(t.use(4, 4, text="Gate"))
    t.by(t.b, "add_die", 1, check=t.roll(t.b, "aim", 1, 1)["id"], source="blessing", which=t.state.blessings[1].id)
    t.close(t.use(4, 4, text="Tower"))
    assert [each.goal for each in t.state.blessings] == ["River", "Tower"]


@pytest.mark.parametrize(
    ("secret", "skill", "nothing"),
    [
        (Secret(id="flying_leap"), False, True),
        (Secret(id="dreamless_sleep"), False, False),
        (Secret(id="purifying_weapon"), True, False),
        (Secret(id="purifying_weapon", skill="aim"), False, False),
    ],
)
def test_what_a_secrets_form_asks(secret, skill, nothing):
    assert (secrets.asks(secret).skill, secrets.asks_nothing(secret)) == (skill, nothing)


def test_a_form_finds_its_secret_by_identity():
    t = Scene()
    bows, knives = (Secret(id="speciality", skill="aim", subject=each) for each in ("Bows", "Knives"))
    hero = t[t.pc(t.owner, "", bows, knives)]
    assert secrets.by_identity(hero, knives.identity) == knives
    with pytest.raises(Refused, match="secret_not_held"):
        secrets.by_identity(hero, "disarm")


def test_a_secret_ignores_a_target_and_points_that_it_has_no_use_for():
    t = with_secret("flying_leap")
    spy = t.npc(hidden=True)
    use = t.do(t.gm, "use_secret", [1, 1], character=t.a, secret="flying_leap", target=spy, points=3)["sides"][0]["use"]
    assert (use["target"], use["points"], t[spy].hidden, t.pools(t.a)) == (None, 0, True, (2, 4, 4))


def test_a_secret_whose_skill_the_campaign_lacks_is_refused():
    t = with_secret(own("ability", skill="juggling"))
    assert t.denied(t.a, "use_secret", secret="ability") == "no_skill"


def test_a_secret_takes_no_skill_from_a_roll_already_made():
    t = with_secret("knock_back")
    t.roll(t.a, "melee", 1, 1)
    assert t.denied(t.a, "use_secret", secret="knock_back") == "needs_skill"


def test_standing_aside_takes_the_secret_off_the_roll_and_refunds_it():
    t = with_secret("knock_back")
    call = t.call(t.a, skill="melee", penalty=1)
    t.use(offer=True)
    assert (t.by(t.a, "stand_aside", check=call)["sides"][0]["use"], t.pools(t.a)) == (None, (4, 4, 4))


def test_everyone_hears_that_a_sleeper_woke():
    t = with_secret("dreamless_sleep")
    t.close(t.use(6, 6, listeners=[t.foe]), 1, 1), t.close(t.roll(t.foe, "reaction", 6, 6))
    assert [event.facts["name"] for event in t.heard_by(t.owner) if event.type == "woke"] == [t.foe]


def test_a_spirits_strength_is_one_to_six():
    t = with_secret(Secret(id="purifying_weapon", skill="aim"))
    assert {t.denied(t.a, "use_secret", secret="purifying_weapon", strength=each) for each in (0, 7)} == {"malformed"}
    assert [t.use(1, 1, strength=each)["sides"][0]["use"]["strength"] for each in (1, 6)] == [1, 6]


def test_a_blessing_counts_the_level_after_gear():
    t = with_secret("blessing", "Pray 3")
    relic = t.arm(t.a, "weapon")
    check = t.use(4, 4, text="Cross the river")
    t.by(t.a, "use_gear", check=check["id"], kind="weapon", bonus=relic)
    t.close(check)
    assert t.state.blessings[0].dice == 3


def test_a_singers_odds_are_of_putting_one_more_listener_to_sleep():
    t = with_secret("dreamless_sleep", "Music 4")
    listeners = {t.npc("0"): [1, 1], t.npc("0"): [6, 5]}
    id = t.use(4, 3, listeners=list(listeners))["id"]
    for listener, faces in listeners.items():
        t.do(t.gm, "throw", check=id, character=listener, faces=faces)
    check = t.check(id)
    assert hopes.one_more_die(check, check.sides[0], t.rules) == hopes.Hope(pytest.approx(3 / 6), None)


@pytest.mark.parametrize(("strength", "aim", "chance"), [(None, 1, 4 / 6), (1, 1, 4 / 6), (3, 3, 0)])
def test_a_purifying_weapons_odds_are_of_matching_the_spirit(strength, aim, chance):
    t = with_secret("purifying_weapon", "Melee 2")
    check = t.check(t.use(3, 2, skill="melee", strength=strength)["id"])
    assert hopes.one_more_die(check, check.sides[0], t.rules) == hopes.Hope(pytest.approx(chance), aim)


def test_a_listeners_odds_are_of_matching_the_music():
    t = with_secret("dreamless_sleep", "Music 3")
    check = t.check(t.use(4, 4, listeners=[deaf := t.npc("0")])["id"])
    assert hopes.chance_to_succeed(t.table, check, check.side_of(deaf)) == pytest.approx(3 / 36)


def test_a_broken_characters_stay_up_secret_waits_for_the_pool_that_pays_the_toll():
    t = with_secret(own("unusual", skill="stay_up", pool="vigor"))
    t[t.a].sheet.harm.state = "broken"
    assert t.denied(t.a, "use_secret", secret="own_unusual") == "needs_pool"
    check = t.use(offer=True)["id"]
    rolled = t.by(t.a, "throw", 6, 5, 4, check=check, skill="stay_up", pool="reason")
    assert (rolled["total"], t.pools(t.a)) == (9, (3, 4, 3))
    assert t.check(check).sides[0].use


def test_the_broken_are_told_when_a_secrets_cost_leaves_nothing_for_the_toll():
    t = with_secret("flying_leap", "Vigor 2")
    t[t.a].sheet.harm.state = "broken"
    with pytest.raises(Refused) as refused:
        t.use()
    assert "takes 3 Vigor" in str(refused.value.refusal.message) and t.pools(t.a) == (2, 4, 4)
    t.do(t.gm, "correct_build", character=t.a, pools={"vigor": 3})
    assert t.use(6, 6, 6)["total"] == 12 and t.pools(t.a) == (0, 4, 4)
