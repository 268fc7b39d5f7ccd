import re
from itertools import product

import icepool
import pytest

from rules.games.amadeus import checks, commands, judging, wheel
from rules.games.amadeus.abilities import DICE
from rules.games.amadeus.system import OddsQuery
from tests import bcdice

BOT_OUTCOMES = {"펌블": "fumble", "실패": "failure", "성공": "success", "스페셜": "special"}
BOT_COLOURS = {"흑": "black", "적": "red", "청": "blue", "녹": "green", "백": "white", "임의": None}


def roll(table, character, dice, **given):
    return table.do(table.owner, "roll", dice=dice, character=character, **{"ability": "warfare"} | given)


@pytest.mark.parametrize(("rank", "count", "left"), [("S", 4, 4), ("A", 3, 3), ("B", 2, 2), ("C", 1, 1), ("D", 2, 1)])
def test_a_rank_sets_the_dice_and_only_a_choice_stays_open(table, harin, rank, count, left):
    check = roll(table, harin, [5, 2, 4, 6][:count], rank=rank)
    assert (len(check["kept"]), check["open"]) == (left, left > 1)
    assert check["outcome"] == {"C": "success", "D": "failure"}.get(rank)
    assert not any(table.state.wheel.values())


@pytest.mark.parametrize(
    ("face", "modifier", "terms", "outcome"),
    [
        (1, 3, {}, "fumble"),
        (1, 0, {"special": 1}, "fumble"),
        (6, -2, {"target": 9}, "special"),
        (5, 1, {}, "success"),
        (5, 0, {"special": 5}, "special"),
        (4, 0, {}, "success"),
        (3, 0, {}, "failure"),
        (3, 1, {}, "success"),
        (5, -2, {}, "failure"),
    ],
)
def test_each_die_is_judged_alone(face, modifier, terms, outcome):
    assert judging.judge(face, modifier, **terms) == outcome


def test_checks_agree_with_bcdice_given_the_same_faces(table, harin):
    """The very line that the bot takes is typed into the chat box. Every roll of B, C and D, and some of S and A."""
    rolls = []
    for rank, terms in product(DICE, ["", "+1", "-2", "+3@5>=7", "@4>=5", "-1>=2"]):
        every = list(product(range(1, 7), repeat=DICE[rank]))
        rolls += [(f"R{rank}{terms}", faces) for faces in table.chance.sample(every, min(36, len(every)))]
    start = table.table
    for (line, faces), answer in zip(rolls, bcdice.run("Amadeus:Korean", rolls), strict=True):
        assert answer.faces == list(faces)
        theirs = re.findall(r"(-?\d+)_(\w+)！?\[(\d)(\w*)\]", answer.text)
        table.table = start
        check = table.do(table.owner, "send", dice=faces, text=f"/r {line}")
        ours = [(faces[at] + check["modifier"], check["outcomes"][at], faces[at]) for at in check["kept"]]
        assert ours == [(int(total), BOT_OUTCOMES[word], int(face)) for total, word, face, _mood in theirs], line
        assert check["open"] == bool(theirs[0][3])
        assert all(judging.MOODS.get(int(face)) == BOT_COLOURS[mood] for *_rest, face, mood in theirs if mood)


@pytest.mark.parametrize("rank", DICE)
def test_the_odds_agree_with_icepool(table, rank):
    for modifier, target, special in product((-2, 0, 3), (2, 4, 7), (1, 5, 6, 7)):
        worth = {face: 3 if face >= special else 1 + (face + modifier >= target) for face in range(2, 7)} | {1: 0}
        if rank == "D":
            best = icepool.d6.lowest(2).map(worth)
        else:
            best = icepool.d6.map(worth).highest({"S": 4, "A": 3, "B": 2, "C": 1}[rank])
        odds = table.system.odds(OddsQuery(rank=rank, modifier=modifier, target=target, special=special))
        expected = [float(best.probability(each)) for each in range(4)]
        assert [odds.fumble, odds.failure, odds.success, odds.special] == pytest.approx(expected)


def test_the_odds_route_takes_a_rank_as_typed(client):
    odds = client.get("/api/v1/games/amadeus/odds/?rank=b&modifier=+1&target=4&special=6").json()
    assert odds == pytest.approx({"fumble": 1 / 36, "failure": 3 / 36, "success": 21 / 36, "special": 11 / 36})


