"""Jinja, compiled to leaner Python: one roll draws a few templates for everyone at the table."""

import operator
import re
from collections.abc import MutableMapping
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

from rules.words import Text
from sheets.at_hand import at_hand, holding

_has_markup = re.compile(r"[&<>'\"]").search
_OF_EVERY_DICT = frozenset(dir(dict))


def as_html(value: object) -> str:
    """What `{{ value }}` writes. A message keeps the markup of its values, and everything else is escaped."""
    kind = type(value)
    if kind is Markup or kind is int or (kind is str and not _has_markup(str(value))):
        return str(value)
    if kind is jinja2.Undefined:  # an `if` with no `else`; a name that is missing is a `StrictUndefined`
        return ""
    return value.spelled(as_html) if isinstance(value, Text) else str(escape(value))


class QuickMacro(Macro):
    def __call__(self, *args: Any, **kwargs: Any) -> str:
        left_out = len(self.arguments) - len(args)
        if kwargs or left_out < 0 or self.caller or self.catch_kwargs or self.catch_varargs:
            return super().__call__(*args, **kwargs)
        return str.__new__(Markup, self._func(*args, *[missing] * left_out))


class Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("Macro = environment.macro_class")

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
    macro_class = QuickMacro
    call: Any = operator.call
    as_html = staticmethod(as_html)

    def getattr(self, obj: Any, attribute: str) -> Any:
        """As Jinja's, without raising an error on the way to each of a log line's facts."""
        if type(obj) is dict and attribute in obj and attribute not in _OF_EVERY_DICT:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which is slow to copy, and every include copies it."""
        return {**self.globals, **(d or {})}
