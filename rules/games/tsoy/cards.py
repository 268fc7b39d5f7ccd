"""Which checks each member is shown, and in what order."""

from rules.games.tsoy import boosts, creation, hopes, rolling, settling, watching
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.opening import runs
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.skills import STAY_UP, Skill
from rules.games.tsoy.state import Character, Table, made_at
from rules.refusals import Kind, Refused
from rules.table import Seat
from rules.words import Text, _

LOOSE_ROLLS_SHOWN = 2

KINDS = {
    "plain": _("Unopposed check"),
    "resisted": _("Resisted check"),
    "competitive": _("Competitive check"),
    "group": _("Group check"),
    "round": _("Bringing Down the Pain"),
    "damage": _("Damage check"),
    "healing": _("Healing check"),
}


def is_own(table: Table, seat: Seat, side: Side) -> bool:
    """The GM may act for anyone, but only NPCs and their own characters are theirs."""
    return seat.gm if side.npc else table.characters[side.character].owner == seat.id


def own_sides(table: Table, seat: Seat, check: Check) -> list[Side]:
    return [side for side in check.sides if is_own(table, seat, side)]


def acting_sides(table: Table, seat: Seat, check: Check) -> list[Side]:
    """Their own that have something to do now, those yet to roll first."""
    sides = [side for side in own_sides(table, seat, check) if not side.accepted and not side.sheetless]
    return sorted((side for side in sides if not rolling.why_not_next(check, side)), key=lambda side: not side.waiting)


def may_stand_aside(check: Check, side: Side) -> bool:
    """A roll that nobody asked for is cancelled instead."""
    return side.waiting and check.kind not in ("damage", "healing") and (check.called or check.kind != "plain")


def giftable(table: Table, seat: Seat, check: Check) -> list[Side]:
    sides = [side for side in check.sides if side.takes_dice and not check.gm_only]
    return [side for side in sides if not boosts.why_no_gift(table, seat, table.characters.get(side.character))]


def own_checks(table: Table, seat: Seat) -> list[Check]:
    """Newest first, after any damage check, since nothing else can be rolled before that."""
    checks = [each for each in _on_cards(table) if _is_theirs(table, seat, each)]
    return sorted(checks, key=lambda check: check.kind != "damage")


def _on_cards(table: Table) -> list[Check]:
    """Newest first. A round of the Pain is drawn with its conflict."""
    return [each for each in reversed(table.state.open_checks) if each.kind != "round"]


def _is_theirs(table: Table, seat: Seat, check: Check) -> bool:
    return any(not (side.npc and _can_wait(table, check)) for side in own_sides(table, seat, check))


def _can_wait(table: Table, check: Check) -> bool:
    """The conflict's own buttons settle the NPCs' damage, and a call that awaits a player needs nothing of the GM."""
    fight, first = table.state.conflict, check.sides[0]
    if check.kind == "damage":
        return bool(first.npc and fight and fight.fighter(first.character))
    return check.called and first.waiting and any(side.sheetless for side in check.sides)


def npcs_who_could_hold(table: Table) -> list[Check]:
    """Damage checks that the conflict's own buttons would settle as failed, though a pool point is left to try."""
    return [
        check
        for check in table.state.open_checks
        if check.kind == "damage" and _can_wait(table, check)
        for side in check.sides
        if side.takes_dice and side.pool and not rolling.why_no_pool_die(table.characters[side.character], side)
        if not hopes.past_helping(check, side, table.settings)
    ]


def other_checks(table: Table, seat: Seat) -> list[Check]:
    """Other people's. Of their lone rolls, which nobody need ever accept, only the latest, and only if one can help."""
    checks = [each for each in _on_cards(table) if not _is_theirs(table, seat, each)]
    loose = [each for each in checks if each.kind == "plain" and each.sides[0].faces and not each.sides[0].use]
    shown = [each for each in loose[:LOOSE_ROLLS_SHOWN] if seat.gm or giftable(table, seat, each)]
    if seat.gm:  # who needs every answer to the latest call
        call = max((made_at(each.id) for each in table.state.checks if each.called), default=None)
        shown += [each for each in loose[LOOSE_ROLLS_SHOWN:] if made_at(each.id) == call]
    if table.state.round:  # the conflict needs the room
        shown = [each for each in shown if table.state.checks.index(each) > table.state.checks.index(table.state.round)]
    left_out = {each.id for each in loose if not settling.transcending(each)} - {each.id for each in shown}
    return [each for each in checks if each.id not in left_out]


def asked_for(table: Table, seat: Seat, id: str, character: str | None = None) -> tuple[Check, Side]:
    """What a panel is about. The id `round` follows the Pain from one round to the next."""
    check = table.state.round if id == "round" else next((each for each in table.state.checks if each.id == id), None)
    side = check and (check.side_of(character) if character else (own_sides(table, seat, check) or check.sides)[0])
    if not check or not side or (check.kind == "round" and check is not table.state.round):
        raise Refused("no_check", _("That check is no longer on the table."), Kind.UNKNOWN)
    return check, side


def opponents(table: Table, seat: Seat, check: Check) -> list[Character]:
    """Whom this member can set against a check: their own characters, or anyone if the roll is theirs."""
    challenger = runs(table, seat, check.sides[0])
    return [
        each for each in table.npcs + table.party if not check.side_of(each.id) and (challenger or each.run_by(seat))
    ]


def may_join(table: Table, seat: Seat) -> list[Character]:
    if not (fight := table.state.conflict):
        return []
    been = [each.character for each in fight.fighters if not (each.out and seat.gm)]
    return [each for each in table.npcs + table.party if each.run_by(seat) and each.id not in been]


def best_first(sheet: Sheet, rules: Settings) -> list[Skill]:
    traits = sheet.traits
    return sorted(creation.skills_for(traits, rules), key=lambda skill: -traits.score(skill.id))


def best_to_act(sheet: Sheet, rules: Settings) -> str:
    """Stay Up is for bearing damage, so it is nobody's first choice in a conflict."""
    return next(skill.id for skill in best_first(sheet, rules) if skill.id != STAY_UP)


def waiting_for(check: Check) -> list[Text | str]:
    names: list[Text | str] = [side.name for side in watching.awaited_sides(check) if not side.npc]
    return names + [_("the GM")] * any(side.npc for side in watching.awaited_sides(check))
