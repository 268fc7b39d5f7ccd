"""A log line with its styles written on each element, since blog editors drop style sheets."""

import re
from collections.abc import Iterable
from html import escape
from zlib import crc32

from sheets.markup import APART, Element

INK, SOFT, PAPER, CARD, EDGE = "#221e2b", "#655d6f", "#f5f0e6", "#fffdf8", "#cdbfa6"
SERIF = "font-family:Palatino,'Noto Serif KR','Nanum Myeongjo',serif"
# Each reads at 4.5:1 or better on the paper.
SPEAKERS = (
    "#b23a30",
    "#2f5aa8",
    "#24724f",
    "#7b3fa0",
    "#9a4a0b",
    "#0f6c7a",
    "#a82d6b",
    "#5a6410",
    "#4a4fb5",
    "#7a4a3a",
)

_DIE = (
    "display:inline-block;min-width:16px;padding:0 3px;margin:1px 3px 1px 0;border-radius:5px;"
    "font-size:14px;line-height:22px;font-weight:700;text-align:center;"
)
_KEPT = f"{_DIE}border:1px solid {INK};background:{INK};color:{CARD}"
_DROPPED = f"{_DIE}border:1px solid {EDGE};color:{SOFT};text-decoration:line-through"
_LABEL = f"display:inline-block;min-width:64px;color:{SOFT};font-size:13px"
_WASHES = {"red": ("#b23a30", "#f9e4df"), "green": ("#24724f", "#e0eee3"), "plain": (SOFT, "#ebe4d6")}
_STYLES = {
    "news": f"padding:8px 12px;border:1px solid #e0d7c6;border-radius:10px;background:{CARD};color:{INK}",
    "speech": f"color:{INK};font-size:16px",
    "emote": f"color:{SOFT};font-style:italic",
    "whisper": f"padding:6px 10px;border:1px dashed {EDGE};border-radius:10px",
    "milestone": f"margin:26px 0 8px;padding-bottom:4px;border-bottom:1px solid {EDGE};color:{INK};font-size:19px;"
    f"text-align:center;text-wrap:balance;{SERIF}",
    "present": "text-align:center",
    "term": "display:inline-block",
    "hint": f"color:{SOFT};font-size:13px",
    "soft": f"color:{SOFT}",
    "number": f"font-size:20px;{SERIF}",
    "chip": "padding:2px 9px;border-radius:12px;font-size:13px;font-weight:700;white-space:nowrap",
}


class Inliner:
    """Writes only `div`, `span`, `b`, `s` and `br`, which every editor keeps."""

    def __init__(self, names: Iterable[str]) -> None:
        self.colours = {name: SPEAKERS[place % len(SPEAKERS)] for place, name in enumerate(dict.fromkeys(names))}

    def __call__(self, element: Element, prose: bool = False, speech: bool = False) -> str:
        parts, after_dice, in_row = [], False, element.spreads and "stack" not in element.classes
        for child in element.children:
            if isinstance(child, str):
                text = escape(child, quote=False)
                parts.append(text.replace("\n", "<br>") if prose else re.sub(r"\s+", " ", text))
            elif not child.is_decoration:
                mark = " = " if after_dice and "number" in child.classes else ""
                parts.append(mark + self._element(child, prose, speech, in_row))
                after_dice = after_dice or "dice" in child.classes
        return (" " if element.spreads else "").join(parts)

    def _element(self, element: Element, prose: bool, speech: bool, in_row: bool) -> str:
        classes = element.classes
        if face := element.face:
            return f'<span style="{_DROPPED if "hollow" in classes else _KEPT}">{escape(face)}</span>'
        if element.picture:
            return escape(element.picture)
        if element.tag == "br":
            return "<br>"
        inner = self(element, prose or "prose" in classes, "speech" in classes)
        if element.tag in ("dt", "dd"):
            return f'<span style="{_LABEL}">{inner}</span> ' if element.tag == "dt" else f"{inner}<br>"
        styles = [_STYLES[name] for name in classes if name in _STYLES]
        if "chip" in classes:
            colour, wash = next((_WASHES[name] for name in classes if name in _WASHES), ("#82570a", "#f3e8cf"))
            styles.append(f"color:{colour};background:{wash}")
        if element.tag == "b" and (tint := self._colour(element.text, speech)):
            styles.append(f"color:{tint}")
        if element.tag == "div" and in_row:
            styles.append("display:inline-block;vertical-align:top")
        block = element.tag in APART and (element.tag == "div" or not in_row) and (element.tag != "small" or speech)
        tag = element.tag if element.tag in ("b", "s") else "div" if block else "span"
        inner = f"· {inner}" if element.tag == "li" else inner
        if styles:
            return f'<{tag} style="{";".join(styles)}">{inner}</{tag}>'
        return inner if tag == "span" else f"<{tag}>{inner}</{tag}>"

    def _colour(self, name: str, speaks: bool) -> str | None:
        """Someone with no sheet or seat still keeps one colour."""
        return self.colours.get(name) or (SPEAKERS[crc32(name.encode()) % len(SPEAKERS)] if speaks else None)
