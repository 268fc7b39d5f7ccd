"""Sending a file while it is still being written."""

import re
from collections.abc import Iterable, Iterator
from threading import BoundedSemaphore

from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from rules.refusals import Kind, Refused
from rules.words import _

CHUNK = 64 * 1024
AT_ONCE = 2  # each holds one of the server's four threads, and play needs the rest

_places = BoundedSemaphore(AT_ONCE)


def file_name(name: str) -> str:
    """A name that every system can save, and that is never a path."""
    safe = " ".join(re.sub(r'[<>:"/\\|?*]', " ", name).split()).strip(". ") or "_"
    return f"_{safe}" if re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", safe, re.IGNORECASE) else safe


def download(name: str, suffix: str, content_type: str, parts: Iterable[str | bytes]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{file_name(name)}.{suffix}")}
    return StreamingHttpResponse(_Stream(parts), content_type=content_type, headers=headers)


class _Stream:
    """A class, since a generator that is closed before it starts would never give back its place."""

    def __init__(self, parts: Iterable[str | bytes]) -> None:
        if not _places.acquire(blocking=False):
            message = _("The server is already sending {most} downloads. Try again in a moment.", most=AT_ONCE)
            raise Refused("downloads_busy", message, Kind.TOO_FAST)
        self.parts, self.language, self.open = iter(parts), translation.get_language(), True

    def __iter__(self) -> Iterator[bytes]:
        while chunk := self._chunk():
            yield chunk

    def _chunk(self) -> bytes:
        chunk = bytearray()
        with translation.override(self.language):
            for part in self.parts:
                chunk += part.encode() if isinstance(part, str) else part
                if len(chunk) >= CHUNK:
                    break
        return bytes(chunk)

    def close(self) -> None:
        if self.open:
            self.open = False
            _places.release()
