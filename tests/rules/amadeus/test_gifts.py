import unicodedata

import pytest

from rules.games.amadeus import gifts
from rules.games.amadeus.colours import needs, read_condition, spelled
from rules.games.amadeus.gift_lines import read_lines
from rules.refusals import Refused


def use(table, character, gift):
    return table.do(table.gm, "use_gift", character=character, gift=gift)


def refused(table, character, gift):
    return table.refused(table.gm, "use_gift", character=character, gift=gift)


@pytest.mark.parametrize(
    ("condition", "own", "stages"),
    [
        ("녹녹", "white", {"green": 2}),
        ("녹적", "white", {"green": 1, "red": 1}),
        ("청※", "blue", {"blue": 2}),
        ("청※", "red", {"blue": 1, "red": 1}),
        ("", "red", {}),
    ],
)
def test_a_condition_adds_up(condition, own, stages):
    assert needs(read_condition(condition), own) == stages


@pytest.mark.parametrize(
    "typed",
    [
        "赤青緑白黒*",
        "적, 청 녹，백、흑 ＊",
        "Red blue,GREEN white black ※",
        unicodedata.normalize("NFD", "적청녹백흑※"),
    ],
)
def test_a_condition_as_people_type_it(typed):
    assert read_condition(typed) == read_condition(spelled("적청녹백흑※")) == "적청녹백흑※"


def test_a_gift_waits_for_the_wheel_and_says_what_is_missing(table, harin, sena, inga):
    assert str(table.refusal(table.other, "use_gift", character=sena, gift="g3").message) == (
        "Briar Snare needs Green stage 1, Red stage 1."
    )
    assert refused(table, harin, "g1") == "condition_unmet"
    inga(red=2)
    assert refused(table, harin, "g1") == "standing_gift"
    assert refused(table, harin, "g2") == "condition_unmet"
    flare = [{"name": "Harin", "gift": "Flare Up"}]
    assert table.do(table.gm, "turn_wheel", colour="red")["woke"] == flare
    use(table, harin, "g2")
    assert table.do(table.gm, "turn_wheel", colour="red", by=-1)["dimmed"] == flare
    table[harin].sheet.dead = True
    assert table.do(table.gm, "turn_wheel", colour="red")["woke"] == []


def test_each_copy_of_a_support_works_once_a_scene_and_once_a_round(table, harin):
    (first,) = table.do(table.gm, "write_gift", character=harin, name="Nudge", kind="보조")["gifts"]
    (second,) = table.do(table.gm, "take_gift", character=harin, name=" NUDGE")["gifts"]
    table.do(table.owner, "main_action", character=harin, kind="rest")
    for renewal in ("start_scene", "next_round", "next_round", "start_session"):
        use(table, harin, first)
        assert refused(table, harin, first) == "gift_used"
        use(table, harin, second)
        table.do(table.gm, renewal)
    use(table, harin, first)
    assert not table[harin].sheet.done
    table.do(table.gm, "next_cycle")
    assert refused(table, harin, first) == "gift_used"


def test_a_rite_is_the_main_action(table, harin, sena, inga):
    inga(green=1, red=1)
    table.do(table.gm, "give_turn", character=harin)
    assert refused(table, sena, "g3") == "not_your_turn"
    table.do(table.gm, "give_turn", character=sena)
    use(table, sena, "g3")
    assert refused(table, sena, "g3") == "done"
    table.do(table.gm, "next_round")
    use(table, sena, "g3")
    assert table.refused(table.other, "main_action", character=sena, kind="attack") == "done"


def test_pasted_lines_become_gifts_and_the_campaign_keeps_them(table):
    draft = table.draft(table.owner)
    text = "덩굴／보조(행동불능, 사망)／녹 녹／피해／1/2로 줄인다\n\nA/B\tRite\t\t\tBoom\nCalm | standing"
    table.do(table.owner, "paste_gifts", character=draft, text=text)
    vine, slash, calm = table[draft].sheet.build.gifts
    assert (vine.kind, vine.condition, vine.effect) == ("support", "녹녹", "1/2로 줄인다")
    assert vine.when_incapacitated and vine.when_dead and not calm.when_dead
    assert (slash.name, slash.kind, slash.effect, calm.kind) == ("A/B", "rite", "Boom", "standing")
    other = table.draft(table.other)
    table.do(table.other, "take_gift", character=other, name="덩굴")
    table.do(table.gm, "forget_gift", name="덩굴")
    assert table[other].sheet.build.gifts[0].effect == vine.effect and len(table.rules.gifts) == 2


