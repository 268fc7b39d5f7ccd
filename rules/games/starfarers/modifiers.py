"""Modifiers that wait on a sheet, and spend themselves on the next roll that they fit."""

from dataclasses import dataclass

from rules.actions import Who, action
from rules.common.corrections import must_be_trusted
from rules.games.starfarers.sheet import Modifier, ModifierKind, Sheet
from rules.games.starfarers.state import Character, Check, Table, Turn
from rules.games.starfarers.stats import StatId
from rules.inputs import Flag, Id, OnCharacter
from rules.refusals import Refused
from rules.words import Text, _, _in

MOST_MODIFIERS = 20


@dataclass(frozen=True)
class Kind:
    name: Text
    when: Text
    only: tuple[str, ...] = ()  # the stats or moves that it fits; with none, any
    on_say_so: bool = False  # it fits when the player says so


_ANY = _("On the next roll")
KINDS: dict[ModifierKind, Kind] = {
    "gm": Kind(_("Circumstances"), _ANY),
    "rattled": Kind(_in("starfarers", "Side effect"), _ANY),
    "mistaken": Kind(_("Mistaken insight"), _ANY),
    "dazed": Kind(_in("starfarers", "Dazed"), _("On the next Reason or Weird roll"), ("reason", "weird")),
    "winded": Kind(_in("starfarers", "Winded"), _("On the next Might or Handling roll"), ("might", "handling")),
    "grudge": Kind(_("Grudging followers"), _("On the next Command"), ("command",)),
    "snub": Kind(_("Turned someone down"), _("On the next Recruit"), ("recruit",)),
    "fix": Kind(_("Foe in a fix"), _("On a roll against them that uses it"), on_say_so=True),
    "answer": Kind(_in("starfarers", "Answer"), _("On a roll that acts on the answer"), on_say_so=True),
}


class OnModifier(OnCharacter):
    modifier: Id


class UseModifier(OnModifier):
    ready: Flag = True


@action(Who.OWNER, undoable=True)
def use_modifier(turn: Turn, given: UseModifier) -> None:
    """Says that an answer or a foe's fix fits the next roll, or no longer does. Any of the crew can use a fix."""
    character = turn.in_play(given.character)
    holders = [(character, each) for each in character.sheet.modifiers] + fixes_on_offer(turn.table, character)
    holder, modifier = _among(holders, given.modifier)
    if not KINDS[modifier.kind].on_say_so:
        raise Refused("spends_itself", _("That modifier spends itself on the next roll that it fits."))
    modifier.ready = given.ready
    if holder is not character:
        holder.sheet.modifiers.remove(modifier)
        keep(character.sheet, modifier)
        turn.tell("fix_taken", character, modifier=modifier, holder=holder.name)


@action(Who.OWNER, undoable=True)
def drop_modifier(turn: Turn, given: OnModifier) -> None:
    """Drops a waiting modifier. Dropping a penalty is for the GM, or a trusted table."""
    character = turn.character(given.character)
    _holder, modifier = _among([(character, each) for each in character.sheet.modifiers], given.modifier)
    if modifier.amount < 0:
        must_be_trusted(turn)
    character.sheet.modifiers.remove(modifier)
    turn.tell("modifier_dropped", character, modifier=modifier)


def name_of(kind: ModifierKind, amount: int, note: str) -> Text:
    """One left by hand borrows a mishap's kind only for the rolls that it fits. No mishap has a note, or is a bonus."""
    borrowed = not KINDS[kind].on_say_so and (amount > 0 or note)
    return KINDS["gm" if borrowed else kind].name


def fixes_on_offer(table: Table, character: Character) -> list[tuple[Character, Modifier]]:
    """The fixes that crewmates have made, and are not about to use themselves."""
    return [
        (mate, each)
        for mate in table.party
        for each in mate.sheet.modifiers
        if character.in_party and mate.id != character.id and each.kind == "fix" and not each.ready
    ]


def fitting(sheet: Sheet, move: str, stat: StatId | None) -> list[Modifier]:
    def fits(modifier: Modifier) -> bool:
        kind = KINDS[modifier.kind]
        return modifier.ready if kind.on_say_so else not kind.only or move in kind.only or stat in kind.only

    return [] if move == "critical_hit" else [each for each in sheet.modifiers if fits(each)]


def added_to(sheet: Sheet, move: str, stat: StatId | None) -> int:
    """What this roll would add to its dice."""
    return sheet.score(stat) + sum(each.amount for each in fitting(sheet, move, stat))


def spend(sheet: Sheet, move: str, stat: StatId | None) -> list[Modifier]:
    spent = fitting(sheet, move, stat)
    sheet.modifiers = [each for each in sheet.modifiers if each not in spent]
    return spent


def grant(
    turn: Turn,
    check: Check,
    kind: ModifierKind,
    amount: int,
    note: str = "",
    question: str | None = None,
    foe: str | None = None,
) -> None:
    """Leaves a modifier with the one who rolled `check`."""
    modifier = Modifier(
        id=turn.new_id(), kind=kind, amount=amount, note=note, question=question, foe=foe, check=check.id
    )
    if amount:
        keep(turn.character(check.sides[0].character).sheet, modifier)


def keep(sheet: Sheet, modifier: Modifier) -> None:
    """A full sheet forgets its oldest bonus, or failing that its oldest penalty, rather than hold up play."""
    if len(sheet.modifiers) >= MOST_MODIFIERS:
        sheet.modifiers.remove(min(sheet.modifiers, key=lambda each: each.amount < 0))
    sheet.modifiers.append(modifier)


def _among(held: list[tuple[Character, Modifier]], id: str) -> tuple[Character, Modifier]:
    for holder, modifier in held:
        if modifier.id == id:
            return holder, modifier
    raise Refused("no_modifier", _("That modifier is no longer waiting."))
