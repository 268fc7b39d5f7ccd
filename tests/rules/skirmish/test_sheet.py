import json
from random import Random

import pytest

from rules.files import problems_in
from rules.games import game
from rules.games.skirmish import builder, commands, describe, effects, ready
from rules.games.skirmish.numbers import checked
from rules.games.skirmish.sheet import Sheet
from rules.inputs import parse
from rules.refusals import Refused
from tests.rules.harness import Harness
from tests.rules.skirmish.arena import JUMP, PARRY, SWORD, Arena, sheet

SKIRMISH = game("skirmish")


@pytest.fixture
def table():
    return Harness(SKIRMISH)


def test_a_player_writes_any_numbers_and_the_gm_approves_them(table):
    on = {"character": table.draft(table.owner)}
    assert table.refused(table.owner, "submit", **on) == "illegal_build"
    assert table.refused(table.other, "write_weapon", text=SWORD, **on) == "not_yours"
    table.do(table.owner, "build", numbers={"Health": "９９９９", "hit": "−2"}, revision=1, **on)
    assert table.refused(table.owner, "build", numbers={"hit": 1}, revision=1, **on) == "stale"
    assert table.refused(table.owner, "build", numbers={"health": 0}, revision=2, **on) == "out_of_range"
    table.do(table.owner, "write_weapon", text="Axe 14 1d12 5-9", **on)
    table.do(table.owner, "write_guard_stance", name="Wall", block=9, shield=True, **on)
    assert "Wall uses a shield" in str(table.refusal(table.owner, "submit", **on).message)
    table.do(table.owner, "write_guard_stance", name="Parry", block=9, entry=1, **on)
    table.do(table.gm, "approve", revision=table.do(table.owner, "submit", **on)["revision"], **on)
    assert [table[on["character"]].sheet[id] for id in ("health", "hit", "base_damage")] == [9999, -2, 14]
    assert table.refused(table.owner, "write_weapon", text=SWORD, **on) == "approved"


def test_the_gm_rewrites_an_approved_sheet_and_can_undo_it(table):
    hero = table.ready(table.owner)
    before = table[hero].sheet
    table.do(table.gm, "erase_entry", character=hero, among="weapons", entry=1, revision=1)
    assert [each.name for each in table[hero].sheet.arms] == ["Bare hands"]
    table.undo(table.gm)
    assert table[hero].sheet == before
    for _each in range(7):
        table.do(table.gm, "write_weapon", character=hero, text=SWORD)
    assert table.refused(table.gm, "write_weapon", character=hero, text=SWORD) == "too_many_entries"


def test_a_surprise_is_always_legal():
    for seed in range(40):
        build = builder.random_build(Random(seed))
        assert describe.problems(build) == [] and checked(build.numbers)


def test_the_gm_heals_up_to_the_maximum_and_gauges_stop_at_0(table):
    hero = table.give(table.owner, sheet())
    assert table.refused(table.owner, "heal", character=hero, amount=1) == "gm_only"
    table.do(table.gm, "hurt", character=hero, gauge="stamina", amount=500)
    assert table[hero].sheet.left("stamina") == 0 and table[hero].sheet.able
    table.do(table.gm, "heal", character=hero, gauge="stamina", amount=5)
    assert table[hero].sheet.left("stamina") == 5
    table.do(table.gm, "heal", character=hero, gauge="stamina", amount=500)
    assert table[hero].sheet == sheet()


@pytest.mark.parametrize(("trusted", "code"), [(False, "not_trusted"), (True, "gm_only")])
def test_players_never_correct_their_build(trusted, code):
    table = Harness(SKIRMISH, trust_the_table=trusted)
    hero = table.ready(table.owner)
    assert table.refused(table.owner, "correct", character=hero, numbers={"hit": 9}) == code
    table.do(table.owner if trusted else table.gm, "correct", character=hero, left={"health": 3}, lodged=2)
    assert (table[hero].sheet.left("health"), table[hero].sheet.condition.lodged) == (3, 2)


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [("/r hit +1", [5], 8), ("/r 방어 －１", [5], 6), ("/r short  SWORD", [10, 10], 74), ("!damage+2", [3], 15)],
)
def test_typed_rolls(table, text, dice, total):
    table.ready(table.owner, "duellist")
    assert table.do(table.owner, "send", dice, text=text)["total"] == total