@pytest.mark.parametrize(("face", "colour"), [(1, "black"), (2, "red"), (3, "blue"), (4, "green"), (5, "white")])
def test_the_mood_die_adds_one_inga(table, harin, face, colour):
    check = roll(table, harin, [3, face, 6])["id"]
    assert table.do(table.owner, "pick", check=check, action=0)["open"]
    closed = table.do(table.owner, "pick", check=check, mood=1)
    assert (closed["outcome"], closed["open"]) == ("success", False)
    assert {name: count for name, count in table.state.wheel.items() if count} == {colour: 1}


def test_picking_goes_in_order_and_a_six_asks_for_its_colour(table, harin):
    check = roll(table, harin, [2, 4, 6])["id"]
    for seat, given, code in [
        (table.other, {"action": 0}, "not_yours"),
        (table.owner, {"mood": 0}, "action_die_first"),
        (table.owner, {"action": 0, "mood": 0}, "same_die"),
        (table.owner, {"action": 3}, "no_die"),
        (table.owner, {"action": 0, "mood": 2}, "needs_colour"),
        (table.owner, {"action": 0, "mood": 1, "colour": "red"}, "wrong_colour"),
    ]:
        assert table.refused(seat, "pick", check=check, **given) == code
    assert table.refused(table.owner, "roll", character=harin, ability="love") == "check_open"
    assert table.system.awaited(table.table) == {table.owner.id}
    table.do(table.owner, "pick", check=check, action=0)
    assert table.do(table.owner, "pick", check=check)["action"] is None
    table.do(table.gm, "pick", check=check, action=1, mood=2, colour="白")
    assert table.state.wheel["white"] == 1
    assert table.refused(table.owner, "pick", check=check, action=0) == "check_closed"


def test_a_pick_can_be_undone_but_the_dice_stand_until_voided(table, harin):
    check = roll(table, harin, [2, 4, 6])["id"]
    assert table.receipt is None
    table.do(table.owner, "pick", check=check, action=2, mood=0)
    table.undo(table.owner)
    assert table.state.wheel["red"] == 0 and table.state.open_checks[0].faces == [2, 4, 6]
    table.do(table.owner, "pick", check=check, action=2, mood=1)
    assert table.refused(table.owner, "void", check=check) == "gm_only"
    table.do(table.gm, "void", check=check)
    assert not any(table.state.wheel.values()) and not table.state.checks


@pytest.mark.parametrize("text", ["/r 무용 +1 @5 >=6", "/r ＷＡＲＦＡＲＥ＋１＠５＞＝６", "!warfare +2 -1 ≥6 @5"])
def test_a_typed_check(table, harin, text):
    check = table.do(table.owner, "send", dice=[1, 4, 5], text=text)
    assert (check["modifier"], check["target"], check["outcomes"]) == (2, 6, ["fumble", "success", "special"])


def test_a_mistyped_check_is_refused(table, harin):
    assert table.refused(table.owner, "send", text="/r swordplay") == "no_ability"
    assert table.refused(table.owner, "roll", character=harin) == "no_ability"


@pytest.mark.parametrize("option", ["+21", "-15 -15", ">=31", "@0", "@8"])
def test_a_typed_number_out_of_range_is_refused_in_the_words_of_the_sheet(table, harin, option):
    refusal = table.refusal(table.owner, "send", text=f"/r love {option}")
    assert str(refusal.message) == "The modifier goes up to ±20, the target up to 30, and the special mark from 1 to 7."


def test_stages_come_at_1_3_6_and_10_until_the_gm_says_otherwise(table, inga):
    stages = []
    for _each in range(12):
        stages.append(wheel.stage(table.table, "blue"))
        inga(blue=1)
    assert stages == [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4]
    assert table.rules.stages_are_placeholders
    table.do(table.gm, "set_house_rules", settings={"stage_2": 7, "stage_4": 20})
    assert table.rules.stages == [1, 7, 8, 20] and not table.rules.stages_are_placeholders
    assert table.refused(table.owner, "turn_wheel", colour="red", by=-1) == "inga_range"


def test_black_at_stage_4_tells_the_gm_and_the_next_session_starts_empty(table, inga):
    inbox = table.system.package.inbox
    table.do(table.gm, "start_session")
    inga(black=9, red=10)
    assert not inbox.count(table.table)
    assert table.do(table.owner, "turn_wheel", colour="흑")["ends_session"]
    assert inbox.count(table.table) == 1 and table.system.awaited(table.table) == {"gm"}
    table.do(table.gm, "end_session")
    assert not inbox.count(table.table)
    table.do(table.gm, "start_session")
    assert not any(table.state.wheel.values())
    table.undo(table.gm)
    table.do(table.gm, "set_house_rules", settings={"wheel_carries_over": True})
    table.do(table.gm, "start_session")
    assert table.state.wheel["red"] == 10


