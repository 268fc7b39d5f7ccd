"""Runs a fight on until it needs somebody."""

from rules.dice import TypedDice
from rules.games.skirmish import landing, ranges, rounds, striking
from rules.games.skirmish.state import Character, Fight, Table, Turn, attack_id
from rules.games.skirmish.steps import Kind, Now

KINDS = {
    name: each
    for module in (striking, landing, rounds)
    for name, each in vars(module).items()
    if isinstance(each, Kind)
}


def pending(table: Table) -> Now | None:
    fight = table.state.fight
    return Now(table, fight, fight.steps[0]) if fight and fight.steps else None


def awaited(table: Table) -> list[Character]:
    fight = table.state.fight
    if not (fight and fight.under_way):
        return []
    who = fight.steps[0].who if fight.steps else fight.active
    return [table.characters[who]] if who else rounds.yet_to_roll(table, fight)


def advance(turn: Turn, acting: str | None = None) -> None:
    """`acting` is the fighter who has just been played, whose own dice then roll on without another tap."""
    fight = turn.state.fight
    while fight and fight.under_way and _go_on(turn, fight, acting):
        pass


def catch_up(turn: Turn) -> None:
    """After an edit by hand. It rolls nothing, so the edit can be undone, and real dice are still waited for."""
    dice, turn.dice = turn.dice, TypedDice([])
    advance(turn)
    turn.dice = dice


def _go_on(turn: Turn, fight: Fight, acting: str | None) -> bool:
    if now := pending(turn.table):
        return _take(turn, now, acting)
    if len(sides := rounds.sides_standing(turn.table, fight)) < 2:
        fight.over, fight.winner, fight.active, fight.rolling = True, min(sides, default=None), None, False
        standing = [each.name for each in ranges.in_order(turn.table, fight) if each.sheet.standing]
        fallen = [each.name for each in ranges.in_order(turn.table, fight) if not each.sheet.standing]
        turn.tell(
            "fight_won", side=fight.winner, names=standing, fallen=fallen, round=fight.round, attack=attack_id(turn)
        )
        return False
    if fight.rolling:
        return _roll_initiative(turn, fight)
    if fight.active and _has_a_turn(turn.table, fight, turn.table.characters[fight.active]):
        return False
    waiting = (each.id for each in ranges.in_order(turn.table, fight) if _has_a_turn(turn.table, fight, each))
    fight.active, fight.walked = next(waiting, None), 0
    if not fight.active:
        rounds.end(turn, fight)
    return True


def _take(turn: Turn, now: Now, acting: str | None) -> bool:
    kind = KINDS[now.step.kind]
    needed = kind.needed(now)
    if needed and kind.title and (kind.choices(now) or not _rolls_now(turn, now, kind, acting)):
        return False
    del now.fight.steps[0]
    if needed:
        kind.run(turn, now, "")
    return True


def _rolls_now(turn: Turn, now: Now, kind: Kind, acting: str | None) -> bool:
    if isinstance(turn.dice, TypedDice):
        # Real dice are asked for step by step, so that each has its name; and nobody types in another's.
        return now.who.run_by(turn.actor) and len(turn.dice.faces) > len(turn.dice.rolled)
    if now.who.is_npc:
        return not now.fight.real_dice
    return kind.by_itself or now.who.id == acting or turn.rules.quick_dice


def _roll_initiative(turn: Turn, fight: Fight) -> bool:
    due = rounds.yet_to_roll(turn.table, fight)
    unasked = [each for each in due if (not fight.real_dice if each.is_npc else turn.rules.quick_dice)]
    if unasked and not turn.dice.typed:
        turn.tell("initiative_rolled", rolls=rounds.roll_for(turn, fight, unasked), again=False, attack=attack_id(turn))
    if not rounds.yet_to_roll(turn.table, fight):
        rounds.settle(turn, fight)
    return not fight.rolling


def _has_a_turn(table: Table, fight: Fight, character: Character) -> bool:
    """With no grid to move on, a turn with no foe to attack is skipped."""
    if fight.fighters[character.id].done or not character.sheet.able:
        return False
    return bool(fight.grid or ranges.lower_foes(table, fight, character))
