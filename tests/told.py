"""The events that the source tells of, read from its calls, since no play-through reaches them all."""

import ast
from collections import defaultdict

from yestersheet.data import ASSETS


def _calls(source):
    for call in ast.walk(ast.parse(source)):
        name = isinstance(call, ast.Call) and getattr(call.func, "attr", getattr(call.func, "id", ""))
        if name in ("tell", "announce", "Event", "report") and call.args:
            first = call.args[1 if name == "report" else 0]
            choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
            fields = {each.arg for each in call.keywords} - {None, "audience"}
            yield from ((each.value, fields) for each in choices if isinstance(each, ast.Constant))


def events_told():
    """Each type of event, with the fields that are named where it is told. Those passed as `**facts` are not seen."""
    told = defaultdict(set)
    for path in (path for app in ("rules", "campaigns", "sheets") for path in (ASSETS / app).rglob("*.py")):
        for type, fields in _calls(path.read_text(encoding="utf-8")):
            told[type] |= fields
    return {type: sorted(fields) for type, fields in sorted(told.items())}
