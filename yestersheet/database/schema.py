"""How a database stands to this version: older, current or newer."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Max

from rules.games import all_games


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationLoader(database).applied_migrations)


def is_behind(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def is_newer(database: BaseDatabaseWrapper) -> bool:
    """Whether it has a migration, or a version of a game's documents, that this code has never heard of."""
    from campaigns.models import Campaign
    from sheets.models import Character

    loader = MigrationLoader(database)
    squashed = {tuple(old) for migration in loader.disk_migrations.values() for old in migration.replaces}
    if set(loader.applied_migrations) - set(loader.disk_migrations) - squashed:
        return True
    if is_behind(database):
        return False
    campaigns, characters = Campaign.objects.using(database.alias), Character.objects.using(database.alias)
    latest = {
        "settings": campaigns.values_list("game").annotate(Max("settings_version")),
        "state": campaigns.values_list("game").annotate(Max("state_version")),
        "sheet": characters.values_list("campaign__game").annotate(Max("sheet_version")),
    }
    games = all_games()
    return any(
        slug in games and version > games[slug].version(document)
        for document, versions in latest.items()
        for slug, version in versions
    )
