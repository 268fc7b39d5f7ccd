"""Jinja, compiled to leaner Python: one roll draws a few templates for everyone at the table."""

import operator
import re
from collections.abc import MutableMapping
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from rules.words import Text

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


class Environment(jinja2.Environment):
    """Everything that it writes is HTML."""

    code_generator_class = Generator
    call: Any = operator.call
    as_html = staticmethod(as_html)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which is slow to copy, and every include copies it."""
        return {**self.globals, **(d or {})}
