from django.apps import AppConfig

from rules.words import translate_with
from sheets.language import translate


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        translate_with(translate)
