"""What people type, cleaned once on the way in, and the limits on it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from rules.refusals import Kind, Refusal, Refused
from rules.words import Text, _

DASHES = str.maketrans(dict.fromkeys("‐‑‒–−", "-"))  # what keyboards make of a minus; a long dash is punctuation
NAME_LENGTH = 40
LINE_LENGTH = 200
MESSAGE_LENGTH = 2_000
NOTE_LENGTH = 20_000
MOST_XP = 1_000
MOST_XP_HELD = 100_000
MOST_PROBLEMS_NAMED = 20

# Control characters, halves of surrogate pairs, and invisible marks that pad or reverse a name.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# Joiners and fillers: of use inside a word, but a line of nothing else is empty.
_BLANKS = " \xad\u115f\u1160\u200c\u200d\u200e\u200f\u2060\u2800\u3164\ufe0f\uffa0"
# A run that may be accents piled on one letter, which take quadratic time to put in order.
_SYMBOL = r"(?:[^\w\s]|[\uff9e\uff9f])"
_SYMBOLS = re.compile(f"(?<!{_SYMBOL}){_SYMBOL}{{100,}}+")


def clean_prose(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
    return unicodedata.normalize("NFC", _SYMBOLS.sub(_without_marks, _UNPRINTABLE.sub("", lines))).strip()


def _without_marks(run: re.Match[str]) -> str:
    return "".join(each for each in run[0] if not unicodedata.combining(unicodedata.normalize("NFKD", each)[0]))


def clean_line(text: str) -> str:
    line = " ".join(clean_prose(text).split())
    return line if line.strip(_BLANKS) else ""


def fold(text: str) -> str:
    """The form in which two spellings of one name or id compare equal."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", clean_line(text)).casefold())


def squeeze(text: str) -> str:
    """Folded, with no gaps: people space a Korean name in more than one way."""
    return fold(text).replace("_", "")


def whole_number(text: str | None) -> int:
    """From an address or a header, where anything else counts as 0."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0


def _on_text(clean: Any) -> BeforeValidator:
    return BeforeValidator(lambda value: clean(value) if isinstance(value, str) else value)


def _digits(value: object) -> object:
    if isinstance(value, bool):
        return str(value)  # refused as a number, where Python would count it as 0 or 1
    if isinstance(value, str):
        return unicodedata.normalize("NFKC", clean_line(value)).translate(DASHES)
    return value


def called(ids: Mapping[str, str]) -> BeforeValidator:
    """Takes any of these names, however it is spaced, for its id."""
    squeezed = {squeeze(name): id for name, id in ids.items()}
    return _on_text(lambda name: squeezed.get(squeeze(name)) or fold(name))


Tidy = _on_text(clean_line)
Folded = _on_text(fold)
Digits = BeforeValidator(_digits)

Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH), Tidy]
Line = Annotated[str, Field(max_length=LINE_LENGTH), Tidy]
Phrase = Annotated[str, Field(min_length=1, max_length=LINE_LENGTH), Tidy]
Message = Annotated[str, Field(min_length=1, max_length=MESSAGE_LENGTH), _on_text(clean_prose)]
Prose = Annotated[str, Field(max_length=NOTE_LENGTH), _on_text(clean_prose)]
Slug = Annotated[str, Field(min_length=1, max_length=80), Folded]
Id = Annotated[
    str,
    Field(min_length=1, max_length=80),
    BeforeValidator(lambda value: clean_line(str(value)).lower() if type(value) in (str, int) else value),
]
Flag = Annotated[bool, Folded]
Serial = Annotated[int, Field(ge=0, lt=2**31), Digits]
Count = Annotated[int, Field(ge=0, le=10), Digits]
Amount = Annotated[int, Field(ge=1, le=99), Digits]
Faces = Annotated[list[Annotated[int, Field(ge=1, le=100), Digits]], Field(max_length=40)]


class Input(BaseModel):
    """Anything that comes from outside. An unknown field is refused, since it is usually a slip."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _fold_field_names(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        return {fold(str(name)): value for name, value in data.items() if value is not None}


class OnCharacter(Input):
    character: Id


class WithDice(Input):
    faces: Faces | None = Field(None, description="Physical dice, typed in: exactly as many as the rules call for.")


M = TypeVar("M", bound=BaseModel)


def parse(model: type[M], data: object, *within: str) -> M:
    """`data` as `model`, or a refusal that names every problem and its place."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = [_problem(detail, within) for detail in error.errors()[:MOST_PROBLEMS_NAMED]]
        raise Refused.for_all("malformed", problems, Kind.MALFORMED) from None


_COMPLAINTS: Mapping[str, Text] = {
    "missing": _("{field}: this is needed."),
    "string_too_short": _("{field}: this is needed."),
    "extra_forbidden": _("{field}: there is no such field."),
    "string_too_long": _("{field}: at most {max_length} characters."),
    "too_long": _("{field}: at most {max_length} entries."),
    "too_short": _("{field}: at least {min_length:entry|entries}."),
    "greater_than_equal": _("{field}: at least {ge}."),
    "less_than_equal": _("{field}: at most {le}."),
    "less_than": _("{field}: must be below {lt}."),
    "literal_error": _("{field}: must be one of {expected}."),
    "int": _("{field}: must be a whole number."),
    "finite": _("{field}: must be a whole number."),
    "string": _("{field}: must be text."),
    "bool": _("{field}: must be true or false."),
    "list": _("{field}: must be a list."),
}
_OTHER_COMPLAINT = _("{field}: this is not in the expected form.")

# The fields that people fill in on a page; any other keeps the name that a program knows it by.
_LABELS: Mapping[str, Text] = {
    "name": _("Name"),
    "your_name": _("Your name"),
    "text": _("Text"),
    "label": _("Label"),
    "amount": _("Amount"),
    "bonus": _("Bonus"),
    "penalty": _("Penalty dice"),
    "reason": _("What for"),
    "cause": _("Cause"),
    "note": _("Note"),
    "subject": _("Subject"),
    "password": _("Password"),
    "username": _("Sign-in name"),
}


def _problem(detail: ErrorDetails, within: tuple[str, ...]) -> Refusal:
    place = clean_line(".".join(str(step)[:NAME_LENGTH] for step in (*within, *detail["loc"])))
    kind = detail["type"]
    complaint = _COMPLAINTS.get(kind) or _COMPLAINTS.get(kind.partition("_")[0], _OTHER_COMPLAINT)
    limits = {name: str(limit).replace(" or ", ", ") for name, limit in detail.get("ctx", {}).items()}
    label = _LABELS.get(place, place or _("Input"))
    return Refusal(kind, complaint(**{**limits, "field": label}), {"field": place}, Kind.MALFORMED)
