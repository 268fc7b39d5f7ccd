import pytest

from rules.actions import GM
from rules.games.starfarers import inbox
from rules.games.starfarers.sheet import Sheet, Weapon
from rules.refusals import Refused
from tests.rules.starfarers.crew import FULL, GAME, MISS, PARTIAL, Crew, plain


def hurt(table, amount):
    return table.do(table.gm, "take_harm", character=table.hero, amount=amount)


@pytest.mark.parametrize(
    ("amount", "armour", "shield", "taken"), [(3, 0, 0, 3), (3, 1, 0, 2), (3, 0, 2, 1), (4, 1, 2, 1), (3, 2, 2, 0)]
)
def test_armour_and_shield_both_subtract_and_neither_runs_down(amount, armour, shield, taken):
    table = Crew(plain(armour=armour, shield=shield))
    assert bool(hurt(table, amount)["check"]) == bool(taken)
    assert (table.sheet.harm, table.sheet.armour, table.sheet.shield) == (taken, armour, shield)
    table.undo(table.gm)
    assert (table.sheet.harm, table.state.checks) == (0, {})


def test_six_harm_is_out_of_action():
    table = Crew(critical_hit=False)
    assert hurt(table, 5)["check"] is None
    table.roll("bargain", FULL)
    assert hurt(table, 4)["harm"] == 6
    assert table.refused(table.owner, "roll", character=table.hero, move="bargain") == "out_of_action"


@pytest.mark.parametrize(("medic", "left"), [(False, 2), (True, 1)])
def test_a_days_rest_clears_one_or_two_with_a_medic(medic, left):
    table = Crew(plain(harm=3))
    table.do(table.owner, "recover", [], character=table.hero, medic=medic)
    assert table.sheet.harm == left
    assert table.refused(table.other, "recover", character=table.mate) == "unhurt"


@pytest.mark.parametrize(("dice", "picks", "dealt", "taken"), [
    (FULL, ["guard", "press"], 3, 1), (PARTIAL, ["press"], 3, 2), (PARTIAL, ["guard"], 2, 1), (PARTIAL, ["fix"], 2, 2),
])  # fmt: skip
def test_a_fight_trades_harm_with_the_picks(dice, picks, dealt, taken):
    table = Crew(plain(weapon=2, armour=1), critical_hit=False)
    check = table.picks("fight", dice, *picks)["id"]
    assert (table.told("chose")[0]["dealt"], table.awaited) == (dealt, {GM})
    assert table.refused(table.owner, "strike_back", check=check, amount=0) == "gm_only"
    table.do(table.gm, "strike_back", check=check, amount=3)
    assert (table.sheet.harm, table.awaited) == (taken, set())


@pytest.mark.parametrize(("amount", "told"), [(2, "harmed"), (0, "in_trouble")])
def test_a_missed_fight_deals_none_and_brings_harm_or_trouble(amount, told):
    table = Crew()
    table.do(table.gm, "strike_back", check=table.roll("fight", MISS)["id"], amount=amount)
    assert ([event.type for event in table.log], table.sheet.harm) == (["rolled", told], amount)


def test_bare_hands_deal_one():
    for table, given in [(Crew(plain(weapon=0)), {}), (Crew(), {"weapon": "unarmed"})]:
        table.picks("fight", PARTIAL, "guard", **given)
        assert table.told("chose")[0]["dealt"] == 1


def test_an_armed_npc_trades_harm_at_once_and_voiding_takes_it_all_back():
    table = Crew(plain(weapon=3))
    drone = table.npc("Laser 2, Armour 1")
    check = table.picks("fight", FULL, "press", "fix", foe=drone)["id"]
    assert (table[drone].sheet.harm, table.sheet.harm, table.awaited) == (3, 2, {table.owner.id})
    table.do(table.gm, "void", check=check)
    assert (table[drone].sheet.harm, table.sheet.harm, table.waiting, table.state.checks) == (0, 0, [], {})


def test_an_npc_with_no_weapon_waits_for_the_gm_and_leaves_the_player_an_undo():
    table = Crew()
    guard = table.npc("")
    table.picks("fight", PARTIAL, "press", foe=guard)
    assert (table[guard].sheet.harm, table.awaited) == (3, {GM})
    assert table.log[-1] in table.heard_by(table.owner)
    table.undo(table.owner)
    assert (table[guard].sheet.harm, table.awaited) == (0, {table.owner.id})


