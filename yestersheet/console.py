"""Speaking to whoever is at the terminal: in their language, and in characters that it can show."""

import gettext
import io
import locale
import os
import sys

import segno

from rules.words import Text, translate_with
from yestersheet.data import ASSETS

LANGUAGES = ("ko", "en")


class CommandFailed(Exception):
    """Something that the person can put right, so it is told in a sentence and not in a traceback."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)


def default_language() -> str:
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), locale.setlocale(locale.LC_CTYPE))  # Windows says "Korean_Korea.949".
    return "ko" if name.lower().startswith(("ko_", "ko.", "ko-", "korean")) or name == "ko" else "en"


def speak(wanted: str) -> str:
    """Set up the terminal and the translations, without Django. Returns the language that can really be shown."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    language = wanted if can_show("한글") else "en"
    write_in(language)
    return language


def write_in(language: str) -> None:
    translate_with(gettext.translation("django", ASSETS / "locale", [language], fallback=True).gettext)


def can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def show_qr_code(url: str) -> None:
    """In half blocks, or else in coloured spaces, which take twice the room but exist in every encoding."""
    segno.make_qr(url).terminal(compact=can_show("▀▄█"), border=2)
