from math import sqrt

import pytest
from selectolax.lexbor import LexborHTMLParser

from sheets.story.faces import chance_of
from tests.story.reading import read


def counted(person):
    return {(each["sides"], each["typed"]): each["counts"] for each in read(person, "faces/")["results"]}


def test_every_die_counts_once_by_its_size_and_typed_dice_apart(cast):
    roll = {"character": cast.owner.character, "skill": "melee"}
    cast.owner.do("roll", dice=[6, 1, 6], idempotency_key="once", bonus=1, **roll)
    cast.owner.do("roll", idempotency_key="once", bonus=1, **roll)
    cast.owner.do("roll", faces=[2, 3], **roll)
    cast.other.do("send", dice=[4, 5], text="/r 1d4+1d6")
    assert cast.owner.refused("roll", faces=[1, 1, 1], **roll) == (422, "faces_count")
    assert counted(cast.other) == {
        (6, False): [1, 0, 0, 0, 1, 2],
        (4, False): [0, 0, 0, 1],
        (6, True): [0, 1, 1, 0, 0, 0],
    }


def test_a_secret_roll_counts_only_for_those_who_saw_it(cast):
    cast.owner.do("send", dice=[3], text="/gr 1d4")
    npc = cast.gm.do("new_npc", name="Masked", ready="noble")["character"]
    cast.gm.do("roll", dice=[1, 2], character=npc, skill="melee", gm_only=True)
    assert counted(cast.other) == {}
    assert counted(cast.owner).keys() == {(4, False)}
    assert counted(cast.gm).keys() == {(4, False), (6, False)}


@pytest.mark.parametrize(
    ("sides", "statistic", "chance"),
    [
        (2, 3.841, 0.05),
        (3, 5.991, 0.05),
        (6, 11.070, 0.05),
        (6, 15.086, 0.01),
        (20, 30.144, 0.05),
        (100, 123.225, 0.05),
    ],
)
def test_the_chance_matches_the_chi_squared_table(sides, statistic, chance):
    off = sqrt(statistic * 1000 / 2)
    assert chance_of([1000 + off, 1000 - off, *[1000] * (sides - 2)]) == pytest.approx(chance, abs=1e-4)


def test_the_ends_of_the_scale():
    assert chance_of([29, 0, 0, 0, 0, 0]) is None
    assert chance_of([5] * 6) == 1
    assert chance_of([100_000, 0, 0, 0, 0, 0]) == 0


def chart(person):
    return LexborHTMLParser(person.browser.get(f"/c/{person.campaign.id}/story/dice/").text).css_first("main")


@pytest.mark.parametrize(
    ("counts", "verdict", "average"),
    [
        ([3, 1, 0, 0, 1, 1], "Too few rolls to judge yet.", "2.67"),
        ([9, 3, 6, 6, 3, 9], "Nothing unusual. A fair die is at least this uneven in 31% of campaigns.", "3.50"),
        ([1, 1, 1, 1, 2, 30], "Unusually uneven. A fair die is this uneven in fewer than 1 campaign in 100.", "5.56"),
    ],
)
def test_someone_who_doubts_the_dice_sees_their_faces_against_a_fair_die(cast, counts, verdict, average):
    assert "No dice have been rolled yet." in chart(cast.other).text()
    faces = [face for face, count in enumerate(counts, 1) for _each in range(count)]
    cast.owner.do("send", dice=faces, text=f"/r {len(faces)}d6")
    shown = chart(cast.other)
    words = " ".join(shown.text().split())
    assert f"{len(faces)} dice rolled" in words and verdict in words
    assert f"Average {average}; a fair die’s is 3.50." in words
    assert [int(each.text()) for each in shown.css(".times")] == counts
    assert f"Face 1: {counts[0]} time" in shown.css_first("svg[role=img]").attributes["aria-label"]

    fair = 100 - float(shown.css_first("line").attributes["y1"].rstrip("%"))
    bars = [float(each.attributes["height"].rstrip("%")) / fair for each in shown.css("rect:not(.band)")]
    assert bars == pytest.approx([count * 6 / len(faces) for count in counts], abs=0.01)
