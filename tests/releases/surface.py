"""What a program can rely on, and the ways in which a later version could break it."""

from yestersheet.cli import parser

CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")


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
        properties |= dict.fromkeys(names, takes | ({"enum": list(argument.choices)} if argument.choices else {}))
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
            yield from sent.breaks(_parameters(was), _parameters(now), place)
            yield from sent.breaks(_body(was.get("requestBody", {})), _body(now.get("requestBody", {})), place)
            for status, reply in was["responses"].items():
                if status in now["responses"]:
                    yield from received.breaks(_body(reply), _body(now["responses"][status]), f"{place} {status}")
                elif status.startswith("2"):
                    yield f"{place}: no longer answers {status}"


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
        self.inside.discard(pair)
        return found

    def _alternatives(self, schema, document):
        if "$ref" in schema:
            schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        options = schema.get("anyOf") or schema.get("oneOf")
        return [each for option in options for each in self._alternatives(option, document)] if options else [schema]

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
            yield from (
                f"{place} {name}: may be missing" for name in (before - after) & now.get("properties", {}).keys()
            )


def _tightened(was, now):
    yield from (limit for limit in CEILINGS if limit in now and now[limit] < was.get(limit, float("inf")))
    yield from (limit for limit in FLOORS if limit in now and now[limit] > was.get(limit, float("-inf")))
    if "enum" in now and not ("enum" in was and all(value in now["enum"] for value in was["enum"])):
        yield "enum"
