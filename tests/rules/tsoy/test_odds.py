"""icepool is the independent oracle, and the bands are written out again from the rules."""

import pytest
from icepool import d6

from rules.games import game
from rules.games.tsoy import hopes
from rules.inputs import parse
from rules.odds import keep_two
from tests.rules.harness import Harness
from tests.rules.tsoy.scene import Scene

TSOY = game("tsoy")
LOWEST = {"korean": (8, 11, 14, 16, 18, 20, 22), "english": (9, 11, 14, 16, 18, 20, 22)}


def level(total, preset):
    return sum(total >= lowest for lowest in LOWEST[preset])


def odds(**query):
    return TSOY.odds(parse(TSOY.odds_query, query)).levels


@pytest.mark.parametrize("preset", LOWEST)
@pytest.mark.parametrize("net", range(-4, 5))
def test_odds_agree_with_icepool(preset, net):
    dice = d6.highest(2 + net, 2) if net >= 0 else d6.lowest(2 - net, 2)
    for skill in range(11):
        levels = (dice + skill).map(lambda total: level(total, preset))
        expected = [float(levels.probability(each)) for each in range(8)]
        assert odds(skill=skill, bonus=max(net, 0), penalty=max(-net, 0), preset=preset) == expected


def test_bonus_and_penalty_dice_cancel():
    assert odds(skill=3, bonus=3, penalty=2) == odds(skill=3, bonus=1) != odds(skill=3)


@pytest.mark.parametrize("held", [(1, 1), (4, 1), (6, 6), (2, 5, 3)])
def test_a_die_added_after_the_roll(held):
    after = d6.map(lambda face: sum(sorted((*held, face))[-2:]))
    assert keep_two(1, held=held) == {total: after.probability(total) for total in after}


@pytest.mark.parametrize("preset", LOWEST)
def test_the_odds_are_those_of_the_roll_itself(preset):
    table = Harness(TSOY, preset)
    hero = table.ready(table.owner)
    rolls = [
        table.do(table.owner, "roll", dice=[first, second], character=hero, skill="aim")
        for first in range(1, 7)
        for second in range(1, 7)
    ]
    counted = [sum(roll["level"] == each for roll in rolls) / 36 for each in range(8)]
    assert counted == odds(skill=table[hero].sheet.traits.score("aim"), preset=preset)


TWO, BEST, WORST = 2 @ d6, d6.highest(3, 2), d6.lowest(3, 2)


def test_resisted_odds_count_each_sides_dice():
    query = {"skill": 3, "bonus": 1, "against": 4, "against_bonus": 1, "against_penalty": 2}
    assert TSOY.odds(parse(TSOY.odds_query, query)).resisted.win == pytest.approx(
        (BEST + 3 > WORST + 4).probability(True)
    )


@pytest.mark.parametrize(
    ("call", "house_rules", "succeeds"),
    [
        ({}, {}, TWO + 3 >= 8),
        ({"need": 2, "bonus": 1}, {}, BEST + 3 >= 11),
        ({"penalty": 1}, {"lowest_success": 9}, WORST + 3 >= 9),
        ({"against": 4, "dice": [3, 3]}, {}, TWO + 3 > 10),
    ],
)
def test_the_chance_of_a_roll_that_is_called_for(call, house_rules, succeeds):
    t = Scene(**house_rules)
    check = t.check(t.call(t.pc(t.owner, "Melee 3"), skill="melee", **call))
    assert hopes.chance_to_succeed(t.table, check, check.sides[0]) == pytest.approx(succeeds.probability(True))
    assert not hopes.past_helping(check, check.sides[0], t.rules)


def test_only_the_last_of_a_group_must_reach_its_level():
    t = Scene()
    group = [t.pc(t.owner, "Melee 3"), t.pc(t.other, "Melee 3")]
    check = t.check(t.do(t.gm, "call_check", characters=group, skill="melee", kind="group", need=2)["checks"][0]["id"])
    chances = [hopes.chance_to_succeed(t.table, check, side) for side in check.sides]
    assert chances == pytest.approx([(total <= TWO + 3).probability(True) for total in (8, 11)])


def test_the_chance_in_a_round_counts_wounds_and_ties_and_needs_both_skills():
    t = Scene(tie_hurts_instigator=True)
    a, b, foe = t.pc(t.owner, "Melee 3"), t.pc(t.other, "Melee 4"), t.npc()
    t.pain(a, b)
    t[a].sheet.harm.state = "bloodied"
    (
        t.by(foe, "join_pain", target=a),
        t.by(c := t.pc(t.other), "join_pain", target=a),
        t.by(d := t.pc(t.other), "join_pain", target=c, skill="aim"),
    )
    chances = [hopes.chance_to_succeed(t.table, t.state.round, t.side(id)) for id in (a, b, c, d)]
    wins = (WORST + 3 > TWO + 4).probability(True)
    assert chances == [pytest.approx(wins), pytest.approx(1 - wins), None, None]
    t.roll(b, "melee", 2, 2)
    assert hopes.chance_to_succeed(t.table, t.state.round, t.side(b)) is None


@pytest.mark.parametrize(("dice", "chance", "level"), [((1, 4), 3 / 6, 2), ((1, 1), 3 / 6, 1), ((6, 6), 0, 4)])
def test_one_more_die_on_a_lone_roll_aims_at_the_next_level(dice, chance, level):
    t = Scene()
    check = t.roll(t.pc(t.owner, "Melee 3"), "melee", *dice)
    assert (check["one_more_die"]["chance"], check["one_more_die"]["level"]) == (pytest.approx(chance), level)
    assert hopes.past_helping(t.check(check["id"]), t.check(check["id"]).sides[0], t.rules) == (not chance)


@pytest.mark.parametrize(
    ("dice", "hope"), [((1, 2), {"chance": 2 / 6, "level": None, "tie": 0, "total": 7}), ((3, 4), None)]
)
def test_one_more_die_on_a_damage_check_aims_at_the_damage(dice, hope):
    t = Scene()
    check = t.do(t.gm, "take_damage", dice, character=t.pc(t.owner), amount=7, pool="vigor")["check"]
    assert check["one_more_die"] == hope


def test_the_chance_of_a_waiting_damage_check_and_a_roll_not_yet_met_is_never_past_helping():
    t = Scene()
    hero = t.pc(t.owner)
    t.pain(hero, t.npc("5"))
    t.roll(hero, "melee", 6, 5)
    assert not hopes.past_helping(t.state.round, t.side(hero), t.rules)
    t.do(t.gm, "void", check=t.state.round.id), t.resolve(1, 1, 6, 6)
    check = t.state.checks[-1]
    assert hopes.chance_to_succeed(t.table, check, check.sides[0]) == pytest.approx((TWO >= 4).probability(True))


@pytest.mark.parametrize(
    ("mine", "theirs", "past"),
    [((5, 4), (6, 6), True), ((5, 4), (6, 5), False), ((6, 5), (1, 1), False), ((6, 6), (6, 6), True)],
)
def test_a_contest_is_past_helping_with_two_sixes_or_no_way_to_draw_level(mine, theirs, past):
    t = Scene()
    a, b = t.pc(t.owner, "Melee 3"), t.pc(t.other, "Melee 3")
    check = t.check(t.resisted((a, "melee", *mine), (b, "melee", *theirs))["id"])
    assert hopes.past_helping(check, check.sides[0], t.rules) == past
