"""What comes out the same for every reader of a language is drawn once for all of them."""

from collections.abc import Callable
from types import SimpleNamespace

from markupsafe import Markup

from rules.system import AnySystem
from sheets.at_hand import holding
from sheets.language import language

Macro = Callable[..., Markup]


class Alike:
    """The macro's `s` has only the game and its house rules, so nothing of one reader can reach another."""

    def __init__(self, game: AnySystem, rules: object) -> None:
        self._names = {"s": SimpleNamespace(game=game, rules=rules), "g": game.package}
        self._drawn: dict[tuple[object, ...], tuple[Markup, object]] = {}

    def __call__(self, macro: Macro, *values: object) -> Markup:
        """Values count by identity: one that is hidden from some readers reaches them as a copy."""
        key = (macro, language(), *map(id, values))
        if key not in self._drawn:
            with holding(self._names):
                self._drawn[key] = macro(*values), values  # kept, so that their ids are not used again
        return self._drawn[key][0]
