"""An open exchange follows the GM's edits to its fighters, in whatever it has yet to roll."""

from collections.abc import Sequence
from typing import TypeVar

from rules.games.skirmish import ranges, striking
from rules.games.skirmish.blows import Blow, Exchange
from rules.games.skirmish.sheet import Guard, Weapon
from rules.games.skirmish.state import Character, Fight, Table

Held = TypeVar("Held", Weapon, Guard)


def follow_sheets(table: Table, fight: Fight) -> None:
    """Whom the attack strikes, and from how far, stays as it was declared."""
    exchange = fight.exchange
    if not (exchange and exchange.open) or exchange.damage:
        return
    attacker, due = table.characters[exchange.attacker], {step.id for step in fight.steps}
    exchange.weapon = _as_now_written(exchange.weapon, attacker.sheet.arms)
    steps = striking.steps_of(exchange)
    for place, blow in enumerate(exchange.blows):
        target = table.characters[blow.target]
        if blow.stance:  # which is paid for already
            blow.stance.block = _as_now_written(blow.stance, target.sheet.build.guard_stances).block
        if blow.defence or blow.outcome == "missed" or exchange.doom:
            continue
        _aim_again(exchange, blow, attacker, target)
        # A step that was passed over may be needed after all.
        blow.outcome = None
        again = ["notice", "respond"] * (not blow.notice) + ["defence", "judge", "stance"]
        due |= {step.id for step in steps if step.blow == place and step.kind in again}
        due |= {step.id for step in steps if step.kind == "hit" and not exchange.hit}
    own = {step.id for step in steps}
    fight.steps = [step for step in steps if step.id in due] + [step for step in fight.steps if step.id not in own]


def _as_now_written(held: Held, entries: Sequence[Held]) -> Held:
    """It is told by its name. One that has left the sheet stays as it was."""
    namesakes = [each for each in entries if each.name == held.name]
    return namesakes[0].model_copy() if len(namesakes) == 1 else held


def _aim_again(exchange: Exchange, blow: Blow, attacker: Character, target: Character) -> None:
    in_sweep = exchange.sweep and not blow.penalty
    now = ranges.aim_from(blow.distance, attacker, target, exchange.weapon, in_sweep)
    if not exchange.hit:
        blow.penalty, blow.lunge = now.penalty, now.lunge
    if not blow.notice:
        blow.need, blow.unseen, blow.undefended = now.need, now.unseen, now.undefended
    elif blow.undefended != "traded":
        missile = blow.unseen and exchange.weapon.ranged
        blow.undefended = "stunned" if target.sheet.has("stun") else "missile" if missile else None
