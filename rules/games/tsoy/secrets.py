"""Using a secret: it takes its cost, and makes its roll. What comes of the roll is in `effects`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.actions import Who, action
from rules.games.tsoy import calls, gear, harm, pools, rolling
from rules.games.tsoy.check import Check, Side, Use
from rules.games.tsoy.checks import Circumstances, roll_or_ask_pool, side_to_roll
from rules.games.tsoy.opening import Rolled
from rules.games.tsoy.sheet import Bonus, Item
from rules.games.tsoy.skills import POOLS, PoolId, Skill, all_skills, find_skill
from rules.games.tsoy.state import Character, Table, Turn
from rules.games.tsoy.traits import Secret
from rules.inputs import Amount, Digits, Id, Input, Line, Name, OnCharacter, Slug, fold, parse
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.words import Text, _


@dataclass(frozen=True)
class Asks:
    """What using a secret needs from its user, which is also what its form shows."""

    text: Text | None = None
    skill: bool = False  # the skill to roll is theirs to choose
    target: Text | None = None
    needs_target: bool = False


ASKS = {
    "blessing": Asks(text=_("The goal")),
    "disarm": Asks(skill=True),
    "knock_back": Asks(skill=True),
    "shattering": Asks(skill=True, target=_("The foe")),
    "hidden_pocket": Asks(text=_("The item")),
    "sudden_knife": Asks(skill=True, target=_("The foe")),
    "evaluate": Asks(target=_("The foe"), needs_target=True),
    "inner_meaning": Asks(skill=True),
    "herbal_health": Asks(target=_("The patient")),
    "quality_construction": Asks(text=_("The item")),
    "purifying_weapon": Asks(skill=True),
}
PASSIVE = ("enhancement", "speciality", "bonus_die", "edge")
ASKS_THE_GM = ("contacts", "imbuement")
RESISTED_WITH = {"sudden_knife": "reaction", "dreamless_sleep": "resist"}
WITH_A_BLOW = ("disarm", "knock_back", "shattering")


class OnSecret(OnCharacter):
    secret: Slug = Field(description="Its id, or the name of a home-made one.")
    subject: Line | None = Field(None, description="Needed when the sheet has this secret more than once.")


class UseSecret(OnSecret, Circumstances):
    skill: Slug | None = Field(None, description="What to roll, where the secret leaves that open.")
    text: Line = Field("", description="The goal of a blessing, or the name of an item.")
    target: Id | None = Field(None, description="The foe or the patient. In the Pain, a blow falls on one's target.")
    listeners: list[Id] = Field([], max_length=calls.MOST_SIDES, description="Of `dreamless_sleep`: each rolls Resist.")
    points: Amount = Field(1, description="For a secret that scales with the points spent.")
    for_skill: Slug | None = Field(None, description="The skill that `quality_construction`'s item helps.")
    strength: Annotated[int, Field(ge=1, le=6), Digits] | None = Field(None, description="The spirit's.")
    aim: gear.TypedKind = Field("weapon", description="What `shattering` strikes, unless `at` names a bonus.")
    at: Id | None = None


class _ItemName(Input):
    name: Name


@action(Who.OWNER, undoable=True)
def use_secret(turn: Turn, given: UseSecret) -> Rolled | None:
    """Pays for a secret and makes its roll, if it has one. The result applies when that check closes."""
    character = turn.in_play(given.character)
    secret = held(character, given)
    if sort_of(secret) in PASSIVE + ASKS_THE_GM:
        raise Refused("not_used_so", _("The {secret} is not used in this way.", secret=secret.kind.name))
    refuse_if(why_not_use(turn.table, character, secret, given.points))
    use, cost = _choices(turn, secret, given), cost_of(secret, given.points)
    if sort_of(secret) == "herbal_health":
        use.target = use.target or character.id
        patient = turn.character(use.target)
        # A refusal must not tell a player how an NPC is faring.
        refuse_if(None if patient.is_npc and not turn.actor.gm else harm.why_no_healing(patient))
    if not (skill := _skill(turn, character, secret, given.skill)):
        for pool, points in cost.items():
            pools.pay(character, pool, points)
        turn.tell("secret_used", character, secret=secret, cost=cost, text=use.text, success=True)
        if sort_of(secret) in ("hidden_pocket", "quality_construction"):
            gear.make(turn, character, use.text, skill=use.for_skill)
        return None

    check, side = side_to_roll(turn, character, skill, given.pool)
    if side.use:
        raise Refused("one_secret", _("A roll carries one secret at most."))
    if sort_of(secret) == "disarm" and check.kind != "round":
        raise Refused("not_in_pain", _("{name} is not in the conflict.", name=character.name))
    _must_be_the_targets(turn, use.bonus, side.target if check.kind == "round" else use.target)
    _must_afford_the_toll_too(character, side, cost)
    side.use = use
    if use.target and not check.gm_only and not character.is_npc:
        turn.reveal(turn.character(use.target))
    for pool, points in cost.items():
        rolling.charge(character, side, pool, points)
    turn.tell("secret_used", character, secret=secret, cost=cost, text=use.text, roll=check.id)
    rolling.add_circumstances(turn, check, side, given.bonus, given.penalty)
    _summon(turn, check, side, secret, given)
    return roll_or_ask_pool(turn, check, side, given)


def sort_of(secret: Secret) -> str:
    """One of the game's secrets by its id, or a home-made one by its shape."""
    return secret.own.shape if secret.own else secret.id