def test_every_bad_line_is_named_and_nothing_is_added(table):
    draft = table.draft(table.owner)
    refusal = table.refusal(table.owner, "paste_gifts", character=draft, text="A / rite\nB\nC / rite / 녹황")
    assert [each["details"]["line"] for each in refusal.details["problems"]] == [2, 3]
    assert "“황” is not a colour" in str(refusal.message)
    assert table.refused(table.owner, "paste_gifts", character=draft, text="A / rite\n" * 31) == "too_many_gifts"
    assert table.refused(table.other, "paste_gifts", character=draft, text="A / rite") == "not_yours"
    assert table.refused(table.owner, "paste_gifts", text="A / rite") == "gm_only"


def test_fixing_a_slip_fixes_the_list_but_a_namesake_does_not_overwrite_it(table):
    mine, theirs = table.draft(table.owner), table.draft(table.other)
    (id,) = table.do(table.owner, "write_gift", character=mine, name="Sprak", kind="rite")["gifts"]
    table.do(table.owner, "write_gift", character=mine, gift=id, name="Spark", kind="rite")
    table.do(table.other, "write_gift", character=theirs, name="spark", kind="standing")
    assert [(gift.name, gift.kind) for gift in table.rules.gifts.values()] == [("Spark", "rite")]
    stale = {"character": mine, "gift": id, "name": "Old", "kind": "rite", "revision": 1}
    assert table.refused(table.owner, "write_gift", **stale) == "stale"


def test_editing_a_copy_leaves_the_list_alone(table):
    table.do(table.gm, "paste_gifts", text="Tangle / support")
    mine = table.draft(table.owner)
    (id,) = table.do(table.owner, "take_gift", character=mine, name="Tangle")["gifts"]
    table.do(table.owner, "write_gift", character=mine, gift=id, name="Tangle", kind="rite")
    assert table.rules.gifts["tangle"].kind == "support"


def test_an_approved_sheet_changes_only_by_the_gm_or_a_trusted_table(table, harin):
    edits = {"remove_gift": {"gift": "g1"}, "build": {"level": 2}, "correct": {"vitality": 3}}
    for name, given in edits.items():
        assert table.refused(table.owner, name, character=harin, **given) == "not_trusted"
    table.do(table.gm, "set_house_rules", settings={"trust_the_table": True})
    before = table[harin].sheet
    for name, given in edits.items():
        table.do(table.owner, name, character=harin, **given)
        assert table[harin].sheet != before
        table.undo(table.gm)
        assert table[harin].sheet == before


def test_a_condition_may_be_none_and_has_a_limit():
    assert (read_condition("없음"), read_condition("적" * 20)) == ("", "적" * 20)
    with pytest.raises(Refused, match="bad_condition"):
        read_condition("적" * 21)


def test_a_standing_gift_calls_for_an_action_that_takes_the_turn_of_one_who_is_up(table, harin, inga):
    inga(red=1)
    assert refused(table, harin, "g9") == "no_gift"
    table.do(table.owner, "main_action", character=harin, kind="rest", gift="g1")
    assert table[harin].sheet.done


def test_the_gm_renews_a_used_gift_and_no_other(table, harin, inga):
    inga(red=3), use(table, harin, "g2")
    for gift in ("g3", "g2"):
        table.do(table.gm, "correct", character=harin, renew_gift=gift)
    assert len(table.told("gift_renewed")) == 1
    use(table, harin, "g2"), table.do(table.gm, "remove_gift", character=harin, gift="g2")
    assert table[harin].sheet.used == {}


def test_the_gm_pastes_gifts_into_the_list_up_to_its_limit_past_which_sheets_still_take_them(table, harin, monkeypatch):
    monkeypatch.setattr(gifts, "MOST_KEPT", 2), monkeypatch.setattr(gifts, "MOST_GIFTS", 4)
    table.do(table.gm, "paste_gifts", text="Spark / rite\nMist / support")
    lines = {
        "Rain / rite": "too_many_gifts",
        " ": "no_gift_lines",
        "Rain / spell": "bad_gift_lines",
        "Rain / rite, asleep": "bad_gift_lines",
    }
    assert {text: table.refused(table.gm, "paste_gifts", text=text) for text in lines} == lines
    table.do(table.gm, "write_gift", character=harin, name="Rain", kind="rite")
    assert [each.name for each in gifts.kept(table.rules)] == ["Mist", "Spark"]
    assert table.refused(table.gm, "forget_gift", name="Rain") == "no_gift"


