from random import Random, SystemRandom

import pytest

from rules.dice import Dice, TypedDice
from rules.games import game
from rules.refusals import Refused
from tests.rules.harness import Harness


def test_play_uses_the_secure_generator():
    assert isinstance(Dice().chance, SystemRandom)


def test_every_face_comes_up_and_is_recorded():
    dice = Dice(Random(1))
    faces = dice.roll(100) + dice.roll(20)
    assert set(faces) == {1, 2, 3, 4, 5, 6}
    assert dice.rolled == faces


def test_typed_faces_are_used_in_order():
    dice = TypedDice([6, 1, 3])
    assert (dice.roll(2), dice.roll(1)) == ([6, 1], [3])


def test_too_many_faces_are_told_which_die_was_needed():
    dice = TypedDice([1, 2])
    dice.roll(1, 10)
    with pytest.raises(Refused) as caught:
        dice.finish()
    assert caught.value.refusal.details == {"needed": 1, "sides": 10}


@pytest.mark.parametrize(
    ("faces", "code", "details"),
    [
        ([], "faces_count", {"needed": 2, "sides": 6}),
        ([1, 2, 3], "faces_count", {"needed": 2, "sides": 6}),
        ([1, 7], "face", {"sides": 6}),
    ],
)
def test_typed_faces_must_be_just_what_the_rule_rolls(faces, code, details):
    dice = TypedDice(faces)
    with pytest.raises(Refused, match=code) as caught:
        dice.roll(2)
        dice.finish()
    assert caught.value.refusal.details == details


def test_a_campaign_can_switch_typed_faces_off():
    table = Harness(game("tsoy"), physical_dice=False)
    roll = {"character": table.ready(table.owner), "skill": "melee"}
    assert table.refused(table.owner, "roll", faces=[6, 6], **roll) == "no_physical_dice"
    assert table.do(table.owner, "roll", dice=[2, 3], **roll)["faces"] == [2, 3]


def test_a_seed_repeats_its_faces_and_each_dies_sides_are_recorded():
    first, second = Dice(Random(1)), Dice(Random(1))
    assert first.roll(2) + first.roll(9, 100) == second.roll(2) + second.roll(9, 100)
    assert first.sides == [6] * 2 + [100] * 9
