"""The log is kept for good, so one event with no line would break its table's page for good."""

import ast
import re

from yestersheet.data import ASSETS


def types_told(source):
    for call in ast.walk(ast.parse(source)):
        name = isinstance(call, ast.Call) and getattr(call.func, "attr", getattr(call.func, "id", ""))
        if name in ("tell", "announce", "Event", "report") and call.args:
            first = call.args[1 if name == "report" else 0]
            choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
            yield from (each.value for each in choices if isinstance(each, ast.Constant))


def test_every_type_of_event_has_a_line():
    sources = [path for app in ("rules", "campaigns", "sheets") for path in (ASSETS / app).rglob("*.py")]
    told = {type for path in sources for type in types_told(path.read_text(encoding="utf-8"))}
    templates = "".join(path.read_text(encoding="utf-8") for path in (ASSETS / "templates").glob("**/log/*.html"))
    assert "rolled" in told
    assert sorted(told - set(re.findall(r"macro (\w+)\(", templates))) == []
