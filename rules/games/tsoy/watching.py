"""What a player may see of the table's state, and whom play is waiting for."""

from rules.actions import GM
from rules.games.tsoy import rolling, settling
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.state import State, Table


def up_to_date(table: Table) -> Table:
    """Shows a roll that is still to be made as it would be thrown. The game is not told of every change, or undo."""
    state = table.state.model_copy(update={"checks": [_as_thrown(table, check) for check in table.state.checks]})
    if fight := state.conflict:
        fighters = [each.model_copy(update={"name": table.characters[each.character].name}) for each in fight.fighters]
        state.conflict = fight.model_copy(update={"fighters": fighters})
    return table if state == table.state else table.model_copy(update={"state": state})


def _as_thrown(table: Table, check: Check) -> Check:
    if not any(side.waiting for side in check.sides):
        return check
    check = check.model_copy(update={"sides": [side.model_copy() for side in check.sides]})
    for side in check.sides:
        rolling.follow(table, check, side)
    return check


def public_state(table: Table) -> State:
    state = table.state
    npcs = {character.id for character in table.npcs}
    hidden = {character.id for character in table.npcs if character.hidden}
    return state.model_copy(
        update={
            "checks": [check.public() for check in state.checks if not check.gm_only],
            "held": [each for each in state.held if each.character not in npcs],
            "rest": {id: rest for id, rest in state.rest.items() if id not in npcs},
            "requests": [each for each in state.requests if each.character not in npcs],
            "readings": [each for each in state.readings if each.character not in npcs and each.target not in hidden],
            "contacts_used": [id for id in state.contacts_used if id not in npcs],
            "departures": 0,
            "asleep": [id for id in state.asleep if id not in hidden],
        }
    )


def awaited_sides(check: Check) -> list[Side]:
    """Those who have yet to roll; once all have, those who have yet to accept."""
    ready = [side for side in check.sides if all(link.accepted for link in check.links_before(side))]
    links = [side for side in ready if not side.accepted and check.lead(side) is not side]
    unrolled = [side for side in ready if side.waiting or side in links]
    return unrolled or [side for side in check.sides if not side.accepted and not side.sheetless]


def awaited(table: Table) -> set[str]:
    state = table.state
    # Nobody waits for the roller of a lone roll: their next one accepts it.
    checks = [each for each in state.open_checks if each.kind != "plain" or each.sides[0].waiting]
    ids = [side.character for check in checks if not check.gm_only for side in awaited_sides(check)]
    ids += state.epilogues + [reading.character for reading in state.readings]
    if fight := state.conflict:
        ids += [member.character for team in fight.undivided for member in fight.standing(team)]
    characters = [table.characters[id] for id in ids if id in table.characters]
    asks_gm = state.requests or any(settling.why_not_accept(each, each.sides[0]) for each in state.open_checks)
    return {GM if each.is_npc else each.owner for each in characters} | ({GM} if asks_gm else set())
