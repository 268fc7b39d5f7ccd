"""One view serves every action and one serves every game's odds; OpenAPI shows each as a route of its own."""

from collections import defaultdict
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from rules.actions import Action, Who
from rules.games import all_games
from rules.system import AnySystem
from sheets.actions import actions_of

Json = dict[str, Any]

_WHO = {Who.MEMBER: "any member", Who.OWNER: "the character's player, or the GM", Who.GM: "the GM"}
_PARAMETERS = [
    {"name": "campaign_id", "in": "path", "required": True, "schema": {"type": "string", "format": "uuid"}},
    {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}},
]


def spell_out_games(result: Json, **_hook_arguments: object) -> Json:
    actions: defaultdict[str, list[Action]] = defaultdict(list)
    for system in all_games().values():
        result["paths"][f"/api/v1/games/{system.slug}/odds/"] = {"get": _odds(system)}
        for name, action in actions_of(system).items():
            if action not in actions[name]:
                actions[name].append(action)
    for name, alike in sorted(actions.items()):
        result["paths"][f"/api/v1/campaigns/{{campaign_id}}/actions/{name}/"] = {"post": _action(alike)}
    return result


def _action(alike: list[Action]) -> Json:
    """`alike` are the actions that share one name across games."""
    done = {"seq": {"type": "integer"}, "result": _any_of([schema_of(each.result, "serialization") for each in alike])}
    return {
        "operationId": alike[0].name,
        "tags": ["actions"],
        "summary": alike[0].summary,
        "description": _about(alike[0]),
        # In the order of the input's and the result's `anyOf`.
        "x-variants": [{"games": _games(each), "summary": each.summary, "description": _about(each)} for each in alike],
        "security": [{"token": []}, {"cookieAuth": []}],
        "parameters": _PARAMETERS,
        "requestBody": _content(_any_of([schema_of(each.input) for each in alike])),
        "responses": _responses({"type": "object", "properties": done, "required": list(done)}),
    }


def _about(action: Action) -> str:
    return f"Who: {_WHO[action.who]}." + (" It can be undone." if action.undoable else "")


def _games(action: Action) -> list[str]:
    return [slug for slug, system in all_games().items() if actions_of(system).get(action.name) is action]


def _odds(system: AnySystem) -> Json:
    query = schema_of(system.odds_query)
    return {
        "operationId": f"{system.slug}_odds",
        "tags": ["games"],
        "summary": f"Exact odds for {system.name.english}",
        "parameters": [
            {"name": name, "in": "query", "required": name in query.get("required", ()), "schema": schema}
            for name, schema in query["properties"].items()
        ],
        "responses": _responses(schema_of(get_type_hints(system.odds)["return"], "serialization")),
    }


def schema_of(model: Any, mode: JsonSchemaMode = "validation") -> Json:
    """Written out in full: two games may each have a model called `Roll`."""
    schema = TypeAdapter(model).json_schema(mode=mode)
    definitions = schema.pop("$defs", {})

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(each) for each in node]
        if not isinstance(node, dict):
            return node
        referred = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: inline(value) for key, value in (referred | node).items() if key not in ("$ref", "discriminator")}

    written: Json = inline(schema)
    return written


def _any_of(schemas: list[Json]) -> Json:
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def _responses(schema: Json) -> Json:
    return {
        "200": {"description": "Done", **_content(schema)},
        "4XX": {"description": "Refused", **_content({"$ref": "#/components/schemas/Error"})},
    }
