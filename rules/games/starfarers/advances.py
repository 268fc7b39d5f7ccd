"""Spending XP on a stat."""

from rules.actions import Who, action
from rules.games.starfarers.settings import Settings
from rules.games.starfarers.state import Character, Turn
from rules.games.starfarers.stats import STATS, StatId, TypedStat
from rules.inputs import OnCharacter, Serial
from rules.refusals import Refusal, refuse_if
from rules.words import _


class Advance(OnCharacter):
    stat: TypedStat
    revision: Serial | None = None


@action(Who.OWNER, undoable=True)
def advance(turn: Turn, given: Advance) -> None:
    """Spends XP to raise a stat by 1."""
    character = turn.character(given.character)
    if character.status != "draft":
        turn.in_play(character.id)
    turn.must_have_seen(character, given.revision)
    refuse_if(why_not_advance(character, given.stat, turn.rules))
    sheet = character.sheet
    sheet.advances[given.stat] = sheet.advances.get(given.stat, 0) + 1
    event = turn.tell("advanced", character, stat=given.stat, score=sheet.score(given.stat))
    turn.pay(character, -turn.rules.xp_per_advance, event)


def why_not_advance(character: Character, stat: StatId, rules: Settings) -> Refusal | None:
    name, cost = STATS[stat].name, rules.xp_per_advance
    if stat not in character.sheet.assigned:
        return Refusal("stat_missing", _("These stats have no number yet: {stats}.", stats=name))
    if character.sheet.score(stat) >= rules.stat_limit:
        return Refusal("stat_top", _("{stat} is already at the limit of +{most}.", stat=name, most=rules.stat_limit))
    if character.xp < cost:
        message = _("That takes {cost} XP, and {name} has {xp}.", cost=cost, name=character.name, xp=character.xp)
        return Refusal("not_enough_xp", message, {"cost": cost, "xp": character.xp})
    return None
