"""The log as a file to keep or to publish, written a line at a time."""

from collections.abc import Iterator
from html import escape
from itertools import chain, pairwise

from django.utils.translation import get_language
from pydantic import Field

from campaigns.models import Seat
from rules.inputs import Flag, Input, Serial
from rules.words import _
from sheets.markup import Element
from sheets.story.inline import INK, PAPER, SERIF, SOFT, Inliner
from sheets.story.lines import Drawn, Log, in_batches

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_HEAD = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title></head>
<body style="margin:0;background:{paper}">
<div style="max-width:680px;margin:0 auto;padding:28px 18px;background:{paper};color:{ink};line-height:1.6;\
font-family:'Apple SD Gothic Neo','Segoe UI','Noto Sans KR','Malgun Gothic',sans-serif;\
word-break:keep-all;overflow-wrap:anywhere">
<h1 style="margin:0;color:{ink};font-size:30px;font-weight:500;line-height:1.3;text-align:center;{serif}">{title}</h1>
<div style="margin-bottom:24px;color:{soft};text-align:center">{about}</div>
"""


class Choices(Input):
    session: Serial | None = Field(None, description="One game session; by default, the whole campaign.")
    table_talk: Flag = False
    bookkeeping: Flag = Field(False, description="Points spent, corrections, comings and goings, and what was undone.")
    whispers: Flag = Field(False, description="Whispers, secret rolls and every other line that not everyone read.")


class Replay:
    def __init__(self, log: Log, choices: Choices) -> None:
        # Without whispers it is drawn for a stranger, so that a GM can publish it as it is.
        self.log = log if choices.whispers else Log(log.snapshot, Seat(campaign=log.snapshot.campaign))
        self.choices = choices
        self.session = None if choices.session is None else log.session(choices.session)
        self.title = log.screen.name
        self.about = f"{log.screen.game.name} · {self.session.title}" if self.session else str(log.screen.game.name)

    def lines(self) -> Iterator[Drawn]:
        """A line that the very next one retells, as a roll is by its added die, counts as bookkeeping."""
        for line, after in pairwise(chain(self._wanted(), [None])):
            if line and (self.choices.bookkeeping or not (after and line.about & after.about)):
                yield line

    def _wanted(self) -> Iterator[Drawn]:
        choices = self.choices
        for event in in_batches(self.log.lines(choices.session)):
            line = self.log.draw(event)
            if line.kind == "table_talk":
                wanted = choices.table_talk
            else:
                wanted = choices.bookkeeping or not (event.undone or line.kind == "bookkeeping")
            if wanted and line.text:
                yield line

    def text(self) -> Iterator[str]:
        yield f"{self.title}\n{self.about}\n\n"
        for line in self.lines():
            text = f"{self._mark(line)}{_as_script(line)}".replace("\n", "\n    ")
            yield f"\n── {text} ──\n" if "milestone" in line.element.all_classes() else f"{text}\n"

    def html(self) -> Iterator[str]:
        screen = self.log.screen
        names = [each.name for each in screen.party] + [each.name for each in screen.table.seats.values()]
        names += [each.name for each in screen.table.npcs]
        inline, words = Inliner(names), {"title": escape(self.title), "about": escape(self.about)}
        yield _HEAD.format(
            language=get_language(), policy=POLICY, paper=PAPER, ink=INK, soft=SOFT, serif=SERIF, **words
        )
        for line in self.lines():
            mark = self._mark(line) and f'<div style="font-size:12px">{escape(self._mark(line))}</div>'
            aside = ";padding-left:12px;border-left:3px solid #e0d7c6" if mark else ""
            yield f'<div style="margin:8px 0;color:{SOFT};font-size:14px{aside}">{mark}{inline(line.element)}</div>\n'
        yield "</div></body></html>\n"

    def _mark(self, line: Drawn) -> str:
        """What the page shows by a line's place or look."""
        if line.kind == "table_talk":
            return f"({_('Table talk')}) "
        if line.event.undone:
            return f"({_('Undone')}) "
        return f"({_('Voided')}) " if self.log.is_voided(line) else ""


def _as_script(line: Drawn) -> str:
    """With no bold type, it takes a colon to tell a speaker from what they say."""
    for speech in line.element.children:
        if isinstance(speech, Element) and "speech" in speech.classes and "emote" not in speech.classes:
            parts = speech.children
            start = next(at for at, each in enumerate(parts) if isinstance(each, Element) and "prose" in each.classes)
            return ": ".join(Element("p", children=half).text for half in (parts[:start], parts[start:]))
    return line.text
