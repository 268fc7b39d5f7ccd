"""A build put into words, and what it still lacks."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from rules.games.amadeus.abilities import ABILITIES
from rules.games.amadeus.colours import COLOURS, spelled
from rules.games.amadeus.sheet import KINDS, Build, Gift
from rules.refusals import Refusal
from rules.words import Text, _, _in

BUILDER_STEPS = {
    "name": _("Name"),
    "god": _("Parent god"),
    "ability": _in("demigod", "Abilities"),
    "gift": _in("demigod", "Gifts"),
    "review": _("Review"),
}
LABELS: dict[str, Text] = {
    "level": _in("demigod", "Level"),
    "god": _("Parent god"),
    "colour": _in("demigod", "Attribute"),
    **{str(id): name for id, name in ABILITIES.items()},
    "base_vitality": _("Base vitality"),
    "vitality": _in("demigod", "Vitality"),
    "vigour": _("Vigour"),
    "vigour_due": _("Vigour is still to roll"),
    "dead": _in("demigod", "Dead"),
    "done": _in("demigod", "Done"),
    "wound_open": _("Fatal wound table"),
}
_PROBLEMS = {
    "god_missing": _("Name the parent god."),
    "colour_missing": _("Choose an attribute: one of the five colours."),
    "ability_missing": _("These abilities have no rank yet: {abilities}."),
}


def problems(build: Build) -> list[Refusal]:
    unranked = [id for id in ABILITIES if id not in build.abilities]
    return [
        *([] if build.god else [problem("god_missing", {})]),
        *([] if build.colour else [problem("colour_missing", {})]),
        *([problem("ability_missing", {"abilities": unranked})] if unranked else []),
    ]


def problem(code: str, details: Mapping[str, Any]) -> Refusal:
    return Refusal(code, _PROBLEMS[code](abilities=[ABILITIES[id] for id in details.get("abilities", ())]), details)


def step_of(problem: Refusal) -> str:
    """The builder's step at which a problem is put right."""
    return "ability" if problem.code == "ability_missing" else "god"


def values(build: Build) -> dict[str, object]:
    """The build as facts, gifts aside, under the names in `LABELS`."""
    abilities = {str(id): str(build.abilities.get(id, "")) for id in ABILITIES}
    return {"level": build.level, "god": build.god, "colour": build.colour, **abilities, "base_vitality": build.base}


def changes(before: dict[str, object], after: dict[str, object]) -> list[dict[str, object]]:
    return [{"field": name, "before": before[name], "after": now} for name, now in after.items() if before[name] != now]


def worded(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return str(_in("setting", "On") if value else _in("setting", "Off"))
    return "" if value is None else str(COLOURS[value] if field == "colour" else value)


def flags(gift: Gift) -> list[Text]:
    return [_("Usable when incapacitated")] * gift.when_incapacitated + [_("Usable when dead")] * gift.when_dead


def summary(build: Build) -> dict[str, str]:
    lines = {str(LABELS[field]): worded(field, value) for field, value in values(build).items()}
    lines[str(BUILDER_STEPS["gift"])] = "\n".join(gift.name for gift in build.gifts)
    wordings = defaultdict(list)
    for gift in build.gifts:
        parts = [KINDS[gift.kind], spelled(gift.condition), gift.timing, *gift.effect.splitlines(), *flags(gift)]
        wordings[f"“{gift.name}”"].append(" · ".join(str(part) for part in parts if part))
    return lines | {name: " / ".join(dict.fromkeys(each)) for name, each in wordings.items()}
