"""The few statements that every action runs. The ORM takes longer to write one than the database to answer it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Field
from django.db.models.base import ModelState
from pydantic_core import from_json, to_json

M = TypeVar("M", bound=models.Model)


def fetch(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, [value.hex if isinstance(value, UUID) else value for value in values])
        return list(cursor.fetchall())


def select(model: type[M], where: str, *values: object, lock: bool = False) -> list[M]:
    """Whole rows, as the ORM would give them. `where` is SQL, with `%s` for each value."""
    database = connections[DEFAULT_DB_ALIAS]
    start, names, converters = _reading(model)
    ending = " FOR UPDATE" if lock and database.features.has_select_for_update else ""
    rows = [list(row) for row in fetch(f"{start} WHERE {where}{ending}", *values)]
    for row in rows:
        for place, convert, column in converters:
            row[place] = convert(row[place], column, database)
    return [_instance(model, zip(names, row, strict=True)) for row in rows]


def first(model: type[M], where: str, *values: object, lock: bool = False) -> M | None:
    return next(iter(select(model, where, *values, lock=lock)), None)


def insert(rows: Sequence[models.Model]) -> None:
    """As `bulk_create`, for rows of one model whose ids the database gives."""
    if not rows:
        return
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    if not database.features.can_return_rows_from_bulk_insert:  # SQLite before 3.35
        for row in rows:
            row.save(force_insert=True)
        return
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    slots = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    values = [field.get_db_prep_save(field.pre_save(row, True), database) for row in rows for field in fields]
    with database.cursor() as cursor:
        cursor.execute(f'INSERT INTO "{meta.db_table}" ({_columns(fields)}) VALUES {slots} RETURNING id', values)
        # SQLite promises no order for RETURNING, but ids rise.
        for row, (id,) in zip(rows, sorted(cursor.fetchall()), strict=True):
            row.pk, row._state.adding, row._state.db = id, False, DEFAULT_DB_ALIAS


def update(model: type[models.Model], id: UUID, **changed: object) -> None:
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields = [field for field in meta.concrete_fields if field.attname in changed]
    assert len(fields) == len(changed)
    values = [
        to_json(changed[field.attname]).decode()
        if isinstance(field, models.JSONField)
        else field.get_db_prep_save(changed[field.attname], database)
        for field in fields
    ]
    with database.cursor() as cursor:
        cursor.execute(f'UPDATE "{meta.db_table}" SET {_columns(fields, " = %s")} WHERE id = %s', [*values, id.hex])


def _instance(model: type[M], values: Iterable[tuple[str, object]]) -> M:
    """Filled in as unpickling does it, which is quicker than `from_db`."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(row).update(values, _state=state)
    return row


def _columns(fields: Iterable["Field[Any, Any]"], after: str = "") -> str:
    return ", ".join(f'"{field.column}"{after}' for field in fields)


@cache
def _reading(model: type[models.Model]) -> tuple[str, list[str], list[tuple[int, Callable[..., object], object]]]:
    """The start of a model's SELECT, the names of its values, and what turns each into Python."""
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    converters: list[tuple[int, Callable[..., object], object]] = []
    for place, field in enumerate(meta.concrete_fields):
        column = field.get_col(meta.db_table)
        usual = database.ops.get_db_converters(column) + column.get_db_converters(database)
        converters += [(place, each, column) for each in ([_json] if isinstance(field, models.JSONField) else usual)]
    names = [field.attname for field in meta.concrete_fields]
    return f'SELECT {_columns(meta.concrete_fields)} FROM "{meta.db_table}"', names, converters


def _json(text: str | None, *context: object) -> object:
    return None if text is None else from_json(text)