def asks(secret: Secret) -> Asks:
    found = ASKS.get(sort_of(secret), Asks())
    return replace(found, skill=False) if secret.skill else found


def asks_nothing(secret: Secret) -> bool:
    return sort_of(secret) not in (*ASKS, *ASKS_THE_GM, "scaling", "dreamless_sleep")


def by_identity(character: Character, identity: str) -> Secret:
    if secret := next((each for each in character.sheet.traits.secrets if each.identity == identity), None):
        return secret
    raise _not_held(character)


def bonuses_in_sight(table: Table, attacker: Character) -> list[tuple[Character, Item, Bonus]]:
    """What Shattering could aim at: in the Pain, only what the round's target has."""
    side = table.state.round and table.state.round.side_of(attacker.id)
    others = [each for each in table.characters.values() if each.in_play and each.id != attacker.id]
    holders = [each for each in others if not side or each.id == side.target]
    return [(holder, *found) for holder in holders for found in gear.bonuses(holder)]


def likeliest_patient(table: Table, herbalist: Character) -> Character:
    return max([herbalist, *table.party], key=lambda each: (each.sheet.harm.state != "unhurt", each.sheet.harm.damage))


def cost_of(secret: Secret, points: int = 1) -> dict[PoolId, int]:
    if secret.own and secret.own.shape == "scaling" and secret.own.pool:
        return {secret.own.pool: points}
    return dict(secret.kind.cost)


def why_not_use(table: Table, character: Character, secret: Secret, points: int = 1) -> Refusal | None:
    fighting = bool(table.state.conflict and table.state.conflict.fighter(character.id))
    if sort_of(secret) == "disarm" and not fighting:
        return Refusal("not_in_pain", _("This works only in the Pain."))
    if sort_of(secret) == "sudden_knife" and table.state.conflict:
        return Refusal("pain_under_way", _("An ambush opens a conflict, and one is already under way."))
    refusals = (pools.why_not_pay(character, pool, cost) for pool, cost in cost_of(secret, points).items())
    return next(filter(None, refusals), None)


def held(character: Character, given: OnSecret) -> Secret:
    def names(secret: Secret) -> tuple[str, str]:
        return secret.id, fold(secret.own.name) if secret.own else secret.id

    secrets = [each for each in character.sheet.traits.secrets if given.secret in names(each)]
    named = [each for each in secrets if fold(each.subject) == fold(given.subject or "")]
    if named or given.subject:
        secrets = named
    if not secrets:
        raise _not_held(character)
    return secrets[0]


