"""icepool is the independent oracle, and the bands are written out again from the rules."""

import pytest
from icepool import d6

from rules.games import game
from rules.inputs import parse
from rules.odds import keep_two
from tests.rules.harness import Harness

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
