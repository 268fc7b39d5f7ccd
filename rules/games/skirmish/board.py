"""The grid as a few SVG paths, so that the page does not grow with the number of squares."""

from collections.abc import Iterable
from itertools import groupby

from rules.games.skirmish.grid import Grid, Terrain, place


def outline(squares: Iterable[str]) -> str:
    """A path that fills these squares, each one unit wide, with one rectangle for each run along a row."""
    spots = sorted((y, x) for x, y in map(place, squares))
    runs = [list(run) for _key, run in groupby(enumerate(spots), lambda each: (each[1][0], each[1][1] - each[0]))]
    return "".join(f"M{run[0][1][1]} {run[0][1][0]}h{len(run)}v1h-{len(run)}z" for run in runs)


def painted(grid: Grid, kind: Terrain) -> str:
    return outline(square for square, each in grid.terrain.items() if each == kind)


def initials(name: str) -> str:
    """What fits on a token: “Bandit 2” is B2, “Seorin” is Se and “서린” is 서린."""
    first, *rest = name.split() or [""]
    return first[:1] + rest[-1][-2:] if rest and rest[-1].isdigit() else first[:2]
