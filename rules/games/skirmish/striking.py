"""The first half of an exchange: insight, notice, hit against defence, and the guard stance."""

from rules.games.skirmish import effects, grid, ranges
from rules.games.skirmish.blows import NATURAL, Exchange, Roll, chance_above, lands
from rules.games.skirmish.sheet import Guard, Sheet, Weapon
from rules.games.skirmish.state import Character, Fight, Step, Turn
from rules.games.skirmish.steps import Choices, Now, step
from rules.refusals import Refusal
from rules.words import Text, _

CHOICES: dict[str, Text] = {
    "contest": _("Contest it"),
    "decline": _("Let it stand"),
    "defend": _("Defend as usual"),
    "counter": _("Take the hit and counter-attack"),
    "none": _("No stance"),
    "hold": _("Hold back"),
    **{str(way): name for way, name in grid.WAY_NAMES.items()},
}


def _among(*ids: str) -> Choices:
    return {id: CHOICES[id] for id in ids}


def begin(
    turn: Turn, fight: Fight, attacker: Character, target: Character, weapon: Weapon, said: int, counter: bool = False
) -> None:
    """Opens an exchange, and puts every step that it could need before any others."""
    struck = dict.fromkeys([target.id, *ranges.swept(turn.table, fight, attacker, target.id)])
    fighter = fight.fighters[attacker.id]
    fighter.facing = ranges.facing(fight, attacker.id, target.id)
    fight.exchange = exchange = Exchange(
        id=turn.new_id(),
        attacker=attacker.id,
        name=attacker.name,
        weapon=weapon,
        blows=[ranges.aim(turn.table, fight, attacker, turn.table.characters[id], weapon, said) for id in struck],
        round=fight.round,
        counter=counter,
        sweep=attacker.sheet.has("taunt"),
        inspired=fighter.initiative == NATURAL and not counter,
    )
    fight.steps[:0] = steps_of(exchange)


def steps_of(exchange: Exchange) -> list[Step]:
    struck = [blow.target for blow in exchange.blows]

    def own(*kinds: str) -> list[tuple[str, str, int]]:
        return [(kind, exchange.attacker, 0) for kind in kinds]

    def theirs(*kinds: str) -> list[tuple[str, str, int]]:
        return [(kind, id, blow) for blow, id in enumerate(struck) for kind in kinds]

    plan = [
        *own("insight"),
        ("contest", struck[0], 0),
        *own("second_effect"),
        *theirs("notice", "respond"),
        *own("hit"),
        *theirs("defence", "judge", "stance"),
        *own("doom", "damage", "stun", "pain", "push"),
        ("footing", struck[0], 0),
        *own("close"),
        *theirs("offer_counter"),
    ]
    return [
        Step(id=f"{exchange.id}-{place}", kind=kind, who=who, blow=blow) for place, (kind, who, blow) in enumerate(plan)
    ]


@step(_("Roll on the insight table"), lambda now: now.exchange.inspired)
def insight(turn: Turn, now: Now, choice: str) -> None:
    now.exchange.insight = roll = Roll.of(turn.dice, bonus=now.attacker.sheet["insight"])
    now.exchange.effects = [effects.on_face(roll.face)]


def _contest_or_not(now: Now) -> Choices:
    """The first is the one suggested, and a contest that cannot be won only does harm."""
    assert now.exchange.insight
    hopeful = chance_above(now.exchange.insight.total, now.target.sheet["insight"])
    return _among("contest", "decline") if hopeful else _among("decline", "contest")


@step(_("Contest the insight?"), lambda now: now.exchange.insight and now.target.sheet.able, _contest_or_not)
def contest(turn: Turn, now: Now, choice: str) -> None:
    exchange = now.exchange
    if choice == "contest" and exchange.insight:
        exchange.contest = Roll.of(turn.dice, bonus=now.target.sheet["insight"])
        if exchange.contest.total > exchange.insight.total:
            exchange.effects = []


def _contest_lost(now: Now) -> bool:
    insight, contest = now.exchange.insight, now.exchange.contest
    return bool(insight and contest and contest.total < insight.total)


@step(_("Roll a second effect"), _contest_lost)
def second_effect(turn: Turn, now: Now, choice: str) -> None:
    roll = Roll.of(turn.dice)
    while effects.on_face(roll.face) in now.exchange.effects:
        turn.dice.purpose = _("That is the first effect again. Roll once more")
        roll = Roll.of(turn.dice)
    now.exchange.second = roll
    now.exchange.effects.append(effects.on_face(roll.face))