def test_players_learn_only_that_an_npc_is_out_of_action():
    table = Crew(plain(weapon=4, armour=2))
    drone, lurker = table.npc("2, Armour 1"), table.npc("2", hidden=True)
    check = table.picks("fight", PARTIAL, "guard", foe=drone)["id"]
    seen = table.view(table.owner)
    assert (seen.characters[drone].sheet, seen.state.checks[check].harmed) == (Sheet(), {})
    assert not any(event.facts.get("character") == drone for event in table.heard_by(table.owner))
    table.picks("fight", PARTIAL, "guard", foe=drone)
    assert table.view(table.owner).characters[drone].sheet == Sheet(harm=6)
    assert table[drone].sheet.armour == 1 and "downed" in [event.type for event in table.heard_by(table.owner)]
    pick = {"check": table.roll("fight", PARTIAL)["id"], "picks": ["guard"]}
    refusals = [table.refused(table.owner, "choose", foe=foe, **pick) for foe in (drone, lurker, table.mate)]
    assert refusals == ["out_of_action", "no_character", "not_an_npc"]


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("3", "Weapon 3"),
        ("장갑１ claws:2 ARMOR 2/방어막 1", "claws 2, Armour 2, Shield 1"),
        ("", ""),
        ("Gun (big) (3), 방어구 1", "Gun (big) 3, Armour 1"),
        ("M4 carbine 2 K2 소총 3, Shields 1", "M4 carbine 2, K2 소총 3, Shield 1"),
    ],
)
def test_an_npc_is_one_line(line, read):
    assert GAME.npc_stats(GAME.npc_sheet(line, Sheet(), GAME.preset()), GAME.preset()) == read


@pytest.mark.parametrize("name", ["Mark 3 rifle", "Drone (2) laser"])
def test_a_weapon_with_digits_in_its_name_survives_an_edit_of_the_line(name):
    sheet = Sheet(weapons=[Weapon(id="w1", name=name, harm=2)])
    assert GAME.npc_sheet(f"{name} 2, Armour 1", sheet, GAME.preset()).weapons == sheet.weapons


@pytest.mark.parametrize(
    "line",
    [
        "Rifle 1 (Armour 1)",
        "Gun 2 (3)",
        "Laser 1d4",
        "Laser 2, HP 4",
        "Claws",
        "Claws 5",
        "Armour 3",
        "Might +2",
        "1 " * 13,
    ],
)
def test_a_bad_npc_line_is_refused(line):
    with pytest.raises(Refused):
        GAME.npc_sheet(line, Sheet(), GAME.preset())


@pytest.mark.parametrize(("dice", "total", "step"), [([3, 4], 9, "shown"), ([4, 4], 10, "pick")])
def test_a_critical_hit_adds_the_harm_taken_and_no_modifier(dice, total, step):
    table = Crew(plain(armour=1, might=2))
    table.roll("gain_insight", MISS)
    check = hurt(table, 3)["check"]["id"]
    assert table.refused(table.owner, "roll", character=table.hero, move="bargain") == "check_open"
    assert table.refused(table.owner, "void", check=check) == "gm_only"
    assert table.refused(table.other, "throw", check=check) == "not_yours"
    rolled = table.do(table.owner, "throw", dice, check=check)
    assert (rolled["total"], rolled["step"], table.waiting) == (total, step, [("mistaken", -1)])


@pytest.mark.parametrize(
    ("pick", "harm", "stats"),
    [("worse", 2, []), ("dazed", 1, ["reason", "weird"]), ("winded", 1, ["might", "handling"])],
)
def test_the_gm_picks_what_a_critical_hit_does(pick, harm, stats):
    for stat in ("might", "handling", "reason", "charm", "weird"):
        table = Crew()
        check = table.do(table.owner, "throw", FULL, check=hurt(table, 1)["check"]["id"])["id"]
        assert table.refused(table.owner, "choose", check=check, picks=[pick]) == "gm_only"
        table.do(table.gm, "choose", check=check, picks=[pick])
        assert (table.sheet.harm, table.awaited) == (harm, set())
        assert [table.added("face_trouble", stat=stat) for _roll in range(2)] == [-(stat in stats), 0]


