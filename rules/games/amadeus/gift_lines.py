"""Gifts as people type them from their own book: field by field, or one to a line."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.games.amadeus.colours import TypedCondition
from rules.games.amadeus.sheet import Gift, GiftKind
from rules.inputs import Flag, Input, Line, Name, clean_prose, fold, parse
from rules.refusals import Kind, Refusal, Refused
from rules.words import _

EFFECT_LENGTH = 1_000

_KINDS = {"상비": "standing", "보조": "support", "술식": "rite", "常駐": "standing", "補助": "support", "術式": "rite"}
_FLAGS = {"when_incapacitated": ("incapacitated", "행동불능"), "when_dead": ("dead", "사망")}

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
    for number, line in enumerate(text.split("\n"), 1):
        try:
            gifts += [_read_line(line)] if line.strip() else []
        except Refused as refused:
            message = _("Line {number}: {problem}", number=number, problem=refused.refusal.message)
            problems.append(Refusal(refused.refusal.code, message, {"line": number}))
    if problems:
        raise Refused.for_all("bad_gift_lines", problems[:5], Kind.MALFORMED)
    return gifts


def _read_line(line: str) -> Gift:
    # Tabs come from a spreadsheet. With them or with bars, a slash is just text.
    between = next((marks for marks in ("\t", "[|｜]") if re.search(marks, line.strip())), "[/／]")
    parts = re.split(between, line.strip(), maxsplit=4)
    fields: dict[str, object] = dict(zip(("name", "kind", "condition", "timing", "effect"), parts, strict=False))
    kind, *flags = re.findall(r"[^\W_]+", fold(str(fields.get("kind", "")))) or [""]
    known = {word: flag for flag, words in _FLAGS.items() for word in words}
    if _KINDS.get(kind, kind) not in _KINDS.values() or set(flags) - known.keys():
        raise Refused("bad_kind", _("After the name and a slash, write standing, support or rite."))
    return parse(TypedGift, fields | {"kind": kind} | {known[word]: True for word in flags}).as_gift()