def test_a_typed_roll_can_be_secret_and_a_slip_lists_the_rolls(table):
    table.ready(table.owner, "duellist")
    table.do(table.owner, "send", text="/gr insight")
    assert table.heard_by(table.other) == [] and table.heard_by(table.gm)
    assert "Short sword" in str(table.refusal(table.owner, "send", text="/r axe").message)


def test_typed_initiative_counts_for_the_fight():
    table = Arena(initiative=())
    table.do(table.owner, "send", [7], text="/r 우선권")
    assert table.fight.fighters[table.a].initiative == 7


def test_a_wounded_fighter_comes_back_from_their_file():
    table = Arena(initiative=(10, 2))
    table.attack(4)
    table.step("decline", 6, 5, 4)
    wounded = table[table.b].sheet
    written = parse(SKIRMISH.file_sheet, json.loads(json.dumps(SKIRMISH.to_file(wounded, table.rules))))
    assert SKIRMISH.from_file(written, table.rules) == (wounded, True)


def test_a_file_needs_only_a_weapon():
    def problems(**written):
        file = {"format": "yestersheet.character", "version": 1, "game": "skirmish", "name": "Nari", "sheet": written}
        return [each.code for each in problems_in(json.dumps(file).encode())]

    assert problems(weapons=["10 1d10 23-54"]) == []
    assert problems() == ["weapons_missing"]
    with pytest.raises(Refused, match="weapon_notation"):
        problems(weapons=["10 1d10 23-54"], numbers={"base_damage": 12})


def test_a_notice_roll_shows_an_npcs_insight_and_guard_range(table):
    hero, foe = table.ready(table.owner, "archer"), table.give(table.gm, sheet("insight 3, guard range 2"), "npc")
    table.do(table.gm, "set_up_fight", map="none", sides={hero: 1, foe: 2})
    table.do(table.gm, "begin_fight", [1]), table.do(table.owner, "roll_initiative", [9])
    assert table.view(table.owner).characters[foe].sheet["insight"] == 0
    table.do(table.owner, "attack", character=hero, target=foe, distance=4)
    seen = table.view(table.owner).characters[foe].sheet
    assert (seen["insight"], seen["guard_range"]) == (3, 2)


def test_players_see_a_fight_once_it_begins_and_of_an_npc_only_what_it_shows(table):
    hero, secret = (
        table.ready(table.owner, "archer"),
        sheet("health 777, defence 4, armour 3, Whip 1d6 1-2", guards=[PARRY]),
    )
    foe = table.give(table.gm, secret, "npc", name="Lurker")
    table[foe].hidden = True
    table.do(table.gm, "set_up_fight", map="none", sides={hero: 1, foe: 2})
    assert table.view(table.owner).state.fight is None and table.heard_by(table.owner) == []
    assert table.refused(table.owner, "end_turn", character=hero) == "no_fight"

    table.do(table.gm, "begin_fight", [1])
    assert table.view(table.owner).characters[foe].sheet == SKIRMISH.blank_sheet(table.rules)
    table.do(table.owner, "roll_initiative", [9])
    result = table.do(table.owner, "attack", [1, 9], character=hero, target=foe)
    seen = table.view(table.owner).model_dump_json() + str([result, table.heard_by(table.owner)])
    assert not any(word in seen for word in ("777", "Whip", "Parry"))
    assert table.view(table.owner).characters[foe].sheet["defence"] == 4
    assert table.system.awaited(table.table) == {"gm"} and table[foe].sheet == secret

    table.rules.open_npcs = True
    assert table.view(table.owner).characters[foe].sheet["health"] == 777


def test_there_is_no_xp_to_set(table):
    assert "starting_xp" not in table.rules.offered() and "starting_xp" in game("tsoy").preset().offered()


