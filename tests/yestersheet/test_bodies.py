"""A phone that stops sending, or stops reading, is not waited for for ever."""

import asyncio

import pytest
from a2wsgi import WSGIMiddleware

from tests.yestersheet.shell import PATIENCE
from yestersheet.asgi import application
from yestersheet.middleware import bodies


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE", 0)


def request(method, path, *headers):
    return {"type": "http", "http_version": "1.1", "query_string": b""} | {
        "method": method,
        "path": path,
        "headers": headers,
    }


async def never(*_message):
    await asyncio.Event().wait()


@pytest.mark.parametrize(
    ("path", "language", "reason"), [("/new/", b"ko", "너무 오래"), ("/api/v1/campaigns/", b"en", '"code": "too_slow"')]
)
def test_a_body_that_never_arrives_is_explained(path, language, reason):
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(
        application(request("POST", path, (b"content-length", b"9"), (b"accept-language", language)), never, send)
    )
    assert sent[0]["status"] == 408 and (b"connection", b"close") in sent[0]["headers"]
    assert reason in b"".join(each["body"] for each in sent[1:]).decode()


def test_a_download_that_is_not_read_gives_its_thread_back():
    ended = []

    def download(environ, start_response):
        start_response("200 OK", [])
        yield from [b"a line"] * 100
        ended.append(True)

    serving = bodies.serve(WSGIMiddleware(download), request("GET", "/"), never, never)
    asyncio.run(asyncio.wait_for(serving, PATIENCE))
    assert ended
