"""The story, for programs. Text comes in the language that the request accepts."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar
from urllib.parse import urlencode
from uuid import UUID

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.addresses import origin
from accounts.authentication import signed_in
from campaigns.models import Seat
from rules.inputs import Input, parse
from sheets.api.replies import body_of, json_reply, takes
from sheets.api.schema import schema_of
from sheets.api.shapes import Error
from sheets.snapshot import Snapshot
from sheets.story import faces, parting
from sheets.story.lines import Drawn, LineKind, Log, Search
from sheets.story.pages import asked, replay_file, zip_file
from sheets.story.recap import Earnings, recap
from sheets.story.replay import Choices

V = TypeVar("V", bound=Callable[..., StreamingHttpResponse])


class StoryLine(BaseModel):
    seq: int
    type: str
    kind: LineKind
    at: datetime
    undone: bool
    voided: bool
    text: str


class StoryLines(BaseModel):
    results: list[StoryLine]
    next: str | None = Field(description="Follow it until it is null: a page can be empty with more to come.")


class GameSession(BaseModel):
    number: int = Field(description="0 is what came before the first.")
    at: datetime
    present: list[str]


class GameSessions(BaseModel):
    results: list[GameSession]


class RecapPart(BaseModel):
    title: str
    lines: list[StoryLine]
    more: int = Field(description="Lines left out.")


class SessionRecap(GameSession):
    scenes: list[str]
    xp: list[Earnings]
    parts: list[RecapPart]


class Tallies(BaseModel):
    results: list[faces.Tally]


def _query(model: type[Input]) -> list[OpenApiParameter]:
    fields = schema_of(model)["properties"]
    return [
        OpenApiParameter(name, schema, description=schema.get("description", "")) for name, schema in fields.items()
    ]


def _sends(content_type: str, **more: Any) -> Callable[[V], V]:
    return extend_schema(responses={(200, content_type): OpenApiTypes.BINARY, "4XX": Error}, **more)


def _log(request: Request, campaign_id: UUID) -> Log:
    seat = Seat.objects.of(signed_in(request), campaign_id)
    return Log(Snapshot.load(campaign_id), seat)


def _lines(log: Log, lines: list[Drawn]) -> list[StoryLine]:
    return [
        StoryLine(
            seq=line.event.seq,
            type=line.event.type,
            kind=line.kind,
            at=line.event.at,
            undone=line.event.undone,
            voided=log.is_voided(line),
            text=line.text,
        )
        for line in lines
    ]


class Story(APIView):
    @takes(None, 200, StoryLines, summary="Search the log", parameters=_query(Search))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        log = _log(request, campaign_id)
        found = log.search(asked(request, Search))
        more = f"{origin(request)}{request.path}?{urlencode(request.GET.dict() | {'start': found.next})}"
        return json_reply(StoryLines(results=_lines(log, found.lines), next=more if found.next else None))


class Sessions(APIView):
    @takes(None, 200, GameSessions, summary="The game sessions", operation_id="sessions_list")
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return json_reply(
            GameSessions(results=[GameSession(**vars(each)) for each in _log(request, campaign_id).sessions])
        )


class OneSession(APIView):
    @takes(None, 200, SessionRecap, summary="A game session's recap")
    def get(self, request: Request, campaign_id: UUID, number: int) -> Response:
        log = _log(request, campaign_id)
        made = recap(log, number)
        parts = [RecapPart(title=str(each.title), lines=_lines(log, each.lines), more=each.more) for each in made.parts]
        return json_reply(SessionRecap(**vars(made.session), scenes=made.scenes, xp=made.xp, parts=parts))


class Faces(APIView):
    @takes(None, 200, Tallies, summary="How often each face has come up")
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return json_reply(Tallies(results=faces.tallies(Seat.objects.of(signed_in(request), campaign_id))))


class ReplayText(APIView):
    @_sends("text/plain", summary="The replay, as text", parameters=_query(Choices))
    def get(self, request: Request, campaign_id: UUID) -> StreamingHttpResponse:
        return replay_file(_log(request, campaign_id), asked(request, Choices), "txt")


class ReplayHtml(APIView):
    @_sends("text/html", summary="The replay, as one HTML file", parameters=_query(Choices))
    def get(self, request: Request, campaign_id: UUID) -> StreamingHttpResponse:
        return replay_file(_log(request, campaign_id), asked(request, Choices), "html")


class Zip(APIView):
    @_sends("application/zip", summary="For the GM: the whole campaign")
    def get(self, request: Request, campaign_id: UUID) -> StreamingHttpResponse:
        return zip_file(_log(request, campaign_id))


class Delete(APIView):
    @extend_schema(
        request=parting.Deleting,
        responses={204: None, "4XX": Error},
        summary="For the GM: delete the campaign for good, giving its name",
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        seat = Seat.objects.of(signed_in(request), campaign_id)
        parting.delete_campaign(seat, parse(parting.Deleting, body_of(request)))
        return Response(status=204)
