"""What the API's views share: reading a body, declaring a route, and the shapes that several of them answer with."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import signed_in
from campaigns.models import Event, Seat
from rules.reading import MAX_FILE_BYTES, read_json
from sheets.api import shapes
from sheets.files.whole import file_of
from sheets.screen import Screen
from sheets.snapshot import Snapshot

F = TypeVar("F", bound=Callable[..., Response])

KEY = OpenApiParameter("Idempotency-Key", str, "header", description="A repeat gets the first answer again.")


def takes(request: type[BaseModel] | None, status: int, reply: type[BaseModel], **more: Any) -> Callable[[F], F]:
    return extend_schema(request=request, responses={status: reply, "4XX": shapes.Error}, **more)


def json_reply(body: BaseModel, status: int = 200) -> Response:
    return Response(body.model_dump(mode="json"), status)


def body_of(request: Request) -> Any:
    """JSON whatever its label, since `curl -d` calls it a form. An empty body is an empty object."""
    data = request.stream.read(MAX_FILE_BYTES + 1) if request.stream else b""
    return read_json(data) if data else {}


def screen_for(request: Request, campaign_id: UUID) -> Screen:
    seat = Seat.objects.of(signed_in(request), campaign_id)
    return Screen(Snapshot.load(campaign_id), seat, {})


def character_detail(screen: Screen) -> shapes.CharacterDetail:
    character = screen.needs_character()
    texts = screen.notes(character).values()
    problems = screen.problems(character) if character.being_built else []
    return shapes.CharacterDetail(
        **dict(file_of(screen)),
        **character.model_dump(include={"id", "owner", "status", "revision", "returned"}),
        campaign=screen.table.id,
        problems=[shapes.Problem(**problem.as_json()) for problem in problems],
        revisions=[shapes.FieldRevision(field=each.field, label=each.label, revision=each.revision) for each in texts],
        parts=[shapes.Part(**part._asdict()) for part in screen.game.parts(character.sheet)],
    )


def log_event(event: Event) -> shapes.LogEvent:
    envelope = {"seq": event.seq, "type": event.type, "at": event.at, "actor": event.actor.at_table}
    return shapes.LogEvent(**event.facts | envelope, undone=event.undone)
