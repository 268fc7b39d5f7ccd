"""JSON as people really save it: in any usual encoding, within limits."""

import codecs
import json
import re
from typing import Any

from rules.inputs import NAME_LENGTH, clean_line
from rules.refusals import Kind, Refused
from rules.words import _

MAX_BYTES = 512 * 1024
MAX_FILE_BYTES = 4 * 1024 * 1024  # room for a character whose every text is full
MAX_DEPTH = 16
MAX_PIECES = 100_000  # strings, brackets and comments: what reading takes time for

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# The closing quote is optional, so that a string left open is still one linear match.
_STRING = r'("(?:[^"\\]+|\\.)*+"?)'
_STRING_OR_BRACKET = re.compile(_STRING + r"|[\[\]{}]", re.DOTALL)
# What a hand or a chat app adds: comments, code fences and odd spaces, then a comma after the last entry.
_SLIPS = [
    re.compile(f"{_STRING}|{slip}", re.DOTALL)
    for slip in (r"//[^\n]*|/\*.*?(?:\*/|\Z)|```[a-zA-Z]*|[\xa0\u200b\u3000][\s\u200b]*", r",(?=\s*+[\]}])")
]


def too_large(most: int) -> Refused:
    return Refused("too_large", _("This is over the limit of {size} KB.", size=most // 1024), Kind.TOO_LARGE)


def decode(data: bytes) -> str:
    encodings = [encoding for bom, encoding in _BOMS.items() if data.startswith(bom)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8-sig", "cp949"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Refused("encoding", _("This is not text in UTF-8, UTF-16 or CP949. Save it as UTF-8."), Kind.MALFORMED)


def read_json(data: bytes) -> Any:
    if len(data) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    text = decode(data)
    for slip in _SLIPS:
        # Blanked rather than cut, so that an error's line and column are still the file's.
        text, pieces = slip.subn(lambda found: found[1] or re.sub(".", " ", found[0]), text, MAX_PIECES + 1)
        _check_pieces(pieces)
    if not text.strip():
        raise Refused("not_json", _("This is empty."), Kind.MALFORMED)
    _check_depth(text)
    try:
        return json.loads(text.rstrip(), strict=False, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        message = _("This is not JSON: look at line {line}, column {column}.")
        if error.pos == len(error.doc) or error.msg.startswith("Unterminated"):
            message = _("This JSON stops short at line {line}, column {column}. Copy or download all of it again.")
        place = {"line": error.lineno, "column": error.colno}
        raise Refused("not_json", message(**place), Kind.MALFORMED, **place) from None
    except ValueError:
        raise Refused("not_json", _("A number in this is too long to read."), Kind.MALFORMED) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields and fields[name] != value:
            message = _("“{name}” is given twice, with different values.", name=clean_line(name)[:NAME_LENGTH])
            raise Refused("repeated_field", message, Kind.MALFORMED)
        fields[name] = value
    return fields


def _check_pieces(pieces: int) -> None:
    if pieces > MAX_PIECES:
        raise Refused("too_large", _("This has more than {most} entries.", most=MAX_PIECES), Kind.TOO_LARGE)


def _check_depth(text: str) -> None:
    depth = 0
    for pieces, token in enumerate(_STRING_OR_BRACKET.finditer(text), 1):
        _check_pieces(pieces)
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            message = _("Line {line} is nested more than {depth} deep.", line=line, depth=MAX_DEPTH)
            raise Refused("too_deep", message, Kind.MALFORMED, line=line)
