"""A round: initiative at its start, bleeding and durations at its end."""

from collections import Counter
from collections.abc import Iterable

from rules.games.skirmish import effects, ranges
from rules.games.skirmish.blows import D10, Roll
from rules.games.skirmish.state import Character, Fight, Step, Table, Turn, attack_id
from rules.games.skirmish.steps import Now, step
from rules.words import _, _in


def start(turn: Turn, fight: Fight) -> None:
    fight.round, fight.rolling, fight.active = fight.round + 1, True, None
    for id, fighter in fight.fighters.items():
        fighter.initiative, fighter.settled, fighter.done = None, False, False
        effects.set_running(turn.table.characters[id].sheet)
    turn.tell("round_started", number=fight.round, attack=attack_id(turn))


def yet_to_roll(table: Table, fight: Fight) -> list[Character]:
    able = [each for each in ranges.in_order(table, fight) if fight.rolling and each.sheet.able]
    return [each for each in able if fight.fighters[each.id].initiative is None]


def roll_for(turn: Turn, fight: Fight, characters: Iterable[Character]) -> list[dict[str, object]]:
    rolls: list[dict[str, object]] = []
    for each in characters:
        turn.dice.roller, turn.dice.purpose = each.name, _in("skirmish", "Initiative")
        roll = Roll.of(turn.dice)
        fight.fighters[each.id].initiative = roll.face
        rolls.append({"character": each.id, "name": each.name, "roll": roll})
    return rolls


def untie(turn: Turn, fight: Fight) -> list[Character]:
    """Takes away the rolls that tie, and returns who must roll again. A d10 cannot part more than ten fighters."""
    rolled = [each for each in ranges.in_order(turn.table, fight) if fight.fighters[each.id].initiative]
    holders = Counter(fight.fighters[each.id].initiative for each in rolled)
    for fighter in (fight.fighters[each.id] for each in rolled):
        fighter.settled |= holders[fighter.initiative] == 1 or len(rolled) > len(D10)
    tied = [each for each in rolled if not fight.fighters[each.id].settled]
    for each in tied:
        fight.fighters[each.id].initiative = None
    return tied


def settle(turn: Turn, fight: Fight) -> None:
    """Once all have rolled. The app rerolls ties itself; real dice are asked for again."""
    rerolls = []
    while tied := untie(turn, fight):
        if turn.dice.typed or (fight.real_dice and any(each.is_npc for each in tied)):
            turn.tell("initiative_tied", names=[each.name for each in tied])
            return
        rerolls += roll_for(turn, fight, tied)
    if rerolls:
        turn.tell("initiative_rolled", rolls=rerolls, again=True, attack=attack_id(turn))
    fight.rolling = False
    for fighter in fight.fighters.values():
        fighter.done = fighter.initiative is None


def end(turn: Turn, fight: Fight) -> None:
    fight.steps = [Step(id=turn.new_id(), kind="bleed", who=each.id) for each in ranges.in_order(turn.table, fight)]
    fight.steps.append(Step(id=turn.new_id(), kind="next_round"))


def sides_standing(table: Table, fight: Fight) -> set[int]:
    return {each.side for id, each in fight.fighters.items() if table.characters[id].sheet.standing}


@step(_("Roll for bleeding: health, then injury"), lambda now: effects.bleeds(now.who.sheet), by_itself=True)
def bleed(turn: Turn, now: Now, choice: str) -> None:
    sheet = now.who.sheet
    health, injury = (Roll(face=face, sides=50, typed=turn.dice.typed) for face in turn.dice.roll(2, 50))
    sheet.lose("health", health.face)
    sheet.lose("injury", injury.face)
    turn.announce("bled", now.who, health=health, injury=injury, out=not sheet.standing, attack=attack_id(turn))


@step()
def next_round(turn: Turn, now: Now, choice: str) -> None:
    for character in ranges.in_order(turn.table, now.fight):
        if (ended := effects.run_down(character.sheet)) and character.sheet.standing:
            turn.announce("effects_ended", character, effects=ended, attack=attack_id(turn))
    if len(sides_standing(turn.table, now.fight)) > 1:
        start(turn, now.fight)
