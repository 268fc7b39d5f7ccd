"""Showing a character: its portrait, and the link by which anyone can read its sheet."""

from hashlib import blake2b

from pydantic import BaseModel, Field

from rules.actions import AnyTurn, Who, action
from rules.inputs import OnCharacter
from rules.refusals import Refused
from rules.words import _
from sheets import portraits
from sheets.models import Portrait, SheetLink


class SetPortrait(OnCharacter):
    image: str = Field(
        description=f"A JPEG, PNG, WebP or GIF in base64: at most {portraits.MOST_BYTES // 1024} KB before encoding, "
        f"and {portraits.LONGEST_SIDE} pixels a side."
    )


class Shared(BaseModel):
    path: str


@action(Who.OWNER)
def set_portrait(turn: AnyTurn, given: SetPortrait) -> None:
    """Gives a character a portrait, in place of any that it had."""
    image = portraits.redrawn(given.image)
    Portrait(character_id=given.character, image=image, digest=blake2b(image, digest_size=8).hexdigest()).save()


@action(Who.OWNER)
def remove_portrait(turn: AnyTurn, given: OnCharacter) -> None:
    """Removes a character's portrait."""
    Portrait.objects.filter(character_id=given.character).delete()


@action(Who.OWNER)
def share_sheet(turn: AnyTurn, given: OnCharacter) -> Shared:
    """Makes a read-only link to a sheet, or gives the one that it has."""
    if turn.character(given.character).is_npc:
        raise Refused("npc_not_shared", _("An NPC’s sheet is the GM’s secret, and cannot be shared."))
    link, _created = SheetLink.objects.get_or_create(character_id=given.character)
    return Shared(path=link.get_absolute_url())


@action(Who.OWNER)
def unshare_sheet(turn: AnyTurn, given: OnCharacter) -> None:
    """Revokes a sheet's read-only link for good. Sharing again makes another."""
    SheetLink.objects.filter(character_id=given.character).delete()
