"""How this game meets the shared table."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel, Field

from rules.games.tsoy import (
    advances,
    creation,
    describe,
    files,
    npcs,
    problems,
    ready,
    rolling,
    settling,
    watching,
)
from rules.games.tsoy.check import Check
from rules.games.tsoy.levels import contest_odds, level_odds
from rules.games.tsoy.settings import PRESETS, Settings
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.skills import POOLS
from rules.games.tsoy.state import Character, State, Table, Turn
from rules.inputs import Count, Input, Slug
from rules.refusals import Refusal
from rules.system import Document, Part, Ready, System
from rules.table import Seat
from rules.words import _


class OddsQuery(Input):
    skill: Count = Field(0, description="The skill's score.")
    bonus: Count = 0
    penalty: Count = 0
    preset: Slug | None = None
    against: Count | None = Field(None, description="The score that resists it.")
    against_bonus: Count = 0
    against_penalty: Count = 0


class ContestOdds(BaseModel):
    win: float
    tie: float
    lose: float


class LevelOdds(BaseModel):
    levels: list[float] = Field(description="The chance of each success level, from 0 to 7.")
    resisted: ContestOdds | None = Field(None, description="Given `against`.")


class Tsoy(System[Sheet, State, Settings]):
    slug = "tsoy"
    name = _("The Shadow of Yesterday")
    credit = _("The Shadow of Yesterday is by Clinton R. Nixon (2004, CC BY-SA 2.0).")

    sheet = Sheet
    state = State
    table = Table
    presets = PRESETS
    sample = ready.SAMPLE

    file_sheet = files.FileSheet
    odds_query = OddsQuery
    npc_example = _("3, Melee 4, Vigor 2")
    npc_help = _("A number alone makes an extra, who rolls it for every skill not listed.")
    adventure_help = _("Keys that have paid their most for this adventure can pay again.")
    field_names = {
        **{id: pool.name for id, pool in POOLS.items()},
        "build": _("the build"),
        "history": _("the list of advances"),
        "harm": _("the harm"),
        "gear": _("the gear"),
        "imbued": _("the gear"),
        "claims": _("what the keys have paid"),
        "gift_dice": _("the gift dice"),
        "checks": _("the checks"),
        "conflict": _("the conflict"),
        "requests": _("what waits for the GM"),
        "held": _("the checks"),
    }

    def view(self, table: Table, viewer: Seat) -> Table:
        table = watching.up_to_date(table)
        seen = super().view(table, viewer)
        return seen if viewer.gm else seen.model_copy(update={"state": watching.public_state(table)})

    def view_result(self, result: BaseModel, table: Table, viewer: Seat) -> BaseModel:
        return result.public() if isinstance(result, Check) and not viewer.gm else result

    def awaited(self, table: Table) -> set[str]:
        return watching.awaited(table)

    def scene_started(self, turn: Turn) -> None:
        settling.clear_scene(turn)
        turn.state.asleep, turn.state.readings = [], []
        turn.state.held = [each for each in turn.state.held if each.extra.source == "gift"]
        for rest in turn.state.rest.values():
            rest.hurt, rest.due, rest.slept = 0, rest.due or rest.hurt > 0, False

    def session_started(self, turn: Turn, present: list[Seat]) -> None:
        gms = [seat for seat in turn.table.seats.values() if seat.gm and turn.rules.gm_gift_dice]
        turn.state.gift_dice = {seat.id: len(present) for seat in present + gms}
        turn.state.held, turn.state.contacts_used = [], []
        self.scene_started(turn)

    def session_ended(self, turn: Turn) -> None:
        settling.clear_scene(turn)
        turn.state.gift_dice, turn.state.readings = {}, []
        turn.state.held = [each for each in turn.state.held if each.extra.source != "gift"]

    def adventure_started(self, turn: Turn) -> None:
        for character in turn.table.characters.values():
            if character.sheet.claims.capped:
                character.sheet.claims.capped.clear()
                # Undone after a fresh claim, the two adventures' claims would add up past the cap.
                turn.relies_on.append(("characters", character.id, "sheet", "claims", "capped"))

    def build_changed(self, turn: Turn, character: Character) -> None:
        rolling.rescore(turn, character)

    def character_leaving(self, turn: Turn, character: Character) -> None:
        settling.withdraw(turn, character)

    def character_returning(self, turn: Turn, character: Character) -> None:
        turn.state.epilogues = [id for id in turn.state.epilogues if id != character.id]

    def npc_sheet(self, stats: str, sheet: Sheet, rules: Settings) -> Sheet:
        return npcs.written_on(sheet, stats, rules)

    def npc_stats(self, sheet: Sheet, rules: Settings) -> str:
        return npcs.stats_of(sheet, rules)

    def npc_copy(self, sheet: Sheet) -> Sheet:
        gear = [item.model_copy(update={"dropped": False}) for item in sheet.gear]
        return Sheet(build=sheet.traits, gear=gear, extra=sheet.extra).model_copy(deep=True)

    def blank_sheet(self, rules: Settings) -> Sheet:
        return creation.blank_sheet(rules)

    def ready_characters(self, rules: Settings) -> Mapping[str, Ready[Sheet]]:
        return ready.ready_characters(rules)

    def build_of(self, sheet: Sheet) -> object:
        return sheet.build, sheet.history, sheet.extra

    def problems(self, sheet: Sheet, rules: Settings) -> list[Refusal]:
        return creation.problems(sheet.build, rules) + advances.problems(sheet, rules)

    def problem(self, code: str, details: Mapping[str, Any], rules: Settings) -> Refusal:
        return problems.problem(code, details, rules)

    def parts(self, sheet: Sheet) -> Iterable[Part]:
        for item in sheet.gear:
            yield Part("item", item.id, item.name)
            yield from (Part("bonus", bonus.id, bonus.situation, item.id) for bonus in item.bonuses)

    def summary(self, sheet: Sheet, rules: Settings) -> dict[str, str]:
        return describe.summary(sheet, rules)

    def from_file(self, written: files.FileSheet, rules: Settings) -> tuple[Sheet, bool]:
        return files.from_file(written, rules)

    def to_file(self, sheet: Sheet, rules: Settings) -> Document:
        return files.to_file(sheet) | files.own_skills_used(sheet, rules)

    def odds(self, query: OddsQuery) -> LevelOdds:
        net, resisted = query.bonus - query.penalty, None
        if query.against is not None:
            win, tie, lose = contest_odds(query.skill, net, query.against, query.against_bonus - query.against_penalty)
            resisted = ContestOdds(win=win, tie=tie, lose=lose)
        return LevelOdds(levels=level_odds(query.skill, net, self.preset(query.preset)), resisted=resisted)
