"""Jinja, compiled to leaner Python: one roll draws a few templates for everyone at the table."""

import operator
import re
from collections.abc import MutableMapping
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateModule
from jinja2.runtime import Context
from jinja2.utils import missing
from markupsafe import Markup, escape

from rules.words import Text
from sheets.at_hand import at_hand, holding

_has_markup = re.compile(r"[&<>'\"]").search


def as_html(value: object) -> str:
    """What `{{ value }}` writes. A message keeps the markup of its values, and everything else is escaped."""
    kind = type(value)
    if kind is Markup or kind is int or (kind is str and not _has_markup(str(value))):
        return str(value)
    return value.spelled(as_html) if isinstance(value, Text) else str(escape(value))


class Generator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Calls directly, so a function marked `pass_context` cannot be a global. Filters are unaffected."""
        self.write("environment.call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.as_html(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")


class ContextAtHand(Context):
    def resolve_or_missing(self, key: str) -> Any:
        if key in self.vars:
            return self.vars[key]
        return self.parent[key] if key in self.parent else at_hand.get().get(key, missing)


class Template(jinja2.Template):
    def make_module(self, *args: Any, **kwargs: Any) -> TemplateModule:
        """A module is kept for every reader, so nothing of its first one may end up in it."""
        with holding({}):
            return super().make_module(*args, **kwargs)


class Environment(jinja2.Environment):
    """Everything that it writes is HTML."""

    code_generator_class = Generator
    context_class = ContextAtHand
    template_class = Template
    call: Any = operator.call
    as_html = staticmethod(as_html)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which is slow to copy, and every include copies it."""
        return {**self.globals, **(d or {})}
