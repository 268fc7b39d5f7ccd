"""Gathers a log line of each type and shape that the tests cause, since no one campaign holds them all.

`python -m tests.releases.lines FILE` runs those tests and writes the lines to FILE.
"""

import json
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from rules.common.talk import DELETED, EDITED

SUITES = [Path(__file__).parents[1] / name for name in ("rules", "campaigns", "sheets", "story", "discord")]
DEPTH = 3


def shape(value, depth=DEPTH):
    """What a line's wording may turn on: which facts it has, and which of them are empty."""
    if depth and isinstance(value, dict):
        return frozenset((name, shape(each, depth - 1)) for name, each in value.items() if name.isidentifier())
    if depth and isinstance(value, list):
        return frozenset(shape(each, depth - 1) for each in value)
    return None if value is None else bool(value)


class Gatherer:
    def __init__(self):
        self.lines = {}

    def keep(self, game, event):
        line = {"game": game, "type": event.type, "facts": event.facts}
        self.lines.setdefault((game, event.type, shape(event.facts)), line)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        from campaigns.models import Event
        from tests.rules import harness

        def play_and_keep(system, *given, play=harness.play):
            outcome = play(system, *given)
            for event in outcome.events:
                if event.type != "undone":  # the harness tells that one with no facts
                    self.keep(system.slug, event)
            return outcome

        with patch.object(harness, "play", play_and_keep):
            result = yield
        if "db" in item.fixturenames or item.get_closest_marker("django_db"):
            for event in Event.objects.exclude(type__in=(EDITED, DELETED)).select_related("campaign"):
                self.keep(event.campaign.game, event)
        return result


if __name__ == "__main__":
    gatherer = Gatherer()
    # The tests left out damage a line on purpose.
    if failed := pytest.main(["-q", "-k", "not cannot_be_drawn", *map(str, SUITES)], plugins=[gatherer]):
        sys.exit(failed)
    Path(sys.argv[1]).write_text(json.dumps([*gatherer.lines.values()]), encoding="utf-8")
