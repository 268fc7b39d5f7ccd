"""The field. A square is named as on a chessboard, from `a1` at the top left."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Literal

from pydantic import BaseModel

from rules.games.skirmish.sheet import Stride
from rules.words import Text, _in

Terrain = Literal["obstacle", "hill", "gap"]
Way = Literal["north", "east", "south", "west"]

SMALLEST, LARGEST = 4, 20
WAYS: dict[Way, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
WAY_NAMES: dict[Way, Text] = {
    "north": _in("way", "Up"),
    "east": _in("way", "Right"),
    "south": _in("way", "Down"),
    "west": _in("way", "Left"),
}
TERRAINS: dict[Terrain, Text] = {
    "obstacle": _in("terrain", "Obstacle"),
    "hill": _in("terrain", "Hill"),
    "gap": _in("terrain", "Gap"),
}


def named(x: int, y: int) -> str:
    return f"{chr(ord('a') + x)}{y + 1}"


def place(square: str) -> tuple[int, int]:
    return ord(square[0]) - ord("a"), int(square[1:]) - 1


def offset(start: str, end: str) -> tuple[int, int]:
    (x, y), (to_x, to_y) = place(start), place(end)
    return to_x - x, to_y - y


def distance(start: str, end: str) -> int:
    return sum(map(abs, offset(start, end)))


def ways_toward(start: str, end: str) -> list[Way]:
    """Along the longer axis; both, if they are as long."""
    across, down = offset(start, end)
    gains = {way: across * x + down * y for way, (x, y) in WAYS.items()}
    return [way for way, gain in gains.items() if gain == max(gains.values())]


def in_sweep(start: str, facing: Way, end: str) -> bool:
    """Whether `end` is one of the eight squares around `start`, and not the one behind."""
    across, down = offset(start, end)
    return max(abs(across), abs(down)) == 1 and (-across, -down) != WAYS[facing]


@dataclass(frozen=True)
class Route:
    cost: int
    facing: Way
    stances: tuple[str, ...] = ()


class Grid(BaseModel):
    width: int
    height: int
    terrain: dict[str, Terrain] = {}
    cover: bool = False  # obstacles block attacks

    def holds(self, square: str) -> bool:
        x, y = place(square)
        return 0 <= x < self.width and 0 <= y < self.height

    def line(self, start: str, way: Way, length: int) -> Iterator[str]:
        """The next squares that way, as far as the edge."""
        (x, y), (across, down) = place(start), WAYS[way]
        for step in range(1, length + 1):
            if 0 <= x + across * step < self.width and 0 <= y + down * step < self.height:
                yield named(x + across * step, y + down * step)

    def routes(
        self, start: str, facing: Way, steps: int, strides: Sequence[Stride], taken: Collection[str]
    ) -> dict[str, Route]:
        """The cheapest way to each square that `steps` can reach."""
        best = {start: Route(0, facing)}
        queue = [(0, start)]
        while queue:
            cost, square = heappop(queue)
            for end, hop in self._hops(square, strides, taken):
                total = cost + hop.cost
                if total <= steps and (end not in best or total < best[end].cost):
                    best[end] = Route(total, hop.facing, best[square].stances + hop.stances)
                    heappush(queue, (total, end))
        del best[start]
        return best

    def _hops(self, start: str, strides: Sequence[Stride], taken: Collection[str]) -> Iterator[tuple[str, Route]]:
        for way in WAYS:
            for square in self.line(start, way, 1):
                if square not in taken and square not in self.terrain:
                    yield square, Route(1, way)
            for stride in strides:
                crossed = False
                for square in self.line(start, way, stride.length):
                    if square in taken or self.terrain.get(square, stride.terrain) != stride.terrain:
                        break
                    if square in self.terrain:
                        crossed = True
                    elif crossed:
                        yield square, Route(stride.length, way, (stride.name,))

    def slide(self, start: str, way: Way, length: int, taken: Collection[str]) -> str:
        """Where a push ends."""
        for square in self.line(start, way, length):
            if square in taken or square in self.terrain:
                break
            start = square
        return start

    def screens(self, start: str, end: str) -> bool:
        """Whether the line between two squares' centres runs through an obstacle. Grazing a corner does not count."""
        across, down = offset(start, end)
        between = (offset(start, square) for square, kind in self.terrain.items() if self.cover and kind == "obstacle")
        return any(
            min(0, across) <= x <= max(0, across)
            and min(0, down) <= y <= max(0, down)
            and 2 * abs(x * down - y * across) < abs(across) + abs(down)
            for x, y in between
        )
