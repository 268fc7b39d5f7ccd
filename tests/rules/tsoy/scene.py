"""A table with characters written in a line each, for tests of play."""

from rules.games import game
from rules.games.tsoy.homebrew import OwnSecret
from rules.games.tsoy.traits import Secret
from tests.rules.harness import Harness

TSOY = game("tsoy")


class Scene(Harness):
    def __init__(self, preset=None, **house_rules):
        super().__init__(TSOY, preset, **house_rules)

    def pc(self, seat, stats="", *secrets, state="unhurt", status="approved"):
        """Each pool is 4 unless `stats` says otherwise."""
        sheet = TSOY.npc_sheet(stats, TSOY.blank_sheet(self.rules), self.rules)
        sheet.build.secrets = [Secret(id=each) if isinstance(each, str) else each for each in secrets]
        sheet.harm.state = state
        return self.give(seat, sheet, status)

    def npc(self, stats="3", *secrets, hidden=False, state="unhurt"):
        id = self.pc(self.gm, stats, *secrets, state=state, status="npc")
        self[id].hidden = hidden
        return id

    def player_of(self, character):
        return self.table.seats[self[character].owner]

    def by(self, character, name, /, *dice, **given):
        """An action about a character, done by whoever runs it, that rolls exactly `dice`."""
        return self.do(self.player_of(character), name, dice, character=character, **given)

    def denied(self, character, name, /, **given):
        return self.refused(self.player_of(character), name, character=character, **given)

    def roll(self, character, skill, *dice, **given):
        return self.by(character, "roll", *dice, skill=skill, **given)

    def call(self, *characters, **given):
        """The id of a check that the GM calls for."""
        return self.do(self.gm, "call_check", characters=characters, **given)["checks"][0]["id"]

    def check(self, id):
        return next(check for check in self.state.checks if check.id == id)

    def close(self, check, *dice):
        self.do(self.gm, "close_check", dice, check=check["id"])

    def resisted(self, first, second):
        """Two rolls, each as `(character, skill, *dice)`, set against each other."""
        return self.do(self.gm, "pair", check=self.roll(*first)["id"], against=self.roll(*second)["id"])

    def pain(self, pc, foe, skill="melee"):
        """A conflict that opens on two failures, so that nobody is hurt yet."""
        check = self.resisted((pc, skill, 1, 1), (foe, skill, 1, 1))
        self.close(check)
        self.by(pc, "bring_pain", check=check["id"])

    def resolve(self, *dice):
        self.do(self.gm, "resolve_round", dice)

    def arm(self, character, kind, size=1, **more):
        item = self.do(self.gm, "add_item", character=character, name=f"{kind} {size}")["id"]
        given = {"character": character, "item": item, "kind": kind, "size": size, "situation": "always"}
        return self.do(self.gm, "add_bonus", **given, **more)["id"]

    def harm(self, character):
        return self[character].sheet.harm.damage, self[character].sheet.harm.state

    def pools(self, character):
        return tuple(pool.current for pool in self[character].sheet.pools.values())

    def side(self, character):
        return self.state.round.side_of(character)


def own(shape, **more):
    return Secret(id=f"own_{shape}", own=OwnSecret(name=shape, shape=shape, text="Made at home", **more))


def duel(preset=None, state="unhurt", **house_rules):
    t = Scene(preset, **house_rules)
    t.a, t.b, t.foe = t.pc(t.owner, "Melee 3, Stay Up 9"), t.pc(t.other, "Melee 5"), t.npc("Melee 3, Stay Up 9")
    t.pain(t.a, t.foe)
    t[t.foe].sheet.harm.state = state
    return t


def with_secret(secret, stats=""):
    t = Scene()
    t.a, t.b, t.foe = t.pc(t.owner, stats, secret), t.pc(t.other), t.npc("Melee 3, Battle 4, Stay Up 9, Vigor 5")
    t.use = lambda *dice, **given: t.by(t.a, "use_secret", *dice, secret=t[t.a].sheet.traits.secrets[0].id, **given)
    return t
