"""Starting Django for a command, on a database that is up to date."""

import os

import django
from dj_database_url import DatabaseURLError
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connections
from django.utils import translation

from rules.words import _
from yestersheet.console import CommandFailed
from yestersheet.data import data_dir


def open_database(language: str) -> None:
    """Load the settings from the environment as it now stands, and create or migrate the database."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "yestersheet.settings"
    os.environ.setdefault("PGCONNECT_TIMEOUT", "10")  # The driver would wait two minutes in silence.
    try:
        django.setup()
        translation.activate(language)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (OSError, Error, DatabaseURLError, ImproperlyConfigured) as error:
        raise _explained(error) from error
    connections.close_all()


def _explained(error: Exception) -> CommandFailed:
    if os.environ.get("YESTERSHEET_DATABASE_URL") and not isinstance(error, OSError):
        return CommandFailed(
            _("Cannot use the database that YESTERSHEET_DATABASE_URL names: {reason}", reason=str(error))
        )
    return CommandFailed(
        _(
            "Cannot use the data folder {folder}: {reason}. Choose another with --data-dir.",
            folder=str(data_dir()),
            reason=getattr(error, "strerror", None) or str(error),
        )
    )
