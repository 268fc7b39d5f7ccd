"""The legal sample file, with changes."""

import json
from pathlib import Path

from rules.files import open_file, read_envelope
from rules.games import game

TSOY = game("tsoy")
SAMPLES = Path(__file__).parents[2] / "samples"


def written(**changes):
    """Pools, ranks and skills are merged in, with None for "left out"; other parts are replaced."""
    file = json.loads((SAMPLES / "legal.json").read_text(encoding="utf-8"))
    for part, change in changes.items():
        if part in ("pools", "ranks", "skills"):
            change = {name: value for name, value in (file["sheet"][part] | change).items() if value is not None}
        file["sheet"][part] = change
    return file


def sheet_of(file, rules=None):
    return open_file(read_envelope(file), TSOY, rules or TSOY.preset()).sheet


def broken(sheet, rules=None):
    problems = TSOY.problems(sheet, rules or TSOY.preset())
    assert all(str(problem.message) for problem in problems)
    return [problem.code for problem in problems]
