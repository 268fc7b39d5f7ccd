"""Portraits, and how posting to Discord stands."""

from datetime import datetime
from uuid import UUID

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from campaigns.models import Seat
from sheets.api.replies import json_reply, screen_for, takes
from sheets.api.shapes import Error
from sheets.discord.troubles import Trouble
from sheets.models import Portrait


class DiscordStanding(BaseModel):
    connected: bool = False
    language: str | None = None
    thread: str | None = None
    testing: bool = Field(False, description="A test has yet to arrive.")
    stopped: bool = Field(False, description="Nothing is posted until the GM acts.")
    trouble: Trouble | None = None
    message: str | None = Field(None, description="The trouble, in words.")
    delivered_at: datetime | None = None


class Discord(APIView):
    @takes(None, 200, DiscordStanding, summary="For a GM: how posting to Discord stands")
    def get(self, request: Request, campaign_id: UUID) -> Response:
        screen, standing = screen_for(request, campaign_id), DiscordStanding()
        screen.must_be_gm()
        if webhook := screen.webhook:
            standing = DiscordStanding(
                connected=True,
                language=webhook.language,
                thread=webhook.thread or None,
                testing=webhook.testing,
                stopped=webhook.stopped,
                trouble=webhook.why,
                message=str(webhook.why.message) if webhook.why else None,
                delivered_at=webhook.delivered_at,
            )
        return json_reply(standing)


class OnePortrait(APIView):
    @extend_schema(responses={(200, "image/webp"): bytes, "4XX": Error}, summary="A character's portrait")
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        seat = Seat.objects.filter(user=signed_in(request), campaign__characters=character_id).first()
        portraits = Portrait.objects.filter(pk=character_id)
        portrait = seat and (portraits if seat.gm else portraits.filter(character__hidden=False)).first()
        if not portrait:
            raise Http404
        # A page asks by the digest, so a new portrait has a new address.
        kept = request.query_params.get("v") == portrait.digest
        headers = {"Cache-Control": "private, max-age=86400, immutable"} if kept else {}
        return HttpResponse(bytes(portrait.image), "image/webp", headers=headers)
