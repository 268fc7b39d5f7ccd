"""The six measures. Whatever is compared takes turns, so that a busy machine slows both alike."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from statistics import median, quantiles
from time import perf_counter

from _bench_client import Line, Page, Table

CLIENTS = 4  # as many as the server has threads
ACTS_EVERY = 10  # seconds, at each table of the crowd
KB, MB = 1000, 1000_000

Work = Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    must: float
    aim: float
    detail: str
    sound: bool = True

    @property
    def verdict(self) -> str:
        better = 1 if self.aim > self.must else -1
        if not self.sound or better * self.value < better * self.must:
            return "SHORT"
        return "aim" if better * round(self.value, 2) >= better * self.aim else "must"


@dataclass(frozen=True)
class Bench:
    port: int
    old: Table  # with the long log
    new: Table  # which is left alone until it is compared with the old
    tables: list[Table]
    rounds: int

    async def throughput(self) -> list[Figure]:
        lines = [Line(self.port) for _client in range(CLIENTS)]
        floors = [partial(line.floor, row) for row, line in enumerate(lines)]
        rolls = [_rolling(line, table) for line, table in zip(lines, self.tables, strict=False)]
        rates = [(await _rate(floors), await _rate(rolls)) for _round in range(self.rounds + 1)][1:]
        for line in lines:
            line.close()
        floor, roll = map(median, zip(*rates, strict=True))
        ratio = median(roll / floor for floor, roll in rates)
        return [Figure("Rolls a second, against the floor", ratio, "×", 1 / 3, 1 / 2, f"{roll:.0f} and {floor:.0f}")]

    async def delivery(self) -> list[Figure]:
        table, floors, waits, sizes = self.tables[0], list[float](), list[float](), list[int]()
        async with self._seated([table]) as (line, [pages]):
            for _round in range(self.rounds * 4):
                floors += [await _time(partial(line.floor, 0)) for _player in table[1:]]
                for member in table[1:]:
                    had, start = [page.socket.received for page in pages], perf_counter()
                    seq = await line.roll(member)
                    waits.append(max([await page.reaches(seq) for page in pages]) - start)
                    sizes += [page.socket.received - before for page, before in zip(pages, had, strict=True)]
        p95, floor = quantiles(waits, n=20)[-1], median(floors)
        waited = f"{_ms(p95)} (median {_ms(median(waits))}) and {_ms(floor)}"
        return [
            Figure("A roll to six sockets, p95, against the floor", p95 / floor, "×", 8, 4, waited),
            Figure("One roll's update, the largest", max(sizes) / KB, " KB", 3, 2, f"median {median(sizes):.0f} bytes"),
        ]

    async def crowd(self) -> list[Figure]:
        async with self._seated(self.tables) as (line, rooms):
            start = perf_counter()
            plays = [self._play(pages, start + ACTS_EVERY * place / len(rooms)) for place, pages in enumerate(rooms)]
            due, missed = map(sum, zip(*await asyncio.gather(*plays), strict=True))
            peak = json.loads((await line.get("/memory/")).text)["bytes"]
        name, detail = f"{len(rooms)} tables of six sockets, peak memory", f"{missed} of {due} lines missed or repeated"
        return [Figure(name, peak / MB, " MB", 250, 200, detail, sound=not missed)]

    async def long_log(self) -> list[Figure]:
        with closing(Line(self.port)) as line:
            tables = self.old, self.new
            openings = [_in_turn([partial(line.open_table, member) for member in table]) for table in tables]
            return [
                await self._compare("Opening the table, long log against new", *openings),
                await self._compare("Rolling, long log against new", *[_rolling(line, table) for table in tables]),
            ]

    async def first_load(self) -> list[Figure]:
        loads = []
        with closing(Line(self.port)) as line:
            for member in self.old:
                page = await line.open_table(member)
                files = [await line.get(path) for path in set(re.findall(r'(?:src|href)="(/static/.*?)"', page.text))]
                loads.append((sum(len(each.body) for each in [page, *files]), len(page.body), len(files)))
        total, html, count = max(loads)
        detail = f"a page of {html / KB:.1f} KB and {count} files"
        return [Figure("First load of the table, the largest", total / KB, " KB", 100, 60, detail)]

    async def _compare(self, name: str, old: Work, new: Work) -> Figure:
        times = [(await _time(old), await _time(new)) for _turn in range(self.rounds * 18)]
        long, short = map(median, zip(*times, strict=True))
        return Figure(name, long / short, "×", 1.2, 1, f"{_ms(long)} and {_ms(short)}")

    async def _play(self, pages: list[Page], start: float) -> tuple[int, int]:
        """How many log lines were due at these pages, and how many of them did not come exactly once."""
        first = last = max(page.seq for page in pages)
        with closing(Line(self.port)) as line:
            roll = _rolling(line, [page.member for page in pages])
            for turn in range(max(1, self.rounds // 3)):
                await asyncio.sleep(start + turn * ACTS_EVERY - perf_counter())
                last = await roll()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(page.reaches(last) for page in pages)), ACTS_EVERY)
        counts = [page.lines.count(seq) for page in pages for seq in range(first + 1, last + 1)]
        return len(counts), len(counts) - counts.count(1)

    @asynccontextmanager
    async def _seated(self, tables: list[Table]) -> AsyncIterator[tuple[Line, list[list[Page]]]]:
        with closing(Line(self.port)) as line:
            rooms = [[await Page(member).open(line) for member in table] for table in tables]
            await asyncio.sleep(0.5)  # for the news of the last arrival
            yield line, rooms
            for pages in rooms:
                await asyncio.gather(*(page.close() for page in pages))


def _rolling(line: Line, table: Table) -> Callable[[], Awaitable[int]]:
    players = cycle(table[1:])
    return lambda: line.roll(next(players))


def _in_turn(works: Sequence[Work]) -> Work:
    turns = cycle(works)
    return lambda: next(turns)()


async def _time(work: Work) -> float:
    start = perf_counter()
    await work()
    return perf_counter() - start


async def _rate(clients: Sequence[Work], seconds: float = 0.5) -> float:
    async def repeat(work: Work) -> int:
        done = 0
        while perf_counter() < start + seconds:
            await work()
            done += 1
        return done

    start = perf_counter()
    return sum(await asyncio.gather(*map(repeat, clients))) / (perf_counter() - start)


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"
