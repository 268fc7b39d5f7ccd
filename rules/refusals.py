"""Why something was not done. The builder, the importer and the API all show these same values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from rules.words import Text, _


class Kind(IntEnum):
    """Numbered as HTTP numbers them."""

    MALFORMED = 400
    SIGNED_OUT = 401
    FORBIDDEN = 403
    UNKNOWN = 404
    STALE = 409
    TOO_LARGE = 413
    RULES = 422
    TOO_FAST = 429


@dataclass(frozen=True)
class Refusal:
    code: str
    message: Text
    details: Mapping[str, Any] = field(default_factory=dict)
    kind: Kind = Kind.RULES

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": str(self.message), "details": dict(self.details)}


class Refused(Exception):
    """Carries a refusal out of a rule. Nothing that the rule did before it is kept."""

    def __init__(self, code: str, message: Text, kind: Kind = Kind.RULES, /, **details: Any) -> None:
        super().__init__(code)
        self.refusal = Refusal(code, message, details, kind)

    @classmethod
    def because(cls, refusal: Refusal) -> "Refused":
        return cls(refusal.code, refusal.message, refusal.kind, **refusal.details)

    @classmethod
    def for_all(cls, code: str, problems: list[Refusal], kind: Kind = Kind.RULES) -> "Refused":
        """One refusal that names every problem."""
        pattern = " ".join(f"{{p{number}}}" for number in range(len(problems)))
        message = Text(pattern, {f"p{number}": problem.message for number, problem in enumerate(problems)})
        return cls(code, message, kind, problems=[problem.as_json() for problem in problems])


def gm_only() -> Refused:
    return Refused("gm_only", _("Only the GM can do that."), Kind.FORBIDDEN)


def no_such_character() -> Refused:
    """A hidden NPC gets the same answer as one who does not exist."""
    return Refused("no_character", _("There is no such character at this table."), Kind.UNKNOWN)


def refuse_if(refusal: Refusal | None) -> None:
    """For the `why_not_…` functions, which both guard an action and explain its disabled control."""
    if refusal:
        raise Refused.because(refusal)
