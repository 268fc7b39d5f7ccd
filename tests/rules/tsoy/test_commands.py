import pytest

from rules.games import game
from rules.games.tsoy.commands import rollable
from tests.rules.harness import Harness


@pytest.fixture
def table():
    table = Harness(game("tsoy"))
    table.hero = table.ready(table.owner, "noble")
    return table


@pytest.mark.parametrize(
    ("line", "skill", "dice"),
    [
        ("/r 영향력", "sway", 2),
        ("!영향력", "sway", 2),
        ("/r sway +1", "sway", 3),
        ("／ｒ　ＳＷＡＹ＋２", "sway", 4),
        ("/ㄱ 영향력 + 2 −1", "sway", 3),
        ("/r stay  up 체력", "stay_up", 2),
        ("/r deceit", "deceit", 2),
    ],
)
def test_a_typed_roll_is_a_check_by_the_players_only_character(table, line, skill, dice):
    [side] = table.do(table.owner, "send", dice=[3] * dice, text=line)["sides"]
    assert (side["character"], side["skill"], len(side["faces"])) == (table.hero, skill, dice)


@pytest.mark.parametrize(
    ("line", "skill", "dice", "note"),
    [
        ("/r sway calm the guard", "sway", 2, "calm the guard"),
        ("/r 기척 죽이기 +1 몰래 ㅋㅋ", "stealth", 3, "몰래 ㅋㅋ"),
        ("/r stay up vigor after 3 nights", "stay_up", 2, "after 3 nights"),
        ("/r theft cell B-2", "theft", 2, "cell B-2"),
    ],
)
def test_what_follows_the_skill_and_its_dice_is_a_comment(table, line, skill, dice, note):
    [side] = table.do(table.owner, "send", dice=[3] * dice, text=line)["sides"]
    assert (side["skill"], len(side["faces"]), side["note"]) == (skill, dice, note)


def test_a_net_penalty_first_waits_for_dice_to_be_offered(table):
    assert table.do(table.owner, "send", dice=[], text="/r sway -1")["faces"] == []


def test_physical_dice(table):
    [side] = table.do(table.owner, "send", text="/r sway", faces=[6, 5])["sides"]
    assert (side["faces"], side["typed"]) == ([6, 5], True)


def test_only_its_player_or_the_gm_rolls_a_character(table):
    assert table.refused(table.other, "send", text="/r sway", character=table.hero) == "not_yours"
    assert table.do(table.gm, "send", text="/r sway", character=table.hero)["total"]


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ("/r swya", "no_skill", "Sway"),
        ("/r 영항력", "no_skill", "영향력"),
        ("/r 영", "no_skill", "영향력"),
        ("/r qqqq", "no_skill", "qqqq"),
        ("/r sway 1", "bad_modifier", "+1"),
        ("/r sway +one", "bad_modifier", "+one"),
        ("/r sway vigor", "bad_modifier", "vigor"),
        ("/r sway the guard +1", "bad_modifier", "“+1”"),
        ("/r sway +1, calm the guard", "bad_modifier", "“+1,”"),
        ("/r sway calm him + 1", "bad_modifier", "+ 1"),
        ("/r sway calm him \N{EN DASH}1", "bad_modifier", "-1"),
        ("/r sway + 1개", "bad_modifier", "+ 1개"),
        ("/r sway - 1개 설득", "bad_modifier", "- 1개"),
        ("/r sway - 1, calm the guard", "bad_modifier", "- 1,"),
        ("/r sway 설득 - 1페널티", "bad_modifier", "- 1페널티"),
        ("/r sway —1", "bad_modifier", "—1"),
        ("/r sway +1개 설득", "bad_modifier", "+1개"),
        ("/r sway (-1) calm him", "bad_modifier", "(-1)"),
        ("/r swya the guard at the gate", "no_skill", "Sway"),
        ("/r sway +11", "malformed", "10"),
    ],
)
def test_a_slip_rolls_nothing_and_says_what_was_wrong(table, line, code, hint):
    refusal = table.refusal(table.owner, "send", dice=[], text=line)
    assert refusal.code == code and hint in str(refusal.message)


def test_every_completion_rolls_and_the_best_come_first(table):
    offered = rollable(table.table, table[table.hero])
    assert str(offered[0].name) == "Sway"
    for each in offered:
        assert table.do(table.owner, "send", dice=[2, 2], text=f"/r {each.name}")["total"] == 4 + int(each.hint)


def test_only_the_gm_rolls_a_check_in_secret(table):
    assert table.refused(table.owner, "send", text="/gr sway") == "open_check"
    table.do(table.gm, "send", text="/gr sway", character=table.hero)
    assert table.heard_by(table.gm) and not table.heard_by(table.owner)
    assert not table.view(table.owner).state.checks


def test_one_word_after_the_skill_is_a_comment(table):
    assert table.do(table.owner, "send", dice=[2, 2], text="/r sway 왕")["sides"][0]["note"] == "왕"


def test_only_a_pool_after_a_known_skill_is_read_as_one(table):
    assert table.refused(table.owner, "send", text="/r juggling vigor") == "no_skill"
    assert table.do(table.owner, "send", dice=[3, 3], text="/r stay up late")["sides"][0]["note"] == "late"


def test_dice_alone_name_no_skill_even_where_one_has_been_edited(table):
    table.do(table.gm, "rename_skill", skill="aim", about="Guns, mostly")
    assert table.refused(table.owner, "send", text="/r +1") == "no_skill"


@pytest.mark.parametrize(
    "comment", ["— 2 guards at the gate", "calm him - 2nd try", "경비병 - 3명을 설득", "빚 - 3개월 전"]
)
def test_a_dash_in_a_comment_is_no_penalty(table, comment):
    (side,) = table.do(table.owner, "send", text=f"/r sway {comment}", character=table.hero)["sides"]
    assert (side["note"], len(side["faces"])) == (comment, 2)
