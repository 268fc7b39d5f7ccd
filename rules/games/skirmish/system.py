"""How this game meets the shared table."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field

from rules.actions import GM
from rules.games.skirmish import blows, care, describe, files, flow, npcs, ready, staging
from rules.games.skirmish.numbers import NUMBERS
from rules.games.skirmish.settings import PRESETS, Settings
from rules.games.skirmish.sheet import Sheet
from rules.games.skirmish.state import Character, Fighter, State, Table, Turn, clear_field
from rules.inputs import Digits, Input
from rules.refusals import Refusal
from rules.system import Document, Ready, System
from rules.table import Seat
from rules.words import _

Modifier = Annotated[int, Field(ge=-99, le=99), Digits]


class OddsQuery(Input):
    hit: Modifier = 0
    defence: Modifier = 0


class HitOdds(BaseModel):
    hit: float = Field(description="The chance that the attacker wins the roll of hit against defence.")


class Skirmish(System[Sheet, State, Settings]):
    slug = "skirmish"
    name = _("Skirmish")
    credit = _("Skirmish follows a Korean home-made d10 combat game. Its title and its rulings are ours.")

    sheet = Sheet
    state = State
    table = Table
    presets = PRESETS
    sample = ready.SAMPLE

    file_sheet = files.FileSheet
    odds_query = OddsQuery
    npc_example = _("Health 35, Armour 2, Hatchet 8 1d8 10-20")
    npc_help = _("Any number on the sheet, by its name, and weapons as players write them. Add stances on the sheet.")
    field_names = {
        **{id: number.name for id, number in NUMBERS.items()},
        "build": _("the build"),
        "condition": _("the fighter’s condition"),
        "state": _("the fight"),
    }

    def view(self, table: Table, viewer: Seat) -> Table:
        """Players see a fight once it begins, and of its NPCs only what the fight has shown."""
        if viewer.gm:
            return table
        seen, fight = super().view(table, viewer), table.state.fight
        seen.state = State(fight=fight) if fight and fight.round else State()
        for id, fighter in seen.state.fight.fighters.items() if seen.state.fight else ():
            if table.characters[id].is_npc:
                seen.characters[id].sheet = _as_seen(table.characters[id].sheet, fighter, table.settings)
        return seen

    def awaited(self, table: Table) -> set[str]:
        return {GM if each.is_npc else each.owner for each in flow.awaited(table)}

    def scene_started(self, turn: Turn) -> None:
        """Time passes: unless a fight is under way, effects wear off and a finished field is cleared."""
        fight = turn.state.fight
        if fight and fight.under_way:
            return
        for character in turn.table.characters.values():
            if character.sheet.condition.effects:  # an undo must not bring them back in the middle of a fight
                turn.relies_on.append(("state", "fight", "round"))
            character.sheet.condition.effects = {}
        if fight and fight.over:
            clear_field(turn)

    def session_started(self, turn: Turn, present: list[Seat]) -> None:
        if turn.table.clock.session > 1:  # an effect laid in preparation belongs to the first
            self.scene_started(turn)

    def npc_made(self, turn: Turn, npc: Character) -> None:
        staging.enlist(turn, npc)

    def npc_changed(self, turn: Turn, npc: Character) -> None:
        care.changed(turn, npc)

    def character_leaving(self, turn: Turn, character: Character) -> None:
        staging.leave(turn, character)

    def npc_sheet(self, stats: str, sheet: Sheet, rules: Settings) -> Sheet:
        return npcs.written_on(sheet, stats)

    def npc_stats(self, sheet: Sheet, rules: Settings) -> str:
        return npcs.stats_of(sheet)

    def npc_copy(self, sheet: Sheet) -> Sheet:
        return Sheet(build=sheet.build.model_copy(deep=True))

    def blank_sheet(self, rules: Settings) -> Sheet:
        return Sheet()

    def ready_characters(self, rules: Settings) -> Mapping[str, Ready[Sheet]]:
        return ready.ready_characters()

    def build_of(self, sheet: Sheet) -> object:
        return sheet.build

    def problems(self, sheet: Sheet, rules: Settings) -> list[Refusal]:
        return describe.problems(sheet.build)

    def problem(self, code: str, details: Mapping[str, Any], rules: Settings) -> Refusal:
        return describe.problem(code, details)

    def summary(self, sheet: Sheet, rules: Settings) -> dict[str, str]:
        return describe.summary(sheet)

    def from_file(self, written: files.FileSheet, rules: Settings) -> tuple[Sheet, bool]:
        return files.from_file(written), written.condition is not None

    def to_file(self, sheet: Sheet, rules: Settings) -> Document:
        return files.to_file(sheet)

    def odds(self, query: OddsQuery) -> HitOdds:
        return HitOdds(hit=blows.chance_to_hit(query.hit, query.defence))


def _as_seen(sheet: Sheet, fighter: Fighter, rules: Settings) -> Sheet:
    seen = Sheet(condition=sheet.condition.model_copy(deep=True))
    if rules.open_npcs:
        seen.build.numbers = dict(sheet.build.numbers)
        return seen
    seen.condition.lost = {"health": 0 if sheet.standing else seen["health"], "stamina": 0, "injury": 0}
    if fighter.has_defended:
        seen.build.numbers["defence"] = sheet["defence"]
    if fighter.has_watched:
        seen.build.numbers["insight"], seen.build.numbers["guard_range"] = sheet["insight"], sheet["guard_range"]
    return seen
