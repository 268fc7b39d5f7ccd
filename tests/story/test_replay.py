import tracemalloc

import pytest
from selectolax.lexbor import LexborHTMLParser

from campaigns.models import Campaign, Event
from sheets.story import downloads, lines
from tests.cast import Cast, error_of
from tests.story.reading import NAME, read, replay, story

BOTH = pytest.mark.parametrize("suffix", ["txt", "html"])


@BOTH
def test_whispers_and_secret_rolls_are_there_only_for_their_readers_who_ask(cast, suffix):
    cast.owner.do("say", text="psst-gm", to_gm=True)
    cast.owner.do("say", text="psst-theo", to=cast.other.id)
    cast.gm.do("send", text="/gr 1d6 psst-roll")
    heard = {cast.gm: {"gm", "roll"}, cast.owner: {"gm", "theo"}, cast.other: {"theo"}}
    for person, theirs in heard.items():
        assert "psst" not in replay(person, suffix, table_talk=True, bookkeeping=True)
        text = replay(person, suffix, whispers=True)
        assert {each for each in ("gm", "theo", "roll") if f"psst-{each}" in text} == theirs


@BOTH
def test_table_talk_and_bookkeeping_are_optional(cast, suffix):
    cast.owner.do("say", text="pizza", table_talk=True)
    cast.gm.do("award_xp", character=cast.owner.character, amount=1, reason="mistake")
    cast.gm.do("undo", seq=cast.gm.seq)
    cast.owner.do("say", text="regret")
    cast.owner.do("delete_speech", seq=cast.owner.seq)

    def held(**choices):
        text = replay(cast.gm, suffix, **choices)
        return {word for word in ("pizza", "mistake", "(Undone)", "joined", "regret") if word in text}

    assert held() == set()
    assert held(table_talk=True) == {"pizza"}
    assert held(bookkeeping=True) == {"mistake", "(Undone)", "joined"}


def test_one_session_as_text(cast):
    cast.gm.do("say", text="before")
    cast.gm.do("start_session", present=[])
    cast.gm.do("start_scene", title="The ford")
    cast.owner.do("say", character=cast.owner.character, text="Wait.\nListen.")
    assert replay(cast.other, session=1) == (
        "Two Rivers\nThe Shadow of Yesterday · Session 1\n\n"
        "\n── Session 1 ──\n\n── The ford ──\nGaram: Wait.\n    Listen.\n"
    )


def test_text_sets_a_speaker_off_from_speech_but_not_from_a_deed(cast):
    cast.owner.do("say", character=cast.owner.character, text="draws.", emote=True)
    cast.owner.do("say", text="Note: run", to_gm=True)
    assert replay(cast.gm, whispers=True).endswith("Garam draws.\nWhisper · Olive → GM: Note: run\n")


def test_the_html_can_be_read_in_the_browser_where_it_runs_no_script(cast):
    cast.owner.do("say", text="Farewell")
    shown = cast.owner.browser.get(f"/c/{cast.campaign.id}/story/replay/read/")
    assert shown.getvalue().decode() == replay(cast.owner, "html") and "Content-Disposition" not in shown
    assert shown["Content-Security-Policy"] == "default-src 'none'; style-src 'unsafe-inline'"


def test_the_html_needs_no_style_sheet_and_keeps_names_as_text(cast):
    cast.gm.do("rename_campaign", name=NAME)
    hero = cast.owner.do("new_character", name=NAME)["character"]
    cast.owner.do("say", character=hero, text=NAME)
    cast.other.do("say", character=cast.other.character, text="Tom & Jerry\n&lt;3")
    cast.other.do("roll", dice=[6, 2, 5], character=cast.other.character, skill="melee", bonus=1)
    response = story(cast.gm, "replay.html")
    assert response["Content-Disposition"].startswith("attachment") and "%3C" not in response["Content-Disposition"]
    page = LexborHTMLParser(response.getvalue().decode())
    assert "Tom &amp; Jerry<br>&amp;lt;3" in page.html
    assert not page.css("style, link, script, img, svg, [class], [src], [href]")
    assert page.css_first("h1").text() == page.css_first("title").text() == NAME
    (first, one), (second, another), (_again, same) = [(b.text(), b.attributes["style"]) for b in page.css("b")]
    assert (first, second) == (NAME, "Garam") and one != another == same
    dice = [each for each in page.css("span") if "inline-block" in each.attributes["style"]]
    assert [(die.text(), "line-through" in die.attributes["style"]) for die in dice] == [("6", 0), ("2", 1), ("5", 0)]
    assert f"{NAME}: {NAME}" in replay(cast.gm)