def test_an_entry_is_rewritten_or_erased_by_its_place_and_only_an_approved_sheets_edit_is_logged(table):
    for status in ("draft", "approved"):
        on = {"character": table.give(table.owner, Sheet(), status)}
        for name, entry in [("A", None), ("B", None), ("C", None), ("D", 2)]:
            table.do(table.gm, "write_movement_stance", name=name, terrain="gap", length=3, entry=entry, **on)
        table.do(table.gm, "write_weapon", text="Axe 1d8 1-2", **on)
        hero = table[on["character"]]
        erase = on | {"among": "movement_stances", "revision": hero.revision}
        assert table.refused(table.gm, "erase_entry", entry=4, **erase) == "no_entry"
        table.do(table.gm, "erase_entry", entry=1, **erase)
        build = table[hero.id].sheet.build
        assert ([each.name for each in build.movement_stances], build.numbers["base_damage"]) == (["D", "C"], 10)
        assert len(table.told("build_changed")) == 5 * (status == "approved")
        assert not builder.may_edit(hero, table.other)


def test_a_random_build_replaces_the_old(table):
    draft = table.draft(table.owner)
    table.do(table.owner, "surprise_me", character=draft, revision=1)
    assert table[draft].sheet.build.weapons


def test_a_correction_lists_just_what_it_changed(table):
    hero = table.give(table.owner, sheet())
    table.do(table.gm, "hurt", character=hero, amount=150)
    for given in ({"lodged": 2}, {"numbers": {"health": 100}, "left": {"stamina": 0}}, {"left": {"stamina": 0}}):
        table.do(table.gm, "correct", character=hero, **given)
    assert [told["changes"] for told in table.told("sheet_corrected")] == [
        [["lodged", "", 0, 2]],
        [["number", "health", 200, 100], ["left", "stamina", 20, 0]],
    ]
    assert table[hero].sheet.left("health") == 0


def test_stances_death_and_missiles_come_back_from_a_file_and_a_weapon_sets_the_base_damage(table):
    written = sheet(guards=[PARRY], strides=[JUMP])
    written.condition.lodged, written.condition.dead, written.condition.lost["stamina"] = 2, True, 20
    written.set_left("health", 0)
    read, _played = SKIRMISH.from_file(parse(SKIRMISH.file_sheet, SKIRMISH.to_file(written, table.rules)), table.rules)
    assert read == written and not read.standing
    assert (
        SKIRMISH.from_file(parse(SKIRMISH.file_sheet, {"weapons": ["Axe 7 1d8 1-2"]}), table.rules)[0]["base_damage"]
        == 7
    )


def test_lone_rolls_of_the_table_of_initiative_and_of_a_weapon_named_like_a_bonus(table):
    written = sheet("hit 2, insight 3")
    written.build.weapons[0].name = "Sword +1"
    hero = table.give(table.owner, written)
    rolls = [table.do(table.owner, "send", [4], text=f"/r {name}") for name in ("effect", "init", "sword +1")]
    assert [(each["total"], each["effect"]) for each in rolls] == [(4, "bleed"), (4, None), (14, None)]
    assert [each.hint for each in commands.rollable(table.table, table[hero])][:5] == [
        "1d10+2",
        "1d10+0",
        "1d10+3",
        "1d10",
        "1d10",
    ]


@pytest.mark.parametrize(("amount", "standing"), [(199, True), (200, False)])
def test_players_see_of_an_npcs_gauges_only_whether_it_stands_and_each_others_whole(table, amount, standing):
    hero, foe = table.give(table.owner, sheet("armour 3")), table.give(table.gm, sheet(), "npc")
    table.do(table.gm, "set_up_fight")
    assert table.view(table.gm).state.fight and not table.view(table.other).state.fight
    table.do(table.gm, "begin_fight", faces=[])
    (
        table.do(table.gm, "hurt", character=foe, amount=amount),
        table.do(table.gm, "hurt", character=foe, gauge="stamina", amount=5),
    )
    seen = table.view(table.other).characters
    assert seen[foe].sheet.condition.lost == {"health": 0 if standing else 60, "stamina": 0, "injury": 0}
    assert (seen[hero].sheet, table[foe].sheet.left("health")) == (sheet("armour 3"), 200 - amount)


