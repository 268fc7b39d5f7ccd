"""Claims that the sheet can see for itself. It only points to them: whether they count is the table's call."""

from rules.games.tsoy.state import Character, Table, made_at
from rules.words import Text, _

FIGHTING = ("melee", "scrapping", "aim")


def suggested(table: Table, character: Character) -> dict[tuple[str, int], Text]:
    """Why a tier may be due, by its key's id and its XP."""
    hints = {}
    if xp := _hurt_unclaimed(character):
        hints["masochist", xp] = _("This has just happened. Tap to claim it.")
    if _won_unclaimed(table, character):
        hints["victory", 1] = _("Did you win your last fight? Tap the tier that fits.")
    return hints


def _hurt_unclaimed(character: Character) -> int:
    harm = character.sheet.harm
    xp = {"unhurt": 0, "bloodied": 1, "broken": 3}[harm.state]
    # A state that came in a file has no date, and was not earned at this table.
    return 0 if not harm.since or _claimed(character, "masochist", harm.since, xp) else xp


def _won_unclaimed(table: Table, character: Character) -> bool:
    """Whether their latest contest, the Pain or a fighting check, went their way and is over."""
    state = table.state
    if state.in_pain(character.id):
        return False
    won = state.victors.get(character.id)
    for check in reversed(state.contests):
        if side := check.side_of(character.id):
            if not won or made_at(check.id) > made_at(won):
                fought = check.kind == "resisted" and side.skill in FIGHTING and not check.pain
                won = check.id if fought and not check.open and check.succeeded(side) else None
            break
    return won is not None and not _claimed(character, "victory", made_at(won))


def _claimed(character: Character, key: str, since: int, xp: int = 1) -> bool:
    claims = character.sheet.claims.made.values()
    return any(claim.key.id == key and claim.seq >= since and claim.xp >= xp for claim in claims)
