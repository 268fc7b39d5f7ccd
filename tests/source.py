"""The events, error codes and variables that the source names, read from it since no play-through reaches them all."""

import ast
import re
from collections import defaultdict

from yestersheet.data import ASSETS

PACKAGES = ("rules", "accounts", "campaigns", "sheets", "yestersheet")
TELLING = {"tell": 0, "announce": 0, "Event": 0, "report": 1}  # each with the place of the name among its arguments
REFUSING = dict.fromkeys(["Refused", "Refusal", "for_all", "Allowance", "AtOnce"], 0)


def _sources():
    return [path.read_text(encoding="utf-8") for package in PACKAGES for path in (ASSETS / package).rglob("*.py")]


def _named_in_calls(source, functions):
    for call in ast.walk(ast.parse(source)):
        function = isinstance(call, ast.Call) and getattr(call.func, "attr", getattr(call.func, "id", ""))
        if function in functions and len(call.args) > functions[function]:
            name = call.args[functions[function]]
            choices = [name.body, name.orelse] if isinstance(name, ast.IfExp) else [name]
            yield from ((each.value, call) for each in choices if isinstance(each, ast.Constant))


def events_told(sources=None):
    """Each type of event, with the fields that are named where it is told. Those passed as `**facts` are not seen."""
    told = defaultdict(set)
    for source in sources or _sources():
        for type, call in _named_in_calls(source, TELLING):
            told[type] |= {each.arg for each in call.keywords} - {None, "audience"}
            written = [key for each in call.args if isinstance(each, ast.Dict) for key in each.keys]
            told[type] |= {key.value for key in written if isinstance(key, ast.Constant)}
    return {type: sorted(fields) for type, fields in sorted(told.items())}


def error_codes():
    """Those of refusals, and those in each game's table of what can be wrong with a build."""
    codes = set()
    for source in _sources():
        codes |= {code for code, _call in _named_in_calls(source, REFUSING)}
        for table in re.findall(r"^_PROBLEMS = \{$(.*?)^\}", source, re.MULTILINE | re.DOTALL):
            codes.update(re.findall(r'^    "(\w+)":', table, re.MULTILINE))
    return sorted(codes)


def variables():
    """Those that the source reads and the hosting manual offers."""
    read = set(re.findall(r'environ\.get\("(YESTERSHEET_\w+)"', "".join(_sources())))
    manual = (ASSETS / "docs" / "hosting.md").read_text(encoding="utf-8")
    return sorted(name for name in read if f"| `{name}` |" in manual)
