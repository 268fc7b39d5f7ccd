from django.apps import AppConfig
from django.utils.translation import gettext

from rules.words import translate_with


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        translate_with(gettext)
