import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.common.typed_names import nearest
from rules.games import game
from rules.refusals import Refused
from tests.rules.harness import Harness


@pytest.fixture
def table():
    return Harness(game("tsoy"))


def npc(table, hidden):
    sheet = table.system.blank_sheet(table.rules)
    id = table.give(table.gm, sheet, "npc", name="Gaidon")
    table[id].hidden = hidden
    return id


def hearers(table):
    return {seat.name for seat in table.table.seats.values() if any(e is table.log[-1] for e in table.heard_by(seat))}


def test_a_player_speaks_as_their_own_character_only(table):
    hero = table.ready(table.owner)
    table.do(table.owner, "say", text="One\r\nTwo", character=hero)
    assert table.told("said") == [
        {"text": "One\nTwo", "emote": False, "to_gm": False, "character": hero, "name": table[hero].name}
    ]
    assert table.refused(table.other, "say", text="Hi", character=hero) == "not_yours"
    assert table.refused(table.other, "say", text="Hi", name="The king") == "gm_only"
    assert table.refused(table.other, "say", text="Hi", character=npc(table, hidden=False)) == "not_yours"


@pytest.mark.parametrize("text", ["Who goes there?", "1d6"])
def test_a_hidden_npc_speaks_only_on_purpose_and_shows_only_its_name(table, text):
    gaidon = npc(table, hidden=True)
    assert table.refused(table.gm, "send", text=text, character=gaidon) == "hidden_speaker"
    assert table.refused(table.owner, "send", text=text, character=gaidon, show_name=True) == "no_character"
    table.do(table.gm, "send", text=text, character=gaidon, show_name=True)
    facts = table.heard_by(table.owner)[-1].facts
    assert facts["name"] == "Gaidon" and gaidon not in facts.values()
    assert table[gaidon].hidden


def test_say_reads_no_commands(table):
    table.do(table.owner, "say", text="/r 2d6")
    assert [event.facts["text"] for event in table.log] == ["/r 2d6"]


@pytest.mark.parametrize(
    ("line", "type", "facts"),
    [
        ("Hello", "said", {"text": "Hello", "emote": False}),
        ("/me bows", "said", {"text": "bows", "emote": True}),
        ("-소매를 붙잡는다", "said", {"text": "소매를 붙잡는다", "emote": True}),
        ("／ＭＥ　ｂｏｗｓ", "said", {"text": "ｂｏｗｓ", "emote": True}),
        ("/잡담 배고파요\n진짜로", "chatted", {"text": "배고파요\n진짜로"}),
        (unicodedata.normalize("NFD", "/잡담 밥"), "chatted", {"text": "밥"}),
        ("/ OOC brb", "chatted", {"text": "brb"}),
        ("/say /r is how you roll", "said", {"text": "/r is how you roll"}),
        *[
            (text, "said", {"text": text, "emote": False})
            for text in ("-_-", "- first", "-5 degrees", "!!", "!?", "///", "d20 is best", "2d6을 굴릴까요", "3D 영화")
        ],
    ],
)
def test_what_a_typed_line_says(table, line, type, facts):
    table.do(table.owner, "send", dice=[], text=line)
    [event] = table.log
    assert event.type == type and facts.items() <= event.facts.items() and not event.audience


def test_in_table_talk_speech_is_ones_own_and_a_whisper_is_still_private(table):
    hero = table.ready(table.owner)
    table.do(table.owner, "send", text="brb", character=hero, table_talk=True)
    assert table.told("chatted") == [{"text": "brb", "emote": False}]
    table.do(table.owner, "send", text="/gm psst", table_talk=True)
    assert hearers(table) == {"Owner", "GM"}


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("/gm psst now", {"GM"}),
        ("/w GM psst now", {"GM"}),
        ("/w other psst now", {"Other"}),
        ("/귓속말 ＠ＯＴＨＥＲ: psst now", {"Other"}),
        ("/w Other One: psst now", {"Other One"}),
        ("/ㅈ 니아\npsst now", {"Other"}),
    ],
)
def test_a_whisper_reaches_only_its_hearer(table, line, heard):
    table.seat("Other One")
    table.seat("Otherpsst")
    table.give(table.other, table.system.blank_sheet(table.rules), name="니아")
    table.do(table.owner, "send", text=line)
    assert hearers(table) == heard | {"Owner"}
    assert table.log[-1].facts["text"] == "psst now"


