"""Gifts as people type them from their own book: field by field, or one to a line."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.games.amadeus.colours import TypedCondition
from rules.games.amadeus.sheet import Gift, GiftKind
from rules.inputs import Flag, Input, Line, Name, clean_prose, fold, parse
from rules.refusals import Kind, Refusal, Refused
from rules.words import _

EFFECT_LENGTH = 1_000

_KINDS = {"상비": "standing", "보조": "support", "술식": "rite", "常駐": "standing", "補助": "support", "術式": "rite"}
_FLAGS = {"when_incapacitated": ("incapacitated", "행동불능", "행동_불능"), "when_dead": ("dead", "사망")}
_HEADINGS = ("kind", "type", "종류", "종별", "분류", "타입", "種別", "タイプ")
_QUOTED = '"(?:[^"\\t]|"")*+"'

Effect = Annotated[
    str,
    Field(max_length=EFFECT_LENGTH),
    BeforeValidator(lambda value: clean_prose(value) if isinstance(value, str) else value),
]
TypedKind = Annotated[
    GiftKind, BeforeValidator(lambda value: _KINDS.get(fold(value), fold(value)) if isinstance(value, str) else value)
]


class TypedGift(Input):
    name: Name
    kind: TypedKind
    condition: TypedCondition = ""
    timing: Line = ""
    effect: Effect = ""
    when_incapacitated: Flag = False
    when_dead: Flag = False

    def as_gift(self, id: str = "") -> Gift:
        return Gift(id=id, **self.model_dump(include=set(TypedGift.model_fields)))


def read_lines(text: str) -> list[Gift]:
    """Each line is `name / kind / condition / timing / effect`. Every line that is wrong is named."""
    gifts, problems = [], []
    for number, line in _lines(text):
        try:
            parts = _parts(line)
            is_heading = number == 1 and len(parts) > 1 and fold(parts[1]) in _HEADINGS
            gifts += [_gift(parts)] if line.strip() and not is_heading else []
        except Refused as refused:
            message = _("Line {number}: {problem}", number=number, problem=refused.refusal.message)
            problems.append(Refusal(refused.refusal.code, message, {"line": number}))
    if problems:
        raise Refused.for_all("bad_gift_lines", problems[:5], Kind.MALFORMED)
    return gifts


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered. A spreadsheet puts quotes around a cell that has line breaks, and those do not end its row."""
    number = 1
    for line in re.findall(f"(?:\t{_QUOTED}(?=[\t\n])|.)*+\n", text + "\n"):
        yield number, line
        number += line.count("\n")


def _parts(line: str) -> list[str]:
    """Tabs come from a spreadsheet. With them or with bars, a slash is just text."""
    if "\t" in (line := line.strip()):
        cells = [_unquoted(cell) for cell in line.split("\t")]
        return [*cells[:4], " ".join(cells[4:])] if cells[4:] else cells
    return re.split("[|｜]" if re.search("[|｜]", line) else "[/／]", line, maxsplit=4)


def _unquoted(cell: str) -> str:
    """Quotes that a spreadsheet would not have needed are the writer's own."""
    inside = cell[1:-1]
    return inside.replace('""', '"') if re.fullmatch(_QUOTED, cell) and re.search('["\n]', inside) else cell


def _gift(parts: list[str]) -> Gift:
    fields: dict[str, object] = dict(zip(("name", "kind", "condition", "timing", "effect"), parts, strict=False))
    kind, *flags = re.findall(r"행동_불능|[^\W_]+", fold(str(fields.get("kind", "")))) or [""]
    known = {word: flag for flag, words in _FLAGS.items() for word in words}
    if _KINDS.get(kind, kind) not in _KINDS.values():
        raise Refused("bad_kind", _("After the name comes the kind: standing, support or rite."))
    if set(flags) - known.keys():
        raise Refused("bad_kind", _("Only “incapacitated” and “dead” can follow the kind."))
    return parse(TypedGift, fields | {"kind": kind} | {known[word]: True for word in flags}).as_gift()
