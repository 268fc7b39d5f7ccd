"""Campaign notes, and how far a member has read."""

from uuid import UUID

from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from campaigns.models import CampaignNote, Seat
from campaigns.reading import ReadMarks, mark_read
from rules.inputs import parse
from sheets.api.replies import body_of, json_reply, takes


class CampaignText(BaseModel):
    field: str
    text: str
    revision: int


class CampaignNotes(BaseModel):
    results: list[CampaignText]


class Notes(APIView):
    @takes(None, 200, CampaignNotes, summary="The shared notes; for a GM, theirs too")
    def get(self, request: Request, campaign_id: UUID) -> Response:
        notes = CampaignNote.read_by(Seat.objects.of(signed_in(request), campaign_id)).values()
        results = [CampaignText.model_validate(note, from_attributes=True) for note in notes]
        return json_reply(CampaignNotes(results=results))


class Read(APIView):
    @takes(None, 200, ReadMarks, summary="How far you have read")
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return json_reply(ReadMarks.of(Seat.objects.of(signed_in(request), campaign_id)))

    @takes(ReadMarks, 200, ReadMarks, summary="Move your read marks on")
    def post(self, request: Request, campaign_id: UUID) -> Response:
        mark_read(Seat.objects.of(signed_in(request), campaign_id), parse(ReadMarks, body_of(request)))
        return self.get(request, campaign_id)
