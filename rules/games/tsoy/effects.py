"""What each secret does once the check that it rode on has closed."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.games.tsoy import blows, gear, harm
from rules.games.tsoy.check import Check, Extra, Side, Use
from rules.games.tsoy.sheet import Bonus, BonusKind, Item
from rules.games.tsoy.state import Blessing, Character, Reading, Turn

MOST_BLESSINGS = 10
LEAP_METRES = 10
FELT = ("disarm", "knock_back", "shattering", "dreamless_sleep")  # so an NPC cannot keep them secret once they work

Facts = dict[str, object]


@dataclass
class Working:
    turn: Turn
    check: Check
    side: Side
    use: Use
    user: Character
    level: int  # after gear; 0 if the roll failed

    @property
    def lead(self) -> Side:
        """A team strikes with its last roll, whoever's secret it carries."""
        return self.check.lead(self.side)

    @property
    def foe(self) -> Side | None:
        return self.check.foe(self.lead)

    @property
    def target(self) -> Character | None:
        """Whom the user named; failing that, whoever resisted. In the Pain, a blow falls on the round's target."""
        named = self.use.target if self.check.kind != "round" or self.use.secret.id == "evaluate" else None
        return self.turn.table.characters.get(named or (self.foe.character if self.foe else ""))

    @property
    def hit(self) -> bool:
        return bool(self.lead.level and self.check.succeeded(self.lead) and not self.lead.defending)

    @property
    def force(self) -> int:
        """The hit's level after gear, or 0."""
        return self.hit * self.check.level_after_gear(self.lead)


def apply(turn: Turn, check: Check, side: Side) -> None:
    if not (use := side.use) or side.total is None:
        return
    check.took_effect = True
    success = bool(side.level and check.succeeded(side))
    work = Working(
        turn, check, side, use, turn.table.characters[side.character], success * check.level_after_gear(side)
    )
    told = turn.tell("secret_worked", work.user, secret=use.secret, text=use.text, success=success, level=work.level)
    if not use.secret.own and (effect := _EFFECTS.get(use.secret.id)):
        told.facts |= effect(work)
    resisted = told.facts.get("sleepers") == [] and not told.facts["no_target"]
    if use.secret.id in FELT and told.facts["success"] and not (resisted or check.gm_only or work.user.hidden):
        told.audience = None


def _blessing(work: Working) -> Facts:
    state = work.turn.state
    if work.level and not work.user.is_npc:
        blessing = Blessing(id=work.turn.new_id(), goal=work.use.text, dice=work.level)
        # A spent one goes first, but only for room: a void may yet refund its dice.
        state.blessings = sorted([*state.blessings, blessing], key=lambda each: each.dice > 0)[-MOST_BLESSINGS:]
    return {"dice": work.level}


def _in_use(work: Working, kind: BonusKind) -> tuple[Item, Bonus] | None:
    """The target's bonus that the attacker named, or else the one in use, or else their best."""
    if not work.target:
        return None
    theirs = work.check.side_of(work.target.id)
    edge = getattr(theirs, kind, None)
    found = gear.find_bonus(work.target, work.use.bonus) or gear.find_bonus(work.target, edge and edge.bonus)
    return found or max(gear.bonuses(work.target, kind), key=lambda each: each[1].value, default=None)


def _disarm(work: Working) -> Facts:
    if work.hit and work.target and (found := _in_use(work, "weapon")):
        found[0].dropped = True
        work.turn.tell("item_dropped", work.target, item=found[0])
    return {"success": work.hit, "on": work.foe.name if work.foe else ""}


def _knock_back(work: Working) -> Facts:
    on = work.foe.name if work.foe else ""
    return {"success": work.force > 0, "metres": work.force, "on": on}


def _shattering(work: Working) -> Facts:
    level = work.lead.level or 0
    if not work.target:
        return {"success": work.hit, "level": level, "broken": False, "no_target": True}
    if work.hit and (found := _in_use(work, work.use.aim)):
        item, bonus = found
        bonus.lost = min(bonus.size, bonus.lost + level)
        item.broken = not bonus.value
        work.turn.tell("item_shattered", work.target, item=item, bonus=bonus, left=bonus.value)
        return {"success": True, "level": level, "broken": item.broken}
    return {"success": work.hit, "level": 0, "broken": False}


def _sudden_knife(work: Working) -> Facts:
    # A group strikes once, however many knives it carries.
    if work.hit and work.check.kind == "resisted" and not work.check.gm_only and work.check.pain != "begun":
        blows.begin(work.turn, work.check, ambushed=work.foe)
    return {"success": work.hit}


def _evaluate(work: Working) -> Facts:
    state = work.turn.state
    if work.level and work.target:
        reading = Reading(character=work.user.id, target=work.target.id, left=work.level)
        state.readings = [each for each in state.readings if each.character != work.user.id] + [reading]
    return {}


def _herbal_health(work: Working) -> Facts:
    patient = work.turn.table.characters.get(work.use.target or "")
    if work.level and patient and patient.in_play:
        if not patient.is_npc:
            work.turn.reveal(work.user)
        check = harm.open_healing(work.turn, patient, "granted")
        check.sides[0].extras.append(
            Extra(source="chain", dice=work.level, label=work.user.name, skill=work.side.skill)
        )
    return {"dice": work.level, "on": patient.name if patient and not patient.hidden else ""}


def _quality_construction(work: Working) -> Facts:
    if work.level and len(work.user.sheet.gear) < gear.MOST_ITEMS:
        gear.make(work.turn, work.user, work.use.text, skill=work.use.for_skill)
    return {}


def _purifying_weapon(work: Working) -> Facts:
    return {"success": work.force >= (work.use.strength or 1), "level": work.force, "strength": work.use.strength}


def _dreamless_sleep(work: Working) -> Facts:
    table, total = work.turn.table, work.side.total or 0
    if work.check.kind == "round":
        listeners = [work.foe] if work.foe and not work.side.defending else []
    else:
        listeners = [each for each in work.check.sides if each not in work.check.team_of(work.side)]
    sleepers = [each for each in listeners if work.level and (each.total or 0) < total]
    ids = [each.character for each in sleepers if not each.sheetless]
    table.state.asleep = list(dict.fromkeys(table.state.asleep + ids))
    return {"sleepers": [each.name for each in sleepers], "no_target": not listeners and work.check.kind == "plain"}


_EFFECTS: dict[str, Callable[[Working], Facts]] = {
    "blessing": _blessing,
    "disarm": _disarm,
    "knock_back": _knock_back,
    "shattering": _shattering,
    "flying_leap": lambda work: {"metres": work.level * LEAP_METRES},
    "unwalked_path": lambda work: {"success": work.check.holds(work.side)},
    "sudden_knife": _sudden_knife,
    "evaluate": _evaluate,
    "herbal_health": _herbal_health,
    "quality_construction": _quality_construction,
    "purifying_weapon": _purifying_weapon,
    "dreamless_sleep": _dreamless_sleep,
}
