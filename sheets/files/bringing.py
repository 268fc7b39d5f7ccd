"""The page that brings a character in: from a file, to a table or alone, or from another campaign."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.authentication import visitor, welcome
from campaigns import seating
from campaigns.models import Seat
from rules.files import CharacterFile, read_file
from rules.games import game
from rules.inputs import Input, parse
from rules.reading import MAX_FILE_BYTES, too_large
from rules.refusals import Kind, Refused
from rules.words import _
from sheets.files.preview import preview
from sheets.files.whole import copy_character, import_file
from sheets.models import Character
from sheets.snapshot import Snapshot

# How the files that people choose by mistake begin: a portrait, a print sheet, a campaign's zip.
_NOT_TEXT = (b"\xff\xd8\xff", b"\x89PNG", b"RIFF", b"%PDF", b"PK\x03\x04")


class Confirmed(Input):
    once: UUID  # so that a form sent twice brings one character
    character: UUID | None = None  # to copy, in place of a file


@require_http_methods(["GET", "HEAD", "POST"])
def bring(request: HttpRequest, campaign_id: UUID | None = None) -> HttpResponse:
    seat = Seat.objects.of(visitor(request), campaign_id) if campaign_id else None
    if seat:
        seating.must_be_open(seat.campaign)
    shown: dict[str, Any] = {"preview": None, "refusal": None}
    try:
        if "once" in request.POST:
            return _bring(request, seat)
        if request.method == "POST":
            shown |= _preview(_file(request), seat)
    except Refused as refused:
        shown["refusal"] = refused.refusal
    context = {"seat": seat, "own": _own_elsewhere(seat), "pasted": request.POST.get("text", "")}
    shown |= {"most_bytes": MAX_FILE_BYTES, "too_large": too_large(MAX_FILE_BYTES).refusal}
    return render(request, "files/bring.html", context | shown, status=shown["refusal"] and shown["refusal"].kind)


def _file(request: HttpRequest) -> CharacterFile:
    uploads, text = request.FILES.getlist("file"), request.POST.get("text", "")
    if not uploads and not text.strip():
        raise Refused("no_file", _("Choose a file, or paste its text."), Kind.MALFORMED)
    data = uploads[0].read() if uploads else text.encode()
    if data.startswith(_NOT_TEXT):
        message = _("This is a picture, a PDF or a zip. Choose the character’s .json file; unpack a zip first.")
        raise Refused("not_json", message, Kind.MALFORMED)
    return read_file(data)


def _preview(file: CharacterFile, seat: Seat | None) -> dict[str, Any]:
    system = seat.campaign.system if seat else game(file.game)
    rules = Snapshot.load(seat.campaign_id).table.settings if seat else system.preset()
    found, who = preview(file, system, rules)
    return {"preview": found, "who": who, "has_xp": rules.has_xp, "file": file.model_dump_json()}


def _bring(request: HttpRequest, seat: Seat | None) -> HttpResponse:
    given = parse(Confirmed, {name: request.POST.get(name) for name in Confirmed.model_fields})
    if seat and given.character:
        id = copy_character(given.character, seat, str(given.once))
    elif seat:
        id = import_file(_file(request), seat, str(given.once))
    else:
        file, user = _file(request), welcome(request, "")
        with transaction.atomic():
            seat = seating.found_alone(user, game(file.game), given.once)
            id = import_file(file, seat, str(given.once))
    copied = "&copied=1" if given.character else ""
    return redirect(f"{seat.campaign.get_absolute_url()}?character={id}&step=review{copied}")


def _own_elsewhere(seat: Seat | None) -> list[Character]:
    if not seat:
        return []
    own = Character.objects.filter(owner__user=seat.user, campaign__game=seat.campaign.game).exclude(status="npc")
    return list(own.exclude(campaign=seat.campaign).select_related("campaign").defer("sheet").order_by("-created_at"))
