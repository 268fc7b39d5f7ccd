import unicodedata

import pytest

from sheets.story import lines
from tests.cast import error_of
from tests.story.reading import NAME, found, read, story


@pytest.mark.parametrize("typed", ["달빛 아래", unicodedata.normalize("NFD", "달빛아래"), " ＭＯＯＮ １２ ", "12 달빛"])
def test_words_match_however_they_are_typed(cast, typed):
    cast.owner.do("say", text="달빛 아래 Moon 12")
    cast.owner.do("say", text="Something else")
    assert found(cast.other, q=typed) == ["Olive 달빛 아래 Moon 12"]


def test_it_finds_what_the_reader_sees_and_not_what_is_stored(cast):
    cast.owner.do("roll", character=cast.owner.character, skill="melee")
    (line,) = found(cast.other, kind="roll", language="ko")
    korean = line.split()[1]
    assert found(cast.other, q=korean, language="ko") == [line]
    assert found(cast.other, q=korean) == found(cast.other, q="melee", language="ko") == []
    assert found(cast.other, q="span") == found(cast.other, q=cast.owner.character[:8]) == []


def test_each_kind_holds_its_own_lines(cast):
    hero = cast.owner.character
    cast.owner.do("say", text="spoken")
    cast.owner.do("say", text="whispered", to_gm=True)
    cast.owner.do("say", text="chatted", table_talk=True)
    cast.owner.do("roll", character=hero, skill="melee")
    cast.gm.do("award_xp", character=hero, amount=1, reason="awarded")
    cast.gm.do("rename_campaign", name="renamed")
    kinds = {"speech": "spoken", "whisper": "whispered", "table_talk": "chatted", "roll": "Melee", "event": "awarded"}
    for kind, word in kinds.items():
        (line,) = found(cast.gm, kind=kind)
        assert word in line
    assert "renamed" in found(cast.gm, kind="bookkeeping")[0]
    assert found(cast.other, q="whispered") == []


def test_a_session_lasts_until_the_next_and_an_undone_start_is_none(cast):
    cast.gm.do("say", text="zero")
    cast.gm.do("start_session")
    cast.gm.do("say", text="one")
    cast.gm.do("end_session")
    cast.gm.do("start_session")
    cast.gm.do("undo", seq=cast.gm.seq)
    cast.gm.do("say", text="between")
    cast.gm.do("start_session")
    cast.gm.do("say", text="two")
    said = [found(cast.owner, session=number, kind="speech", order="oldest") for number in range(3)]
    assert said == [["Gwen zero"], ["Gwen one", "Gwen between"], ["Gwen two"]]
    assert error_of(story(cast.owner, "story/", session=3)) == (404, "no_such_session")


def test_a_characters_lines_include_the_partys_awards_but_not_a_namesakes(cast):
    hero, twin = cast.owner.character, cast.other.do("new_character", name="Garam")["character"]
    cast.owner.do("say", character=hero, text="mine")
    cast.other.do("say", character=twin, text="theirs")
    cast.gm.do("award_xp", character="all", amount=2, reason="shared")
    text = " ".join(found(cast.gm, character=hero))
    assert "mine" in text and "shared" in text and "theirs" not in text


def test_a_hidden_npc_cannot_be_asked_for(cast):
    npc = cast.gm.do("new_npc", name="Masked")["character"]
    assert found(cast.gm, character=npc)
    assert error_of(story(cast.owner, "story/", character=npc)) == (404, "no_character")
    assert "Masked" not in cast.owner.browser.get(f"/c/{cast.campaign.id}/story/").text


@pytest.mark.parametrize("order", ["newest", "oldest"])
def test_following_next_gives_every_match_once(cast, monkeypatch, order):
    for name, value in {"BATCH": 4, "PAGE": 2, "MOST_SCANNED": 3}.items():
        monkeypatch.setattr(lines, name, value)
    for number in range(12):
        cast.owner.do("say", text=f"needle {number}" if number in (0, 1, 2, 11) else "hay")
    pages = [read(cast.gm, "story/", q="needle", order=order)]
    while pages[-1]["next"]:
        pages.append(cast.gm.program.get(pages[-1]["next"]).json())
    numbers = [int(line["text"].split()[-1]) for page in pages for line in page["results"]]
    assert numbers == sorted([0, 1, 2, 11], reverse=order == "newest")


def test_the_page_keeps_what_is_typed_as_text(cast):
    cast.owner.do("say", text=NAME)
    page = cast.gm.browser.get(f"/c/{cast.campaign.id}/story/", {"q": NAME}).text
    assert page.count("&lt;b&gt;=1+1 @everyone {체력}") == 2 and NAME not in page


@pytest.mark.parametrize("query", [{"q": "x" * 201}, {"kind": "gossip"}, {"session": "last"}, {"start": -1}])
def test_a_bad_query_is_named(cast, query):
    assert error_of(story(cast.gm, "story/", **query)) == (400, "malformed")


@pytest.mark.parametrize(
    "path", ["story/", "sessions/", "sessions/0/", "faces/", "replay.txt", "replay.html", "campaign.zip"]
)
def test_an_outsider_reads_nothing(cast, path):
    assert error_of(story(cast.outsider, path)) == (404, "not_found")