@step(_("Roll to notice"), lambda now: now.blow.need and not now.blow.unseen and now.target.sheet.able)
def notice(turn: Turn, now: Now, choice: str) -> None:
    blow = now.blow
    blow.notice = Roll.of(turn.dice, bonus=now.target.sheet["insight"])
    blow.unseen = blow.notice.total <= blow.need
    now.fight.fighters[now.target.id].has_watched = True
    if blow.unseen and now.exchange.weapon.ranged:
        blow.undefended = "missile"


def _may_trade(now: Now) -> bool:
    noticed = now.blow.notice and not now.blow.unseen and not now.exchange.counter and now.target.sheet.able
    return bool(noticed and ranges.reaching(now.table, now.fight, now.target, now.attacker, now.blow.distance))


@step(
    _("Defend, or strike back?"),
    _may_trade,
    lambda now: _among("defend", "counter"),
)
def respond(turn: Turn, now: Now, choice: str) -> None:
    if choice == "counter":
        now.blow.undefended = "traded"


@step(_("Roll to hit"), lambda now: any(blow.lunge or not blow.undefended for blow in now.exchange.blows))
def hit(turn: Turn, now: Now, choice: str) -> None:
    now.exchange.hit = Roll.of(turn.dice, bonus=now.attacker.sheet["hit"])


def _defends(now: Now) -> bool:
    return now.target.sheet.able and not (now.blow.undefended or now.exchange.misses(now.blow))


@step(_("Roll to defend"), _defends)
def defence(turn: Turn, now: Now, choice: str) -> None:
    now.blow.defence = Roll.of(turn.dice, bonus=now.target.sheet["defence"])
    now.fight.fighters[now.target.id].has_defended = True


@step()
def judge(turn: Turn, now: Now, choice: str) -> None:
    blow, hit, defence = now.blow, now.exchange.hit, now.blow.defence
    if now.exchange.misses(blow):
        blow.outcome = "missed"
    elif hit and defence and not lands(hit.face, hit.bonus - blow.penalty, defence.face, defence.bonus):
        blow.outcome = "defended"
    else:
        blow.outcome = "hit"


def why_not_stance(sheet: Sheet, guard: Guard) -> Refusal | None:
    if guard.shield and not sheet.shield:
        return Refusal("no_shield", _("It needs a shield in hand."))
    # Nobody guards themselves out of the fight.
    if guard.cost > sheet.left(guard.pays) - (guard.pays == "health"):
        return Refusal("cannot_pay", _("There is too little left to pay for it."))
    return None


def _stances(now: Now) -> Choices:
    sheet = now.target.sheet
    guards = enumerate(sheet.build.guard_stances, 1)
    usable: Choices = {str(number): guard.name for number, guard in guards if not why_not_stance(sheet, guard)}
    return {**usable, **_among("none")} if usable else {}


@step(
    _("Choose a guard stance"),
    lambda now: now.blow.outcome == "defended" and not now.blow.unseen and now.target.sheet.able and _stances(now),
    _stances,
)
def stance(turn: Turn, now: Now, choice: str) -> None:
    if choice != "none":
        now.blow.stance = guard = now.target.sheet.build.guard_stances[int(choice) - 1]
        now.target.sheet.lose(guard.pays, guard.cost)


@step(when=lambda now: not now.exchange.counter and (now.blow.outcome == "missed" or now.blow.undefended == "traded"))
def offer_counter(turn: Turn, now: Now, choice: str) -> None:
    """Last in line, since a counter-attack takes the place of the exchange that earned it."""
    earned = {"kind": "counter", "foe": now.attacker.id, "distance": now.blow.distance}
    now.fight.steps.append(now.step.model_copy(update=earned))


def _counters(now: Now) -> Choices:
    foe = now.table.characters[now.step.foe]
    if not (now.who.sheet.able and foe.sheet.standing):
        return {}
    weapons = ranges.reaching(now.table, now.fight, now.who, foe, now.step.distance)
    named: Choices = {str(number): weapon.name for number, weapon in weapons.items()}
    return {**named, **_among("hold")} if named else {}


@step(_("Counter-attack?"), _counters, _counters)
def counter(turn: Turn, now: Now, choice: str) -> None:
    if choice != "hold":
        foe, weapon = turn.table.characters[now.step.foe], now.who.sheet.arms[int(choice) - 1]
        begin(turn, now.fight, now.who, foe, weapon, now.step.distance, counter=True)
