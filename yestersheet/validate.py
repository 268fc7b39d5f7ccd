"""`yestersheet validate`: check character files, with no database and no data folder."""

from argparse import Namespace
from pathlib import Path

from rules.files import problems_in
from rules.reading import MAX_FILE_BYTES
from rules.refusals import Refused
from rules.words import Text, _

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2


def validate(options: Namespace) -> int:
    """Report on every file. The exit code is that of the worst."""
    return max(report(path) for path in options.files)


def report(path: Path) -> int:
    try:
        problems = problems_in(contents(path))
    except (OSError, Refused) as error:
        print(cannot_read(path, error))
        return UNREADABLE
    if not problems:
        print(_("{file}: legal", file=str(path)))
        return LEGAL
    print(_("{file}: breaks {n:rule|rules}", file=str(path), n=len(problems)))
    for problem in problems:
        print(f"  - {problem.message}")
    return ILLEGAL


def contents(path: Path) -> bytes:
    """No more than it takes to see that a file is too large."""
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def cannot_read(path: Path, error: OSError | Refused) -> Text:
    reason = error.refusal.message if isinstance(error, Refused) else error.strerror
    return _("{file}: cannot be read. {reason}", file=str(path), reason=reason)
