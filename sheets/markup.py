"""A drawn log line, read back, so that every other form of it comes from the same macro."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

BLOCKS = {"div", "p", "ul", "ol", "li", "table", "tr", "dl", "dt", "details", "summary"}
EMPTY = {"br", "hr", "img", "input", "wbr"}
PAGE_ONLY = {"svg", "button", "form", "input", "template"}


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        return (self.attributes.get("class") or "").split()

    @property
    def face(self) -> str | None:
        """Its number, if it is a die."""
        if "die" not in self.classes:
            return None
        return self.attributes.get("data-face") or "".join(_words(self)).strip()

    @property
    def picture(self) -> str | None:
        """The words that stand for it, if it is a drawing."""
        return self.attributes.get("aria-label") if self.attributes.get("role") == "img" else None

    @property
    def is_decoration(self) -> bool:
        return self.attributes.get("aria-hidden") == "true" or (self.tag in PAGE_ONLY and not self.picture)

    @property
    def spreads(self) -> bool:
        """Whether the page sets its children apart with gaps, where the markup has no spaces."""
        return not {"row", "dice", "term", "stack"}.isdisjoint(self.classes)


def read(html: str) -> Element:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return reader.open[0]


def plain(html: str) -> str:
    """One line of text, broken only where a person broke it. A die reads `[6]`, and a dropped one `(2)`."""
    text = "".join(_words(read(html)))
    return re.sub(" +", " ", text).strip()


def _words(element: Element, prose: bool = False) -> list[str]:
    words, gap = [], " " if element.spreads else ""
    for child in element.children:
        if isinstance(child, str):
            words.append(child if prose else child.replace("\n", " "))
        elif child.is_decoration:
            continue
        elif face := child.face:
            words.append(f"({face})" if "hollow" in child.classes else f"[{face}]")
            continue
        elif child.picture:
            words.append(f" {child.picture} ")
        else:
            inner = "".join(_words(child, prose or "prose" in child.classes))
            apart = child.tag in BLOCKS | {"small", "br", "td", "th", "dd"} or "chip" in child.classes
            words.append(f" · {inner}" if child.tag == "li" else f" {inner} " if apart else inner)
        words[-1] = gap + words[-1] + gap
    return words


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in EMPTY:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in EMPTY and len(self.open) > 1:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