def test_an_npcs_gifts_stay_off_the_list_and_rewriting_a_different_wording_leaves_it_alone(table, harin):
    npc = table.ready(table.gm, status="npc")
    table.do(table.gm, "paste_gifts", text="Spark / rite")
    (copy,) = table.do(table.gm, "take_gift", character=npc, name="Spark")["gifts"]
    table.do(table.gm, "write_gift", character=npc, gift=copy, name="Secret", kind="rite")
    (own,) = table.do(table.gm, "write_gift", character=harin, name="Spark", kind="support")["gifts"]
    table.do(table.gm, "write_gift", character=harin, gift=own, name="Spark", kind="standing", effect=" One\r\nTwo")
    assert [(each.name, each.kind) for each in gifts.kept(table.rules)] == [("Spark", "rite")]
    assert (table[harin].sheet.build.gifts[-1].kind, table[harin].sheet.build.gifts[-1].effect) == (
        "standing",
        "One\nTwo",
    )


@pytest.mark.parametrize("given", [{"kind": 1}, {"kind": "rite", "effect": 1}])
def test_a_gifts_kind_and_effect_are_text(table, harin, given):
    assert table.refused(table.gm, "write_gift", character=harin, name="Spark", **given) == "malformed"


def test_a_support_gift_calls_for_a_check_only_once_used(table, harin, inga):
    inga(red=3)
    assert table.refused(table.owner, "roll", character=harin, ability="love", gift="g2") == "gift_unused"


@pytest.mark.parametrize(("combat", "span"), [(False, "this scene"), (True, "this round")])
def test_a_used_gift_says_how_long_it_is_spent(table, harin, inga, combat, span):
    inga(red=3)
    if combat:
        table.do(table.gm, "next_round")
    use(table, harin, "g2")
    assert span in str(table.refusal(table.gm, "use_gift", character=harin, gift="g2").message)


def test_renewing_a_gift_that_was_not_used_adds_no_line(table, harin):
    table.do(table.gm, "correct", character=harin, renew_gift="g2")
    assert table.log == []


def test_a_surprise_comes_with_none_of_its_gifts_used(table, harin, inga):
    inga(red=3), use(table, harin, "g2")
    table.do(table.gm, "reopen", character=harin), table.do(table.owner, "surprise_me", character=harin)
    assert table[harin].sheet.used == {} and [each.id for each in table[harin].sheet.build.gifts] == ["g1", "g2", "g3"]


def test_a_condition_is_spelled_in_the_readers_words():
    assert spelled("적청※") == "Red Blue ※"


def test_the_first_five_lines_of_an_unknown_kind_are_told_the_kinds():
    with pytest.raises(Refused, match="bad_gift_lines") as caught:
        read_lines("Spark / spell\n" * 6)
    assert str(caught.value.refusal.message).count("standing, support or rite") == 5


@pytest.mark.parametrize("condition", ["green stage 2", "Green ２", "녹2", "녹색 2단계", "green x2"])
def test_a_condition_can_be_written_as_a_stage(condition):
    assert read_lines(f"Vine / support / {condition}")[0].condition == "녹녹"


def test_a_spreadsheets_heading_and_its_cells_of_several_lines_are_read():
    rows = '이름\t종류\t조건\nVine\t보조 행동 불능\t녹\t"Now"\t"Say ""no"".\nThen run."\nCalm\tstanding'
    vine, calm = read_lines(rows)
    assert (vine.timing, vine.effect, vine.when_incapacitated) == ('"Now"', 'Say "no".\nThen run.', True)
    assert calm.name == "Calm"
    assert read_lines('A\trite\t\t\t"Say ""hi"""\tp. 12')[0].effect == 'Say "hi" p. 12'
    with pytest.raises(Refused) as caught:
        read_lines(rows + "\nOops")
    assert str(caught.value.refusal.message).startswith("Line 5:")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Last / support, not when dead", "can follow the kind"),
        ("Cry / support / before a check", "“before a check”"),
        ("Cry / rite / red, 2 blue", "“2”"),
    ],
)
def test_a_bad_line_is_told_what_is_wrong_with_it(line, told):
    with pytest.raises(Refused) as caught:
        read_lines(line)
    assert told in str(caught.value.refusal.message)
