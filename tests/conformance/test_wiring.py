"""Read from the source: nothing that a game declares is out of the page's reach."""

import re
from pathlib import Path

from rules.games import all_games
from sheets.actions import actions_of
from tests.source import events_told

ROOT = Path(__file__).parents[2]
API_ONLY = {"say", "roll_dice"}  # the chat box reaches these through `send`
PLAIN_FORMS = {"leave", "import_character"}  # on pages of their own, away from the table


def files(system, folder, pattern):
    """The shared files and this game's own."""
    others = all_games().keys() - {system.slug}
    paths = (ROOT / folder).rglob(pattern)
    return [path.read_text(encoding="utf-8") for path in paths if not {*others, "vendor"} & {*path.parts[-4:]}]


def test_every_action_has_a_control(system):
    pages = "\n".join(files(system, "templates", "*.html") + files(system, "static", "*.js"))
    lines = [line for line in pages.splitlines() if re.search(r"\b(act|perform|autosave|rewrite)\(", line)]
    named = set(re.findall(r"""["'](\w+)["']""", "\n".join(lines)))
    assert actions_of(system).keys() - named - API_ONLY - PLAIN_FORMS == set()


def test_every_event_has_a_line_in_the_log(system):
    """The log is kept for good, so one event with no line would break its table's page for good."""
    told = events_told(
        [text for package in ("rules", "sheets", "campaigns") for text in files(system, package, "*.py")]
    )
    macros = set(re.findall(r"{% macro (\w+)\(f, e\)", "\n".join(files(system, "templates", "log/*.html"))))
    assert told and told.keys() - macros == set()


def test_the_shared_code_never_names_a_game(system):
    for folder in ("rules", "sheets", "campaigns", "accounts", "yestersheet", "templates", "static"):
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in (".py", ".html", ".js", ".css") and system.slug not in path.parts[-4:]:
                assert not re.search(rf"""["'/.-]{system.slug}\b""", path.read_text(encoding="utf-8")), path