def test_downloads_leave_threads_for_play_and_give_their_places_back(cast):
    under_way = [story(cast.gm, "replay.txt") for _each in range(downloads.AT_ONCE)]
    assert error_of(story(cast.gm, "replay.txt")) == (429, "downloads_busy")
    for response in under_way:
        response.getvalue()
    assert "Two Rivers" in replay(cast.gm)


@pytest.mark.parametrize("path", ["replay.html", "replay.txt", "campaign.zip"])
def test_memory_does_not_grow_with_the_log(cast, monkeypatch, path):
    monkeypatch.setattr(lines, "BATCH", 20)
    seat, facts = cast.owner.seat, {"text": "word " * 400}

    def peak(events):
        last = Campaign.objects.get().seq
        Event.objects.bulk_create(
            Event(campaign=cast.campaign, seq=seq, changed=seq, actor=seat, type="said", facts=facts)
            for seq in range(last + 1, events + 1)
        )
        Campaign.objects.update(seq=events)
        tracemalloc.start()
        try:
            assert sum(map(len, story(cast.gm, path).streaming_content))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(50)  # loads the templates
    short, long = peak(100), peak(700)
    assert long - short < 600 * len(facts["text"]) / 3


def test_a_roll_that_its_next_line_retells_is_there_once(cast):
    check = cast.owner.do("roll", character=cast.owner.character, skill="melee", faces=[1, 2])["id"]
    cast.owner.do("add_die", check=check, source="pool", faces=[6])
    assert [replay(cast.gm, bookkeeping=each).count("Melee") for each in (False, True)] == [1, 2]


def test_a_truth_is_told_only_while_everyone_can_see_it(db):
    cast = Cast("amadeus")
    card = cast.gm.do("add_prophecy", face="A door", truth="A trap")["prophecy"]
    for given, told in [({"seat": cast.owner.id}, False), ({}, True), ({"shown": False}, False)]:
        cast.gm.do("show_truth", prophecy=card, **given)
        assert ("A trap" in replay(cast.other)) == told


def test_a_voided_roll_is_marked_wherever_it_is_read_and_no_other(db):
    cast = Cast("amadeus")
    hero = {"character": cast.owner.character}
    for face in (6, 1):
        cast.gm.do("lose_vitality", amount=99, **hero)
        cast.gm.do("roll_fatal_wound", faces=[face], **hero)
    voided = cast.gm.seq
    cast.gm.do("void_fatal_wound", **hero)
    cast.gm.do("roll_fatal_wound", faces=[4], **hero)

    (marked,) = [line for line in replay(cast.other).splitlines() if line.startswith("(Voided)")]
    assert "[1]" in marked
    (line,) = [line for line in read(cast.other, "story/")["results"] if line["voided"]]
    assert "[1]" in line["text"] and line["seq"] <= voided
    page = LexborHTMLParser(cast.other.browser.get(f"/c/{cast.campaign.id}/story/").text)
    assert [each.id for each in page.css(".line.voided")] == [f"line-{line['seq']}"]


def test_a_skirmish_replay_tells_of_a_fall(db):
    cast = Cast("skirmish")
    cast.gm.do("hurt", character=cast.owner.character, gauge="health", amount=1)
    assert "Health" in replay(cast.other, "txt")


def test_what_was_undone_keeps_its_words_apart(cast):
    cast.gm.do("start_session", present=[cast.owner.id])
    cast.gm.do("undo", seq=cast.gm.seq)
    assert "undid: Session 1 · Present: Olive" in replay(cast.other, "txt", bookkeeping=True)
