"""The benchmark's side of the wire. It is kept bare, since its own time would flatter every ratio."""

import asyncio
import gzip
import json
import re
from dataclasses import dataclass
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Member:
    campaign: str
    token: str
    cookie: str
    language: str
    character: str  # none for the GM, who looks at the GM screen
    skill: str

    @property
    def view(self) -> dict[str, str]:
        return {"character": self.character} if self.character else {}


Table = list[Member]


@dataclass(frozen=True)
class Reply:
    body: bytes  # as it was sent
    gzipped: bool

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.gzipped else self.body).decode()


class Line:
    """One kept-alive HTTP connection, opened again whenever the server has closed it."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used = 0.0

    async def floor(self, row: int) -> None:
        await self._ask("POST", f"/floor/{row}/")

    async def roll(self, member: Member) -> int:
        """The sequence number that the roll reached."""
        path = f"/api/v1/campaigns/{member.campaign}/actions/roll/"
        headers = f"Authorization: Bearer {member.token}\r\nIdempotency-Key: {uuid4()}\r\n"
        reply = await self._ask(
            "POST", path, headers, json.dumps({"character": member.character, "skill": member.skill})
        )
        return int(json.loads(reply.body)["seq"])

    async def open_table(self, member: Member) -> Reply:
        headers = f"Cookie: {member.cookie}\r\nAccept-Language: {member.language}\r\n"
        return await self.get(f"/c/{member.campaign}/?{urlencode(member.view)}", headers)

    async def get(self, path: str, headers: str = "") -> Reply:
        return await self._ask("GET", path, f"{headers}Accept-Encoding: gzip\r\n")

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None

    async def _ask(self, method: str, path: str, headers: str = "", body: str = "") -> Reply:
        if not self._streams or perf_counter() - self._used > 3:  # The server closes an idle one after 5 s.
            self.close()
            self._streams = await asyncio.open_connection(HOST, self.port)
        reader, writer = self._streams
        start = f"{method} {path} HTTP/1.1\r\nHost: {HOST}:{self.port}\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{start}{headers}\r\n{body}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        if length := re.search(r"\ncontent-length: (\d+)", head):
            content = await reader.readexactly(int(length[1]))
        else:
            content, size = b"", None
            while size != 0:
                size = int(await reader.readline(), 16)
                content += (await reader.readexactly(size + 2))[:-2]
        self._used = perf_counter()
        reply = Reply(content, "\ncontent-encoding: gzip" in head)
        if head.split()[1] != "200":
            raise RuntimeError(f"{method} {path}: {head.splitlines()[0]} {reply.text[:300]}")
        return reply


class Counting(ClientConnection):
    received = 0

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


class Page:
    """An open table page, which follows its socket as `live.js` does."""

    def __init__(self, member: Member) -> None:
        self.member, self.seq = member, 0
        self.lines: list[int] = []  # the log lines that came over the socket
        self._moved = asyncio.Event()

    async def open(self, line: Line) -> "Page":
        html, origin = (await line.open_table(self.member)).text, f"{HOST}:{line.port}"
        standing = re.search(r"data-seq=\"(\d+)\" data-drawn='(.*?)'", html)
        assert standing
        drawn = ",".join(map(":".join, json.loads(standing[2]).items()))
        query = self.member.view | {"since": standing[1], "drawn": drawn, "language": self.member.language}
        socket = await connect(
            f"ws://{origin}/c/{self.member.campaign}/live/?{urlencode(query)}",
            origin=Origin(f"http://{origin}"),
            additional_headers={"Cookie": self.member.cookie},
            create_connection=Counting,
            ping_interval=None,
            proxy=None,
        )
        assert isinstance(socket, Counting)
        self.socket, self._following = socket, asyncio.create_task(self._follow(socket))
        await self.reaches(int(standing[1]))
        return self

    async def reaches(self, seq: int) -> float:
        """When the update for `seq` arrived."""
        while self.seq < seq:
            self._moved.clear()
            await self._moved.wait()
        return self._arrived

    async def close(self) -> None:
        await self.socket.close()
        await self._following

    async def _follow(self, socket: ClientConnection) -> None:
        async for message in socket:
            if message:
                self._arrived, update = perf_counter(), json.loads(message)
                self.seq = update["seq"]
                self.lines += map(int, re.findall(r'id="line-(\d+)"', update["log"]))
                self._moved.set()
