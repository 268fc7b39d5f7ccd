"""Games are discovered, not listed: each subpackage here exports a `SYSTEM`, and its `PLACE` in any list of them."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from rules.refusals import Kind, Refused
from rules.system import AnySystem
from rules.words import _


@cache
def all_games() -> dict[str, AnySystem]:
    games = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return {each.SYSTEM.slug: each.SYSTEM for each in sorted(games, key=lambda each: each.PLACE)}


def game(slug: str, kind: Kind = Kind.MALFORMED) -> AnySystem:
    if slug not in all_games():
        message = _("There is no game “{name}”. Choose from: {names}.", name=slug, names=list(all_games()))
        raise Refused("no_game", message, kind, games=list(all_games()))
    return all_games()[slug]
