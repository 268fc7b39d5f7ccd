"""Rendering a screen's templates."""

import logging
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.conf import settings
from django.template import engines
from jinja2 import Environment, nodes
from markupsafe import Markup

from campaigns.models import Event
from rules.common.talk import DELETED, EDITED
from rules.words import _
from sheets import markup
from sheets.at_hand import holding
from sheets.language import one_language
from sheets.screen import Screen

log = logging.getLogger(__name__)

# In the log these events tell of an arrival; a ledger must say what the points were for.
_PURPOSES = {
    "character_started": _("Starting XP"),
    "ready_taken": _("Spent on the advances that this ready character came with"),
}


def draw(screen: Screen, *templates: str, **context: object) -> Markup:
    """Renders the first of `templates` that exists."""
    with one_language(), holding(Lines(screen).names):
        return Markup(_jinja().select_template(templates).render(context))


class Lines:
    """Puts events into words, each by the macro that has its type's name, in `log/` or the game's own `log/`."""

    def __init__(self, screen: Screen) -> None:
        self.slug = screen.game.slug
        self._screen = screen

    @property
    def names(self) -> Mapping[str, object]:
        return {"s": self._screen, "g": self._screen.game.package, "line": self}

    def __call__(self, type: str, facts: Mapping[str, Any], event: Event) -> Markup:
        try:
            macro = getattr(_jinja().get_template(log_templates(self.slug)[type]).module, type)
            with holding(self.names):
                return Markup(macro(facts, event))
        except Exception:
            if settings.STRICT_LOG_LINES:
                raise
            # The log is kept for good, so one bad line must not close its table for good.
            log.exception("Line %s (%s) of campaign %s cannot be drawn", event.seq, type, event.campaign_id)
            return Markup("<span data-no-toast>{}</span>").format(str(_("This line cannot be shown.")))

    def purpose(self, event: Event) -> str:
        """What a ledger says in place of the line, if anything."""
        return str(_PURPOSES.get(event.type, ""))

    def words(self, type: str, facts: Mapping[str, Any], event: Event) -> str:
        return markup.read(self(type, facts, event)).text

    def text(self, event: Event) -> str:
        return "" if event.type in (EDITED, DELETED) else self.words(event.type, event.facts, event)


@cache
def log_templates(slug: str) -> dict[str, str]:
    """For each type of event, the template that has its macro. A game's own wins."""
    jinja = _jinja()
    assert jinja.loader
    names = jinja.list_templates()
    return {
        macro.name: name
        for folder in ("log/", f"games/{slug}/log/")
        for name in names
        if name.startswith(folder)
        for macro in jinja.parse(jinja.loader.get_source(jinja, name)[0]).body
        if isinstance(macro, nodes.Macro)
    }


@cache
def _jinja() -> Environment:
    environment: Environment = engines["jinja2"].env  # type: ignore[attr-defined]
    return environment
