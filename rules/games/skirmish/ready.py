"""Fighters to pick up and play, and the sample table."""

from rules.games.skirmish import npcs
from rules.games.skirmish.sheet import Guard, Sheet, Stride
from rules.system import Ready, Sample
from rules.words import _, _in

SAMPLE = Sample(
    title=_("Ambush at the ravine"),
    ready=("duellist", "knight", "archer"),
    waiting="reaver",
    opening=[
        (
            None,
            "new_npc",
            {"name": _("Bandit"), "stats": _("Health 35, Armour 2, Hatchet 8 1d8 10-20"), "count": 2, "shown": True},
        ),
        (None, "say", {"text": _("Two bandits step out at the far end of the bridge. “Purses on the ground!”")}),
        (None, "set_up_fight", {"map": "ravine"}),
        # Loaded, so that the visitor always has the first turn.
        (None, "begin_fight", {"faces": [6, 2]}),
        (0, "roll_initiative", {"faces": [9]}),
        (None, "roll_initiative", {"faces": [7, 4]}),
    ],
)


def _sheet(stats: str, guards: list[Guard], strides: list[Stride]) -> Sheet:
    sheet = npcs.written_on(Sheet(), stats)
    sheet.build.guard_stances, sheet.build.movement_stances = guards, strides
    return sheet


def ready_characters() -> dict[str, Ready[Sheet]]:
    jump = Stride(name=str(_("Long jump")), terrain="gap", length=3)
    climb = Stride(name=str(_("Scramble")), terrain="hill", length=3)
    parry = Guard(name=str(_in("stance", "Parry")), block=12, cost=3)
    dodge = Guard(name=str(_in("stance", "Sidestep")), block=20, cost=6)
    wall = Guard(name=str(_("Shield wall")), block=25, cost=4, shield=True)
    grit = Guard(name=str(_("Grit your teeth")), block=14, cost=4, pays="health")
    sword, dagger = _in("weapon", "Short sword"), _in("weapon", "Dagger")
    return {
        "duellist": Ready(
            _("Seorin"),
            _in("skirmish", "Duellist"),
            _("Quick feet, a quicker blade, and a debt to settle"),
            _("She was the best pupil of a fencing school that burned down. She is still asking who lit the fire."),
            _sheet(
                f"health 70 stamina 24 natural 1 armour 2 hit 2 defence 2 insight 1 move 5, {sword} 10 1d10 23-54 +1",
                [parry, dodge],
                [jump],
            ),
        ),
        "knight": Ready(
            _("Garam"),
            _in("skirmish", "Knight"),
            _("Stands in the gap, and stays there"),
            _("He held a gate for a night and a day. The town surrendered anyway, and he kept the shield."),
            _sheet(
                f"health 85 natural 2 armour 4 shield 3 defence 2 move 3, {_in('weapon', 'Mace')} 10 1d8 18-36",
                [wall, parry],
                [],
            ),
        ),
        "archer": Ready(
            _("Yeoul"),
            _in("skirmish", "Archer"),
            _("Sees it first, and from further off"),
            _("A hunter from the high passes, she came down when the game did."),
            _sheet(
                f"health 55 armour 1 hit 3 insight 3 range 2 guard 5 move 5, "
                f"{_in('weapon', 'Horn bow')} 8 1d8 20-45 +5 ranged, {dagger} 1d4 12-30",
                [dodge],
                [climb, jump],
            ),
        ),
        "reaver": Ready(
            _("Bawi"),
            _in("skirmish", "Reaver"),
            _("Hits very hard, and pays in blood"),
            _("A quarryman until the wages stopped. He finds that people split more easily than stone."),
            _sheet(
                f"health 100 stamina 10 natural 3 hit 1 defence -1 insight -1 guard 2, "
                f"{_in('weapon', 'Great axe')} 15 1d12 25-60",
                [grit],
                [climb],
            ),
        ),
        "lancer": Ready(
            _("Miru"),
            _in("skirmish", "Lancer"),
            _("Keeps every foe at the far end of a pole"),
            _("Twelve years a caravan guard, Miru has never lost a wagon, and mentions it often."),
            _sheet(
                f"health 70 natural 1 armour 3 hit 2 defence 1 range 2 guard 4, "
                f"{_in('weapon', 'Spear')} 11 1d8 20-40 +1",
                [parry],
                [Stride(name=str(_("Pole vault")), terrain="gap", length=4)],
            ),
        ),
    }
