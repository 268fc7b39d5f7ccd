"""How this game meets the shared table."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel, Field

from rules.actions import GM
from rules.games.amadeus import describe, encounter, files, inbox, judging, prophecies, ready, turns, vitality, wheel
from rules.games.amadeus.abilities import TypedRank
from rules.games.amadeus.settings import PRESETS, Settings
from rules.games.amadeus.sheet import Sheet
from rules.games.amadeus.state import Character, State, Table, Turn
from rules.inputs import Input
from rules.refusals import Refusal
from rules.system import Document, Part, Ready, System
from rules.table import Seat
from rules.words import _, _in


class OddsQuery(Input):
    rank: TypedRank = "B"
    modifier: judging.Modifier = 0
    target: judging.Target = judging.TARGET
    special: judging.Special = judging.SPECIAL


class BestOnOffer(BaseModel):
    fumble: float = Field(description="Each is the chance that this is the best result among the dice.")
    failure: float
    success: float
    special: float


class Amadeus(System[Sheet, State, Settings]):
    slug = "amadeus"
    name = _("Amadeus")
    credit = _(
        "Amadeus is by Toichiro Kawashima and Adventure Planning Service. This sheet is unofficial and holds none of"
        " the book’s text: its sample gods and gifts are our own inventions."
    )

    sheet = Sheet
    state = State
    table = Table
    presets = PRESETS
    sample = ready.SAMPLE

    file_sheet = files.FileSheet
    odds_query = OddsQuery
    new_npc = _("New threat")
    npc_example = _("12, bites whoever is nearest")
    npc_help = _("A threat’s vitality, then any notes.")
    field_names = {
        "build": _("the build"),
        "checks": _("the checks"),
        "wheel": _("Wheel of Fate"),
        "wound": _("Fatal wound table"),
        "items": _in("demigod", "Items"),
        "prophecies": _("Prophecies"),
        "tokens": _("Encounter sheet"),
        **dict.fromkeys(("down_to", "before_vigour", "dead"), _in("demigod", "Vitality")),
        **dict.fromkeys(("gifts", "used"), _in("demigod", "Gifts")),
        **dict.fromkeys(("done", "acting", "round", "cycle"), _("the turn")),
    }

    def view(self, table: Table, viewer: Seat) -> Table:
        seen = super().view(table, viewer)
        if viewer.gm:
            return seen
        threats = {
            each.id: each.model_copy(update={"sheet": encounter.as_players_see(table.characters[each.id].sheet)})
            for each in seen.npcs
        }
        state = {
            "prophecies": {id: prophecies.as_seen_by(card, viewer) for id, card in table.state.prophecies.items()},
            "tokens": {id: area for id, area in table.state.tokens.items() if id in seen.characters},
        }
        characters = seen.characters | threats
        return seen.model_copy(update={"characters": characters, "state": table.state.model_copy(update=state)})

    def awaited(self, table: Table) -> set[str]:
        ids = {check.character for check in table.state.open_checks}
        ids |= {each.id for each in turns.still_to_act(table) if each.id == table.state.acting}
        seats = {each.owner for each in table.party if each.id in ids or each.sheet.wound_open}
        return seats | ({GM} if inbox.count(table) else set())

    def scene_started(self, turn: Turn) -> None:
        turns.new_scene(turn)

    def session_started(self, turn: Turn, present: list[Seat]) -> None:
        turns.new_scene(turn)
        turns.ready_everyone(turn)
        turn.state.cycle = 1
        # What was rolled or laid out in preparation belongs to the first game session.
        if turn.table.clock.session == 1:
            return
        for character in turn.table.characters.values():
            if character.sheet.before_vigour:  # an undo makes that roll voidable again
                vitality.hold(turn, character)
            character.sheet.vigour_due, character.sheet.before_vigour = True, None
        if not turn.rules.wheel_carries_over:
            wheel.empty(turn)
            for check in turn.state.closed_checks:
                del turn.state.checks[check.id]

    def character_leaving(self, turn: Turn, character: Character) -> None:
        turn.state.checks = {id: each for id, each in turn.state.checks.items() if each.character != character.id}
        turn.state.tokens.pop(character.id, None)
        vitality.pass_turn(turn, character)

    def npc_sheet(self, stats: str, sheet: Sheet, rules: Settings) -> Sheet:
        return encounter.written_on(sheet, stats)

    def npc_stats(self, sheet: Sheet, rules: Settings) -> str:
        return encounter.stats_of(sheet)

    def npc_copy(self, sheet: Sheet) -> Sheet:
        return Sheet(build=sheet.build.model_copy(deep=True), notes=sheet.notes)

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

    def parts(self, sheet: Sheet) -> Iterable[Part]:
        yield from (Part("gift", gift.id, gift.name) for gift in sheet.build.gifts)
        yield from (Part("item", item.id, item.name) for item in sheet.items)

    def summary(self, sheet: Sheet, rules: Settings) -> dict[str, str]:
        return describe.summary(sheet.build)

    def from_file(self, written: files.FileSheet, rules: Settings) -> tuple[Sheet, bool]:
        return files.from_file(written), written.vitality is not None

    def to_file(self, sheet: Sheet, rules: Settings) -> Document:
        return files.to_file(sheet)

    def odds(self, query: OddsQuery) -> BestOnOffer:
        return BestOnOffer.model_validate(judging.odds(query.rank, query.modifier, query.target, query.special))
