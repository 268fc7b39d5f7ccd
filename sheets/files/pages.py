"""A character for other tools, in a dialog, and on paper."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.addresses import origin
from accounts.authentication import visitor
from campaigns.models import Seat
from rules.abroad.portrayal import portray
from rules.files import Notes, to_file
from rules.games import game
from rules.refusals import Kind
from rules.settings import HouseRules
from rules.system import AnyCharacter, AnySystem
from rules.table import Character
from sheets.drawing import draw
from sheets.files.formats import FORMATS
from sheets.files.whole import looking_at, portrayal_of
from sheets.snapshot import Snapshot


@require_safe
def other_tables(request: HttpRequest, character_id: UUID) -> HttpResponse:
    screen = looking_at(visitor(request), character_id)
    who = portrayal_of(screen, origin(request))
    return HttpResponse(draw(screen, "files/other_tables.html", who=who, formats=FORMATS))


@require_safe
def filled_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    screen = looking_at(visitor(request), character_id)
    context = {"who": portrayal_of(screen), "game": screen.game, "s": screen, "campaign": screen.table.id}
    return render(request, "files/paper.html", context)


@require_safe
def blank_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    system = game(slug, Kind.UNKNOWN)
    return _blank(request, system, system.preset(), None)


@require_safe
def campaign_blank_sheet(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """With the campaign's house rules and its own skills."""
    system = Seat.objects.of(visitor(request), campaign_id).campaign.system
    return _blank(request, system, Snapshot.load(campaign_id).table.settings, campaign_id)


def _blank(request: HttpRequest, system: AnySystem, rules: HouseRules, campaign_id: UUID | None) -> HttpResponse:
    nobody: AnyCharacter = Character(id="", owner="", name="-", sheet=system.blank_sheet(rules))
    who = portray(to_file(nobody, system, rules, Notes(), []), nobody.sheet, system, rules)
    return render(request, "files/paper.html", {"who": who, "game": system, "s": None, "campaign": campaign_id})
