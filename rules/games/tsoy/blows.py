"""From a settled check to damage: the check that opens the Pain, and each round of it."""

from uuid import NAMESPACE_OID, uuid5

from rules.games.tsoy import conflict, harm
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.state import Character, Conflict, Hit, Rest, Table, Team, Turn

DEALS_NO_DAMAGE = ("disarm", "shattering")


def deals_damage(check: Check, side: Side) -> bool:
    return not any(each.use and each.use.secret.id in DEALS_NO_DAMAGE for each in check.team_of(side))


def _landed(check: Check) -> list[tuple[Side, Side]]:
    """Each side that got the better of its foe, with that foe."""
    winners = [side for side in check.sides if check.succeeded(side) and not side.defending]
    return [(side, foe) for side in winners if (foe := check.foe(side))]


def hits_in(turn: Turn, check: Check) -> list[Hit]:
    hits = []
    for side, foe in _landed(check):
        if not deals_damage(check, side):
            continue
        names = {"by": side.character, "by_name": side.name, "on": foe.character, "on_name": foe.name}
        edges = [(name, 1) for name in _edges(turn.table, side, "damage") if not side.npc]
        edges += [(name, -1) for name in _edges(turn.table, foe, "protection") if not foe.npc]
        amount = damage(turn.table, check, side)
        hits.append(Hit(**names, amount=amount, skill=side.skill, pool=side.pool, edges=edges if side.level else []))
    return hits


def damage(table: Table, check: Check, side: Side) -> int:
    if not (side.level and (foe := check.foe(side))):
        return 0
    edge = len(_edges(table, side, "damage")) - len(_edges(table, foe, "protection"))
    return max(0, check.level_after_gear(side) + edge)


def _edges(table: Table, side: Side, kind: str) -> list[str]:
    """A character's own secrets that add 1 to the damage that they deal with this skill, or take 1 off their own."""
    secrets = [each.own for each in table.characters[side.character].sheet.traits.secrets if each.own]
    return [
        own.name for own in secrets if side.faces and (own.shape, own.edge, own.skill) == ("edge", kind, side.skill)
    ]


def begin(turn: Turn, check: Check, ambushed: Side | None = None) -> None:
    """Opens the Pain on a resisted check, whose loser first takes the winner's level."""
    check.pain, check.took_effect = "begun", True
    for side in check.sides:
        if side.sheetless:
            _embody(turn, check, side)
    hits = hits_in(turn, check)
    if not turn.state.conflict:
        _open(turn, check, hits)
    if ambushed and (victim := turn.table.characters[ambushed.character]).sheet.harm.state == "unhurt":
        ambusher = check.foe(ambushed)
        harm.step_down(turn, victim, ambusher.name if ambusher else "")
        turn.state.rest.setdefault(victim.id, Rest()).hurt += 1  # even if armour stops all the damage
        turn.announce("ambushed", victim)
        conflict.shaken(turn, victim, told=True)
    _land(turn, hits)


def _open(turn: Turn, check: Check, hits: list[Hit]) -> None:
    fight = turn.state.conflict = Conflict(instigator=check.instigator, round=1)
    first = check.team_of(check.side_of(check.instigator) or check.sides[0])
    for side in check.sides:
        team: Team = "a" if side in first else "b"
        conflict.enter(fight, turn.table.characters[side.character], team)
        group = [turn.table.characters[each.character].sheet.harm.state for each in check.team_of(side)]
        if team not in fight.shared and len(group) > 1 and "broken" not in group:
            fight.shared.append(team)
    conflict.start_round(turn, fight, check)
    sides = [[each.name for each in fight.standing(team)] for team in ("a", "b")]
    # A side that shares its fate goes by its first member's name, as on the card.
    leads = {each.character: team[0].name for team in map(fight.standing, fight.shared) for each in team}
    hits = [hit.model_copy(update={"on_name": leads.get(hit.on, hit.on_name)}) for hit in hits]
    turn.tell("pain_begun", sides=sides, hits=_as_told(fight, hits))


def _as_told(fight: Conflict, hits: list[Hit]) -> list[dict[str, object]]:
    return [hit.model_dump(exclude={"pool"}) | {"shared": fight.shares_fate(hit.on)} for hit in hits]


def _embody(turn: Turn, check: Check, side: Side) -> None:
    """The GM's number needs somewhere to keep its damage, so it becomes an extra."""
    id = str(uuid5(NAMESPACE_OID, f"{turn.table.id} {side.character}"))
    gm = next(seat for seat in turn.table.seats.values() if seat.gm)
    sheet = turn.system.npc_sheet(str(side.score), turn.system.blank_sheet(turn.rules), turn.rules)
    turn.table.characters[id] = Character(id=id, owner=gm.id, name=side.name, status="npc", sheet=sheet)
    if check.instigator == side.character:
        check.instigator = id
    side.character, side.sheetless = id, False
    if not side.skill and (foe := check.foe(side)):
        side.skill, side.pool = foe.skill, foe.pool


def resolve(turn: Turn, fight: Conflict, check: Check) -> None:
    hits = hits_in(turn, check)
    turn.tell("round_resolved", round=fight.round, hits=_as_told(fight, hits))
    beaten = [
        foe.character
        for side, foe in _landed(check)
        if turn.rules.broken_lose_intention
        and side.level
        and turn.table.characters[foe.character].sheet.harm.state == "broken"
    ]
    fight.round += 1
    conflict.start_round(turn, fight, check)
    _land(turn, hits)
    for id in beaten:
        conflict.leave(turn, id, "beaten")


def _land(turn: Turn, hits: list[Hit]) -> None:
    if fight := turn.state.conflict:
        fight.last_hits = hits
    for id in dict.fromkeys(hit.on for hit in hits if hit.amount):
        taken = [hit for hit in hits if hit.on == id and hit.amount]
        fight = turn.state.conflict
        if fight and (fighter := fight.fighter(id)) and fight.shares_fate(id):
            fight.undivided.setdefault(fighter.team, []).extend(taken)
        else:
            conflict.wound(turn, turn.table.characters[id], taken, sum(hit.amount for hit in taken))
