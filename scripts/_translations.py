"""Bring the Korean catalogue into line with the strings marked _() and _in() in the source, and compile it.

The compiled file is committed, because the people who install Yestersheet have no gettext.
"""

import argparse
import ast
import json
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from filelock import FileLock
from jinja2 import Environment, nodes

SOURCES = [f"{package}/**/*.py" for package in ("rules", "accounts", "campaigns", "sheets", "yestersheet")]
SOURCES += ["templates/**/*.html"]
PO = Path("locale/ko/LC_MESSAGES/django.po")
MO = PO.with_suffix(".mo")

Call = tuple[str, list[object]]  # A function's name and its positional arguments: None for all but literals.


class Phrase(NamedTuple):
    context: str | None
    english: str

    @property
    def key(self) -> str:
        return f"{self.context}|{self.english}" if self.context else self.english


class UndatedCatalog(Catalog):
    """Without Babel's dates and version, so that the same strings always give the same bytes."""

    mime_headers = [  # type: ignore[override]
        ("Project-Id-Version", "Yestersheet"),
        ("Language", "ko"),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Content-Transfer-Encoding", "8bit"),
        ("Plural-Forms", "nplurals=1; plural=0;"),
    ]


def python_calls(source: str, name: str) -> Iterator[Call]:
    calls = [node for node in ast.walk(ast.parse(source, name)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name):
            yield call.func.id, [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]


def template_calls(source: str, name: str) -> Iterator[Call]:
    jinja = Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
    for call in jinja.parse(source, name, name).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name):
            yield call.node.name, [arg.value if isinstance(arg, nodes.Const) else None for arg in call.args]


def extract(root: Path) -> dict[Phrase, str]:
    """Every marked phrase, in order, with the first file that uses it."""
    found: dict[Phrase, str] = {}
    for pattern in SOURCES:
        for name in sorted(path.relative_to(root).as_posix() for path in root.glob(pattern)):
            calls = python_calls if name.endswith(".py") else template_calls
            for call in calls((root / name).read_text(encoding="utf-8"), name):
                match call:
                    case "_", [str(english), *_] if english:
                        found.setdefault(Phrase(None, english), name)
                    case "_in", [str(context), str(english), *_]:
                        found.setdefault(Phrase(context, english), name)
    return found


def read(po: Path) -> dict[str, str]:
    """The Korean that the catalogue holds, by key."""
    catalog = read_po(BytesIO(contents(po)), abort_invalid=True)
    return {Phrase(entry.context, str(entry.id)).key: str(entry.string) for entry in catalog if entry.id}


def render(phrases: dict[Phrase, str], korean: dict[str, str]) -> dict[Path, bytes]:
    catalog = UndatedCatalog(locale="ko", fuzzy=False, header_comment="# Korean. Kept in order by scripts/translate.")
    for phrase, name in phrases.items():
        entry = catalog.add(phrase.english, korean.get(phrase.key, ""), [(name, 0)], context=phrase.context)
        entry.flags.clear()  # Babel guesses at format flags, which misdescribe {n:die|dice}.
    po, mo = BytesIO(), BytesIO()
    write_po(po, catalog, width=0, include_lineno=False)
    write_mo(mo, catalog)
    return {PO: po.getvalue(), MO: mo.getvalue()}


def placeholders(text: str) -> set[str] | None:
    try:
        return {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    except ValueError:  # A stray brace.
        return None


def contents(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def save(path: Path, data: bytes) -> None:
    """Swap the whole file in at once: a running server or test may be reading it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".tmp")
    draft.write_bytes(data)
    draft.replace(path)


def translate(root: Path, options: argparse.Namespace) -> list[str]:
    """Do what the options ask, and return the problems."""
    phrases, korean = extract(root), read(root / PO)
    problems = []
    if options.merge:
        offered = json.loads(options.merge.read_bytes())
        keys = {phrase.key for phrase in phrases}
        problems += [f"Not in the source, so not merged: {key!r}" for key in offered if key not in keys]
        korean |= {key: text for key, text in offered.items() if text}

    missing = [phrase.key for phrase in phrases if not korean.get(phrase.key)]
    if options.missing:
        print(json.dumps(dict.fromkeys(missing, ""), ensure_ascii=False, indent=2))
        return []

    for phrase in phrases:
        if (text := korean.get(phrase.key)) and placeholders(text) != placeholders(phrase.english):
            problems.append(f"The placeholders differ: {phrase.key!r} and {text!r}")
    changed = {path: data for path, data in render(phrases, korean).items() if data != contents(root / path)}
    if options.check:
        problems += [f"No Korean for {key!r}" for key in missing]
        problems += [f"{path.as_posix()} is out of date: run scripts/translate" for path in changed]
    else:
        for path, data in changed.items():
            save(root / path, data)
    print(f"{len(phrases) - len(missing)} of {len(phrases)} strings are translated.")
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/translate", description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parent.parent, help="another checkout")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing; fail on anything missing, stale or wrong")
    mode.add_argument("--missing", action="store_true", help="print the untranslated strings, as JSON for --merge")
    mode.add_argument("--merge", type=Path, metavar="FILE.json", help='add {"English" or "context|English": "Korean"}')
    options = parser.parse_args()
    with FileLock(options.root / ".translate.lock"):
        problems = translate(options.root, options)
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
