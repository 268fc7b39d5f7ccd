"""The five colours, and a gift's condition, which is written in them."""

import re
from collections import Counter
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.inputs import LINE_LENGTH, NAME_LENGTH, fold
from rules.refusals import Kind, Refused
from rules.words import Text, _, _in

Colour = Literal["red", "blue", "green", "white", "black"]

COLOURS: dict[Colour, Text] = {
    "red": _in("inga", "Red"),
    "blue": _in("inga", "Blue"),
    "green": _in("inga", "Green"),
    "white": _in("inga", "White"),
    "black": _in("inga", "Black"),
}
OWN = "※"
MOST_MARKS = 20

_COLOUR_OF: dict[str, Colour] = dict(zip("적청녹백흑", COLOURS, strict=True))
_SPELLINGS = {
    "적": "적색|적|赤|red",
    "청": "청색|청|青|靑|blue",
    "녹": "녹색|녹|緑|綠|green",
    "백": "백색|백|白|white",
    "흑": "흑색|흑|黒|黑|black",
    OWN: r"※|\*|own",
}
_NOTHING = ("없음", "なし", "none")


def _marked(text: str) -> str:
    marks = fold(text).replace("_", "")
    for mark, spellings in _SPELLINGS.items():
        marks = re.sub(spellings, mark, marks)
    # "Green stage 2", as a sheet words it, is green twice. In "red, 2 blue" the 2 is not red's, and stays.
    marks = re.sub(f"([{''.join(_SPELLINGS)}])(?:stage|x)?([1-9])(?:단계)?", lambda it: it[1] * int(it[2]), marks)
    return re.sub("[,、]", "", marks)


def read_condition(text: str) -> str:
    """A condition however it was typed, as a string of 적청녹백흑 and ※."""
    marks = _marked(text)
    if marks in _NOTHING:
        return ""
    if stray := re.search(f"[^{''.join(_SPELLINGS)}]+", marks):
        message = _("“{text}” is not a colour. A condition is red, blue, green, white, black and ※, or empty.")
        quoted = text.strip() if stray[0] == marks else stray[0]
        raise Refused("bad_condition", message(text=quoted[:NAME_LENGTH]), Kind.MALFORMED)
    if len(marks) > MOST_MARKS:
        raise Refused("bad_condition", _("A condition has {most} marks at most.", most=MOST_MARKS), Kind.MALFORMED)
    return marks


def spelled(condition: str) -> str:
    """A condition in the reader's language, as `read_condition` reads it."""
    return " ".join(str(COLOURS[_COLOUR_OF[mark]]) if mark in _COLOUR_OF else mark for mark in condition)


def needs(condition: str, own: Colour | None) -> dict[Colour | None, int]:
    """The stage that each region must reach. None is the colour of a character who has yet to choose one."""
    return dict(Counter(_COLOUR_OF.get(mark, own) for mark in condition))


def stages(needed: dict[Colour | None, int]) -> list[Text]:
    named = [(COLOURS[colour] if colour else OWN, stage) for colour, stage in needed.items()]
    return [_("{colour} stage {stage}", colour=colour, stage=stage) for colour, stage in named]


def _colour(value: object) -> object:
    return _COLOUR_OF.get(_marked(value), value) if isinstance(value, str) and len(value) < LINE_LENGTH else value


TypedColour = Annotated[Colour, BeforeValidator(_colour)]
TypedCondition = Annotated[
    str,
    Field(max_length=LINE_LENGTH, description="Such as `녹녹`, `青※` or `blue, *`."),
    AfterValidator(read_condition),
]
