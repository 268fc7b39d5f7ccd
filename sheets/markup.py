"""A drawn log line, read back, so that every other form of it comes from the same macro."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

APART = {"div", "p", "ul", "ol", "li", "td", "th", "dt", "dd", "summary", "small", "br"}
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
    def text(self) -> str:
        """One line, broken only where a person broke it. A die reads `[6]`, and a dropped one `(2)`."""
        return re.sub(" +", " ", _words(self)).strip()

    def all_classes(self) -> set[str]:
        return set(self.classes).union(*(each.all_classes() for each in self.children if isinstance(each, Element)))

    def values_of(self, attribute: str) -> Iterator[str]:
        """Wherever it is set, here or within."""
        if value := self.attributes.get(attribute):
            yield value
        for child in self.children:
            if isinstance(child, Element):
                yield from child.values_of(attribute)

    @property
    def face(self) -> str | None:
        """Its number, if it is a die."""
        if "die" not in self.classes:
            return None
        return self.attributes.get("data-face") or _words(self).strip()

    @property
    def picture(self) -> str | None:
        """The words that stand for it, if it is a drawing."""
        return self.attributes.get("aria-label") if self.attributes.get("role") == "img" else None

    @property
    def is_decoration(self) -> bool:
        return self.attributes.get("aria-hidden") == "true" or (self.tag in PAGE_ONLY and not self.picture)

    @property
    def stands_apart(self) -> bool:
        return self.tag in APART or "chip" in self.classes or bool(self.picture)

    @property
    def spreads(self) -> bool:
        """Whether the page sets its children apart with gaps, where the markup has no spaces."""
        return not {"row", "dice", "term", "stack"}.isdisjoint(self.classes)


def read(html: str) -> Element:
    reader = _Reader()
    reader.feed(str(html))  # as `Markup`, its pieces would escape whatever they were joined to
    reader.close()
    return reader.open[0]


def _words(element: Element, prose: bool = False) -> str:
    words: list[str] = []
    after_dice = False
    for child in element.children:
        if isinstance(child, str):
            words.append(child if prose else child.replace("\n", " "))
        elif child.is_decoration:
            continue
        elif face := child.face:
            words.append(f"({face})" if "hollow" in child.classes else f"[{face}]")
        else:
            inner = child.picture or _words(child, prose or "prose" in child.classes)
            # A dot stands for a break on the page, or else "= 7" and a verdict of "7–9" would run together.
            breaks = child.tag in ("p", "li", "ul") or (after_dice and "chip" in child.classes)
            mark = "· " if breaks and inner.strip() and "".join(words).strip() else ""
            mark = "= " if after_dice and "number" in child.classes else mark
            words.append(f" {mark}{inner} " if mark or child.stands_apart else inner)
            after_dice = after_dice or "dice" in child.classes
    return (" " if element.spreads else "").join(words)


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
