import json
import shutil
from zipfile import ZipFile

from tests.yestersheet.shell import SAMPLES

LEGAL = SAMPLES / "legal.json"


def test_text_goes_to_standard_output_and_nothing_is_written(shell):
    done = shell.run("convert", LEGAL, "--to", "ccfolia", "--lang", "ko")
    data = json.loads(done.stdout)["data"]
    assert (done.returncode, data["name"]) == (0, "서린 Zoë")
    assert {"label": "영향력", "value": "3"} in data["params"]
    assert list(shell.home.iterdir()) == []


def test_a_file_is_in_the_language_asked_for_whatever_the_terminal_shows(shell):
    done = shell.run("convert", LEGAL, "--to", "palette", "--lang", "ko", "-o", "out.txt", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout) == (0, "")
    assert "2D6+3 영향력" in (shell.home / "out.txt").read_text(encoding="utf-8").splitlines()


def test_a_zip_goes_beside_the_file_and_nothing_is_overwritten_unasked(shell):
    shutil.copy(LEGAL, shell.home / "hero.json")
    assert shell.last_line("convert", "hero.json", "--to", "udonarium") == "hero.zip"
    assert ZipFile(shell.home / "hero.zip").namelist() == ["data.xml"]
    assert "hero.zip: cannot be written" in shell.run("convert", "hero.json", "--to", "udonarium").stderr
    assert shell.run("convert", "hero.json", "--to", "text", "-o", "./hero.json").returncode == 1
    assert (shell.home / "hero.json").read_bytes() == LEGAL.read_bytes()


def test_an_unreadable_file(shell):
    done = shell.run("convert", "absent.json", "--to", "text")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("absent.json: cannot be read")
