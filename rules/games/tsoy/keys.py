"""Claiming XP from keys, and buying them off."""

from pydantic import Field

from rules.actions import Who, action
from rules.games.tsoy.advances import record
from rules.games.tsoy.key_list import BUYOFF_XP, Tier
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.state import Character, Turn
from rules.games.tsoy.traits import Buyoff, Claim, Key
from rules.inputs import Amount, Line, OnCharacter, Slug, fold
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _


class OnKey(OnCharacter):
    key: Slug
    subject: Line | None = Field(None, description="Needed when the sheet has this key more than once.")


class ClaimTier(OnKey):
    xp: Amount = Field(description="The tier, by what it pays.")


def claimed(sheet: Sheet, key: Key, tier: Tier) -> int:
    """The XP that a capped tier has paid in this adventure."""
    return sum(claim.xp for claim in sheet.claims.capped.values() if claim == Claim(key=key.identity, xp=tier.xp))


def why_not_claim(sheet: Sheet, key: Key, tier: Tier) -> Refusal | None:
    if tier.cap is None or claimed(sheet, key, tier) + tier.xp <= tier.cap:
        return None
    return Refusal("key_capped", _("This has paid its {cap} XP for this adventure.", cap=tier.cap), {"cap": tier.cap})


@action(Who.OWNER, undoable=True)
def claim_key(turn: Turn, given: ClaimTier) -> None:
    """Claims one tier of a key. It counts at once; the GM revokes it with `undo`."""
    character = turn.in_play(given.character)
    key = _held(character, given)
    tier = next((tier for tier in key.kind.tiers if tier.xp == given.xp), None)
    if not tier:
        tiers = [tier.xp for tier in key.kind.tiers]
        raise Refused("no_tier", _("The {key} pays only these amounts: {tiers}.", key=key.kind.name, tiers=tiers))
    refuse_if(why_not_claim(character.sheet, key, tier))
    if tier.cap:
        character.sheet.claims.capped[turn.new_id()] = Claim(key=key.identity, xp=tier.xp)
    turn.pay(character, tier.xp, turn.tell("key_claimed", character, key=key, xp=tier.xp))


@action(Who.OWNER, undoable=True)
def buy_off(turn: Turn, given: OnKey) -> None:
    """Drops a key for good, for 10 XP."""
    character = turn.character(given.character)
    if character.status != "approved":
        raise Refused("not_approved", _("A key can be bought off once the sheet is approved."))
    key = _held(character, given)
    record(character, Buyoff(key=key))
    turn.pay(character, BUYOFF_XP, turn.tell("key_bought_off", character, key=key, xp=BUYOFF_XP))


def _held(character: Character, given: OnKey) -> Key:
    keys = [key for key in character.sheet.traits.keys if key.id == given.key]
    if len(keys) > 1 or given.subject:
        keys = [key for key in keys if fold(key.subject) == fold(given.subject or "")]
    if not keys:
        raise Refused("key_not_held", _("{name} has no such key. Check its subject too.", name=character.name))
    return keys[0]
