"""What a typed line means: speech, a roll, a whisper or table talk.

A game joins in with a module `commands`, shaped like `GameCommands`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, Protocol

from pydantic import BaseModel, Field

from rules.actions import GM, AnyTurn, Who, action
from rules.common.free_dice import RollDice, plain, roll_dice
from rules.common.talk import Say, Speaking, say
from rules.common.typed_names import hearer_in
from rules.inputs import NAME_LENGTH, Flag, Message, WithDice, fold, parse
from rules.refusals import Refused
from rules.system import AnyCharacter, AnySystem, AnyTable
from rules.table import Seat
from rules.words import Text, _, _in


@dataclass(frozen=True)
class Rollable:
    """One completion for `/r`."""

    name: Text | str
    hint: Text | str  # shown beside it: a score, say
    spellings: tuple[str, ...] = ()  # other words that find it


class GameCommands(Protocol):
    def rollable(self, table: AnyTable, character: AnyCharacter) -> list[Rollable]:
        """What this character can roll, likeliest first."""

    def roll_words(self, turn: AnyTurn, character: AnyCharacter, words: str, to_gm: bool) -> BaseModel | None:
        """Makes the roll that `words` name, or refuses and says why. The actor is known to run `character`."""


def game_commands(system: AnySystem) -> GameCommands | None:
    return getattr(system.package, "commands", None)


class Send(Speaking, WithDice):
    text: Message = Field(description="Speech, dice such as `2d6+3`, or a command such as `/r sway +1`.")
    table_talk: Flag = Field(False, description="Plain speech goes to table talk.")


@dataclass(frozen=True)
class Command:
    spellings: tuple[str, ...]
    usage: Text  # begins with the spelling that this language's players are offered
    about: Text
    run: Callable[[AnyTurn, Send, str], Any]
    gm_only: bool = False
    completes: Literal["roll", "member"] | None = None  # what the chat box offers after it


_SIGNS = ("+", "-")
_SIGNED = re.compile(r"[+-]|[—―][0-9]+$")  # “—1” was meant for the dice, and must not pass for their label
_DICE_WORD = re.compile(r"[0-9]*d[0-9][-+*/<>=0-9dkhl]*")


@action(Who.MEMBER)
def send(turn: AnyTurn, given: Send) -> Any:
    """Does what a line typed into the chat box says. A mistyped command is refused, and nothing is posted."""
    text = given.text
    mark, rest = plain(text[0]), text[1:]
    if mark == "/" and (not rest or rest.lstrip()[0].isalpha()):
        word, words = _first_word(rest)
        command = _command(word, turn.actor)
        if not words:
            raise Refused(
                "incomplete_command", _("Something is missing. Write it like this: {usage}", usage=command.usage)
            )
        if command.gm_only:
            turn.must_be_gm()
        return command.run(turn, given, words)
    if mark == "!" and rest[:1].isalnum():
        return _roll(turn, given, rest)
    if mark == "-" and rest[:1].isalpha():
        return _emote(turn, given, rest)
    # “d20 is my favourite” is speech; “d20” alone and “1d20 for luck” are rolls.
    word, words = _first_word(plain(text))
    if _DICE_WORD.fullmatch(word) and (word[0].isdigit() or not words[:1].isalpha()):
        return _roll(turn, given, text)
    return _say(turn, given, text)


def _first_word(text: str) -> tuple[str, str]:
    word, words, *_none = [*text.split(maxsplit=1), "", ""]
    return word, words


def commands_for(seat: Seat) -> list[Command]:
    return [command for command in COMMANDS if seat.gm or not command.gm_only]


def _command(word: str, seat: Seat) -> Command:
    for command in COMMANDS:
        if fold(word) in map(fold, command.spellings):
            return command
    known = [str(command.usage).split()[0] for command in commands_for(seat)]
    message = _("There is no command “/{name}”. Choose from: {names}.", name=word[:NAME_LENGTH], names=known)
    raise Refused("no_command", message)


def _say(turn: AnyTurn, given: Send, text: str, **how: object) -> None:
    if not text.strip():
        raise Refused("incomplete_command", _("Write the message after the name."))
    say.rule(turn, parse(Say, given.model_dump(exclude={"faces"}) | {"text": text} | how))


def _emote(turn: AnyTurn, given: Send, words: str) -> None:
    _say(turn, given, words, emote=True)


def _table_talk(turn: AnyTurn, given: Send, words: str) -> None:
    _say(turn, given, words, table_talk=True)


def _whisper_to_gm(turn: AnyTurn, given: Send, words: str) -> None:
    _say(turn, given, words, to_gm=True)


def _speak_as(turn: AnyTurn, given: Send, words: str) -> None:
    """A name of several words ends with a colon."""
    named = re.match(rf"([^:：\n]{{1,{NAME_LENGTH}}})[:：](?![0-9/])(.*)", words, re.DOTALL)
    name, text = named.groups() if named else _first_word(words)
    _say(turn, given, text, name=name, character=None, table_talk=False)


def _whisper(turn: AnyTurn, given: Send, words: str) -> None:
    hearer, text = hearer_in(turn, words)
    _say(turn, given, text, to_gm=hearer == GM, to=None if hearer == GM else hearer)


def _roll(turn: AnyTurn, given: Send, words: str, to_gm: bool = False) -> Any:
    game, parts = game_commands(turn.system), words.split()
    if game and not re.match(r"[0-9]|d[0-9]", plain(words)):
        return game.roll_words(turn, _roller(turn, given), " ".join(parts), to_gm)
    # The dice run on while a sign joins one word to the next; the rest is a label.
    joined = [one.endswith(_SIGNS) or bool(_SIGNED.match(other)) for one, other in pairwise(map(plain, parts))]
    dice = [*joined, False].index(False) + 1
    roll = {"dice": " ".join(parts[:dice]), "label": " ".join(parts[dice:]), "to_gm": to_gm}
    return roll_dice.rule(turn, parse(RollDice, given.model_dump(include=set(Speaking.model_fields)) | roll))


def _roll_for_gm(turn: AnyTurn, given: Send, words: str) -> Any:
    return _roll(turn, given, words, to_gm=True)


def roller_for(table: AnyTable, seat: Seat) -> AnyCharacter | None:
    """Whose sheet `/r` uses when none is chosen: the member's only one in the party, or a player's only draft."""
    own = [each for each in table.party if each.owner == seat.id]
    if not own and not seat.gm:
        own = [each for each in table.characters.values() if each.owner == seat.id and each.status == "draft"]
    return own[0] if len(own) == 1 else None


def _roller(turn: AnyTurn, given: Send) -> AnyCharacter:
    character = turn.character(given.character) if given.character else roller_for(turn.table, turn.actor)
    if not character:
        raise Refused("which_character", _("Choose a character to roll as, or roll free dice such as 2d6+3."))
    turn.must_run(character)
    return character


# ㄱ and ㅈ are what R and W type while the keyboard is in Hangul.
# fmt: off
COMMANDS = (
    Command(("r", "roll", "ㄱ", "굴림", "판정"), _in("command", "/r check +1, /r 2d6+3"),
            _("Roll a check, or free dice"), _roll, completes="roll"),
    Command(("me", "em", "행동"), _in("command", "/me text"), _("Describe what you do"), _emote),
    Command(("w", "whisper", "ㅈ", "귓속말", "귓"), _in("command", "/w name text"),
            _("Whisper to one person"), _whisper, completes="member"),
    Command(("gm",), _in("command", "/gm text"), _("Whisper to the GM"), _whisper_to_gm),
    Command(("ooc", "잡담"), _in("command", "/ooc text"), _("Post to table talk"), _table_talk),
    Command(("gr", "비밀굴림"), _in("command", "/gr 2d6"), _("Roll where only you and the GM can see"), _roll_for_gm),
    Command(("as", "대사"), _in("command", "/as name: text"),
            _("Speak as someone with no sheet"), _speak_as, gm_only=True),
    Command(("say", "말"), _in("command", "/say text"), _("Say it as written, even if it looks like a command"), _say),
)
# fmt: on
