"""Editing a draft. It may break rules for now; only a legal one can be submitted."""

from pydantic import Field

from rules.actions import Who, action
from rules.games.starfarers.settings import Settings
from rules.games.starfarers.sheet import Weapon
from rules.games.starfarers.state import Character, Turn
from rules.games.starfarers.stats import STATS, Score, TypedStat
from rules.inputs import OnCharacter, Serial
from rules.refusals import Refused
from rules.words import Text, _

_WEAPONS = [(_("Stun baton"), 1), (_("Laser pistol"), 2), (_("Pulse rifle"), 3), (_("Plasma cannon"), 4)]


class Surprise(OnCharacter):
    revision: Serial


class Edit(Surprise):
    stats: dict[TypedStat, Score] = Field(description="A stat that loses its number to one of these swaps with it.")


@action(Who.OWNER)
def build(turn: Turn, given: Edit) -> None:
    """Assigns starting numbers to stats. A submitted build becomes a draft again."""
    assigned = _unapproved(turn, given).sheet.assigned
    for stat, score in given.stats.items():
        old = assigned.pop(stat, None)
        holders = [each for each in STATS if assigned.get(each) == score]
        others = [each for each in holders if each not in given.stats]
        assigned[stat] = score
        if others and len(holders) >= turn.rules.starting_stats.count(score):
            if old is None:
                del assigned[others[-1]]
            else:
                assigned[others[-1]] = old


@action(Who.OWNER, undoable=True)
def surprise_me(turn: Turn, given: Surprise) -> None:
    """Shares out the starting stats at random, and picks a weapon, armour and shield."""
    character, chance, rules = _unapproved(turn, given), turn.dice.chance, turn.rules
    sheet = character.sheet
    # Whatever has been raised since takes the lowest numbers, to stay under the limit.
    stats = sorted(chance.sample(list(STATS), len(STATS)), key=lambda stat: sheet.advances.get(stat, 0))
    sheet.assigned = dict(zip(stats, rules.starting_stats, strict=True))
    name, harm = chance.choice(stock_weapons(rules)[:3])
    sheet.weapons = [Weapon(id=turn.new_id(), name=str(name), harm=harm)]
    sheet.armour, sheet.shield = (chance.randint(0, min(1, most)) for most in (rules.most_armour, rules.most_shield))
    turn.tell("surprised", character)


def stock_weapons(rules: Settings) -> list[tuple[Text, int]]:
    return [(name, harm) for name, harm in _WEAPONS if harm <= rules.most_weapon]


def _unapproved(turn: Turn, given: Surprise) -> Character:
    character = turn.character(given.character)
    if not character.being_built:
        raise Refused("approved", _("{name} is already approved.", name=character.name))
    turn.must_have_seen(character, given.revision)
    return character
