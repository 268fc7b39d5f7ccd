"""Undo puts back just the fields that an action changed, and only if nothing has changed them since."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import reduce
from typing import Any

from pydantic import BaseModel

from rules.actions import AnyTurn, Event
from rules.refusals import Kind, Refused
from rules.table import document_of
from rules.words import Text, _

Path = tuple[str, ...]
Document = dict[str, Any]

ABSENT = "<absent>"
_FIELD_NAMES = {
    "status": _("the approval status"),
    "owner": _("the player"),
    "settings": _("the house rules"),
    "hidden": _("the list of characters"),
}


class Change(BaseModel):
    path: Path
    before: Any
    after: Any

    @classmethod
    def at(cls, path: Path, before: Document, after: Document) -> "Change":
        return cls(path=path, before=_find(before, path), after=_find(after, path))


class Receipt(BaseModel):
    """What it takes to undo an action. It never leaves the server."""

    gm_only: bool
    changes: list[Change]
    xp: list[dict[str, int]]
    lines: int = 1  # how many the action added to the log
    character: str = ""  # whose player took it, and can undo it only while they still are
    presence: dict[str, int] = {}  # those whom an undo would name again, and how far gone each was
    upgrades: int = 0  # how many the game had: the paths are those of the documents as they then were

    @property
    def moved(self) -> set[Path]:
        return {change.path for change in self.changes if change.before != change.after}

    def changed_since(self, document: Document, moved: Container[Path]) -> Path | None:
        """A field that bars the undo. One that later actions `moved` may have come back, as "done" does each round."""
        for id, was in self.presence.items():
            if _how_far_gone(document, id) > was:
                return ("characters", id, "hidden")
        for change in self.changes:
            now = _find(document, change.path)
            # Something added or emptied, and since cleared away, needs no taking back.
            gone = now == ABSENT and (change.before == ABSENT or change.after == {})
            if (now != change.after or change.path in moved) and not gone:
                return change.path
        return None


def changes(before: Any, after: Any, path: Path = ()) -> list[Change]:
    if before == after or _only_goes_forward(path):
        return []
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return [Change(path=path, before=before, after=after)]
    return [
        change
        for key in before | after
        for change in changes(before.get(key, ABSENT), after.get(key, ABSENT), (*path, key))
    ]


def presence(made: list[Change], document: Document) -> dict[str, int]:
    """An undo must not bring back a mention of someone who has since been deleted, hidden or retired."""
    dropped: set[str] = set()
    for change in made:
        dropped.update(Counter(_words(change.before)) - Counter(_words(change.after)))
        if change.after == ABSENT:
            dropped.add(change.path[-1])
    return {id: _how_far_gone(document, id) for id in document["characters"] if id in dropped}


def restore(turn: AnyTurn, receipt: Receipt, event: Event, later: Iterable[Receipt] = ()) -> None:
    """Takes back the action on `receipt`, and puts the reversing XP on `event`. The `later` actions still stand."""
    if receipt.upgrades != turn.system.upgrades:
        raise Refused("not_undoable", _("That cannot be undone."))
    if receipt.gm_only:
        turn.must_be_gm()
    if receipt.character in turn.table.characters:
        turn.must_run(turn.table.characters[receipt.character])
    document = document_of(turn.table)
    if path := receipt.changed_since(document, {path for each in later for path in each.moved}):
        message = _("It cannot be undone: {field} changed after it.", field=_field_name(turn, path))
        raise Refused("changed_since", message, Kind.STALE, field=".".join(path))
    for change in receipt.changes:
        parent = _find(document, change.path[:-1])
        if not isinstance(parent, dict):
            continue  # what it was taken from has gone too
        if change.before == ABSENT:
            parent.pop(change.path[-1], None)
        else:
            parent[change.path[-1]] = change.before
    was, turn.table = turn.table, turn.system.table.model_validate(document)
    for id, character in turn.table.characters.items():
        # Other parts of the build may have been edited meanwhile, and only a legal one goes back to the inbox.
        resubmitted = character.status == "submitted" and id in was.characters and was.characters[id].status == "draft"
        if resubmitted and turn.system.problems(character.sheet, turn.rules):
            character.status = "draft"
    for paid in receipt.xp:
        for id, xp in paid.items():
            if id in turn.table.characters:
                turn.pay(turn.character(id), -xp, event)


def _how_far_gone(document: Document, id: str) -> int:
    """0 at the table, 1 hidden or retired, 2 deleted."""
    character = document["characters"].get(id)
    return int(character["hidden"] or character["status"] == "retired") if character else 2


def _only_goes_forward(path: Path) -> bool:
    return path == ("seq",) or (path[:1] == ("characters",) and path[2:] in (("xp",), ("revision",)))


def _find(document: Document, path: Path) -> Any:
    return reduce(lambda node, key: node.get(key, ABSENT) if isinstance(node, dict) else ABSENT, path, document)


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words(each)


def _field_name(turn: AnyTurn, path: Path) -> Text:
    names = _FIELD_NAMES | turn.system.field_names
    return next((names[key] for key in reversed(path) if key in names), _("the table"))
