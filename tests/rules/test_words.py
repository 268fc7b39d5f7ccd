from html import escape

import pytest

from rules import words
from rules.words import _, _in, particle


@pytest.mark.parametrize(
    ("word", "pair", "expected"),
    [
        ("나리", "이/가", "가"),
        ("서린", "이/가", "이"),
        ("서린", "을/를", "을"),
        ("나리", "과/와", "와"),
        ("칼", "으로/로", "로"),
        ("칼", "은/는", "은"),
        ("창", "으로/로", "으로"),
        ("가람 2", "이/가", "가"),
        ("가람 3", "이/가", "이"),
        ("7", "으로/로", "로"),
        ("10", "으로/로", "으로"),
        ("GM", "이/가", "이"),
        ("XP", "을/를", "를"),
        ("Zoë", "은/는", "는"),
        ("Paul", "으로/로", "로"),
        ("King", "이/가", "이"),
        ("Jack", "이/가", "이"),
        ("Jane", "이/가", "이"),
        ("Kyle", "을/를", "을"),
        ("<b>우정의 열쇠 (서린)</b>", "을/를", "를"),
        ("(서린)", "이/가", "이"),
        ("“서린”", "이/가", "이"),
        ("<b>서린</b>&#39;", "이/가", "이"),
        ("", "이/가", "가"),
        ("Flare Up", "이/가", "이"),
        ("<b>Kit</b>", "은/는", "은"),
        ("Eric", "이/가", "이"),
        ("Orc", "이/가", "가"),
        ("Street", "이/가", "가"),
    ],
)
def test_a_particle_follows_the_last_sound(word, pair, expected):
    assert particle(word, *pair.split("/")) == expected


@pytest.mark.parametrize(("n", "expected"), [(0, "0 dice"), (1, "1 die"), (2, "2 dice")])
def test_plurals(n, expected):
    assert str(_("{n:die|dice}", n=n)) == expected


def test_a_message_is_translated_when_it_is_read(monkeypatch):
    message = _("{name} rolls {skills}.", name="서린", skills=[_in("skill", "Aim"), "Sway"])
    assert str(message) == "서린 rolls Aim, Sway."
    korean = {"{name} rolls {skills}.": "{name:이/가} 굴립니다: {skills}", "skill\x04Aim": "맞추기"}
    monkeypatch.setattr(words, "_translate", lambda english: korean.get(english, english))
    assert str(message) == "서린이 굴립니다: 맞추기, Sway"


def test_what_people_typed_is_never_a_pattern_or_markup():
    message = _("{name} & co", name="<b>{체력}")
    assert str(message) == "<b>{체력} & co"
    assert message.spelled(lambda part: escape(str(part))) == "&lt;b&gt;{체력} &amp; co"
