"""Character files and other tools' formats, for programs. The page's downloads are these same addresses."""

import re
from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.addresses import origin
from accounts.authentication import signed_in
from campaigns.models import Seat
from rules.files import CharacterFile, json_schema, read_envelope
from rules.games import game
from rules.inputs import Input, parse
from rules.refusals import Kind, Refused
from rules.words import _
from sheets.api import shapes
from sheets.api.replies import KEY, body_of, character_detail, json_reply, takes
from sheets.files.formats import FORMATS
from sheets.files.preview import Preview, preview
from sheets.files.whole import copy_character, file_of, looking_at, portrayal_of
from sheets.snapshot import Snapshot

FILE = "file"


class CopyTo(Input):
    campaign: UUID


class Schema(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The JSON Schema of a character file", responses={200: dict, "4XX": shapes.Error})
    def get(self, request: Request, slug: str) -> Response:
        return Response(json_schema(game(slug, Kind.UNKNOWN)))


class Previewing(APIView):
    @takes(CharacterFile, 200, Preview, summary="What importing a character file would bring")
    def post(self, request: Request, campaign_id: UUID) -> Response:
        system = Seat.objects.of(signed_in(request), campaign_id).campaign.system
        return json_reply(
            preview(read_envelope(body_of(request)), system, Snapshot.load(campaign_id).table.settings)[0]
        )


class Copy(APIView):
    @takes(CopyTo, 201, shapes.CharacterDetail, summary="Copy your character to another campaign", parameters=[KEY])
    def post(self, request: Request, character_id: UUID) -> Response:
        user = signed_in(request)
        seat = Seat.objects.of(user, parse(CopyTo, body_of(request)).campaign)
        copy = copy_character(character_id, seat, request.headers.get("Idempotency-Key"))
        return json_reply(character_detail(looking_at(user, copy)), 201)


class Export(APIView):
    @extend_schema(
        summary="A character as a file, or for another tool",
        parameters=[OpenApiParameter("to", str, "path", enum=[FILE, *FORMATS])],
        responses={(200, "*/*"): OpenApiTypes.BINARY, "4XX": shapes.Error},
    )
    def get(self, request: Request, character_id: UUID, to: str) -> HttpResponse:
        screen = looking_at(signed_in(request), character_id)
        character = screen.needs_character()
        if to == FILE:
            written = file_of(screen).model_dump_json(indent=2) + "\n"
            return _download(written, "application/json", character.name, ".json")
        if not (format := FORMATS.get(to)):
            message = _("There is no format “{name}”. Choose from: {names}.", name=to[:40], names=[FILE, *FORMATS])
            raise Refused("no_format", message, Kind.UNKNOWN)
        who = portrayal_of(screen, origin(request))
        return _download(format.write(who), format.media_type, character.name, format.suffix)


def _download(content: str | bytes, media_type: str, name: str, suffix: str) -> HttpResponse:
    stem = " ".join(re.sub(r"[^\w-]", " ", name).split()) or "character"
    disposition = content_disposition_header(as_attachment=True, filename=stem + suffix)
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition})
