"""`yestersheet validate`: check character files, with no database and no data folder."""

from argparse import Namespace
from pathlib import Path

from rules.files import MAX_BYTES, problems_in
from rules.refusals import Refused
from rules.words import _

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2


def validate(options: Namespace) -> int:
    """Report on every file. The exit code is that of the worst."""
    return max(report(path) for path in options.files)


def report(path: Path) -> int:
    try:
        with path.open("rb") as file:
            problems = problems_in(file.read(MAX_BYTES + 1))
    except (OSError, Refused) as error:
        reason = error.refusal.message if isinstance(error, Refused) else error.strerror
        print(_("{file}: cannot be read. {reason}", file=str(path), reason=reason))
        return UNREADABLE
    if not problems:
        print(_("{file}: legal", file=str(path)))
        return LEGAL
    print(_("{file}: breaks {n:rule|rules}", file=str(path), n=len(problems)))
    for problem in problems:
        print(f"  - {problem.message}")
    return ILLEGAL
