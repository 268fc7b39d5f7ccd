"""A build goes from draft to submitted to approved."""

from pydantic import BaseModel

from rules.actions import GM, AnyTurn, Who, action
from rules.inputs import Message, OnCharacter, Serial
from rules.refusals import Refused
from rules.system import AnyCharacter
from rules.table import Status
from rules.words import _


class Standing(BaseModel):
    character: str
    status: Status
    revision: int


class Approve(OnCharacter):
    revision: Serial


class SendBack(OnCharacter):
    note: Message


@action(Who.OWNER)
def submit(turn: AnyTurn, given: OnCharacter) -> Standing:
    """Sends a legal build to the GM. The character can roll while it waits."""
    character = _legal_draft(turn, given.character)
    turn.tell("submitted", character)
    return _move(character, "submitted")


@action(Who.GM)
def finish(turn: AnyTurn, given: OnCharacter) -> Standing:
    """Submits and approves a legal build in one step, for a character built alone or by the GM."""
    character = _legal_draft(turn, given.character)
    turn.tell("finished", character)
    return _move(character, "approved")


@action(Who.GM)
def approve(turn: AnyTurn, given: Approve) -> Standing:
    """Approves the revision that the GM saw. Any rule that it breaks is waived, and listed in the log."""
    character = turn.character(given.character)
    turn.must_have_seen(character, given.revision)
    if not character.being_built:
        raise Refused("approved", _("{name} is already approved.", name=character.name))
    waived = [
        {"code": each.code, "details": each.details} for each in turn.system.problems(character.sheet, turn.rules)
    ]
    turn.tell("approved", character, waived=waived)
    return _move(character, "approved")


@action(Who.GM)
def send_back(turn: AnyTurn, given: SendBack) -> Standing:
    """Returns a submitted build with a note, which only its player and the GM see."""
    character = turn.character(given.character)
    if character.status != "submitted":
        raise Refused("not_submitted", _("{name} is not waiting for approval.", name=character.name))
    turn.tell("sent_back", character, audience=(GM, character.owner), note=given.note)
    return _move(character, "draft", given.note)


@action(Who.GM)
def reopen(turn: AnyTurn, given: OnCharacter) -> Standing:
    """Makes an approved character a draft again, so that the build can change."""
    character = turn.character(given.character)
    if character.status != "approved":
        raise Refused("not_approved", _("Only an approved character can be reopened."))
    turn.tell("reopened", character)
    return _move(character, "draft")


@action(Who.OWNER, undoable=True)
def retire(turn: AnyTurn, given: OnCharacter) -> Standing:
    """Takes a character out of play. The sheet is kept."""
    character = turn.character(given.character)
    if character.status != "approved":
        raise Refused("not_approved", _("Only an approved character can retire."))
    turn.system.character_leaving(turn, character)
    turn.tell("retired", character)
    return _move(character, "retired")


@action(Who.GM, undoable=True)
def bring_back(turn: AnyTurn, given: OnCharacter) -> Standing:
    """Returns a retired character to play."""
    character = turn.character(given.character)
    if character.status != "retired":
        raise Refused("not_retired", _("{name} has not retired.", name=character.name))
    turn.system.character_returning(turn, character)
    turn.relies_on.append(("state",))  # an undo would leave them, retired, in whatever they have joined since
    turn.tell("brought_back", character)
    return _move(character, "approved")


def _legal_draft(turn: AnyTurn, id: str) -> AnyCharacter:
    character = turn.character(id)
    if character.status != "draft":
        raise Refused("not_a_draft", _("{name} has already been submitted.", name=character.name))
    if problems := turn.system.problems(character.sheet, turn.rules):
        raise Refused.for_all("illegal_build", problems)
    return character


def _move(character: AnyCharacter, status: Status, note: str = "") -> Standing:
    character.status, character.returned = status, note
    return Standing(character=character.id, status=status, revision=character.revision)
