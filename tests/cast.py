"""The standing cast, for tests that go through the database.

check = cast.owner.do("roll", dice=[6, 5], character=cast.owner.character, skill="melee")
assert cast.other.refused("accept", check=check["id"]) == (403, "not_yours")
html = cast.gm.browser.get(cast.campaign.get_absolute_url()).text
"""

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any
from unittest.mock import patch

from django.test import Client

from accounts.models import Token, User
from campaigns import seating
from campaigns.models import Campaign, Seat
from rules.games import game
from tests.rules.harness import FixedDice

SAMPLES = Path(__file__).parent / "samples"


def sample(name: str = "legal") -> dict[str, Any]:
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def error_of(response: Any) -> tuple[int, str]:
    """The status and code of an API error, whose envelope is checked on the way."""
    assert response.status_code >= 400, response.text
    error = response.json()["error"]
    assert error.keys() == {"code", "message", "details"} and error["message"]
    return response.status_code, error["code"]


class Person:
    """Someone with an API token and a signed-in browser."""

    def __init__(self, name: str, campaign: Campaign, user: User | None = None) -> None:
        self.user = user or User.objects.guest(name)
        self.campaign = campaign

    @property
    def seat(self) -> Seat:
        return Seat.objects.of(self.user, self.campaign.id)

    @cached_property
    def id(self) -> str:
        """The seat's id, as actions take it."""
        return str(self.seat.pk)

    @cached_property
    def token(self) -> str:
        return Token.mint(user=self.user)

    @cached_property
    def program(self) -> Client:
        return Client(headers={"Authorization": f"Bearer {self.token}"})

    @cached_property
    def browser(self) -> Client:
        client = Client()
        client.force_login(self.user)
        return client

    @cached_property
    def character(self) -> str:
        """The id of their own approved character, the game's first ready one, taken when first asked for."""
        return self.take_ready()

    def take_ready(self, which: str | None = None) -> str:
        system = self.campaign.system
        return self.do("take_ready", ready=which or next(iter(system.ready_characters(system.preset()))))["character"]

    def upload(self, file: dict[str, Any] | None = None) -> str:
        """The id of a new draft; by default, of the legal sample."""
        response = self.post(f"campaigns/{self.campaign.id}/characters/", file or sample())
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def get(self, path: str, **query: Any) -> Any:
        return self.program.get(f"/api/v1/{path}", query)

    def post(self, path: str, body: Any = None, key: str | None = None) -> Any:
        headers = {"Idempotency-Key": key} if key else {}
        return self.program.post(f"/api/v1/{path}", body or {}, content_type="application/json", headers=headers)

    def act(self, name: str, /, dice: Iterable[int] | None = None, idempotency_key: str = "", **given: Any) -> Any:
        """The API's response to an action. `dice` loads the server's own dice."""
        path = f"campaigns/{self.campaign.id}/actions/{name}/"
        if dice is None:
            return self.post(path, given, idempotency_key)
        with patch("sheets.perform.Dice", lambda: FixedDice(dice)):
            return self.post(path, given, idempotency_key)

    def do(self, name: str, /, **given: Any) -> Any:
        """The result of an action that must succeed. Its sequence number is then `self.seq`."""
        response = self.act(name, **given)
        assert response.status_code == 200, response.text
        self.seq = response.json()["seq"]
        return response.json()["result"]

    def refused(self, name: str, /, **given: Any) -> tuple[int, str]:
        return error_of(self.act(name, **given))

    def read(self, path: str, **query: Any) -> Any:
        response = self.get(path, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def sheet(self, character: str | None = None) -> dict[str, Any]:
        """A character as this person may see it; by default, their own."""
        return self.read(f"characters/{character or self.character}/")

    def table(self) -> dict[str, Any]:
        return self.read(f"campaigns/{self.campaign.id}/")

    def events(self, after: int = 0) -> list[dict[str, Any]]:
        return self.read(f"campaigns/{self.campaign.id}/events/", after=after)["results"]


class Cast:
    """A campaign with its `gm` and two players, `owner` and `other`; the `outsider` has no seat."""

    def __init__(self, slug: str = "tsoy", preset: str | None = None, **house_rules: Any) -> None:
        system, user = game(slug), User.objects.guest("Gwen")
        rules = system.preset(preset).model_copy(update=house_rules)
        self.campaign = seating.found(user, user.name, "Two Rivers", system, rules).campaign
        self.gm = Person(user.name, self.campaign, user)
        self.owner, self.other = self.join("Olive"), self.join("Theo")
        self.outsider = Person("Uma", self.campaign)

    def join(self, name: str) -> Person:
        person = Person(name, self.campaign)
        self.campaign.refresh_from_db()
        seating.join(self.campaign.invite_code, person.user, name)
        return person
