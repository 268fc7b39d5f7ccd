"""Claiming XP from keys, and buying them off."""

from pydantic import BaseModel, Field

from rules.actions import Who, action
from rules.games.tsoy.advances import record
from rules.games.tsoy.key_list import BUYOFF_XP, Tier
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.state import Character, Turn
from rules.games.tsoy.traits import Buyoff, Claim, Key, Made
from rules.inputs import Amount, Flag, Id, Line, OnCharacter, Slug, fold
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

MOST_WAITING = 20
RECENT_CLAIMS = 30


class OnKey(OnCharacter):
    key: Slug
    subject: Line | None = Field(None, description="Needed when the sheet has this key more than once.")


class ClaimTier(OnKey):
    xp: Amount = Field(description="The tier, by what it pays.")


class Claimed(BaseModel):
    claim: str
    waiting: bool = Field(description="Whether it waits for the GM's `answer_claim`.")


class Answer(OnCharacter):
    claim: Id
    grant: Flag = True


def claimed(sheet: Sheet, key: Key, tier: Tier) -> int:
    """The XP that a capped tier has paid in this adventure, or is waiting to."""
    ids = sheet.identities(key)
    return sum(claim.xp for claim in sheet.claims.capped.values() if claim.key in ids and claim.xp == tier.xp)


def why_not_claim(sheet: Sheet, key: Key, tier: Tier) -> Refusal | None:
    if tier.cap is None or claimed(sheet, key, tier) + tier.xp <= tier.cap:
        return None
    return Refusal("key_capped", _("This has paid its {cap} XP for this adventure.", cap=tier.cap), {"cap": tier.cap})


def made(sheet: Sheet, waiting: bool, key: Key | None = None) -> dict[str, Made]:
    """The claims that are waiting, or else those that have paid, oldest first."""
    ids = sheet.identities(key) if key else []
    return {
        id: claim
        for id, claim in sorted(sheet.claims.made.items(), key=lambda each: each[1].seq)
        if claim.waiting == waiting and (not key or claim.key.identity in ids)
    }


def last_paid(sheet: Sheet, key: Key) -> Made | None:
    return next(reversed(made(sheet, False, key).values()), None)


def tier_of(key: Key, xp: int) -> Tier | None:
    return next((tier for tier in key.kind.tiers if tier.xp == xp), None)


@action(Who.OWNER, undoable=True)
def claim_key(turn: Turn, given: ClaimTier) -> Claimed:
    """Claims one tier of a key. Unless claims wait for the GM, it counts at once, and `undo` revokes it."""
    character = turn.in_play(given.character)
    sheet, clock = character.sheet, turn.table.clock
    key = held(character, given)
    if not (tier := tier_of(key, given.xp)):
        tiers = [tier.xp for tier in key.kind.tiers]
        raise Refused("no_tier", _("The {key} pays only these amounts: {tiers}.", key=key.kind.name, tiers=tiers))
    refuse_if(why_not_claim(sheet, key, tier))
    waiting = turn.rules.claims_wait_for_gm and not turn.actor.gm
    if waiting and len(made(sheet, True)) >= MOST_WAITING:
        raise Refused("claims_waiting", _("{most} claims are already waiting for the GM.", most=MOST_WAITING))

    id = turn.new_id()
    if tier.cap:
        sheet.claims.capped[id] = Claim(key=key.identity, xp=tier.xp)
    claim = sheet.claims.made[id] = Made(
        key=key, xp=tier.xp, seq=turn.table.seq + 1, session=clock.session, waiting=waiting
    )
    if waiting:
        turn.tell("claim_asked", character, key=key, xp=tier.xp, claim=id)
    else:
        _pay(turn, character, claim)
    return Claimed(claim=id, waiting=waiting)


@action(Who.GM, undoable=True)
def answer_claim(turn: Turn, given: Answer) -> None:
    """Grants or declines a claim that is waiting. It counts toward the cap of the adventure in which it was made."""
    character = turn.character(given.character)
    claims = character.sheet.claims
    if not (claim := made(character.sheet, True).get(given.claim)):
        raise Refused("no_claim", _("That claim is no longer waiting."))
    if given.grant:
        _pay(turn, character, claim)
        return
    del claims.made[given.claim]
    if claims.capped.pop(given.claim, None):
        # An undo needs its place under the cap to be still free, and in the same adventure.
        turn.relies_on += [("characters", character.id, "sheet", "claims", "capped"), ("clock", "adventure")]
    turn.tell("claim_declined", character, key=claim.key, xp=claim.xp)


@action(Who.OWNER, undoable=True)
def buy_off(turn: Turn, given: OnKey) -> None:
    """Drops a key for good, for 10 XP."""
    character = turn.character(given.character)
    if character.status != "approved":
        raise Refused("not_approved", _("A key can be bought off once the sheet is approved."))
    key = held(character, given)
    record(character, Buyoff(key=key))
    turn.pay(character, BUYOFF_XP, turn.tell("key_bought_off", character, key=key, xp=BUYOFF_XP))


def held(character: Character, given: OnKey) -> Key:
    keys = [key for key in character.sheet.traits.keys if key.id == given.key]
    if len(keys) > 1 or given.subject:
        keys = [key for key in keys if fold(key.subject) == fold(given.subject or "")]
    if not keys:
        raise Refused("key_not_held", _("{name} has no such key. Check its subject too.", name=character.name))
    return keys[0]


def _pay(turn: Turn, character: Character, claim: Made) -> None:
    sheet = character.sheet
    claim.waiting, claim.seq = False, turn.table.seq + 1
    turn.pay(character, claim.xp, turn.tell("key_claimed", character, key=claim.key, xp=claim.xp))
    latest = [last_paid(sheet, key) for key in sheet.traits.keys]
    for id, old in list(made(sheet, False).items())[:-RECENT_CLAIMS]:
        if old not in latest:
            del sheet.claims.made[id]
