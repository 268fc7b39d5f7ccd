"""Copies of the database. Whatever it came from, a copy is one SQLite file, with the secret key in a table."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from yestersheet.database import schema

KEY_TABLE = "yestersheet_backup"
AT_A_TIME = 500


def dated(name: str) -> str:
    return f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"


def safety_copy_path(occasion: str) -> Path:
    folder: Path = settings.DATA_DIR / "copies"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / dated(occasion)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A private file on the same disk as where it is going, so that it arrives whole or not at all."""
    with TemporaryDirectory(prefix=".yestersheet-", dir=folder) as private:
        draft = Path(private, "draft")
        draft.touch(mode=0o600)
        yield draft


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)


@contextmanager
def attached(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A draft, as a second Django database."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    given = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}}
    database = DatabaseWrapper(connections.configure_settings(given)[DEFAULT_DB_ALIAS], "draft")
    connections["draft"] = database
    try:
        yield database
    finally:
        database.close()
        del connections["draft"]


def save_copy(path: Path) -> None:
    """Everything as of one moment, while others go on writing."""
    live = connections[DEFAULT_DB_ALIAS]
    with draft_in(path.parent) as draft:
        if live.vendor == "sqlite":
            live.ensure_connection()
            with closing(sqlite3.connect(draft)) as copy:
                live.connection.backup(copy)
        else:
            with attached(draft) as other, transaction.atomic(), live.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                # The tables as that database has them, which may be as an earlier version left them.
                executor, applied = MigrationExecutor(other), schema.applied(live)
                plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
                state = executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in applied])
                replace_rows(state.apps.get_models(include_auto_created=True), live, other)
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which opens on a read-only disk too
            copy.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS secret_key", [settings.SECRET_KEY])
        put_in_place(draft, path)


def key_in(path: Path) -> str | None:
    """The secret key of a copy; None for any other file."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)) as copy:
            return str(copy.execute(f"SELECT secret_key FROM {KEY_TABLE}").fetchone()[0])
    except sqlite3.Error:
        return None


def replace_rows(models: Iterable[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """In one transaction, and in any order, since foreign keys are checked at its end."""
    quoted = target.ops.quote_name
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for model in models:
            if model._meta.proxy or not model._meta.managed:
                continue
            fields = [field for field in model._meta.local_fields if field.concrete and not field.generated]
            table, columns = quoted(model._meta.db_table), ", ".join(quoted(str(field.column)) for field in fields)
            # Plain SQL, because saving a model would stamp it with today's date.
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            stored = model._base_manager.using(source.alias).order_by().values_list(*(each.attname for each in fields))
            rows = (
                [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                for row in stored.iterator(AT_A_TIME)
            )
            cursor.execute(f"DELETE FROM {table}")
            while batch := list(islice(rows, AT_A_TIME)):
                cursor.executemany(insert, batch)
