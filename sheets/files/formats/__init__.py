"""The formats that other tables take. They need no Django, so the command line writes them too."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.abroad.portrayal import Portrayal
from sheets.files.formats import ccfolia, palette, text, udonarium


@dataclass(frozen=True)
class Format:
    write: Callable[[Portrayal], str | bytes]
    suffix: str
    media_type: str


FORMATS = {
    "ccfolia": Format(ccfolia.write, ".ccfolia.json", "application/json"),
    "udonarium": Format(udonarium.write, ".zip", "application/zip"),
    "palette": Format(palette.write, ".palette.txt", "text/plain; charset=utf-8"),
    "text": Format(text.write, ".txt", "text/plain; charset=utf-8"),
}
