"""The story's pages, and the one for keeping or closing a campaign. None of them is live."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.authentication import visitor
from accounts.forms import form_page
from campaigns.models import Seat
from rules.inputs import Input, M, Serial, parse
from sheets.perform import perform
from sheets.snapshot import Snapshot
from sheets.story import faces, parting
from sheets.story.bundle import bundle
from sheets.story.downloads import download
from sheets.story.lines import Log, Search
from sheets.story.recap import recap
from sheets.story.replay import POLICY, Choices, Replay


class WhichSession(Input):
    session: Serial | None = None


def log_for(request: HttpRequest, campaign_id: UUID) -> Log:
    seat = Seat.objects.of(visitor(request), campaign_id)
    return Log(Snapshot.load(campaign_id), seat)


def asked(request: HttpRequest, model: type[M]) -> M:
    return parse(model, {name: value for name, value in request.GET.items() if value})


@require_safe
def search(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    log, given = log_for(request, campaign_id), asked(request, Search)
    found = log.search(given)
    more = found.next and urlencode(request.GET.dict() | {"start": found.next})
    template = "story/found.html" if "HX-Request" in request.headers else "story/search.html"
    return _page(request, template, log, asked=given, found=found, more=more, is_voided=log.is_voided)


@require_safe
def recaps(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    log, number = log_for(request, campaign_id), asked(request, WhichSession).session
    return _page(
        request, "story/recap.html", log, recap=recap(log, log.sessions[-1].number if number is None else number)
    )


@require_safe
def dice(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    log = log_for(request, campaign_id)
    return _page(request, "story/dice.html", log, tallies=faces.tallies(log.seat))


@require_safe
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _page(request, "story/replay.html", log_for(request, campaign_id), asked=asked(request, WhichSession))


@require_safe
def replay(request: HttpRequest, campaign_id: UUID, suffix: str) -> StreamingHttpResponse:
    return replay_file(log_for(request, campaign_id), asked(request, Choices), suffix)


@require_safe
def read_replay(request: HttpRequest, campaign_id: UUID) -> StreamingHttpResponse:
    """The same file, shown rather than saved: a phone has no easy way to open a download and copy from it."""
    response = replay_file(log_for(request, campaign_id), asked(request, Choices), "html")
    del response["Content-Disposition"]
    response["Content-Security-Policy"] = POLICY
    return response


@require_safe
def zipped(request: HttpRequest, campaign_id: UUID) -> StreamingHttpResponse:
    return zip_file(log_for(request, campaign_id))


def keep(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Plain forms, away from the table: whoever leaves or deletes it has no table left to redraw."""
    log = log_for(request, campaign_id)

    def submit(posted: dict[str, Any]) -> HttpResponse:
        match posted.pop("do", None):
            case "delete":
                parting.delete_campaign(log.seat, parse(parting.Deleting, posted))
            case "leave":
                perform(log.seat, "leave", posted)
            case _:
                perform(log.seat, "archive_campaign", posted)
                return redirect(request.path)
        return redirect("home")

    return form_page(request, "story/keep.html", submit, s=log.screen)


def replay_file(log: Log, choices: Choices, suffix: str) -> StreamingHttpResponse:
    story = Replay(log, choices)
    name = f"{story.title} {story.session.title}" if story.session else story.title
    if suffix == "html":
        return download(name, suffix, "text/html; charset=utf-8", story.html())
    return download(name, suffix, "text/plain; charset=utf-8", story.text())


def zip_file(log: Log) -> StreamingHttpResponse:
    log.screen.must_be_gm()
    return download(log.screen.name, "zip", "application/zip", bundle(log))


def _page(request: HttpRequest, template: str, log: Log, **context: object) -> HttpResponse:
    return render(request, template, {"s": log.screen, "sessions": log.sessions, **context})
