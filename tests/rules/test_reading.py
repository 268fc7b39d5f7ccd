import pytest

from rules.inputs import clean_prose
from rules.reading import MAX_DEPTH, MAX_FILE_BYTES, MAX_PIECES, read_json, too_large
from rules.refusals import Refused


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949"])
def test_every_usual_encoding(encoding):
    assert read_json('{\r\n"name": "서린"}\r\n'.encode(encoding)) == {"name": "서린"}


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "not_json"),
        (b'{"name": "cut', "not_json"),
        (b"9" * 5000, "not_json"),
        (b"\x89PNG\xff\xff", "encoding"),
        (b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1), "too_deep"),
        (b" " * MAX_FILE_BYTES + b"1", "too_large"),
        (b"[" + b"[]," * (MAX_PIECES // 2) + b"1]", "too_large"),
        (b"//\n" * MAX_PIECES + b'""', "too_large"),
        (b'{"skills": {"sway": 3, "sway": 1}}', "repeated_field"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_cannot_be_read_says_why(data, code):
    with pytest.raises(Refused, match=code):
        read_json(data)


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"a": ["//,]"]}\n```',
        '// made by hand\n{"a": /* one */ ["//,]"]}',
        '{"a": ["//,]",], // the last\n}',
        '{\n\xa0 \xa0 "a":\u3000["//,]",\xa0]}\u200b',
        '{"a": ["//,]"], "a": ["//,]"]}',
    ],
)
def test_what_hands_and_chat_apps_add_is_passed_over(text):
    assert read_json(text.encode()) == {"a": ["//,]"]}


def test_a_slip_is_located():
    with pytest.raises(Refused) as caught:
        read_json(b'\n\n{\n  "name" "x"}')
    assert caught.value.refusal.details == {"line": 4, "column": 10}


def test_brackets_in_text_are_not_nesting():
    assert read_json(b'["\\"' + b"[" * 99 + b'"]') == ['"' + "[" * 99]


def test_a_no_break_space_in_a_note_is_a_space():
    assert clean_prose("Three\xa0crowns") == "Three crowns"


def test_a_pile_of_accents_is_dropped_and_a_row_of_symbols_is_not():
    assert clean_prose("a" + "\u0315\u0300\uff9e" * 50) == "a"
    for kept in ("─" * 200, "❤️" * 200, "q\u0323\u0307" * 200):
        assert clean_prose(kept) == kept


def test_a_file_at_its_limits_is_read():
    assert read_json(b" " * (MAX_FILE_BYTES - 1) + b"1") == 1
    assert read_json(b"[" * MAX_DEPTH + b"]" * MAX_DEPTH)


def test_a_line_break_typed_inside_text_is_kept():
    assert read_json(b'"one\ntwo"') == "one\ntwo"


@pytest.mark.parametrize(
    ("data", "details"),
    [(b"/* a\nb */ {1}", {"line": 2, "column": 7}), (b"\n\n" + b"[" * (MAX_DEPTH + 1), {"line": 3})],
)
def test_comments_and_blank_lines_count_towards_a_place(data, details):
    with pytest.raises(Refused) as caught:
        read_json(data)
    assert caught.value.refusal.details == details


def test_an_empty_file_and_a_large_one_are_told_so_plainly():
    with pytest.raises(Refused) as caught:
        read_json(b" // nothing yet")
    assert str(caught.value.refusal.message) == "This is empty."
    assert " 64 KB" in str(too_large(64 * 1024).refusal.message)


@pytest.mark.parametrize(
    ("data", "cut_off"), [(b'{"name": "cut', True), (b'{"a": [1,\n', True), (b'{"a": 1', True), (b'{"a" 1}', False)]
)
def test_a_file_that_was_cut_off_is_told_from_one_with_a_mistake(data, cut_off):
    with pytest.raises(Refused) as caught:
        read_json(data)
    assert ("stops short" in str(caught.value.refusal.message)) == cut_off
