"""What a program can rely on, and the ways in which a later version could break it."""

from argparse import SUPPRESS
from copy import deepcopy

from rules.games import all_games
from yestersheet.cli import parser

CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
OTHER_DEFAULT = "has another default"


def command_line():
    """Each command as the schema of its arguments, so that one comparison serves it and the API."""
    commands = next(each for each in parser()._actions if isinstance(each.choices, dict)).choices
    return {name: _arguments(command) for name, command in commands.items()}


def _arguments(command):
    properties, required = {}, []
    for argument in command._actions:
        places = sum(not name.startswith("-") for name in properties)
        names = argument.option_strings or [f"argument {places + 1}"]
        takes = {"type": f"{1 if argument.nargs is None else argument.nargs} values"}
        takes |= {"enum": list(argument.choices)} if argument.choices else {}
        takes |= {} if argument.default in (None, SUPPRESS) else {"default": argument.default}
        properties |= dict.fromkeys(names, takes)
        required += names[-1:] if argument.required else []
    return {"type": "object", "properties": properties, "required": required}


def command_breaks(old, new):
    for name, arguments in old.items():
        yield from (
            Comparison({}, {}, sent=True).breaks(arguments, new[name], name) if name in new else [f"{name}: gone"]
        )


def api_breaks(old, new):
    sent, received = Comparison(old, new, sent=True), Comparison(old, new, sent=False)
    for path, methods in old["paths"].items():
        for method, was in methods.items():
            place = f"{method.upper()} {path}"
            if not (now := new["paths"].get(path, {}).get(method)):
                yield f"{place}: gone"
                continue
            games, found = _by_game(now), []
            for game, own in _by_game(was).items():
                if game in games:
                    found += _operation_breaks(own, games[game], place, sent, received)
                else:
                    found.append(f"{place}: gone from {game}")
            yield from dict.fromkeys(found)


def _by_game(operation):
    """Games share an action's route, and one game's variant cannot stand in for another's."""
    variants, games = operation.get("x-variants", [{"games": [None]}]), {}
    for place, variant in enumerate(variants):
        own = deepcopy(operation)
        if len(variants) > 1:
            done = own["responses"]["200"]["content"]["application/json"]["schema"]
            for schema in own["requestBody"]["content"]["application/json"]["schema"], done["properties"]["result"]:
                schema["anyOf"] = [schema["anyOf"][place]]
        games |= dict.fromkeys(variant["games"], own)
    return games


def _operation_breaks(was, now, place, sent, received):
    yield from sent.breaks(_parameters(was), _parameters(now), place)
    yield from sent.breaks(_body(was.get("requestBody", {})), _body(now.get("requestBody", {})), place)
    for status, reply in was["responses"].items():
        if status in now["responses"]:
            yield from received.breaks(_body(reply), _body(now["responses"][status]), f"{place} {status}")
        elif status.startswith("2"):
            yield f"{place}: no longer answers {status}"


def stored_shapes():
    """Every field of every game's documents and files, whether or not the kept ones happen to hold it."""
    from sheets.api.schema import schema_of

    # A file has no upgraders, so no new version excuses a break.
    files = {f"{slug} file": {"version": 1, "schema": schema_of(each.file_sheet)} for slug, each in all_games().items()}
    return files | {
        f"{slug} {document}": {"version": system.version(document), "schema": schema_of(model)}
        for slug, system in all_games().items()
        for document, model in {"sheet": system.sheet, "state": system.state, "settings": type(system.preset())}.items()
    }


def stored_breaks(old, new):
    for name, was in old.items():
        if new[name]["version"] == was["version"]:  # or else an upgrader answers for it
            found = Comparison({}, {}, sent=True).breaks(was["schema"], new[name]["schema"], name)
            in_full = not name.endswith(" file")  # a file leaves its defaults out
            yield from (each for each in found if not (in_full and each.endswith(OTHER_DEFAULT)))


def event_breaks(old, new):
    for type, fields in old.items():
        if type not in new:
            yield f"{type}: gone"
        else:
            yield from (f"{type} {field}: gone" for field in fields if field not in new[type])


def _parameters(operation):
    listed = operation.get("parameters", [])
    return {
        "properties": {each["name"]: each["schema"] for each in listed},
        "required": [each["name"] for each in listed if each.get("required")],
    }


def _body(part):
    return {"properties": {kind: each.get("schema", {}) for kind, each in part.get("content", {}).items()}}


class Comparison:
    """What was `sent` must still be taken. What was received must still be there, in its old type."""

    def __init__(self, old, new, sent):
        self.old, self.new, self.sent = old, new, sent
        self.inside = set()

    def breaks(self, was, now, place):
        pair = (was.get("$ref"), now.get("$ref"))
        if all(pair) and pair in self.inside:
            return []
        self.inside.add(pair)
        found = []
        # Each old alternative needs a new one that does its job.
        for one in self._alternatives(was, self.old):
            tries = [list(self._differences(one, other, place)) for other in self._alternatives(now, self.new)]
            found += min(tries, key=len)
        if not self.sent and self._nullable(now, self.new) and not self._nullable(was, self.old):
            found.append(f"{place}: may be null")
        if self.sent and was.get("default") not in (None, now.get("default")):
            found.append(f"{place}: {OTHER_DEFAULT}")
        self.inside.discard(pair)
        return found

    def _alternatives(self, schema, document):
        if "$ref" in schema:
            schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        options = schema.get("anyOf") or schema.get("oneOf")
        return [each for option in options for each in self._alternatives(option, document)] if options else [schema]

    def _nullable(self, schema, document):
        return any(each.get("type") == "null" for each in self._alternatives(schema, document))

    def _differences(self, was, now, place):
        if "type" in was and was["type"] != now.get("type", was["type"] if self.sent else None):
            yield f"{place}: was {was['type']}"
        for name, part in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.breaks(part, now["properties"][name], f"{place} {name}")
            else:
                yield f"{place} {name}: gone"
        for inner in ("items", "additionalProperties"):
            if isinstance(was.get(inner), dict) and isinstance(now.get(inner), dict):
                yield from self.breaks(was[inner], now[inner], f"{place}[]")
        before, after = set(was.get("required", [])), set(now.get("required", []))
        if self.sent:
            yield from (f"{place} {name}: now required" for name in after - before)
            yield from (f"{place}: {limit} is tighter" for limit in _tightened(was, now))
        else:
            values = was.get("enum", []) if "enum" in now else []
            yield from (f"{place}: no longer gives {value}" for value in values if value not in now["enum"])
            yield from (
                f"{place} {name}: may be missing" for name in (before - after) & now.get("properties", {}).keys()
            )


def _tightened(was, now):
    yield from (limit for limit in CEILINGS if limit in now and now[limit] < was.get(limit, float("inf")))
    yield from (limit for limit in FLOORS if limit in now and now[limit] > was.get(limit, float("-inf")))
    if "pattern" in now and now["pattern"] != was.get("pattern"):
        yield "pattern"
    if "enum" in now and not ("enum" in was and all(value in now["enum"] for value in was["enum"])):
        yield "enum"
