"""Plain text, for a forum or a chat: no markup, and no columns to fall out of line."""

from collections.abc import Iterable

from rules.abroad.portrayal import Portrayal
from rules.abroad.shape import Entry, Gauge, Value, Values


def write(who: Portrayal) -> str:
    troubles = [gauge.trouble for gauge in who.sheet.gauges if gauge.trouble]
    facts = [fact for fact in who.facts if fact.value not in troubles]  # which their gauges tell
    head = [who.name, who.concept, " · ".join([str(who.game), *_shown(facts)])]
    gauges = " · ".join(map(_gauge, who.sheet.gauges))
    return _paragraphs([_lines(head), _lines([gauges, *map(_group, who.sheet.values)]), prose(who)]) + "\n"


def prose(who: Portrayal) -> str:
    """All that is not a number."""
    listed = [(group.title, [f"- {_entry(each)}" for each in group.entries]) for group in who.sheet.entries]
    written = [(note.name, [str(line) for line in note.lines]) for note in who.notes]
    return _paragraphs(_lines([f"■ {title}", *lines]) for title, lines in listed + written if lines)


def about(entry: Entry) -> str:
    return " / ".join(filter(None, map(str, entry.lines)))


def _entry(entry: Entry) -> str:
    return f"{entry.name}: {about(entry)}" if about(entry) else str(entry.name)


def _gauge(gauge: Gauge) -> str:
    figure = gauge.current if gauge.most is None else f"{gauge.current}/{gauge.most}"
    return f"{gauge.name} {figure}" + (f" ({gauge.trouble})" if gauge.trouble else "")


def _group(group: Values) -> str:
    mark = f" ({group.mark})" if group.mark else ""
    return f"{group.title}{mark}: {', '.join(shown)}" if (shown := _shown(group.values)) else ""


def _shown(values: Iterable[Value]) -> list[str]:
    return [f"{each.name} {each.written}" for each in values if not each.paper_only and each.written]


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, lines))


def _paragraphs(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))
