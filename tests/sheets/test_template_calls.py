"""Templates call the rules, and no type checker reads them, so a call on a rare path can go stale unseen."""

import inspect
from functools import reduce

import pytest
from django.template import engines
from jinja2 import Undefined, UndefinedError, nodes

from rules.games import all_games, game


def dotted(node):
    """`g.harm.gets_through` as a list of its names."""
    if isinstance(node, nodes.Getattr):
        return [*dotted(node.node), node.attr]
    return [node.name if isinstance(node, nodes.Name) else ""]


@pytest.mark.parametrize("slug", all_games())
def test_templates_name_rules_that_exist_and_give_the_arguments_that_they_take(slug):
    jinja, package, calls = engines["jinja2"].env, game(slug).package, 0
    for name in jinja.list_templates(filter_func=lambda name: name.startswith(f"games/{slug}/")):
        for node in jinja.parse(jinja.loader.get_source(jinja, name)[0]).find_all((nodes.Getattr, nodes.Call)):
            call = isinstance(node, nodes.Call)
            first, *path = dotted(node.node if call else node)
            if first != "g":
                continue
            try:
                rule = reduce(jinja.getattr, path, package)
                if isinstance(rule, Undefined):
                    raise UndefinedError("there is no such name")
                if call and inspect.isfunction(rule) and not (node.dyn_args or node.dyn_kwargs):
                    inspect.signature(rule).bind(*node.args, **{each.key: each for each in node.kwargs})
                    calls += 1
            except (UndefinedError, TypeError) as fault:
                pytest.fail(f"{name}:{node.lineno}: {'.'.join(path)}: {fault}")
    assert calls
