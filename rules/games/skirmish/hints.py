"""What someone should know before a roll or a choice. It draws only on their own sheet and the dice on the table."""

from rules.games.skirmish import ranges, striking
from rules.games.skirmish.blows import D10, Blow, Exchange, chance_above, lands
from rules.games.skirmish.effects import CRITICALS, EFFECTS
from rules.games.skirmish.sheet import Weapon
from rules.games.skirmish.state import Character
from rules.games.skirmish.steps import Now
from rules.words import Text, _


def of(now: Now) -> Text | None:
    sheet = now.who.sheet
    match now.step.kind:
        case "contest":
            return _contest(now.exchange, sheet["insight"])
        case "notice":
            chance = chance_above(now.blow.need, sheet["insight"])
            return _("{chance} to roll over {need}.", need=now.blow.need, chance=f"{chance:.0%}")
        case "respond" if ranges.only_by_lunge(now.table, now.fight, now.who, now.attacker, now.blow.distance):
            return _("From here a counter-attack is a lunge, and only a natural 10 hits.")
        case "defence" if hit := now.exchange.hit:
            held = sum(not lands(hit.face, hit.bonus - now.blow.penalty, face, sheet["defence"]) for face in D10)
            return _("{chance} to win the defence.", chance=f"{held / len(D10):.0%}")
        case "stance":
            return _(
                "{stamina} stamina and {health} health left.",
                stamina=sheet.left("stamina"),
                health=sheet.left("health"),
            )
    return None


def barred_stances(now: Now) -> list[tuple[str, Text]]:
    """Why a stance will not be offered, told from the defence on, since with none left its step is skipped."""
    sheet = now.who.sheet
    guards = sheet.build.guard_stances if now.step.kind in ("defence", "stance") else []
    return [(guard.name, why.message) for guard in guards if (why := striking.why_not_stance(sheet, guard))]


def counter_with(now: Now, choice: str) -> tuple[Character, Weapon, Blow] | None:
    """The foe, the weapon and the blow, if this choice is a counter-attack."""
    if now.step.kind != "counter" or not choice.isdigit():
        return None
    foe, weapon = now.table.characters[now.step.foe], now.who.sheet.arms[int(choice) - 1]
    return foe, weapon, ranges.aim(now.table, now.fight, now.who, foe, weapon, now.step.distance)


def _contest(exchange: Exchange, bonus: int) -> Text:
    assert exchange.insight
    higher, tied_or_higher = (chance_above(exchange.insight.total - lower, bonus) for lower in (0, 1))
    about = EFFECTS[exchange.effects[0]].about
    if exchange.effects[0] in CRITICALS and not exchange.has_base(exchange.blows[0]):
        about = _("{about} But this attack has no base damage, so the 30 is lost.", about=about)
    return _(
        "{about} A contest cancels it {higher} of the time, and adds a second effect {lower} of the time.",
        about=about,
        higher=f"{higher:.0%}",
        lower=f"{1 - tied_or_higher:.0%}",
    )
