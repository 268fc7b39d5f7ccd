import unicodedata

import pytest
from django.utils import translation

from rules.games.skirmish import notation, npcs, ready
from rules.games.skirmish.sheet import Sheet, Weapon
from rules.refusals import Refused


@pytest.mark.parametrize(
    "line",
    [
        "10 1d10 23-54",
        "  10\t1D10   23 - 54 ",
        "１０　１ｄ１０　２３－５４",
        "10 d10 23~54",
        "10 1d10 23–54",
        "10\xa01d10\xa023−54",
        "10+1d10 (23-54)",
        "10, 1d10, 23-54",
        "10/1d10/23〜54",
        "10 1ㅇ10 23-54",
        "10 1d10 치명타 23-54",
        '"10 1d10 23-54"',
        "10 1d10 23-54 melee",
    ],
)
def test_a_weapon_reads_the_same_however_it_is_typed(line):
    assert notation.read(line) == notation.Written(Weapon(name="Weapon", die=10, low=23, high=54), 10)


@pytest.mark.parametrize(
    ("line", "name", "base", "reach", "ranged"),
    [
        ("Short sword 10 1d10 23-54 +1", "Short sword", 10, 1, False),
        ("Bow: 1d10 23-54, RANGED, reach 5", "Bow", None, 5, True),
        (unicodedata.normalize("NFD", "각궁10 1d10 23-54 사거리 +5 원거리"), "각궁", 10, 5, True),
        ("10 1d10 23-54 +1 숏소드", "숏소드", 10, 1, False),
        ("M16 1d10 23-54", "M16", None, 0, False),
        ("Mark 2 10 1d10 23-54", "Mark 2", 10, 0, False),
        ("Sword10 1d10 23-54", "Sword10", None, 0, False),
        ("Sword - 0 1d10 23-54", "Sword", 0, 0, False),
    ],
)
def test_a_name_a_reach_and_a_kind_can_go_with_it(line, name, base, reach, ranged):
    weapon = Weapon(name=name, die=10, low=23, high=54, reach=reach, ranged=ranged)
    assert notation.read(line) == notation.Written(weapon, base)
    assert notation.read(notation.write(weapon, 7)) == notation.Written(weapon, 7)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Sword", "needs a die"),
        ("10 2d6 23-54", "one die"),
        ("10 1d10 23-54, 8 1d8 1-2", "one die"),
        ("10 1d10", "critical range"),
        ("1d10+3 23-54", "critical range"),
        ("10 1d10 54-23", "23-54"),
        ("10 1d10 23-54 7", "not “7”"),
        ("10 1d10 23-54.5", "not “5”"),
        ("10 1d10 23-54 -1", "not “-1”"),
        ("Axe 10 1d10 23-54 heavy", "not “heavy”"),
        ("1,000 1d10 23-54", "one whole number"),
        ("Axe 1.5 1d10 23-54", "one whole number"),
        ("-5 1d10 23-54", "one whole number"),
        ("10 5 1d10 23-54", "one whole number"),
        ("1000 1d10 23-54", "Base damage: from 0 to 999"),
        ("10 1d1 23-54", "from 2 to 100"),
        ("10 1d10 23-54 +41", "from 0 to 40"),
        ("x" * 41 + " 10 1d10 23-54", "at most 40"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(line, cause):
    written, refusal = notation.reading(line)
    assert written is None and cause in str(refusal.message)


def test_an_npc_is_one_line_in_either_language():
    english = npcs.written_on(Sheet(), "HP 35, armor: 2 defence -1; Bow 8, 1d8, 10-20, +3, ranged, Knife d4 1-2")
    korean = npcs.written_on(Sheet(), "체력35, 갑옷 ２, 방어 −1, Bow 8 1d8 10~20 +3 원거리, Knife 1d4 1-2")
    assert english == korean
    assert [english[id] for id in ("health", "armour", "defence", "base_damage")] == [35, 2, -1, 8]
    assert [(each.name, each.reach, each.ranged) for each in english.build.weapons] == [
        ("Bow", 3, True),
        ("Knife", 0, False),
    ]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_an_npcs_line_reads_back(language):
    with translation.override(language):
        for each in ready.ready_characters().values():
            each.sheet.build.numbers |= {"injury": 7, "shield": 1, "guard_range": 9}
            read = npcs.written_on(Sheet(), npcs.stats_of(each.sheet)).build
            assert (read.numbers, read.weapons) == (each.sheet.build.numbers, each.sheet.build.weapons)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("luck 3", "neither a weapon"),
        ("health", "needs a number"),
        ("health 0", "from 1 to 9999"),
        ("health 1,000", "neither a weapon"),
        ("health 35 Axe 8 1d8 1-2", "comma"),
        ("Axe 8 1d8 1-2, Bow 9 1d8 1-2", "8, 9"),
        ("base 5, Axe 8 1d8 1-2", "5, 8"),
    ],
)
def test_a_bad_line_of_stats_says_why(line, cause):
    with pytest.raises(Refused) as caught:
        npcs.written_on(Sheet(), line)
    assert cause in str(caught.value.refusal.message)


