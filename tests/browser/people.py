"""People with a browser each, and a quick way to seat them.

def test_a_roll_reaches_the_gm(table):
    nari = table.join("Nari", ready="noble", width=PHONE).open()
    gm = table.gm.open()
    nari.fix_dice("roll", 6, 5)
    nari.button("Roll Sway").click()
    expect(gm.log).to_contain_text("Legendary")

Set the scene with `do`, which goes through the API, and tap only what the test is about. Wait with `expect`, never
with a sleep; `page.wait_for_function` is of no use here, since the Content-Security-Policy forbids it.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode
from uuid import uuid4

from playwright.sync_api import APIResponse, Browser, ConsoleMessage, Locator, Page, Response, Route

from tests.browser.server import Server

PHONE, DESKTOP = 390, 1360
PATIENCE = 15_000  # milliseconds: only a failing test waits this long
CSRF_COOKIE = "yestersheet_csrf"


class Person:
    """One browser, with cookies and storage of its own. `options` go to Playwright's `new_context`."""

    character: str  # the id of the ready character that they joined with
    table: "Table"

    def __init__(self, browser: Browser, server: Server, width: int = DESKTOP, language: str = "en", **options: Any):
        self.server, self.stops_before = server, server.stops
        self.faults: list[str] = []
        self.loads: list[str] = []  # every whole page that `page` has loaded
        self.went_offline = False
        phone = width < 700
        usual = {
            "base_url": server.url,
            "viewport": {"width": width, "height": 844 if phone else 900},
            "locale": language,
            "has_touch": phone,
            "reduced_motion": "reduce",
        }
        self.context = browser.new_context(**usual | options)
        self.context.set_default_timeout(PATIENCE)
        self.context.on("console", self._hear)
        self.context.on("weberror", lambda failure: self.faults.append(failure.error.stack or failure.error.message))
        self.context.on("response", self._inspect)

    @cached_property
    def page(self) -> Page:
        """Made when first asked for, so that someone who only uses the API costs next to nothing."""
        page = self.context.new_page()
        page.on("load", lambda page: self.loads.append(page.url))
        return page

    def visit(self, address: str) -> Self:
        self.page.goto(address)
        return self

    def open(self, **query: str) -> Self:
        """Opens their table's page."""
        return self.visit(self.table.path + (f"?{urlencode(query)}" if query else ""))

    def button(self, name: str | re.Pattern, exact: bool = False) -> Locator:
        return self.page.get_by_role("button", name=name, exact=exact)

    def link(self, name: str | re.Pattern, exact: bool = False) -> Locator:
        return self.page.get_by_role("link", name=name, exact=exact)

    def field(self, label: str | re.Pattern, exact: bool = False) -> Locator:
        return self.page.get_by_label(label, exact=exact).filter(visible=True)

    def text(self, text: str | re.Pattern, exact: bool = False) -> Locator:
        return self.page.get_by_text(text, exact=exact).filter(visible=True)

    @property
    def dialog(self) -> Locator:
        return self.page.get_by_role("dialog")

    @property
    def log(self) -> Locator:
        """Found by id, so that it can be read on a phone, where it is behind a tab."""
        return self.page.locator("#log")

    @property
    def main(self) -> Locator:
        return self.page.get_by_role("main")

    @property
    def checks(self) -> Locator:
        return self.page.locator("#checks")

    def tab(self, name: str) -> None:
        """Turns to one of the phone's tabs."""
        self.page.locator("#tabs").get_by_role("button", name=name).click()

    def fix_dice(self, action: str, *faces: int) -> None:
        """The next time that their page sends `action`, it goes with these faces typed in."""
        self._fixed[action] = faces

    @cached_property
    def _fixed(self) -> dict[str, tuple[int, ...]]:
        """The route stays for good: taking one away can strand the request that is just then leaving."""
        fixed = {}

        def add_faces(route: Route) -> None:
            faces = fixed.pop(re.search(r"/do/(\w+)/", route.request.url)[1], None)
            if faces is None:
                return route.fallback()
            typed = urlencode([("faces[]", face) for face in faces])
            return route.continue_(post_data=f"{route.request.post_data or ''}&{typed}")

        self.page.route(re.compile("/do/"), add_faces)
        return fixed

    def go_offline(self) -> None:
        self.went_offline = True
        self.context.set_offline(True)

    def go_online(self) -> None:
        self.context.set_offline(False)

    def do(self, action: str, /, **given: Any) -> Any:
        """The result of an action that must succeed. Its sequence number is then `self.seq`."""
        done = self.post(f"/api/v1/campaigns/{self.table.id}/actions/{action}/", data=given).json()
        self.seq = done["seq"]
        return done["result"]

    def read(self, path: str) -> Any:
        reply = self.context.request.get(f"/api/v1/{path}")
        assert reply.ok, reply.text()
        return reply.json()

    def sheet(self, character: str | None = None) -> dict[str, Any]:
        return self.read(f"characters/{character or self.character}/")

    def events(self, type: str | None = None) -> list[dict[str, Any]]:
        events = self.read(f"campaigns/{self.table.id}/events/")["results"]
        return [event for event in events if type in (None, event["type"])]

    def post(self, path: str, **body: Any) -> APIResponse:
        """Sends JSON (`data=`) or a form (`form=`) with this browser's login, but without drawing a page."""
        token = next((each["value"] for each in self.context.cookies() if each["name"] == CSRF_COOKIE), None)
        if not token:
            token = uuid4().hex
            self.context.add_cookies([{"name": CSRF_COOKIE, "value": token, "url": self.server.url}])
        reply = self.context.request.post(path, headers={"X-CSRFToken": token}, max_redirects=0, **body)
        assert reply.status < 400, reply.text()
        return reply

    def _hear(self, message: ConsoleMessage) -> None:
        # Chromium and htmx also log every refusal as an error; `_inspect` judges those by their status.
        if message.type != "error" or re.search("responded with a status of|Response Status Error", message.text):
            return
        cut_off = self.went_offline or self.server.stops > self.stops_before
        if not (cut_off and re.search("net::ERR_|WebSocket connection|htmx:(sendError|afterRequest)", message.text)):
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _inspect(self, response: Response) -> None:
        if response.status >= (400 if "/static/" in response.url else 500):
            self.faults.append(f"{response.status} from {response.url}")


class Table:
    """A campaign with its `gm`. Nobody's page is open until they `open` it. `looks` go to `Person`."""

    def __init__(self, person: Callable[..., Person], game: str = "tsoy", preset: str = "", **looks: Any) -> None:
        self.person, self.id = person, str(uuid4())
        self.path = f"/c/{self.id}/"
        self.gm = person(**looks)
        self.gm.table = self
        founding = {"game": game, "preset": preset, "once": self.id, "name": "Two Rivers", "your_name": "Gwen"}
        self.gm.post("/new/", form=founding)

    @property
    def invite(self) -> str:
        return f"/join/{self.gm.read(f'campaigns/{self.id}/')['invite_code']}/"

    def join(self, name: str, ready: str = "", **looks: Any) -> Person:
        """A new player, with one of the game's ready characters if `ready` names it."""
        player = self.person(**looks)
        player.table = self
        player.post(self.invite, form={"your_name": name})
        if ready:
            player.character = player.do("take_ready", ready=ready)["character"]
        return player
