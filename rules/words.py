"""Messages that are translated when they are read, so that each reader gets their own language.

A placeholder can carry grammar: `{n:die|dice}` gives "1 die" or "2 dice", and `{name:이/가}` gives 나리가 or 서린이.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter

CONTEXT_MARK = "\x04"  # gettext's separator between a context and its message

_translate: Callable[[str], str] = str


def translate_with(gettext: Callable[[str], str]) -> None:
    global _translate
    _translate = gettext


@dataclass(frozen=True)
class Text:
    message: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.spelled(str)

    def __call__(self, **values: object) -> "Text":
        """This message with its placeholders filled in."""
        return Text(self.message, values)

    @property
    def english(self) -> str:
        return self.message.rpartition(CONTEXT_MARK)[2]

    def spelled(self, escape: Callable[[object], str]) -> str:
        """The translation, with it and each value passed through `escape`."""
        pattern = _translate(self.message).rpartition(CONTEXT_MARK)[2]
        if not self.values:
            return str(escape(pattern))
        parts = []
        for literal, name, grammar, _conversion in Formatter().parse(pattern):
            parts.append(escape(literal))
            if name is not None:
                parts.append(_inflect(self.values[name], grammar or "", escape))
        return "".join(parts)


def _(message: str, /, **values: object) -> Text:
    return Text(message, values)


def _in(context: str, message: str, /, **values: object) -> Text:
    """A message whose English is ambiguous without its context."""
    return Text(context + CONTEXT_MARK + message, values)


def _inflect(value: object, grammar: str, escape: Callable[[object], str]) -> str:
    word = ", ".join(map(escape, value)) if isinstance(value, list | tuple) else str(escape(value))
    if "|" in grammar:
        one, many = grammar.split("|")
        return f"{word} {one if word == '1' else many}"
    if "/" in grammar:
        return word + particle(word, *grammar.split("/"))
    return word


_RIEUL = 8
_MARKUP = re.compile(r"<[^>]*>|&#?\w+;")
_ASIDE = re.compile(r"(?<=\S) ?\([^()]*\)$")  # A particle agrees with the word before brackets: 열쇠 (서린)를.
# The final consonant of a digit or a Latin ending as Koreans read it: 0 for none, 1 for any but ㄹ.
_FINALS = dict.fromkeys([*"036mn", "ng", "ck", "me", "ne"], 1) | dict.fromkeys([*"178l", "le"], _RIEUL)
# Up is 업, Eric 에릭 and Kit 킷; but Street is 스트리트.
_SHORT_STOP = re.compile(r"(?:(?<![aeiou])[aeiou](?:[bckp]|tt?)|eok)\W*$")


def particle(word: str, after_consonant: str, after_vowel: str) -> str:
    """The form of a Korean particle that follows `word`."""
    plain = _ASIDE.sub("", _MARKUP.sub("", word)).lower()
    if _SHORT_STOP.search(plain[-8:]):
        return after_consonant
    letters = "".join(filter(str.isalnum, plain))
    last = letters[-1:]
    final = (ord(last) - ord("가")) % 28 if "가" <= last <= "힣" else _FINALS.get(letters[-2:], _FINALS.get(last, 0))
    if final == 0 or (final == _RIEUL and after_consonant.startswith("으")):
        return after_vowel
    return after_consonant


def signed(number: int) -> str:
    """With a true minus sign, for a person to read."""
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")
