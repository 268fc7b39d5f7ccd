import json
from random import Random

import pytest

from rules.files import problems_in
from rules.games.amadeus import builder, describe, files, items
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


def test_an_approved_build_is_corrected_field_by_field_and_logged_only_if_it_changed(table, harin):
    for given in ({"base_vitality": 20}, {"level": 2}, {"level": 2}):
        table.do(table.gm, "build", character=harin, **given)
    build = table[harin].sheet.build
    assert (build.colour, build.base, build.level) == ("red", 20, 2)
    assert [[each["after"] for each in told["changes"]] for told in table.told("corrected")] == [[20], [2]]
    table.do(table.gm, "build", character=harin, base_vitality=0)
    table.do(table.owner, "build", character=table.draft(table.owner), level=3)
    assert (table[harin].sheet.build.base_vitality, len(table.log)) == (None, 3)


def test_only_a_draft_is_built_at_random(table, harin):
    assert table.refused(table.gm, "surprise_me", character=harin) == "approved"
    table.do(table.owner, "surprise_me", character=(draft := table.draft(table.owner)))
    assert (describe.problems(table[draft].sheet.build), len(table[draft].sheet.build.gifts)) == ([], 3)


@pytest.mark.parametrize("given", [{"colour": 1}, {"ranks": {"love": 1}}, {"ranks": {"luck": "A"}}])
def test_what_is_not_a_colour_a_rank_or_an_ability(table, harin, given):
    assert table.refused(table.gm, "build", character=harin, **given) == "malformed"


@pytest.mark.parametrize(
    ("written", "played"), [({"base_vitality": 30, "notes": "Bites"}, False), ({"vitality": 0}, True)]
)
def test_a_part_written_sheet_comes_back_and_one_with_vitality_has_been_played(table, written, played):
    sheet, was_played = table.system.from_file(parse(files.FileSheet, written), table.rules)
    assert was_played == played and written.items() <= files.to_file(sheet).items()


def test_items_come_and_go_within_a_limit_and_only_a_destroyed_one_is_mended(table, monkeypatch):
    monkeypatch.setattr(items, "MOST_ITEMS", 1)
    on = {"character": table.draft(table.owner)}
    item = table.do(table.owner, "add_item", name="Bat", weapon=True, **on)["id"]
    assert table.refused(table.owner, "add_item", name="Ball", **on) == "too_many_items"
    table.do(table.owner, "mend_item", item=item, **on), table.do(table.owner, "remove_item", item=item, **on)
    assert table.refused(table.owner, "remove_item", item=item, **on) == "no_item" and not table.told("item_mended")


def test_what_a_file_leaves_out_is_as_on_a_blank_sheet(table):
    sheet = files.from_file(parse(files.FileSheet, {"items": [{"name": "Rope"}]}))
    assert (sheet.build.level, sheet.vigour, sheet.health, sheet.items[0].weapon, sheet.items[0].destroyed) == (
        1,
        0,
        "up",
        False,
        False,
    )


def test_a_blank_sheet_comes_back_from_its_file(table):
    blank = table[table.draft(table.owner)].sheet
    assert files.from_file(parse(files.FileSheet, files.to_file(blank))).build.god == ""
