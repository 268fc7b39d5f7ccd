import gettext
import json
import sys

import pytest

from tests.yestersheet.shell import ROOT, Shell

KOREAN = {
    "Roll {n:die|dice}": "주사위 {n}개",
    "skill|Craft": "공예",
    "Hi, {name}": "{name:이/가} 왔습니다",
    "you": "당신",
}


@pytest.fixture
def project(tmp_path):
    files = {
        "rules/dice.py": '_("Roll " "{n:die|dice}", n=2)\n_in("skill", "Craft")\n_(variable)\n',
        "templates/home.html": '{{ _("Hi, {name}", name=_("you")) }}',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, encoding="utf-8")
    return Shell(tmp_path, [sys.executable, ROOT / "scripts" / "_translations.py", "--root", tmp_path])


def merge(project, korean):
    (project.home / "new.json").write_text(json.dumps(korean, ensure_ascii=False), encoding="utf-8")
    return project.run("--merge", "new.json")


def test_what_is_missing_can_be_merged_and_is_compiled(project):
    assert json.loads(project.run("--missing").stdout) == dict.fromkeys(KOREAN, "")
    project.run()
    assert "No Korean for 'skill|Craft'" in project.run("--check").stderr

    merge(project, KOREAN)
    assert project.run("--check").returncode == 0
    catalogue = gettext.translation("django", project.home / "locale", ["ko"])
    assert (catalogue.pgettext("skill", "Craft"), catalogue.gettext("you")) == ("공예", "당신")


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("rules/dice.py", '_in("skill", "Craft")', "", "django.po is out of date"),
        ("locale/ko/LC_MESSAGES/django.po", "공예", "제작", "django.mo is out of date"),
        ("locale/ko/LC_MESSAGES/django.po", "{n}개", "{count}개", "The placeholders differ"),
        ("locale/ko/LC_MESSAGES/django.po", "당신", "당신}", "The placeholders differ"),
    ],
)
def test_the_check_fails(project, name, old, new, complaint):
    merge(project, KOREAN)
    path = project.home / name
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    done = project.run("--check")
    assert done.returncode == 1
    assert complaint in done.stderr


def test_a_mistyped_key_is_not_dropped_in_silence(project):
    done = merge(project, {"Craft": "공예"})
    assert (done.returncode, done.stderr) == (1, "Not in the source, so not merged: 'Craft'\n")
