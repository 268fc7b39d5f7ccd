"""A Starfarers table with two plain characters, whose every stat is 0 unless a test says otherwise."""

from rules.games import game
from rules.games.starfarers.sheet import Sheet, Weapon
from rules.games.starfarers.stats import STATS
from tests.rules.harness import Harness

GAME = game("starfarers")
FULL, PARTIAL, MISS = [5, 5], [3, 4], [3, 3]


def plain(weapon=2, **values):
    stats = {stat: values.pop(stat, 0) for stat in STATS}
    return Sheet(assigned=stats, weapons=[Weapon(id="w1", name="Gun", harm=weapon)] if weapon else [], **values)


class Crew(Harness):
    def __init__(self, hero=None, mate=None, **house_rules):
        super().__init__(GAME, **house_rules)
        self.hero, self.mate = self.give(self.owner, hero or plain()), self.give(self.other, mate or plain())

    @property
    def sheet(self):
        return self[self.hero].sheet

    @property
    def waiting(self):
        return [(each.kind, each.amount) for each in self.sheet.modifiers]

    @property
    def awaited(self):
        return GAME.awaited(self.table)

    def npc(self, stats, hidden=False):
        npc = self.give(self.gm, GAME.npc_sheet(stats, Sheet(), self.rules), "npc")
        self[npc].hidden = hidden
        return npc

    def roll(self, move, dice, **given):
        return self.do(self.owner, "roll", dice, character=self.hero, move=move, **given)

    def picks(self, move, dice, *picks, **given):
        return self.do(self.owner, "choose", check=self.roll(move, dice)["id"], picks=list(picks), **given)

    def added(self, move, **given):
        """What the hero's next roll adds to its dice. Whatever it leaves to decide is cleared away."""
        check = self.roll(move, [6, 6], **given)
        del self.state.checks[check["id"]]
        return check["total"] - 12
