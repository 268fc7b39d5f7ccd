import unicodedata

import pytest

from rules.inputs import Count, Faces, Flag, Id, Input, Line, Message, Name, Prose, Slug, fold, parse, whole_number
from rules.refusals import Kind, Refused


class Form(Input):
    name: Name = "x"
    line: Line = ""
    message: Message = "x"
    prose: Prose = ""
    slug: Slug = "x"
    id: Id = "x"
    count: Count = 0
    flag: Flag = False
    faces: Faces = []


def refusal(data):
    with pytest.raises(Refused) as caught:
        parse(Form, data)
    assert (caught.value.refusal.code, caught.value.refusal.kind) == ("malformed", Kind.MALFORMED)
    return caught.value.refusal


@pytest.mark.parametrize(
    ("field", "typed", "kept"),
    [
        ("name", unicodedata.normalize("NFD", "서린 Zoë"), "서린 Zoë"),
        ("name", unicodedata.normalize("NFD", "각" * 40), "각" * 40),
        ("name", " \ufeff서린\u3000\u00a0 Zoë\n", "서린 Zoë"),
        ("name", "a\x00\u202eb\ud800", "ab"),
        ("name", "<b>=1+1 @everyone {체력}", "<b>=1+1 @everyone {체력}"),
        ("name", "👩\u200d🚀", "👩\u200d🚀"),
        ("prose", "one\r\n\r\n  two\rthree\n", "one\n\n  two\nthree"),
        ("slug", " Stay  Up", "stay_up"),
        ("slug", "ＫＮＯＣＫ-back", "knock_back"),
        ("id", 7, "7"),
        ("id", " AB-1 ", "ab-1"),
        ("count", " ３ ", 3),
        ("count", 3.0, 3),
        ("flag", "TRUE", True),
        ("faces", ["６", 1], [6, 1]),
    ],
)
def test_text_as_people_type_it(field, typed, kept):
    assert getattr(parse(Form, {field: typed}), field) == kept


@pytest.mark.parametrize(
    ("field", "typed", "complaint"),
    [
        ("name", " \u200b ", "Name: this is needed."),
        ("name", "\u3164\u2060\u200d", "Name: this is needed."),
        ("name", "x" * 41, "Name: at most 40 characters."),
        ("name", 7, "Name: must be text."),
        ("line", "x" * 201, "line: at most 200 characters."),
        ("message", "x" * 2001, "message: at most 2000 characters."),
        ("prose", "x" * 20001, "prose: at most 20000 characters."),
        ("count", "−1", "count: at least 0."),
        ("count", 11, "count: at most 10."),
        ("count", True, "count: must be a whole number."),
        ("count", 1.5, "count: must be a whole number."),
        ("count", float("nan"), "count: must be a whole number."),
        ("flag", "perhaps", "flag: must be true or false."),
        ("faces", 6, "faces: must be a list."),
        ("faces", [1] * 41, "faces: at most 40 entries."),
        ("faces", [1, 0], "faces.1: at least 1."),
        ("colour", "red", "colour: there is no such field."),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_refusal_names_the_field_and_its_limit(field, typed, complaint):
    assert str(refusal({field: typed}).message) == complaint


def test_every_problem_is_named_at_once():
    problems = refusal({"name": "", "count": 99}).details["problems"]
    assert [problem["details"]["field"] for problem in problems] == ["name", "count"]


def test_field_names_fold_and_null_is_absent():
    assert parse(Form, {" Count": 2, "name": None}) == Form(count=2)


@pytest.mark.parametrize("data", [[], "text", 3, None])
def test_input_is_an_object(data):
    assert str(refusal(data).message) == "Input: this is not in the expected form."


def test_spellings_of_one_name_match():
    assert fold(unicodedata.normalize("NFD", "서린  ZOË")) == fold("서린 Ｚoë") != fold("서린 Zoe")


@pytest.mark.parametrize(
    ("text", "number"), [("12", 12), ("999999999", 999_999_999), ("1000000000", 0), ("-1", 0), ("²", 0), (None, 0)]
)
def test_a_number_in_an_address_is_whole_and_short_or_else_zero(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize("typed", [["a"], True])
def test_an_id_is_text_or_a_whole_number(typed):
    assert refusal({"id": typed})