@pytest.mark.parametrize("line", ["1d8 1-2 !?", "1d8 1-2 axe 3"])
def test_only_a_name_may_follow_a_nameless_weapon(line):
    with pytest.raises(Refused):
        notation.read(line)


@pytest.mark.parametrize("tail", ["+1 +2", "ranged melee"])
def test_a_weapon_has_one_reach_and_one_kind(tail):
    with pytest.raises(Refused, match="weapon_notation"):
        notation.read(f"Spear 1d8 1-2 {tail}")


@pytest.mark.parametrize("line", ["Short sword +1 1d10 23-54", "Spear reach 2 1d8 10-20", "창 사거리 2 1d8 10-20"])
def test_reach_before_the_die_is_not_taken_for_base_damage(line):
    assert "reach comes after" in str(notation.reading(line)[1].message)


@pytest.mark.parametrize("line", ["Health 35, Armour 2, 1d8 10-20", "갑옷 2, 체력 35, 1d8 10-20"])
def test_a_number_before_a_nameless_weapon_stays_a_number(line):
    sheet = npcs.written_on(Sheet(), line)
    assert (sheet["health"], sheet["armour"], sheet["base_damage"]) == (35, 2, Sheet()["base_damage"])
    assert [weapon.die for weapon in sheet.build.weapons] == [8]


def test_a_name_that_would_read_back_as_base_damage_is_refused():
    assert "more than a number" in str(notation.reading('"44" 1d10 23-54')[1].message)


def test_only_a_shield_is_both_a_number_and_a_weapon():
    assert npcs.written_on(Sheet(), "Shield 5 1d4 7-9").build.weapons[0].name == "Shield"
    with pytest.raises(Refused, match="npc_stats"):
        npcs.written_on(Sheet(), "Health 35 1d8 10-20")


@pytest.mark.parametrize(
    ("line", "ranged"),
    [
        ("활(원거리) 8 1d8 10-20", True),
        ("Ranged bow 1d8 1-2", True),
        ("Anti-ranged pike 1d8 1-2 melee", False),
        ("Heaven's Reach 1d10 23-54", False),
    ],
)
def test_a_name_may_tell_the_kind_and_always_reads_back(line, ranged):
    weapon = notation.read(line).weapon
    assert (weapon.ranged, notation.read(notation.write(weapon, 10)).weapon) == (ranged, weapon)


def test_what_is_deleted_from_an_npcs_line_goes():
    whole = npcs.written_on(Sheet(), "Health 35, Armour 2, Hatchet 8 1d8 10-20")
    assert npcs.stats_of(npcs.written_on(whole, "Health 35")) == "Health 35"
