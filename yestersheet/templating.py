"""The Jinja environment, and the few helpers that every template has."""

from collections.abc import Iterator
from functools import cache
from operator import attrgetter
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.template.backends.utils import csrf_input
from django.urls import reverse
from django.utils.translation import get_language
from jinja2 import StrictUndefined
from markupsafe import Markup
from pydantic_core import to_json

from rules import inputs
from rules.refusals import Refusal
from rules.words import Text, _, _in, signed
from sheets.discord.troubles import Trouble
from sheets.reference import look_up
from yestersheet.compiling import Environment, as_html
from yestersheet.data import ASSETS


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    options["cache_size"] = -1  # keeps every template, with no bookkeeping at each import
    env = Environment(**options)
    env.globals |= {
        "_": _,
        "_in": _in,
        "act": act,
        "panel": panel,
        "unless": unless,
        "assets": assets if settings.DEBUG else cache(assets),
        "csrf_input": csrf_input,
        "discord_trouble_of": Trouble,
        "language": get_language,
        "limits": inputs,
        "look_up": look_up,
        "new_uuid": uuid4,
        "static": lambda path: settings.STATIC_URL + path,
        "url": lambda name, *args: reverse(name, args=args),
    }
    env.tests["passes"] = lambda value, function: function(value)
    env.filters |= {
        "apply": lambda value, function: function(value),
        "merged": lambda mapping, more: {**mapping, **more},
        "pairs": lambda things, *names: [*map(attrgetter(*names), things)],
        "percent": percent,
        "signed": signed,
        "strong": lambda text: Markup(f"<b>{as_html(text)}</b>"),
        "zip": zip,
    }
    return env


def assets(*patterns: str) -> list[str]:
    """The addresses of the static files that match, so that a new stylesheet or script needs no listing."""
    root = ASSETS / "static"
    paths = [path for pattern in patterns for path in sorted(root.glob(pattern))]
    return [settings.STATIC_URL + path.relative_to(root).as_posix() for path in paths]


def act(name: str, /, **given: Any) -> Markup:
    """The attributes that make a button or a form perform an action."""
    values = to_json(dict(_flat(given))).decode()
    quoted = values.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return Markup(f"hx-post=\"do/{as_html(name)}/\" hx-vals='{quoted}'")


def _flat(given: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in given.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        elif value is not None:
            yield prefix + name + ("[]" if isinstance(value, list) else ""), value


def panel(name: str, /, **query: object) -> Markup:
    """The attributes that make a button open a dialog."""
    address = f"panel/{name}/?{urlencode({key: value for key, value in query.items() if value is not None})}"
    return Markup(f'hx-get="{as_html(address)}" hx-target="#panel" hx-swap="innerHTML" aria-haspopup="dialog"')


def unless(why: Refusal | Text | None) -> Markup:
    """Disables a control, in a way that lets it say why when tapped."""
    message = why.message if isinstance(why, Refusal) else why
    return Markup(f'aria-disabled="true" title="{as_html(str(message))}"') if message else Markup()


def percent(chance: float) -> str:
    """Never rounds a maybe into a never or an always."""
    certain = round(chance, 12) in (0, 1)
    return f"{round(chance * 100) if certain else min(99, max(1, round(chance * 100)))}%"
