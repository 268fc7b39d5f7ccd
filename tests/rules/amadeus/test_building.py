import json
from random import Random

import pytest

from rules.files import problems_in
from rules.games.amadeus import builder, describe, files
from rules.games.amadeus.abilities import read_ability
from rules.inputs import parse
from rules.refusals import Refused


def file_with(**sheet):
    envelope = {"format": "yestersheet.character", "version": 1, "game": "amadeus", "name": "Mio"}
    return json.dumps(envelope | {"sheet": sheet}).encode()


@pytest.mark.parametrize(
    ("typed", "rank", "modifier"),
    [("S+++", "S", 3), ("ａ＋", "A", 1), (" b ", "B", 0), ("C−", "C", -1), ("d--", "D", -2), ("A +2", "A", 2)],
)
def test_an_ability_as_people_type_it(typed, rank, modifier):
    assert dict(read_ability(typed)) == {"rank": rank, "modifier": modifier}


@pytest.mark.parametrize("grade", ["E", "A++++", "B---", "A+-", "B+4"])
def test_a_file_with_no_such_rank_is_refused(grade):
    with pytest.raises(Refused, match="bad_rank"):
        problems_in(file_with(abilities={"love": grade}))


def test_a_hand_written_file_is_legal_once_it_is_whole():
    assert [each.code for each in problems_in(file_with())] == ["god_missing", "colour_missing", "ability_missing"]
    abilities = dict.fromkeys(["무용", "기술", "두뇌", "Spirit", "LOVE", "일상"], "B+")
    gifts = [{"name": "덩굴", "kind": "보조", "condition": "緑*"}]
    assert problems_in(file_with(god="메꽃 할멈", colour="녹", abilities=abilities, gifts=gifts)) == []


def test_a_played_sheet_comes_back_from_its_file(table, sena):
    table.do(table.gm, "roll_vigour", dice=[4], character=sena)
    table.do(table.gm, "lose_vitality", character=sena, amount=99)
    table.do(table.gm, "roll_fatal_wound", dice=[3], character=sena)
    back = files.from_file(parse(files.FileSheet, files.to_file(table[sena].sheet)))
    assert (back.build, back.most, back.health, back.weapons) == (table[sena].sheet.build, 12, "incapacitated", [])


def test_a_draft_is_built_then_checked_by_the_gm(table):
    draft = table.draft(table.owner)
    assert table.refused(table.owner, "submit", character=draft) == "illegal_build"
    assert table.refused(table.owner, "roll", character=draft, ability="love") == "not_in_play"
    ranks = dict.fromkeys(describe.ABILITIES, "b")
    table.do(table.owner, "build", character=draft, god="Issel", colour="청", ranks=ranks, modifiers={"무용": "＋２"})
    table.do(table.owner, "submit", character=draft)
    table.do(table.owner, "write_gift", character=draft, name="Spark", kind="rite")
    assert (table[draft].status, table[draft].sheet.most) == ("draft", 13)


def test_every_surprise_is_legal():
    assert not any(describe.problems(builder.random_build(Random(seed))) for seed in range(30))
