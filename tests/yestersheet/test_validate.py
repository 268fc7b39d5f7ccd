import re

import pytest

from rules.reading import MAX_FILE_BYTES
from tests.yestersheet.shell import SAMPLES

LEGAL, ILLEGAL = SAMPLES / "legal.json", SAMPLES / "illegal.json"


def test_a_legal_file_passes_and_nothing_is_written(shell):
    done = shell.run("validate", LEGAL)
    assert (done.returncode, done.stdout) == (0, f"{LEGAL}: legal\n")
    assert list(shell.home.iterdir()) == []


def test_every_broken_rule_is_named(shell):
    done = shell.run("validate", ILLEGAL)
    heading, *problems = done.stdout.splitlines()
    assert (done.returncode, heading, len(problems)) == (1, f"{ILLEGAL}: breaks 5 rules", 5)


@pytest.mark.parametrize(
    "content",
    [b"{", b"[]", b"\xff\xfe\xfd", LEGAL.read_bytes() + b" " * MAX_FILE_BYTES],
    ids=["cut", "list", "bytes", "huge"],
)
def test_an_unreadable_file(shell, content):
    (shell.home / "bad.json").write_bytes(content)
    done = shell.run("validate", "bad.json")
    assert done.returncode == 2
    assert done.stdout.startswith("bad.json: cannot be read")


def test_every_file_is_reported_and_the_worst_decides(shell):
    done = shell.run("validate", "absent.json", ".", ILLEGAL, LEGAL)
    assert done.returncode == 2
    assert re.findall(r": (cannot|breaks|legal)", done.stdout) == ["cannot", "cannot", "breaks", "legal"]
