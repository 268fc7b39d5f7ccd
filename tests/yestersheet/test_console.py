import io
import re
import sys

import pytest

from tests.yestersheet.shell import SAMPLES
from yestersheet.console import default_language, show_qr_code


@pytest.mark.parametrize(
    ("env", "system", "language"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "C", "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "C", "en"),
        ({"LANG": "kok_IN"}, "C", "en"),
        ({}, "Korean_Korea.949", "ko"),
        ({}, "English_United States.1252", "en"),
    ],
)
def test_the_default_language(monkeypatch, env, system, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, env.get(name, ""))
    monkeypatch.setattr("locale.setlocale", lambda category: system)
    assert default_language() == language


@pytest.mark.parametrize(
    ("arguments", "env", "korean"),
    [
        (["--help"], {}, False),
        (["--lang", "ko", "--help"], {}, True),
        (["serve", "--help", "--lang", "ko"], {}, True),
        (["--help"], {"LANG": "ko_KR.UTF-8"}, True),
        (["--help", "--lang", "en"], {"LANG": "ko_KR.UTF-8"}, False),
        (["campaigns", "--lang", "ko"], {"PYTHONIOENCODING": "cp949"}, True),
        (["campaigns", "--lang", "ko"], {"PYTHONIOENCODING": "ascii"}, False),
    ],
)
def test_it_speaks_korean_when_asked_and_able(shell, arguments, env, korean):
    (shell.home / "data").mkdir()
    done = shell.run(*arguments, **env)
    assert done.returncode == 0
    assert bool(re.search("[가-힣]", done.stdout)) == korean
    assert "\\u" not in done.stdout


def test_listing_campaigns_does_not_make_a_mistyped_folder(shell):
    done = shell.run("campaigns", "--data-dir", "typo")
    assert (done.returncode, "Check --data-dir" in done.stderr, (shell.home / "typo").exists()) == (1, True, False)


def test_a_name_that_the_console_lacks_is_escaped(shell):
    (shell.home / "서린 Zoë.json").write_bytes((SAMPLES / "legal.json").read_bytes())
    assert shell.last_line("validate", "서린 Zoë.json", PYTHONIOENCODING="cp949") == r"서린 Zo\xeb.json: legal"


@pytest.mark.parametrize(("encoding", "lines"), [("utf-8", 15), ("cp949", 29), ("ascii", 29)])
def test_the_qr_code_is_drawn_in_any_encoding(monkeypatch, encoding, lines):
    screen = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr(sys, "stdout", screen)
    show_qr_code("http://192.168.0.5:8000")
    screen.seek(0)
    assert len(screen.readlines()) == lines
