"""Secrets that end in a question, to the GM or about a foe, and the last words of one who has transcended."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.actions import GM, Who, action
from rules.games.tsoy import creation, gear, pools
from rules.games.tsoy.secrets import OnSecret, held
from rules.games.tsoy.skills import TypedPool, find_skill
from rules.games.tsoy.state import Character, Reading, Request, State, Turn
from rules.games.tsoy.traits import Secret
from rules.inputs import Flag, Folded, Id, Input, Line, Message, OnCharacter, Phrase, Slug
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

CONTACTS_COST = 3


class Contact(OnCharacter):
    text: Phrase = Field(description="Who the NPC is, and how the character knows them.")


class Imbue(gear.AddBonus):
    subject: Line | None = Field(None, description="Needed when the sheet has this secret more than once.")


class Reply(Input):
    request: Id
    allow: Flag = True
    pool: TypedPool | None = Field(None, description="The pool that pays for a contact.")
    text: Line = Field("", description="How the contact and the character stand now.")


class Question(OnCharacter):
    about: Annotated[Literal["vigor", "instinct", "best", "skill"], Folded]
    skill: Slug | None = None


class Read(BaseModel):
    about: str
    skill: str | None = None
    value: int
    most: int | None = None


class OnBlessing(Input):
    blessing: Id


class Epilogue(OnCharacter):
    text: Message | None = Field(None, description="Without one, the table stops waiting for it.")


@action(Who.OWNER, undoable=True)
def declare_contact(turn: Turn, given: Contact) -> Request:
    """The Secret of Contacts: declares a tie to an NPC. The GM names the pool that pays, and how they stand now."""
    character = turn.in_play(given.character)
    secret = held(character, OnSecret.model_validate({"character": character.id, "secret": "contacts"}))
    refuse_if(why_not_ask(turn.state, character, secret))
    return _ask(turn, character, Request(id=turn.new_id(), character=character.id, secret="contacts", text=given.text))


@action(Who.OWNER, undoable=True)
def imbue(turn: Turn, given: Imbue) -> Request:
    """The Secret of Imbuement: asks the GM to approve one lasting bonus for an item."""
    character = turn.in_play(given.character)
    secret = held(character, OnSecret(character=character.id, secret="imbuement", subject=given.subject))
    refuse_if(why_not_ask(turn.state, character, secret))
    item, bonus = gear.carried(character, given.item), gear.new_bonus(turn, given)
    refuse_if(gear.why_no_room(item, bonus.size))
    what = {"text": item.name, "item": item.id, "bonus": bonus, "identity": secret.identity}
    return _ask(turn, character, Request(id=turn.new_id(), character=character.id, secret="imbuement", **what))


@action(Who.MEMBER, undoable=True)
def answer_request(turn: Turn, given: Reply) -> None:
    """The GM allows or declines a contact or an imbuement. Whoever asked can withdraw it."""
    request = next((each for each in turn.state.requests if each.id == given.request), None)
    if not request:
        raise Refused("no_request", _("That request has already been answered."))
    character = turn.character(request.character)
    turn.must_run(character)
    if given.allow:
        turn.must_be_gm()
        if not any(
            each.id == request.secret and request.identity in ("", *character.sheet.identities(each))
            for each in character.sheet.traits.secrets
        ):
            raise Refused("secret_not_held", _("{name} no longer has that secret.", name=character.name))
    turn.state.requests.remove(request)
    if not (given.allow or turn.actor.gm):
        turn.tell("request_withdrawn", character, request=request)
        return
    turn.tell("request_answered", character, request=request, allowed=given.allow, pool=given.pool, text=given.text)
    if given.allow and request.bonus and request.item:
        gear.imbue(turn, character, gear.carried(character, request.item), request.bonus)
        character.sheet.imbued.append(request.identity)
    elif given.allow:
        if not given.pool:
            raise Refused("needs_pool", _("Name the pool that pays for this contact."))
        pools.pay(character, given.pool, CONTACTS_COST)
        turn.state.contacts_used.append(character.id)


@action(Who.OWNER)
def read_foe(turn: Turn, given: Question) -> Read:
    """Asks one of the questions that the Secret of Evaluation has earned. Only its asker and the GM get the answer."""
    character = turn.character(given.character)
    reading = _reading_of(turn, character)
    foe = turn.character(reading.target)
    if given.about in ("vigor", "instinct"):
        pool = foe.sheet.pools[given.about]
        read = Read(about=given.about, value=pool.current, most=pool.max)
    else:
        if given.about == "skill" and not given.skill:
            raise Refused("needs_skill", _("Name the skill to ask about."))
        skills = creation.skills_for(foe.sheet.traits, turn.rules)
        fighting = [each.id for each in skills if each.category == "fighting"] or ["melee"]
        skill = (
            max(fighting, key=foe.sheet.score)
            if given.about == "best"
            else find_skill(given.skill or "", turn.rules).id
        )
        read = Read(about=given.about, skill=skill, value=foe.sheet.score(skill))
    reading.left -= 1
    turn.state.readings = [each for each in turn.state.readings if each.left]
    turn.tell("foe_read", character, audience=_in_the_know(character), foe=foe.name, **dict(read))
    return read


@action(Who.OWNER, undoable=True)
def stop_reading(turn: Turn, given: OnCharacter) -> None:
    """Gives up the questions that are left."""
    character = turn.character(given.character)
    turn.state.readings.remove(_reading_of(turn, character))
    turn.tell("reading_stopped", character, audience=_in_the_know(character))


@action(Who.GM, undoable=True)
def end_blessing(turn: Turn, given: OnBlessing) -> None:
    """Ends a blessing whose goal is won or lost."""
    for blessing in turn.state.blessings:
        if blessing.id == given.blessing:
            turn.state.blessings.remove(blessing)
            turn.tell("blessing_ended", goal=blessing.goal)
            return
    raise Refused("no_blessing", _("The party has no such blessing left."))


@action(Who.OWNER)
def write_epilogue(turn: Turn, given: Epilogue) -> None:
    """Tells how a retired character's story ends. It stays on the sheet."""
    character = turn.character(given.character)
    if character.status != "retired" and character.id not in turn.state.epilogues:
        raise Refused("not_retired", _("{name} has not retired.", name=character.name))
    turn.state.epilogues = [id for id in turn.state.epilogues if id != character.id]
    if given.text:
        character.sheet.epilogue = given.text
        turn.tell("epilogue", character, text=given.text)


def why_not_ask(state: State, character: Character, secret: Secret) -> Refusal | None:
    if any((each.character, each.secret) == (character.id, secret.id) for each in state.requests):
        return Refusal("asked", _("This is waiting for the GM’s answer."))
    if secret.id == "imbuement":
        spent = any(id in character.sheet.imbued for id in character.sheet.identities(secret))
        return Refusal("imbued", _("This secret has given its bonus.")) if spent else None
    if character.id in state.contacts_used:
        return Refusal("once_a_session", _("This has been used in this game session."))
    if all(pool.current < CONTACTS_COST for pool in character.sheet.pools.values()):
        return Refusal("not_enough_pool", _("No pool of {name}’s has 3 points left.", name=character.name))
    return None


def _ask(turn: Turn, character: Character, request: Request) -> Request:
    turn.state.requests.append(request)
    turn.tell("requested", character, request=request)
    return request


def _reading_of(turn: Turn, character: Character) -> Reading:
    for reading in turn.state.readings:
        if reading.character == character.id:
            return reading
    raise Refused("no_reading", _("{name} has no questions left to ask.", name=character.name))


def _in_the_know(reader: Character) -> tuple[str, ...]:
    return (GM,) if reader.is_npc else (GM, reader.owner)
