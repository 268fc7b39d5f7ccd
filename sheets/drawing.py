"""Rendering a screen's templates."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from django.template import engines
from jinja2 import Environment
from markupsafe import Markup

from campaigns.models import Event
from sheets.screen import Screen


def draw(screen: Screen, *templates: str, **context: object) -> Markup:
    """Renders the first of `templates` that exists."""
    return Markup(_jinja().select_template(templates).render(Lines(screen).context, **context))


class Lines:
    """Puts events into words, each by the macro that has its type's name, in `log/` or the game's own `log/`."""

    def __init__(self, screen: Screen) -> None:
        self.slug = screen.game.slug
        self.context = {"s": screen, "g": screen.game.package, "line": self}

    def __call__(self, type: str, facts: Mapping[str, Any], event: Event) -> Markup:
        return Markup(self.macros[type](facts, event))

    @cached_property
    def macros(self) -> dict[str, Any]:
        modules = [_jinja().get_template(name).make_module(self.context) for name in _log_templates(self.slug)]
        return {name: macro for module in modules for name, macro in vars(module).items()}


@cache
def _log_templates(slug: str) -> list[str]:
    names = _jinja().list_templates()
    return [name for folder in ("log/", f"games/{slug}/log/") for name in names if name.startswith(folder)]


def _jinja() -> Environment:
    environment: Environment = engines["jinja2"].env  # type: ignore[attr-defined]
    return environment
