"""The API's reference page, drawn from the OpenAPI document so that the two cannot differ."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.addresses import origin
from rules.games import all_games, game
from rules.refusals import Kind
from sheets.api.document import document

Json = dict[str, Any]

DEPTH = 2  # deeper fields are left to the OpenAPI document
_BOUNDS = [("minimum", "maximum"), ("minLength", "maxLength"), ("minItems", "maxItems")]


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    required: bool
    about: str


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    summary: str
    about: str
    takes: list[Field]
    gives: list[Field]


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    games = all_games()
    chosen = game(request.GET.get("game") or next(iter(games)), Kind.UNKNOWN)
    context = {
        "games": games.values(),
        "chosen": chosen,
        "origin": origin(request),
        "routes": [*_routes()],
        "actions": [*_actions(chosen.slug)],
        "bot": files("sheets.api").joinpath("example_bot.py").read_text(encoding="utf-8"),
    }
    return render(request, "api.html", context)


def _routes() -> Iterator[Operation]:
    for path, methods in sorted(document()["paths"].items()):
        for method, each in methods.items():
            if "x-variants" in each:
                continue
            query = [
                Field(one["name"], _type(one["schema"]), one.get("required", False), one.get("description", ""))
                for one in each.get("parameters", ())
                if one["in"] != "path"
            ]
            reply = next(reply for status, reply in each["responses"].items() if status.startswith("2"))
            takes, gives = query + _fields(_body(each.get("requestBody", {}))), _fields(_body(reply))
            short = path.removeprefix("/api/v1/")
            yield Operation(method.upper(), short, each.get("summary", ""), "", takes, gives)


def _actions(slug: str) -> Iterator[Operation]:
    for methods in document()["paths"].values():
        each = methods.get("post", {})
        for place, variant in enumerate(variants := each.get("x-variants", ())):
            if slug in variant["games"]:
                schemas = _body(each["requestBody"]), _body(each["responses"]["200"])["properties"]["result"]
                takes, gives = (_fields(one["anyOf"][place] if len(variants) > 1 else one) for one in schemas)
                yield Operation("", each["operationId"], variant["summary"], variant["description"], takes, gives)


def _body(part: Json) -> Json:
    schema: Json = part.get("content", {}).get("application/json", {}).get("schema", {})
    return schema


def _resolved(schema: Json) -> Json:
    """What it refers to, and without the null that only says it is optional."""
    if "$ref" in schema:
        return _resolved(document()["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    options = [each for each in schema.get("anyOf", ()) if each.get("type") != "null"]
    return _resolved(options[0]) if len(options) == 1 else schema


def _fields(schema: Json, within: tuple[str, ...] = ()) -> list[Field]:
    schema, fields = _resolved(schema), []
    for name, given in schema.get("properties", {}).items():
        field, required = _resolved(given), name in schema.get("required", ())
        fields.append(Field(".".join((*within, name)), _type(field), required, given.get("description", "")))
        if len(within) + 1 < DEPTH:
            inner, step = (field["items"], f"{name}[]") if "items" in field else (field, name)
            fields += _fields(inner, (*within, step))
    return fields


def _type(schema: Json) -> str:
    schema = _resolved(schema)
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(dict.fromkeys(map(_type, options)))
    name = f"[{_type(schema['items'])}]" if "items" in schema else str(schema.get("type", "any"))
    limits = [f"{schema.get(least, '')}…{schema.get(most, '')}" for least, most in _BOUNDS if {least, most} & {*schema}]
    return " ".join([name, *limits])
