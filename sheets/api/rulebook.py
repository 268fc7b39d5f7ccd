"""A campaign's house rules and its rules reference, for programs."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from rules.inputs import Input, Line, parse
from rules.reference import Words
from sheets.api.replies import json_reply, screen_for, takes
from sheets.reference import look_up


class HouseRule(BaseModel):
    name: str
    title: str
    about: str
    kind: str = Field(description="`switch`, `number` or `choice`.")
    value: Any
    least: int | None
    most: int | None
    choices: list[str]


class HouseRuleList(BaseModel):
    results: list[HouseRule]
    presets: dict[str, dict[str, Any]] = Field(description="What each preset sets.")


class Search(Input):
    q: Line = ""


class ReferenceEntry(BaseModel):
    id: str
    title: str
    tags: list[str]
    text: list[str]
    head: list[str]
    rows: list[list[str]]
    settings: list[str] = Field(description="The house rules that bear on it.")


class ReferenceEntries(BaseModel):
    results: list[ReferenceEntry]
    credit: str


class HouseRules(APIView):
    @takes(None, 200, HouseRuleList, summary="The house rules, with their limits")
    def get(self, request: Request, campaign_id: UUID) -> Response:
        screen = screen_for(request, campaign_id)
        results = [
            HouseRule(
                name=name,
                title=str(setting.title),
                about=str(setting.about),
                kind=setting.kind,
                value=getattr(screen.rules, name),
                least=setting.least if setting.kind == "number" else None,
                most=setting.most,
                choices=list(setting.choices),
            )
            for name, setting in screen.rules.declared().items()
        ]
        presets = {name: preset.settings for name, preset in screen.game.presets.items()}
        parts = {name: settings.own_part(presets.values()) for name, settings in presets.items()}
        return json_reply(HouseRuleList(results=results, presets=parts))


class Reference(APIView):
    @takes(
        None,
        200,
        ReferenceEntries,
        summary="The rules reference, as this campaign plays",
        parameters=[OpenApiParameter("q", str, description="Words to search for, in either language.")],
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        screen = screen_for(request, campaign_id)
        query = parse(Search, {"q": request.query_params.get("q")}).q
        results = [
            ReferenceEntry(
                id=entry.id,
                title=str(entry.title),
                tags=_spelled(entry.tags),
                text=_spelled(entry.text),
                head=_spelled(entry.head),
                rows=[_spelled(row) for row in entry.rows],
                settings=list(entry.settings),
            )
            for entry in look_up(screen.game.package.reference.sections(screen.rules), query)
        ]
        return json_reply(ReferenceEntries(results=results, credit=str(screen.game.credit)))


def _spelled(words: Iterable[Words]) -> list[str]:
    return [str(each) for each in words]