@pytest.mark.parametrize("name", ["Other", "Other meet"])
def test_naming_a_character_after_a_member_draws_off_no_whispers(table, name):
    table.give(table.seat("Spy"), table.system.blank_sheet(table.rules), name=name)
    table.do(table.owner, "send", text="/w Other meet me")
    assert hearers(table) == {"Owner", "Other"}


@pytest.mark.parametrize(("name", "typed"), [("김 나리", "김나리"), ("김나리", "김 나리:")])
def test_a_whisper_finds_a_name_spaced_another_way(table, name, typed):
    table.seat(name)
    table.do(table.owner, "send", text=f"/w {typed} 안녕")
    assert hearers(table) == {"Owner", name}


def test_a_whispers_first_word_is_not_joined_to_the_name(table):
    table.seat("Ali")
    table.give(table.other, table.system.blank_sheet(table.rules), name="Al")
    table.do(table.owner, "send", text="/w Al I stole the key")
    assert hearers(table) == {"Owner", "Other"}


def test_a_whisper_finds_no_npc_and_never_guesses_between_namesakes(table):
    npc(table, hidden=True)
    assert table.refused(table.owner, "send", text="/w Gaidon hello") == "no_hearer"
    for seat in (table.gm, table.other):
        table.give(seat, table.system.blank_sheet(table.rules), name="Twin")
    assert table.refused(table.owner, "send", text="/w twin hello") == "which_hearer"
    table.seat("Other One")
    assert table.refused(table.owner, "send", text="/w Other one more thing") == "which_hearer"


@pytest.mark.parametrize(
    ("line", "name", "text"),
    [("/as Guard Halt!", "Guard", "Halt!"), ("/대사 늙은 공작： 그만.", "늙은 공작", "그만.")],
)
def test_the_gm_speaks_as_someone_with_no_sheet(table, line, name, text):
    table.do(table.gm, "send", text=line)
    assert {"name": name, "text": text, "character": None}.items() <= table.log[-1].facts.items()
    assert table.refused(table.owner, "send", text=line) == "gm_only"


@pytest.mark.parametrize(
    ("line", "dice", "total", "label"),
    [
        ("2d6+3", [4, 5], 12, ""),
        ("２Ｄ６＋３", [4, 5], 12, ""),
        ("2ㅇ6", [4, 5], 9, ""),
        ("d20", [17], 17, ""),
        ("/r 2d6 + 3 falling rocks", [1, 1], 5, "falling rocks"),
        ("/R d20 −1d4 -2", [10, 3], 5, ""),
        ("1d100 행운", [100], 100, "행운"),
        ("!1d6", [2], 2, ""),
    ],
)
def test_free_dice(table, line, dice, total, label):
    assert table.do(table.owner, "send", dice=dice, text=line)["total"] == total
    [facts] = table.told("dice_rolled")
    assert (facts["total"], facts["label"], facts["typed"]) == (total, label, False)
    assert table.receipt is None


def test_secret_dice_are_for_the_roller_and_the_gm(table):
    table.do(table.owner, "send", text="/gr 1d6")
    assert hearers(table) == {"Owner", "GM"}


