"""Random fights, with a meddling GM."""

from contextlib import suppress
from random import Random

import pytest

from rules.games import game
from rules.games.skirmish import flow, ranges
from rules.games.skirmish.effects import LASTING
from rules.games.skirmish.grid import distance, named
from rules.games.skirmish.numbers import GAUGES
from rules.refusals import Refused
from tests.rules.harness import Harness
from tests.rules.skirmish.arena import Arena, sheet


def play_on(table, chance):
    """Whoever is awaited does something that the page would offer them. It must never be refused."""
    fight, who = table.state.fight, chance.choice(flow.awaited(table.table))
    seat, on = table.table.seats[who.owner], {"character": who.id}
    if now := flow.pending(table.table):
        table.do(seat, "take_step", choice=chance.choice([*flow.KINDS[now.step.kind].choices(now)] or [None]))
    elif fight.rolling:
        table.do(seat, "roll_initiative", **on)
    elif foes := ranges.foes_in_reach(table.table, fight, who):
        foe = chance.choice(foes)
        weapon = chance.choice([*ranges.reaching(table.table, fight, who, foe)])
        table.do(seat, "attack", target=foe.id, weapon=weapon, **on)
    elif (routes := ranges.routes(fight, who)) and not fight.walked:
        goal = chance.choice(list(fight.taken))
        table.do(seat, "move", to=min(routes, key=lambda square: distance(square, goal)), **on)
    else:
        table.do(seat, "end_turn", **on)


def meddle(table, chance):
    on, square = {"character": chance.choice(list(table.table.characters))}, named(*chance.choices(range(8), k=2))
    name, given = chance.choice(
        [
            ("void", {}),
            ("hurt", on | {"amount": 20}),
            ("recover", on),
            ("set_effect", on | {"effect": chance.choice(LASTING), "rounds": chance.randrange(4)}),
            ("remove_fighter", on),
            ("place_fighter", on),
            ("place_fighter", on | {"at": square, "side": chance.randint(1, 3)}),
            ("paint", {"squares": [square], "terrain": chance.choice(["obstacle", "hill", "gap", "open"])}),
        ]
    )
    with suppress(Refused):
        table.do(table.gm, name, **given)


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_is_never_stuck_and_the_field_stays_sound(seed):
    chance, table = Random(seed), Harness(game("skirmish"), quick_dice=seed % 3 == 0)
    table.chance, receipts = chance, []
    for seat, which in zip(
        [table.owner, table.other] + [table.gm] * 3, table.system.ready_characters(table.rules), strict=True
    ):
        table.ready(seat, which, "npc" if seat.gm else "approved")
    table.do(table.gm, "set_up_fight", map=["ravine", "ruins", "open", "none"][seed % 4])
    table.do(table.gm, "begin_fight")
    for _action in range(200):
        if table.state.fight.over:
            break
        if receipts and chance.random() < 0.08:
            with suppress(Refused):
                table.undo(table.gm, receipts.pop(chance.choice([-1, 0])))
        else:
            (meddle if chance.random() < 0.15 else play_on)(table, chance)
            receipts += [table.receipt] if table.receipt else []

        fight = table.state.fight
        assert bool(table.system.awaited(table.table)) != fight.over
        assert len(table.state.model_dump_json()) < 20_000
        assert table.view(table.owner).state.before is None
        if fight.grid:
            assert len(fight.taken) == len(fight.fighters)
            assert all(fight.grid.holds(square) and square not in fight.grid.terrain for square in fight.taken)
        for each in table.table.characters.values():
            assert all(0 <= each.sheet.condition.lost[gauge] <= each.sheet[gauge] for gauge in GAUGES)
            assert all(effect.rounds > 0 for effect in each.sheet.condition.effects.values())
    assert table.told("exchanged")


def test_fighters_who_can_never_meet_do_not_spin_the_rounds():
    table = Arena(sheet("movement 0"), sheet("movement 0"), at=("a1", "p16"), quick_dice=True)
    table.do(table.owner, "end_turn", character=table.a)
    table.do(table.other, "end_turn", character=table.b)
    assert table.fight.round == 2 and table.fight.active
