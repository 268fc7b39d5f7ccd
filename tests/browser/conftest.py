"""One server and one Chromium for each test worker. people.py shows how a test uses them.

Both last only as long as this package's tests: Django refuses to touch a database while Playwright's event loop runs.
"""

import shutil
from time import monotonic

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

pytest.register_assert_rewrite("tests.browser.people", "tests.browser.server")

from tests.browser.people import PATIENCE, Person, Table  # noqa: E402
from tests.browser.server import Server  # noqa: E402
from tests.yestersheet.shell import Shell  # noqa: E402

DOUBLE_TAP = 0.45  # seconds

expect.set_options(timeout=PATIENCE)


@pytest.fixture(autouse=True)
def unhurried_fingers(monkeypatch):
    """A test taps faster than any hand, and Chromium would count two such taps as one double tap."""
    tap, last = Locator.tap, {}

    def unhurried(control, **options):
        if (early := last.get(control.page, 0) + DOUBLE_TAP - monotonic()) > 0:
            control.page.wait_for_timeout(early * 1000)
        tap(control, **options)
        last[control.page] = monotonic()

    monkeypatch.setattr(Locator, "tap", unhurried)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    server = Server(Shell(tmp_path_factory.mktemp("server")))
    yield server
    server.stop()


@pytest.fixture(scope="package")
def chromium():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "Chromium is not on the PATH. scripts/test installs it."
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


@pytest.fixture
def person(chromium, server):
    """Makes a `Person`. A console error, CSP violation or 5xx on any of their pages then fails the test."""
    server.start()
    people = []

    def person(**looks):
        people.append(Person(chromium, server, **looks))
        return people[-1]

    yield person
    for each in people:
        each.context.close()
    faults = [fault for each in people for fault in each.faults] + server.complaints().splitlines()
    assert not faults, "\n".join(faults)


@pytest.fixture
def table(person):
    """A campaign whose GM is at a desktop, in English. For another game, width or language, make a `Table` yourself."""
    return Table(person)