def test_physical_dice_are_marked_and_counted(table):
    roll = table.do(table.owner, "send", text="2d8+1", faces=[8, 7])
    assert (roll["total"], roll["typed"]) == (16, True)
    assert table.refusal(table.owner, "send", text="2d8", faces=[]).details == {"needed": 2, "sides": 8}
    assert table.refused(table.owner, "send", text="1d8", faces=[9]) == "face"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("/", "no_command"),
        ("/rol sway", "no_command"),
        ("/r", "incomplete_command"),
        ("/w Nobody hi", "no_hearer"),
        ("/w Other", "incomplete_command"),
        ("/r sway", "which_character"),
        ("2d6+", "bad_dice"),
        ("2d6 +", "bad_dice"),
        ("2d6 —1", "bad_dice"),
        ("2d6*2", "bad_dice"),
        ("/r 7", "bad_dice"),
        ("0d6", "dice_count"),
        ("1d6+0d6", "dice_count"),
        ("21d6+20d6", "dice_count"),
        ("1d1", "dice_sides"),
        ("1d101", "dice_sides"),
        ("1d6+1d101", "dice_sides"),
        ("1d6+10000", "dice_added"),
        ("1d" + "9" * 1000, "malformed"),
    ],
)
def test_a_mistyped_command_is_refused(table, line, code):
    assert table.refused(table.owner, "send", text=line) == code


PIECES = [
    "/",
    "r ",
    "w ",
    "as ",
    "gr ",
    "!",
    "-",
    "+",
    "2",
    "d",
    "6",
    " ",
    "\n",
    "sway",
    "Other",
    ":",
    "²",
    "٣",
    "ㅇ",
    "´",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_line_posts_at_most_once_or_is_refused_in_words(line):
    table = Harness(game("tsoy"))
    try:
        table.do(table.gm, "send", text=line, character=table.ready(table.owner))
    except Refused as refused:
        assert str(refused.refusal.message)
    assert len(table.log) <= 1


def test_free_dice_at_their_limits(table):
    assert table.do(table.owner, "send", dice=[2] * 40, text="40d2-9999")["total"] == 80 - 9999


def test_one_short_word_is_enough_after_a_mark(table):
    table.do(table.owner, "send", text="-I bow")
    table.do(table.owner, "send", text="d20 I think")
    assert [(each["text"], each["emote"]) for each in table.told("said")] == [("I bow", True), ("d20 I think", False)]


def test_a_whisper_has_one_hearer_even_in_table_talk(table):
    assert table.refused(table.owner, "say", text="psst", to=table.other.id, to_gm=True) == "two_hearers"
    table.do(table.owner, "say", text="psst", to=table.other.id, table_talk=True)
    assert hearers(table) == {"Owner", "Other"} and table.log[-1].facts["to"] == table.other.id


def test_a_bang_rolls_a_skill_of_one_syllable(table):
    table.ready(table.owner), table.do(table.gm, "add_skill", name="활", category="outdoor", pool="vigor")
    assert table.do(table.owner, "send", [1, 4, 4], text="!활 +1")["total"] == 8


@pytest.mark.parametrize(
    ("line", "said"), [("/dance now", "from: /r, /me, /w,"), ("/w Nobody at all", "“Nobody”. Choose from: GM, Other.")]
)
def test_an_unknown_command_or_hearer_is_refused_with_the_choices(table, line, said):
    assert said in str(table.refusal(table.owner, "send", text=line).message)


def test_alone_at_the_table_the_only_hearer_on_offer_is_the_gm(table):
    table.table.seats = {table.gm.id: table.gm}
    assert "Choose from: GM." in str(table.refusal(table.gm, "send", text="/w Nobody hello").message)


def test_a_slip_suggests_three_names_at_most_that_begin_with_it():
    assert nearest("st", ["Aim", "Stay Up", "Stealth", "Storytell", "Streetwise"]) == [
        "Stay Up",
        "Stealth",
        "Storytell",
    ]


def test_no_word_is_a_slip_for_nothing():
    assert nearest("", ["Aim"]) == []


def test_only_the_gm_is_told_of_the_gms_commands(table):
    def offered(seat):
        with pytest.raises(Refused) as refused:
            table.do(seat, "send", text="/help")
        return str(refused.value.refusal.message)

    assert "/as" in offered(table.gm)
    assert "/r" in offered(table.owner) and "/as" not in offered(table.owner)


def test_a_roll_is_taken_for_a_draft_only_from_a_player(table):
    for seat, code in [(table.owner, "not_in_play"), (table.gm, "which_character")]:
        table.draft(seat)
        assert table.refused(seat, "send", text="/r sway") == code
