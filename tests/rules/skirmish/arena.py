"""A fight in one line, for the tests."""

from rules.games import game
from rules.games.skirmish import flow, notation, npcs
from rules.games.skirmish.sheet import Guard, Sheet, Stride
from tests.rules.harness import Harness

SWORD = "Sword 10 1d10 23-54"
PARRY = Guard(name="Parry", block=6, cost=3)
JUMP = Stride(name="Long jump", terrain="gap", length=3)


def sheet(stats="", guards=(), strides=()):
    made = npcs.written_on(Sheet(), f"health 200, {stats}")
    made.build.weapons = made.build.weapons or [notation.read(SWORD).weapon]
    made.build.guard_stances, made.build.movement_stances = list(guards), list(strides)
    return made


class Arena(Harness):
    """`a` (the owner's) against `b` (the other's), on an open field of 16 by 16. `more` are (sheet, square, side)."""

    def __init__(self, a=None, b=None, at=("e5", "e4"), initiative=(9, 2), more=(), map="open", **house_rules):
        super().__init__(game("skirmish"), **house_rules)
        self.a, self.b = self.give(self.owner, a or sheet()), self.give(self.other, b or sheet())
        self.more = [self.give(self.other, each[0]) for each in more]
        self.do(self.gm, "set_up_fight", map=map, width=16, height=16, sides={})
        places = [(at[0], 1), (at[1], 2), *(each[1:] for each in more)]
        for id, (square, side) in zip([self.a, self.b, *self.more], places, strict=True):
            self.do(self.gm, "place_fighter", character=id, side=side, at=None if map == "none" else square)
        self.do(self.gm, "begin_fight", faces=[])
        self.roll(*initiative)

    @property
    def fight(self):
        return self.state.fight

    @property
    def blow(self):
        return self.fight.exchange.blows[0]

    @property
    def asks(self):
        """The pending step, and whose it is."""
        now = flow.pending(self.table)
        return now and (now.step.kind, now.step.who)

    def roll(self, *initiative):
        for id, face in zip([self.a, self.b, *self.more], initiative, strict=False):
            if face:
                self.do(self.gm, "roll_initiative", character=id, faces=[face])

    def attack(self, *faces, **given):
        """The GM types in everyone's dice, and the exchange runs as far as they go."""
        return self.do(self.gm, "attack", **{"character": self.a, "target": self.b, "faces": faces} | given)

    def step(self, choice, *faces):
        return self.do(self.gm, "take_step", choice=choice, faces=faces)

    def finish_round(self):
        while self.fight.active:
            self.do(self.gm, "end_turn", character=self.fight.active, faces=[])

    def lost(self, id, gauge="health"):
        return self[id].sheet.condition.lost[gauge]

    def effects(self, id):
        return {effect: each.rounds for effect, each in self[id].sheet.condition.effects.items()}

    def at(self, id):
        return self.fight.fighters[id].at