def test_harm_stands_once_its_critical_hit_is_rolled():
    table = Crew()
    check, receipt = hurt(table, 1)["check"]["id"], table.receipt
    table.do(table.owner, "throw", MISS, check=check)
    with pytest.raises(Refused):
        table.undo(table.gm, receipt)


@pytest.mark.parametrize(
    ("had", "hits", "corrected", "added"),
    [
        (0, [4], 1, [1]),
        (2, [4], 3, [1]),
        (0, [1], 3, [3]),
        (0, [9], 2, [2]),
        (2, [4], 2, []),
        (0, [2, 3], 4, [2, 2]),
        (0, [2, 3], 1, [1]),
    ],
)
def test_an_unrolled_critical_hit_follows_a_correction_and_its_undo(had, hits, corrected, added):
    table = Crew(plain(harm=had))
    for amount in hits:
        hurt(table, amount)
    table.do(table.gm, "correct_harm", character=table.hero, harm=corrected)
    assert [check.sides[0].score for check in table.state.in_order] == added
    assert len(table.told("voided")) == len(hits) - len(added)
    table.undo(table.gm)
    assert [check.sides[0].score for check in table.state.in_order] == hits


def test_a_correction_leaves_a_rolled_critical_hit_and_anyone_elses():
    table = Crew()
    table.do(table.owner, "throw", MISS, check=hurt(table, 4)["check"]["id"])
    table.do(table.gm, "take_harm", character=table.mate, amount=2)
    table.do(table.gm, "correct_harm", character=table.hero, harm=0)
    assert [check.sides[0].score for check in table.state.in_order] == [4, 2]


def test_the_gms_decisions_are_counted_in_the_inbox():
    crew = Crew()
    fight = crew.roll("fight", MISS)
    crew.do(crew.owner, "start_clash", character=crew.hero, against=crew.mate)
    assert inbox.count(crew.table) == 2
    critical = crew.do(crew.gm, "strike_back", check=fight["id"], amount=2)["check"]
    assert inbox.count(crew.table) == 1
    crew.do(crew.owner, "throw", [6, 6], check=critical["id"])
    assert inbox.count(crew.table) == 2


def test_rest_clears_no_more_than_there_is():
    table = Crew(plain(harm=1))
    table.do(table.owner, "recover", character=table.hero, medic=True)
    assert (table.sheet.harm, table.told("recovered")[0]["cleared"]) == (0, 1)


@pytest.mark.parametrize(("given", "weapon", "dealt"), [({}, "Gun", 2), ({"weapon": "w2"}, "Knife", 1)])
def test_a_fight_uses_the_weapon_named_or_the_strongest_and_shows_a_hidden_foe(given, weapon, dealt):
    table = Crew()
    table.sheet.weapons.append(Weapon(id="w2", name="Knife", harm=1))
    foe, check = table.npc("Armour 0", hidden=True), table.roll("fight", PARTIAL)["id"]
    table.do(table.gm, "choose", check=check, picks=["guard"], foe=foe, note="Unused", **given)
    assert {"weapon": weapon, "dealt": dealt, "foe": foe, "note": ""}.items() <= table.told("chose")[0].items()
    assert (table[foe].hidden, table.waiting) == (False, [])
    table.do(table.gm, "strike_back", check=check, amount=0)
    assert not table.told("in_trouble")


def test_an_npc_is_downed_once_and_only_the_gm_sees_its_harm_before_that():
    table = Crew(critical_hit=False)
    foe = table.npc("Armour 0")
    table.do(table.gm, "take_harm", character=foe, amount=2)
    assert [table.view(seat).characters[foe].sheet.harm for seat in (table.gm, table.owner)] == [2, 0]
    for id in (foe, foe, table.hero):
        table.do(table.gm, "take_harm", character=id, amount=6)
    assert [told["character"] for told in table.told("downed")] == [foe]


def test_harm_above_a_lowered_limit_is_not_healed_by_more_harm():
    table = Crew(plain(harm=6), most_harm=4)
    assert hurt(table, 1)["harm"] == 6