def test_a_rank_alone_is_rolled_with_no_modifier_while_someone_elses_check_is_open(table, harin, sena):
    table.do(table.other, "roll", character=sena, rank="A")
    check = table.do(table.owner, "roll", character=harin, rank="c", faces=[3])
    assert (check["modifier"], check["outcome"], check["typed"]) == (0, "failure", True)
    table.do(table.gm, "void", check=check["id"])
    assert table.told("voided")[0]["turned"] is None


def test_a_typed_roll_takes_a_rank_and_is_never_secret(table, harin):
    check = table.do(table.owner, "send", dice=[3], text="/r RC+1")
    assert (check["rank"], check["target"], check["outcome"]) == ("C", 4, "success")
    assert [table.refused(table.owner, "send", text=line) for line in ("/r luck", "/gr love")] == [
        "no_ability",
        "open_check",
    ]
    assert [each.hint for each in commands.rollable(table.table, table[harin])][::5] == ["A+", "D"]
    npc = table.ready(table.gm, status="npc")
    assert commands.rollable(table.table, table[npc]) == []


def test_only_the_latest_closed_checks_stay_and_none_outlasts_the_wheel(table, harin, sena, monkeypatch):
    monkeypatch.setattr(checks, "RECENT_CHECKS", 1)
    table.do(table.gm, "start_session")
    open = table.do(table.other, "roll", character=sena, rank="A")["id"]
    closed = [roll(table, harin, [4], rank="C")["id"] for _roll in range(4)]
    assert list(table.state.checks) == [open, *closed[2:]]
    table.do(table.gm, "start_session")
    assert list(table.state.checks) == [open] and not table.told("wheel_emptied")


@pytest.mark.parametrize(
    ("colour", "had", "by", "new_stage", "ends"),
    [
        ("black", 9, 1, True, True),
        ("black", 10, 1, False, False),
        ("black", 2, 1, True, False),
        ("red", 9, 1, True, False),
        ("red", 1, -1, True, False),
    ],
)
def test_only_black_reaching_its_last_stage_ends_the_game_session(table, inga, colour, had, by, new_stage, ends):
    inga(**{colour: had})
    turned = table.do(table.owner, "turn_wheel", colour=colour, by=by)
    assert (turned["new_stage"], turned["ends_session"]) == (new_stage, ends)


def test_a_mood_die_adds_nothing_to_a_full_region_and_a_void_takes_none_from_an_empty_one(table, harin, inga):
    inga(red=wheel.MOST_INGA, blue=0)
    assert len(table.log) == 1
    full = table.do(table.owner, "pick", check=roll(table, harin, [6, 2, 2])["id"], action=0, mood=1)
    assert (full["mood"], full["inga"], table.state.wheel["red"]) == (1, 0, wheel.MOST_INGA)
    blue = table.do(table.owner, "pick", check=roll(table, harin, [6, 3, 3])["id"], action=0, mood=1)
    inga(blue=-1), table.do(table.gm, "void", check=blue["id"])
    assert table.state.wheel["blue"] == 0


def test_what_the_wheel_foretells(table, inga):
    inga(red=3, blue=10)
    assert [wheel.next_stage_at(table.table, colour) for colour in ("red", "blue")] == [6, None]
    needs = [("red", 3), ("red", 4), ("red", 5), (None, 1)]
    assert [wheel.inga_short(table.table, *each) for each in needs] == [3, 7, None, None]
    assert (wheel.foresee(table.table, "red").inga, table.state.wheel["red"], wheel.stage(table.table, None)) == (
        4,
        3,
        0,
    )


def test_a_roll_and_the_emptying_of_the_wheel_are_logged(table, harin, inga):
    (
        table.do(table.gm, "start_session"),
        inga(red=1),
        roll(table, harin, [4], rank="C"),
        table.do(table.gm, "start_session"),
    )
    assert (table.told("rolled")[0]["check"]["faces"], len(table.told("wheel_emptied"))) == ([4], 1)


def test_the_chance_on_a_sheet_is_of_a_success_or_a_special():
    assert judging.chance("B", 0) == pytest.approx(3 / 4)


def test_a_page_asks_for_odds_with_only_the_fields_of_a_roll(harin):
    assert checks.asked({"character": harin, "ability": "무용", "tab": "play"}).ability == "warfare"


def test_what_is_no_ability_is_refused_and_a_typed_one_with_the_choices(table, harin):
    assert table.refused(table.owner, "roll", character=harin, ability=5) == "malformed"
    assert "Choose from: Warfare, Technique" in str(table.refusal(table.owner, "send", text="/r luck").message)
