"""The log is kept for good, so one event with no line would break its table's page for good."""

import re

from tests.told import events_told
from yestersheet.data import ASSETS


def test_every_type_of_event_has_a_line():
    told = set(events_told())
    templates = "".join(path.read_text(encoding="utf-8") for path in (ASSETS / "templates").glob("**/log/*.html"))
    assert "rolled" in told
    assert sorted(told - set(re.findall(r"macro (\w+)\(", templates))) == []
