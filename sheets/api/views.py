"""The API. Every change goes through `perform()`, exactly as from the page."""

from uuid import UUID, uuid5

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.addresses import origin
from accounts.authentication import signed_in
from campaigns import admission, seating
from campaigns.models import Campaign, Event, Seat
from rules.files import CharacterFile
from rules.games import all_games, game
from rules.inputs import parse
from rules.refusals import Kind
from rules.words import _
from sheets.api import shapes
from sheets.api.replies import KEY, body_of, character_detail, json_reply, log_event, takes
from sheets.files.whole import looking_at
from sheets.perform import perform
from sheets.screen import Screen
from sheets.snapshot import Snapshot

EVENTS_PAGE = 200
_CAMPAIGN_KEYS = UUID("5c1c0c2e-6f0e-4d0a-9d55-0f6d6b1f7a31")


class Games(APIView):
    permission_classes = [AllowAny]

    @takes(None, 200, shapes.Games, summary="The games on this server")
    def get(self, request: Request) -> Response:
        games = [
            shapes.Game(
                slug=slug,
                name=str(system.name),
                presets=list(system.presets),
                ready=list(system.ready_characters(system.preset())),
            )
            for slug, system in all_games().items()
        ]
        return json_reply(shapes.Games(results=games))


class Odds(APIView):
    permission_classes = [AllowAny]

    @extend_schema(exclude=True)  # the schema has a route for each game instead
    def get(self, request: Request, slug: str) -> Response:
        system = game(slug, Kind.UNKNOWN)
        query = {name: value for name, value in request.query_params.items() if value}
        return json_reply(system.odds(parse(system.odds_query, query)))


class Campaigns(APIView):
    @takes(None, 200, shapes.Memberships, summary="Your campaigns", operation_id="campaigns_list")
    def get(self, request: Request) -> Response:
        seats = signed_in(request).seats.select_related("campaign")
        return json_reply(shapes.Memberships(results=[_membership(seat) for seat in seats]))

    @takes(shapes.NewCampaign, 201, shapes.Membership, summary="Start a campaign, as its GM", parameters=[KEY])
    def post(self, request: Request) -> Response:
        user, given = signed_in(request), parse(shapes.NewCampaign, body_of(request))
        admission.require_code(given.creation_code)
        system, key = game(given.game), request.headers.get("Idempotency-Key")
        id = uuid5(_CAMPAIGN_KEYS, f"{user.pk} {key} {given.model_dump_json()}") if key else None
        seat = seating.found(user, user.name or str(_("GM")), given.name, system, system.preset(given.preset), id=id)
        return json_reply(_membership(seat), 201)


class OneCampaign(APIView):
    @takes(None, 200, shapes.CampaignDetail, summary="The table as you may see it")
    def get(self, request: Request, campaign_id: UUID) -> Response:
        seat = Seat.objects.of(signed_in(request), campaign_id)
        screen = Screen(Snapshot.load(campaign_id), seat, {})
        detail = shapes.CampaignDetail(
            **dict(_membership(seat)),
            **screen.table.model_dump(mode="json", include={"seq", "clock", "settings", "state"}),
            seats=list(screen.table.seats.values()),
            here=[id for id in screen.table.seats if screen.is_here(id)],
            knocks=[shapes.Knocking(id=each.pk, seat=str(each.seat_id), number=each.number) for each in screen.knocks],
            characters=[shapes.Listed(**dict(character)) for character in screen.table.characters.values()],
        )
        return json_reply(detail)


class Join(APIView):
    @takes(shapes.Joining, 200, shapes.Membership, summary="Join as a player")
    def post(self, request: Request, code: str) -> Response:
        user, given = signed_in(request), parse(shapes.Joining, body_of(request))
        return json_reply(_membership(seating.join(code, user, given.name or user.name or str(_("Player")))))


class Characters(APIView):
    @takes(CharacterFile, 201, shapes.CharacterDetail, summary="Make a draft from a character file", parameters=[KEY])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        seat = Seat.objects.of(signed_in(request), campaign_id)
        done = perform(seat, "import_character", {"file": body_of(request)}, request.headers.get("Idempotency-Key"))
        return json_reply(character_detail(looking_at(signed_in(request), done.result["character"])), 201)


class OneCharacter(APIView):
    @takes(None, 200, shapes.CharacterDetail, summary="A character, as a file with its standing")
    def get(self, request: Request, character_id: UUID) -> Response:
        return json_reply(character_detail(looking_at(signed_in(request), character_id)))


class Ledger(APIView):
    @takes(None, 200, shapes.Ledger, summary="Every point of a character's XP, oldest first")
    def get(self, request: Request, character_id: UUID) -> Response:
        screen = looking_at(signed_in(request), character_id)
        entries = reversed(screen.ledger(screen.needs_character()))
        return json_reply(
            shapes.Ledger(results=[shapes.LedgerLine(xp=each.xp, event=log_event(each.event)) for each in entries])
        )


class Events(APIView):
    @takes(None, 200, shapes.Events, summary="The log, oldest first", parameters=[OpenApiParameter("after", int)])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        seat = Seat.objects.of(signed_in(request), campaign_id)
        after = parse(shapes.Page, {"after": request.query_params.get("after") or None}).after
        events = list(Event.objects.heard_by(seat).filter(seq__gt=after).select_related("actor")[: EVENTS_PAGE + 1])
        page = events[:EVENTS_PAGE]
        more = f"{origin(request)}{request.path}?after={page[-1].seq}" if len(events) > len(page) else None
        return json_reply(shapes.Events(results=[log_event(event) for event in page], next=more))


class Act(APIView):
    @extend_schema(exclude=True)  # the schema has a route for each action instead
    def post(self, request: Request, campaign_id: UUID, name: str) -> Response:
        seat = Seat.objects.of(signed_in(request), campaign_id)
        done = perform(seat, name, body_of(request), request.headers.get("Idempotency-Key"))
        return json_reply(shapes.Done(seq=done.seq, result=done.result))


def _membership(seat: Seat) -> shapes.Membership:
    campaign: Campaign = seat.campaign
    code = campaign.invite_code if seat.gm else None
    return shapes.Membership(
        id=str(campaign.id), name=campaign.name, game=campaign.game, seat=seat.at_table, invite_code=code
    )
