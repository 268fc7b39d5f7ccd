"""The GM changes the campaign's settings. No sheet is touched."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from rules.actions import AnyTurn, Who, action
from rules.inputs import Digits, Flag, Folded, Input, Slug, parse
from rules.refusals import Kind, Refused
from rules.settings import HouseRules, Setting
from rules.words import _


class NewRules(Input):
    preset: Slug | None = Field(None, description="Sets just the settings in which the game's presets differ.")
    settings: dict[str, Any] = Field({}, max_length=100, description="By name; applied after any preset.")


@action(Who.GM, undoable=True)
def set_house_rules(turn: AnyTurn, given: NewRules) -> None:
    """Changes some house rules, or applies a preset. Whatever is left out stays as it is."""
    wanted: dict[str, Any] = {}
    if given.preset:
        wanted = turn.system.preset(given.preset).own_part([each.settings for each in turn.system.presets.values()])
    wanted |= _checked(turn.rules, given.settings)
    changes = [
        {"setting": name, "before": getattr(turn.rules, name), "after": value}
        for name, value in wanted.items()
        if getattr(turn.rules, name) != value
    ]
    for name, value in wanted.items():
        setattr(turn.rules, name, value)
    if changes:
        turn.tell("house_rules_changed", preset=given.preset, changes=changes)


def _checked(rules: HouseRules, typed: dict[str, Any]) -> dict[str, Any]:
    try:
        return parse(_form(type(rules)), typed, "settings").model_dump(exclude_unset=True)
    except Refused as refused:
        problem = refused.refusal.details["problems"][0]
        setting = rules.declared().get(problem["details"]["field"].removeprefix("settings."))
        if not setting or setting.kind != "number":
            raise
        # A number is the one kind that the page lets people mistype, so it is named as the page names it.
        message = _("{title}: a whole number from {least} to {most}.")
        raise Refused(
            "malformed",
            message(title=setting.title, least=setting.least, most=setting.most),
            Kind.MALFORMED,
            **refused.refusal.details,
        ) from None


@cache
def _form(model: type[HouseRules]) -> type[Input]:
    fields: dict[str, Any] = {name: (_typed(setting), None) for name, setting in model.declared().items()}
    return create_model("Settings", __base__=Input, **fields)


def _typed(setting: Setting) -> object:
    if setting.kind == "choice":
        return Annotated[Literal[tuple(setting.choices)], Folded]
    return Flag if setting.kind == "switch" else Annotated[int, Field(ge=setting.least, le=setting.most), Digits]