@pytest.mark.parametrize(("healed_to", "left"), [(None, 1), (1, 0)])
def test_voiding_a_fight_takes_back_just_its_own_harm_and_sequel(healed_to, left):
    table = Crew(plain(harm=1), plain(harm=2))
    theirs = table.do(table.gm, "take_harm", character=table.mate, amount=1)["check"]["id"]
    check = table.roll("fight", MISS)["id"]
    table.do(table.gm, "strike_back", check=check, amount=2)
    if healed_to:
        table.do(table.gm, "correct_harm", character=table.hero, harm=healed_to)
    table.do(table.gm, "void", check=check)
    assert (table.sheet.harm, table[table.mate].sheet.harm, list(table.state.checks)) == (left, 3, [theirs])


def test_a_critical_hits_last_point_of_harm_is_told_as_putting_them_out():
    table = Crew()
    check = hurt(table, 5)["check"]["id"]
    table.do(table.owner, "throw", FULL, check=check), table.do(table.gm, "choose", check=check, picks=["worse"])
    assert table.told("chose")[0]["out"]


def test_someone_already_out_of_action_rolls_no_critical_hit():
    table = Crew()
    table.do(table.gm, "correct_harm", character=table.hero, harm=6)
    assert (hurt(table, 5)["check"], table.awaited) == (None, set())


def test_landing_in_trouble_is_no_harm():
    table = Crew()
    assert table.do(table.gm, "strike_back", check=table.roll("fight", MISS)["id"], amount=0)["taken"] == 0


@pytest.mark.parametrize(("note", "kept"), [("Pinned", "c3: Pinned"), ("", "c3")])
def test_a_fix_names_its_foe_and_the_log_says_who_takes_it_over(note, kept):
    table = Crew(critical_hit=False)
    table.picks("fight", PARTIAL, "fix", foe=table.npc("1"), note=note)
    table.do(table.other, "use_modifier", character=table.mate, modifier=table.sheet.modifiers[0].id)
    assert [(told["modifier"]["note"], told["holder"]) for told in table.told("fix_taken")] == [(kept, table.hero)]


def test_guarding_takes_one_off_an_armed_npcs_harm():
    table = Crew()
    table.picks("fight", PARTIAL, "guard", foe=table.npc("Laser 3"))
    assert table[table.hero].sheet.harm == 2


def test_a_fix_ends_with_its_own_foe():
    table = Crew()
    first, second = table.npc("Claws 1"), table.npc("Claws 1")
    table[table.hero].sheet.armour = 1
    table.picks("fight", PARTIAL, "fix", foe=first)
    table.do(table.gm, "take_harm", character=second, amount=6)
    assert table.waiting == [("fix", 1)]
    table.do(table.gm, "take_harm", character=first, amount=3)
    table.picks("fight", PARTIAL, "fix", foe=first)
    assert table.waiting == []
    table.do(table.gm, "void", check=table.told("downed")[-1]["check"])
    assert table.waiting == [("fix", 1)]


def foe_in_a_fix():
    table = Crew(critical_hit=False)
    foe = table.npc("Claws 1")
    table.picks("fight", PARTIAL, "fix", foe=foe)
    return table, foe


def test_a_foe_corrected_to_the_most_harm_is_told_as_out_and_its_fixes_end():
    table, foe = foe_in_a_fix()
    table.do(table.gm, "correct_harm", character=foe, harm=6)
    assert table.waiting == [] and table.heard_by(table.owner)[-1].type == "downed"
    table.undo(table.gm)
    table.do(table.gm, "correct_harm", character=foe, harm=5)
    assert table.waiting == [("fix", 1)] and len(table.told("downed")) == 1


@pytest.mark.parametrize("away", ["reopen", "retire"])
def test_a_fix_ends_while_its_holder_is_out_of_play(away):
    table, foe = foe_in_a_fix()
    table.do(table.gm, away, character=table.hero), table.do(table.gm, "take_harm", character=foe, amount=6)
    assert table.waiting == []


@pytest.mark.parametrize(("at_the_foe", "waiting"), [(False, []), (True, [("fix", 1)])])
def test_a_void_returns_a_spent_fix_only_if_its_foe_is_then_standing(at_the_foe, waiting):
    table, foe = foe_in_a_fix()
    table.do(table.owner, "use_modifier", character=table.hero, modifier=table.sheet.modifiers[0].id)
    check = table.picks("fight", PARTIAL, "guard", foe=foe) if at_the_foe else table.roll("bargain", FULL)
    table.do(table.gm, "take_harm", character=foe, amount=6), table.do(table.gm, "void", check=check["id"])
    assert table.waiting == waiting
