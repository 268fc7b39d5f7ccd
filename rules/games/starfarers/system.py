"""How this game meets the shared table."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.games.starfarers import checks, creation, describe, files, npcs, ready
from rules.games.starfarers.odds import Odds, odds_with
from rules.games.starfarers.settings import PRESETS, Settings
from rules.games.starfarers.sheet import Sheet
from rules.games.starfarers.state import Character, State, Table, Turn
from rules.games.starfarers.stats import STATS
from rules.inputs import Digits, Input
from rules.refusals import Refusal
from rules.system import Document, Ready, System
from rules.table import Seat
from rules.words import _, _in


class MoveOddsQuery(Input):
    modifier: Annotated[int, Field(ge=-99, le=99), Digits] = Field(0, description="All that is added to the 2d6.")


class Starfarers(System[Sheet, State, Settings]):
    slug = "starfarers"
    name = _("Starfarers")
    credit = _(
        "Starfarers follows a Korean home-made game in the Apocalypse World family. Recover, Resupply and Recruit "
        "draw on Dungeon World by Sage LaTorra and Adam Koebel (CC BY 3.0)."
    )

    sheet = Sheet
    state = State
    table = Table
    presets = PRESETS
    sample = ready.SAMPLE

    file_sheet = files.FileSheet
    odds_query = MoveOddsQuery
    npc_example = _("Laser 3, Armour 1")
    npc_help = _("Weapons, armour and shield. In a fight, an NPC with a weapon strikes back without waiting for you.")
    field_names = {
        **{id: stat.name for id, stat in STATS.items()},
        "harm": _("the harm"),
        "armour": _in("starfarers", "Armour"),
        "shield": _in("starfarers", "Shield"),
        "weapons": _in("starfarers", "Weapons"),
        "followers": _in("starfarers", "Followers"),
        "modifiers": _("Waiting modifiers"),
        "checks": _("the checks"),
        "ship": _("The ship"),
    }

    def view(self, table: Table, viewer: Seat) -> Table:
        """Players see that an NPC is out of action, but not the harm before that, which would give away its armour."""
        seen = super().view(table, viewer)
        if viewer.gm:
            return seen
        most = table.settings.most_harm
        for npc in seen.npcs:
            npc.sheet = Sheet(harm=most if table.characters[npc.id].sheet.harm >= most else 0)
        bare = {id: check.model_copy(update={"harmed": {}}) for id, check in seen.state.checks.items()}
        return seen.model_copy(update={"state": seen.state.model_copy(update={"checks": bare})})

    def awaited(self, table: Table) -> set[str]:
        return {seat for check in checks.on_the_table(table) for seat in checks.awaited(table, check)}

    def scene_started(self, turn: Turn) -> None:
        for check in turn.state.checks.values():
            if check.step == "shown":
                check.step = "closed"

    def session_started(self, turn: Turn, present: list[Seat]) -> None:
        self.scene_started(turn)

    def session_ended(self, turn: Turn) -> None:
        self.scene_started(turn)

    def character_leaving(self, turn: Turn, character: Character) -> None:
        checks.leave(turn, character)

    def npc_sheet(self, stats: str, sheet: Sheet, rules: Settings) -> Sheet:
        return npcs.written_on(sheet, stats, rules)

    def npc_stats(self, sheet: Sheet, rules: Settings) -> str:
        return npcs.stats_of(sheet)

    def npc_copy(self, sheet: Sheet) -> Sheet:
        return sheet.model_copy(update={"harm": 0, "modifiers": []}, deep=True)

    def blank_sheet(self, rules: Settings) -> Sheet:
        return Sheet()

    def ready_characters(self, rules: Settings) -> Mapping[str, Ready[Sheet]]:
        return ready.ready_characters(rules)

    def build_of(self, sheet: Sheet) -> object:
        return sheet.assigned, sheet.advances, sheet.corrections

    def problems(self, sheet: Sheet, rules: Settings) -> list[Refusal]:
        return creation.problems(sheet, rules)

    def problem(self, code: str, details: Mapping[str, Any], rules: Settings) -> Refusal:
        return creation.problem(code, details)

    def summary(self, sheet: Sheet, rules: Settings) -> dict[str, str]:
        return describe.summary(sheet)

    def from_file(self, written: files.FileSheet, rules: Settings) -> tuple[Sheet, bool]:
        return files.from_file(written)

    def to_file(self, sheet: Sheet, rules: Settings) -> Document:
        return files.to_file(sheet)

    def odds(self, query: MoveOddsQuery) -> Odds:
        return odds_with(query.modifier)