def test_a_line_or_a_copy_leaves_the_npc_that_it_came_from_alone(table):
    first = sheet()
    first.condition.lodged = 1
    copy = SKIRMISH.npc_copy(first)
    copy.build.numbers["hit"] = 5
    SKIRMISH.npc_sheet("armour 9", first, table.rules)
    assert (first.build, copy.condition.lodged) == (sheet().build, 0)


@pytest.mark.parametrize(
    ("stats", "line"),
    [
        ("", "Health 60"),
        ("base 7, hit 1", "Health 60, Base damage 7, Hit +1"),
        ("Axe 7 1d8 2-2", "Health 60, Axe 7 1d8 2-2"),
    ],
)
def test_an_npcs_line_has_its_health_and_whatever_is_unusual(table, stats, line):
    assert SKIRMISH.npc_stats(SKIRMISH.npc_sheet(stats, Sheet(), table.rules), table.rules) == line


def test_an_npcs_line_holds_eight_weapons(table):
    assert len(sheet(", ".join(["Axe 1d8 0-2"] * 8)).build.weapons) == 8
    with pytest.raises(Refused, match="npc_stats"):
        sheet(", ".join(["Axe 1d8 0-2"] * 9))


def test_a_lone_roll_is_open_and_plain_unless_it_says_otherwise(table):
    hero = table.give(table.owner, sheet("Sword 1d10 0-0, Pin 1d2 0-0"))
    rolled = table.do(table.owner, "roll", [4], character=hero, what="damage")
    assert (rolled["weapon"], rolled["total"], len(table.heard_by(table.other))) == ("Sword", 14, 1)


def test_a_hand_written_condition_is_alive_and_its_effects_are_running(table):
    written = {"guard_stances": [{"name": "Duck", "block": 0}], "condition": {"effects": {"bleed": {"rounds": 1}}}}
    read, _played = SKIRMISH.from_file(parse(SKIRMISH.file_sheet, written), table.rules)
    assert (read.condition.lodged, read.build.guard_stances[0].cost, effects.bleeds(read), effects.run_down(read)) == (
        0,
        0,
        True,
        ["bleed"],
    )


def test_a_surprise_is_one_ready_characters_arms_and_anothers_footwork_with_numbers_near_theirs():
    stock, shifts = [each.sheet.build for each in ready.ready_characters().values()], []
    for seed in range(100):
        build = builder.random_build(Random(seed))
        (parent,) = [each for each in stock if each.weapons == build.weapons]
        footwork = [(each.movement_stances, each.numbers["movement"]) for each in stock if each is not parent]
        assert (build.movement_stances, build.numbers["movement"]) in footwork
        shifts.append({id: build.numbers[id] - parent.numbers[id] for id in build.numbers})
    for id, most in {"health": 10, "stamina": 4, "base_damage": 2, "hit": 1}.items():
        assert (min(each[id] for each in shifts), max(each[id] for each in shifts)) == (-most, most)
    assert all(each["hit"] == -each["defence"] for each in shifts)


def test_damage_is_offered_by_weapon_and_not_as_a_d10(table):
    offered = commands.rollable(table.table, table[table.give(table.owner, sheet())])
    assert [each.hint[:4] for each in offered] == ["1d10"] * 5 + ["10 1"]


@pytest.mark.parametrize("name", ["Shield", "Mk 2", "x" * 40])
def test_an_npcs_weapon_may_have_a_stats_name_a_figure_or_the_longest_name(name):
    assert sheet(f"{name} 8 1d8 10-20").build.weapons[0].name == name


@pytest.mark.parametrize(("stats", "named"), [("luck 3", "“luck”"), ("health 4 5", "“5”")])
def test_what_is_no_stat_is_named(stats, named):
    with pytest.raises(Refused, match="npc_stats") as caught:
        sheet(stats)
    assert named in str(caught.value.refusal.message)


def test_nobody_loses_more_than_they_have(table):
    hero = table.give(table.owner, sheet())
    table.do(table.gm, "hurt", character=hero, amount=999)
    table.do(table.gm, "build", character=hero, numbers={"health": 210}, revision=table[hero].revision)
    assert table[hero].sheet.left("health") == 10
