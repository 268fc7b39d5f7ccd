"""Fields to start from, and where each side stands on one."""

from dataclasses import dataclass

from rules.games.skirmish.grid import Grid, Terrain, Way, named
from rules.games.skirmish.state import Fight
from rules.refusals import Refused
from rules.words import Text, _

_MARKS: dict[str, Terrain] = {"#": "obstacle", "^": "hill", "~": "gap"}
_FACING: dict[int, Way] = {1: "north", 2: "south", 3: "east", 4: "west"}


@dataclass(frozen=True)
class Map:
    name: Text
    rows: str = ""


MAPS = {
    "open": Map(_("Open ground")),
    "ravine": Map(_("The ravine"), "^^...... ^.....#. ........ ~~~..~~~ .~~..~~. ........ .#.....^ ......^^"),
    "ruins": Map(_("The ruins"), "##....## #....... ..#..#.. ...^^..# #....... ..#.~#.. .......# ##....##"),
}


def drawn(map: str, width: int, height: int) -> Grid:
    """A map is drawn in the middle of a larger field, and cropped by a smaller."""
    rows = MAPS[map].rows.split()
    left, top = (width - len(rows)) // 2, (height - len(rows)) // 2
    marks = ((left + x, top + y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in _MARKS)
    terrain = {named(x, y): _MARKS[mark] for x, y, mark in marks if 0 <= x < width and 0 <= y < height}
    return Grid(width=width, height=height, terrain=terrain)


def stand(fight: Fight, id: str) -> None:
    """Puts a fighter on the free square nearest the middle of their side's own end."""
    if not (grid := fight.grid):
        return
    fighter, taken = fight.fighters[id], fight.taken

    def remoteness(square: tuple[int, int]) -> tuple[int, int]:
        x, y = square
        depth = {1: grid.height - 1 - y, 2: y, 3: x, 4: grid.width - 1 - x}[fighter.side]
        return abs(depth - 1), abs(2 * x + 1 - grid.width) if fighter.side < 3 else abs(2 * y + 1 - grid.height)

    squares = sorted(((x, y) for y in range(grid.height) for x in range(grid.width)), key=remoteness)
    free = [name for name in (named(*square) for square in squares) if name not in taken and name not in grid.terrain]
    if not free:
        raise Refused("no_room", _("There is no free square left. Make the field larger."))
    fighter.at, fighter.facing = free[0], _FACING[fighter.side]