def _not_held(character: Character) -> Refused:
    return Refused("secret_not_held", _("{name} has no such secret. Check its subject too.", name=character.name))


def _choices(turn: Turn, secret: Secret, given: UseSecret) -> Use:
    needs, sort = asks(secret), sort_of(secret)
    for label, missing in (
        (needs.text, not given.text),
        (needs.target, needs.needs_target and not given.target),
        (_("The skill that it helps"), sort == "quality_construction" and not given.for_skill),
    ):
        if label and missing:
            raise Refused("secret_needs", _("{field}: this is needed.", field=label), Kind.MALFORMED)
    if sort in ("hidden_pocket", "quality_construction"):
        parse(_ItemName, {"name": given.text})
    return Use(
        secret=secret,
        text=given.text,
        target=turn.in_play(given.target).id if given.target and needs.target else None,
        points=given.points if sort == "scaling" else 0,
        for_skill=find_skill(given.for_skill, turn.rules).id
        if given.for_skill and sort == "quality_construction"
        else None,
        strength=given.strength if sort == "purifying_weapon" else None,
        aim=given.aim,
        bonus=given.at if sort == "shattering" else None,
    )


def _must_be_the_targets(turn: Turn, bonus: str | None, target: str | None) -> None:
    if bonus and target and not gear.find_bonus(holder := turn.character(target), bonus):
        raise Refused("no_bonus", _("The target is {name}, who does not have that bonus.", name=holder.name))


def _must_afford_the_toll_too(character: Character, side: Side, cost: dict[PoolId, int]) -> None:
    pool = side.pool
    if pool and rolling.toll(character, side) and character.sheet.pools[pool].current == cost.get(pool):
        message = _("{name} is broken, so this takes {points} {pool}: its cost, and 1 to act.")
        raise Refused(
            "cannot_act", message(name=character.name, points=cost[pool] + 1, pool=POOLS[pool].name), pool=pool
        )


def _skill(turn: Turn, character: Character, secret: Secret, chosen: str | None) -> Skill | None:
    """What the secret rolls. Making an item, or a home-made secret with no skill, rolls only if its user names one."""
    if fixed := secret.kind.skill or secret.skill:
        return all_skills(turn.rules).get(fixed) or find_skill(fixed, turn.rules)
    if not chosen and asks(secret).skill:
        chosen = next((side.skill for _check, side in turn.state.open_sides(character.id) if side.waiting), None)
        if not chosen:
            raise Refused("needs_skill", _("Choose the skill that {name} rolls.", name=character.name))
    skill = find_skill(chosen, turn.rules) if chosen and sort_of(secret) != "hidden_pocket" else None
    if skill and sort_of(secret) == "inner_meaning" and skill.pool != "instinct":
        raise Refused(
            "wrong_skill", _("This secret carries only skills linked to {pool}.", pool=POOLS["instinct"].name)
        )
    return skill


def _summon(turn: Turn, check: Check, side: Side, secret: Secret, given: UseSecret) -> None:
    """Brings in whoever resists the secret, to roll when they are ready."""
    resisters: dict[str, tuple[Sequence[str | None], str]] = {
        "sudden_knife": ([given.target], "resisted"),
        "shattering": ([given.target], "resisted"),
        "dreamless_sleep": (given.listeners, "competitive"),
    }
    (ids, kind), skill = resisters.get(sort_of(secret), ([], "")), RESISTED_WITH.get(sort_of(secret), "")
    named = [turn.in_play(id) for id in dict.fromkeys(ids) if id and check.kind != "round"]
    if check.kind != "plain":
        if any(not check.side_of(each.id) for each in named):
            message = _("{name} is in a check that those named have no part in. Settle it first.", name=side.name)
            raise Refused("check_open", message, check=check.id)
        return
    for character in named:
        calls.reveal(turn, check)
        turn.reveal(character)
        calls.face(turn, check, rolling.new_side(character, all_skills(turn.rules).get(skill)), kind)
