"""Which ready characters someone at the table already plays."""

from django.conf import settings
from django.utils import translation

from rules.system import AnySystem, AnyTable
from sheets.language import one_language


def taken(system: AnySystem, table: AnyTable) -> set[str]:
    """Told by name, in any language, so one that has been renamed counts as free."""
    playing, ids = {character.name for character in table.party}, set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language), one_language():
            ids |= {id for id, each in system.ready_characters(table.settings).items() if str(each.name) in playing}
    return ids
