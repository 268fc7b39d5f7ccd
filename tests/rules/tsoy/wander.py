"""Random play: any member tries any action, with inputs that are often wrong."""

from contextlib import suppress
from random import Random

from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.traits import Secret
from rules.refusals import Refused
from tests.rules.tsoy.scene import Scene, own

HIDDEN = "Classified"  # is in everything that only the GM may know
SKILLS = ["melee", "sway", "reaction", "first_aid", "stay_up"]
POOLS = ["vigor", "instinct", "reason"]
OFTEN = "roll throw add_die accept oppose pair bring_pain use_secret join_pain close_check roll_npcs resolve_round"
SOMETIMES = """answer chain give_die drop_dice call_check roll_number show_check stand_aside void use_gear declare
give_up share_fate divide_damage take_damage heal refresh spend read_foe stop_reading declare_contact imbue
answer_request write_epilogue award_xp start_scene bring_back"""
RARELY = "end_pain start_session retire"
IN_PAIN = ["declare", "join_pain", "share_fate", "divide_damage", "roll", "use_secret"] * 12
ACTIONS = OFTEN.split() * 9 + SOMETIMES.split() * 3 + RARELY.split()


class Wanderer(Scene):
    def __init__(self, seed):
        self.pick = Random(seed)
        super().__init__(self.pick.choice(["korean", "english"]), wound_penalty_always=self.pick.random() < 0.7)
        self.chance, self.receipts = Random(seed), []
        secrets = [Secret(id=id, skill="melee" if kind.asks_skill else None) for id, kind in SECRETS.items()]
        for seat in (self.owner, self.other, self.other):
            hero = self.pc(seat, "Melee 4, Sway 9, Vigor 9, Instinct 9, Reason 9", *secrets, own("edge", skill="melee"))
            self.arm(hero, "weapon"), self.arm(hero, "armour")
        self[hero].sheet.build.skills["sway"] = 10
        for hidden in (False, False, True):
            npc = self.npc("3", Secret(id="speciality", skill="melee", subject=HIDDEN), "knock_back", hidden=hidden)
            self.arm(npc, "weapon")
            self[npc].sheet.gear[0].name = HIDDEN
        self.do(self.gm, "start_session")

    def step(self):
        """Returns who acted and their result, or None if they were refused."""
        pick = self.pick
        with suppress(Refused):
            if self.receipts and pick.random() < 0.04:
                return self.gm, self.undo(self.gm, self.receipts.pop(pick.randrange(len(self.receipts))))
            name = pick.choice(ACTIONS + IN_PAIN * bool(self.state.conflict))
            given = self._input(self.actions[name].input.model_fields, name)
            character = self.table.characters.get(given.get("character"))
            seat = pick.choice([self.gm, self.owner, self.other, *[character and self.player_of(character.id)] * 6])
            result = self.do(seat or self.gm, name, **given)
            self.receipts = [*self.receipts[-5:], self.receipt] if self.receipt else self.receipts
            return seat or self.gm, result

    def _input(self, fields, name):
        pick, state, ids = self.pick, self.state, list(self.table.characters)
        check = pick.choice(state.open_checks * 3 + state.checks or [None])
        sides = [side.character for side in check.sides] if check and "check" in fields and name != "oppose" else ids
        fighters = [each.character for each in state.conflict.standing()] if state.conflict else []
        character = pick.choice(sides + fighters * 3 * (name in IN_PAIN and name != "join_pain"))
        gear = self[character].sheet.gear if character in ids else []
        checks = [each.id for each in state.checks] or ["none"]
        values = {
            "check": [check.id if check else "none"],
            "character": [character],
            "against": checks if name == "pair" else [None, 3],
            "roll": checks,
            "into": [*checks, None, None],
            "to": ids,
            "target": ids + fighters * 3,
            "payer": [None] * 12 + ids,
            "listeners": [pick.sample(ids, 2)],
            "characters": [pick.sample(ids, 2)],
            "for_skill": SKILLS,
            "pool": [*POOLS, None, None],
            "source": ["pool", "pool", "gift", "gm", "secret", "blessing"],
            "secret": list(SECRETS),
            "kind": ["weapon", "armour"]
            if name in ("use_gear", "imbue")
            else ["resisted", "resisted", "competitive", "group", None],
            "score": [3] if name == "roll_number" else [None] * 4 + [3],
            "amount": [1, 3, 6],
            "bonus": [each.id for item in gear for each in item.bonuses] or [None] if name == "use_gear" else [0, 0, 1],
            "penalty": [0, 0, 0, 1],
            "spend": [0, 0, 1],
            "occasion": ["scene", "sleep", "pools", "granted"],
            "pay": [{"vigor": 2, "reason": 3}],
            "about": ["vigor", "best"],
            "item": [item.id for item in gear] or ["none"],
            "request": [each.id for each in state.requests] or ["none"],
            "skill": [None] * 3 + SKILLS if name == "declare" else [*SKILLS, "melee", "melee"],
            "intention": ["Win", "Flee"],
            **dict.fromkeys(("text", "situation"), ["Something"]),
            **dict.fromkeys(("offer", "gm_only", "whole_side", "for_player"), [False] * 5 + [True]),
        }
        given = {field: pick.choice(values[field]) for field in fields if field in values}
        return given | {"character": None} if name == "oppose" and given["score"] else given
