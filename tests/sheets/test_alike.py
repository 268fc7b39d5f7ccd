"""What is drawn once for many readers holds nothing of any one of them."""

import pytest
from django.utils import translation
from jinja2 import UndefinedError

from sheets.at_hand import holding
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from yestersheet.templating import environment


@pytest.fixture
def screens(cast):
    snapshot = Snapshot.load(cast.campaign.id)
    return [Screen(snapshot, snapshot.seat_of(each.user.pk), {}) for each in (cast.gm, cast.owner)]


def macro(body):
    return environment().from_string("{% macro it(value) %}" + body + "{% endmacro %}").module.it


def test_it_is_drawn_once_for_each_language_and_value(screens):
    it, one, other = macro("{{ _('Party') }} {{ value.pop() }}"), [3, 2, 1], [9]
    drawn = []
    for language, value in [("en", one), ("ko", one), ("en", other)]:
        with translation.override(language):
            drawn.append({screen.alike(it, value) for screen in screens})
    assert drawn == [{"Party 1"}, {"일행 2"}, {"Party 9"}]


@pytest.mark.parametrize("name", ["me", "table", "query", "character"])
def test_it_cannot_read_what_is_one_readers_own(screens, name):
    with holding({"s": screens[0]}), pytest.raises(UndefinedError):
        screens[0].alike(macro("{{ s." + name + " }}"), None)
