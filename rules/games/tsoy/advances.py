"""Spending XP."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.actions import Who, action
from rules.games.tsoy.creation import RANKS, Fact, must_be_offered, skills_of_rank
from rules.games.tsoy.key_list import KEYS, MOST_KEYS
from rules.games.tsoy.picks import Pick
from rules.games.tsoy.problems import problem
from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.skills import HIGHEST_SKILL, TypedPool, all_skills, find_skill
from rules.games.tsoy.state import Character, Turn
from rules.games.tsoy.traits import Advance, Buyoff, Correction, Key, Secret, Step, Traits
from rules.inputs import OnCharacter, Serial, Slug
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.words import _

LONGEST_HISTORY = 500


class Buy(OnCharacter, Pick):
    pool: TypedPool | None = None
    skills: Annotated[list[Slug], Field(max_length=10)] = []
    revision: Serial | None = None


class TakeBack(OnCharacter):
    position: Serial = Field(description="Its place in the sheet's history, from 0.")
    revision: Serial


@action(Who.OWNER, undoable=True)
def advance(turn: Turn, given: Buy) -> None:
    """Buys one advance: a pool, skills, a secret or a key. A draft spends its starting XP this way too."""
    character = _to_change(turn, given.character, given.revision)
    if sum(map(bool, (given.pool, given.skills, given.secret or given.own_secret, given.key or given.own_key))) != 1:
        raise Refused(
            "advance_what", _("Choose one thing to advance: a pool, skills, a secret or a key."), Kind.MALFORMED
        )
    bought = Advance(
        cost=turn.rules.xp_per_advance,
        pool=given.pool,
        skills=[find_skill(name, turn.rules).id for name in given.skills],
        secret=given.picked_secret(turn.rules),
        key=given.picked_key(turn.rules),
    )
    must_be_offered(character.sheet.traits, bought.skills, turn.rules)
    refuse_if(why_not(character.sheet.traits, character.sheet.history, bought, turn.rules))
    refuse_if(why_used_up(character.sheet, bought.secret, len(character.sheet.history)))
    record(character, bought)
    if bought.key or bought.secret:
        # What it has earned would outlast it.
        turn.relies_on.append(("characters", character.id, "sheet", "claims" if bought.key else "imbued"))
    turn.pay(character, -bought.cost, turn.tell("advanced", character, advance=bought, draft=character.being_built))


@action(Who.OWNER, undoable=True)
def take_back_advance(turn: Turn, given: TakeBack) -> None:
    """Removes any one advance from a build that is not yet approved, and refunds it."""
    character = unapproved(turn, given.character, given.revision)
    history = character.sheet.history
    taken = history[given.position] if given.position < len(history) else None
    if not isinstance(taken, Advance):
        raise Refused("no_advance", _("There is no such advance on this sheet."))
    refuse_if(why_used_up(character.sheet, taken.key or taken.secret, given.position))
    del history[given.position]
    character.sheet.unword(taken.key or taken.secret, given.position)
    character.sheet.uncorrect(pools=[taken.pool], skills=taken.skills, since=given.position)
    turn.pay(character, taken.cost, turn.tell("advance_taken_back", character, advance=taken))


def why_used_up(sheet: Sheet, entry: Key | Secret | None, since: int = 0) -> Refusal | None:
    """What a key or secret has given for good would outlast it. `since` is where the history gained it."""
    if not entry:
        return None
    ids = {entry.identity, *(id for _step, id in sheet.rewordings(entry, since))}
    bought_off = [step.key.identity for step in sheet.history[since:] if isinstance(step, Buyoff)]
    if isinstance(entry, Key) and ids.intersection(bought_off):
        return Refusal("used_up", _("A key that has been bought off cannot be swapped, refunded or taken again."))
    if isinstance(entry, Secret) and ids.intersection(sheet.imbued):
        return Refusal("used_up", _("A secret that has given its bonus cannot be swapped, refunded or taken again."))
    return None


def unapproved(turn: Turn, id: str, revision: int | None) -> Character:
    character = turn.character(id)
    if not character.being_built:
        raise Refused("approved", _("{name} is approved. Ask the GM to reopen the build.", name=character.name))
    return _to_change(turn, id, revision)


def _to_change(turn: Turn, id: str, revision: int | None) -> Character:
    # A submitted build that changes is a draft again, and a draft has no place in the Pain.
    character = turn.character(id)
    if character.status != "draft":
        turn.in_play(id)
    turn.must_have_seen(character, revision)
    if character.status == "submitted" and turn.state.in_pain(id):
        message = _("{name} is in the Pain. Wait for the GM’s approval, or for the conflict to end.")
        raise Refused("in_pain", message(name=character.name))
    return character


def record(character: Character, step: Step) -> None:
    if len(character.sheet.history) >= LONGEST_HISTORY:
        raise Refused(
            "history_full", _("A sheet holds {most} advances and other changes at most.", most=LONGEST_HISTORY)
        )
    character.sheet.history.append(step)


def raisable(traits: Traits, rank: int, rules: Settings) -> list[str]:
    return [skill.id for skill in skills_of_rank(traits, rank, rules) if traits.score(skill.id) < HIGHEST_SKILL]


def skills_per_advance(traits: Traits, rank: int, rules: Settings) -> int:
    return min(RANKS[rank].per_advance, len(raisable(traits, rank, rules)))


def barred_kind(history: list[Step], rules: Settings) -> str | None:
    """The kind of advance that may not come next."""
    last = next((step for step in reversed(history) if isinstance(step, Advance)), None)
    return last.kind if last and not rules.repeat_advances else None


def why_not(traits: Traits, history: list[Step], advance: Advance, rules: Settings) -> Refusal | None:
    fact: Fact | None = None
    if advance.kind == barred_kind(history, rules):
        fact = "advance_repeated", {}
    elif advance.skills:
        fact = _skills(traits, advance.skills, rules)
    elif advance.secret and (named := advance.secret.named_skill) and named not in all_skills(rules):
        fact = "skill_unknown", {"name": named}
    elif advance.secret:
        fact = against_secret(traits, advance.secret)
    elif advance.key:
        fact = against_key(traits, advance.key)
    return problem(*fact, rules) if fact else None


def problems(sheet: Sheet, rules: Settings) -> list[Refusal]:
    """Checks each advance against the sheet as it stood when that advance was bought."""
    found, traits = [], sheet.build.after([])
    for position, step in enumerate(sheet.history):
        if isinstance(step, Advance):
            # One that cannot be refunded is no repeat, since its player could do nothing about that.
            earlier = [] if why_used_up(sheet, step.key or step.secret, position) else sheet.history[:position]
            if refusal := why_not(traits, earlier, step, rules):
                found.append(Refusal(refusal.code, refusal.message, {**refusal.details, "position": position}))
        step.apply(traits)
        if isinstance(step, Correction):
            found += [problem(*fact, rules) for fact in _given_twice(traits, step)]
    return found


def _given_twice(traits: Traits, step: Correction) -> Iterator[Fact]:
    """A reopened build may have picked what the GM had already given."""
    for what, given, held in (("secret", step.secret, traits.secrets), ("key", step.key, traits.keys)):
        if given and sum(each.identity == given.identity for each in held) > 1:
            yield f"{what}_held", {what: given.own.name if given.own else given.id}


def _skills(traits: Traits, ids: list[str], rules: Settings) -> Fact | None:
    if len(set(ids)) < len(ids):
        return "advance_twice", {}
    ranks = set()
    for id in ids:
        if id not in all_skills(rules):
            return "skill_unknown", {"name": id}
        if (rank := traits.rank(all_skills(rules)[id].category)) is None:
            return "advance_unranked", {"skill": id}
        if traits.score(id) >= HIGHEST_SKILL:
            return "advance_top", {"skill": id, "most": HIGHEST_SKILL}
        ranks.add(rank)
    if len(ranks) > 1:
        return "advance_ranks", {}
    (rank,) = ranks
    needed = skills_per_advance(traits, rank, rules)
    if needed <= len(ids) <= RANKS[rank].per_advance:  # a skill hidden since may have made up the number
        return None
    return "advance_count", {"rank": rank, "needed": needed, "found": len(ids)}


def against_secret(traits: Traits, secret: Secret) -> Fact | None:
    if not secret.own and secret.id not in SECRETS:
        return "secret_unknown", {"name": secret.id}
    if secret.identity in [held.identity for held in traits.secrets]:
        return "secret_held", {"secret": secret.own.name if secret.own else secret.id}
    return None


def against_key(traits: Traits, key: Key) -> Fact | None:
    named = {"key": key.own.name if key.own else key.id}
    if not key.own and key.id not in KEYS:
        return "key_unknown", {"name": key.id}
    if key.identity in [held.identity for held in traits.keys]:
        return "key_held", named
    if key.identity in [gone.identity for gone in traits.bought_off]:
        return "key_bought_off", named | ({"subject": key.subject} if key.subject else {})
    return ("key_limit", {"most": MOST_KEYS}) if len(traits.keys) >= MOST_KEYS else None
