"""An export is read by people who may not know a game's shorthand."""

from pathlib import Path

import pytest
from django.utils import translation

from rules.abroad.portrayal import portray
from rules.files import open_file, read_file
from rules.games import all_games, game
from sheets.files.formats import FORMATS


def exported(slug, to, language):
    system = game(slug)
    file = read_file((Path(__file__).parent / "frozen" / f"{slug}-1.json").read_bytes())
    with translation.override(language):
        sheet = open_file(file, system, system.preset()).sheet
        return FORMATS[to].write(portray(file, sheet, system, system.preset())).splitlines()


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "- 숏소드: Damage 10 + 1d10 · Critical range 23–54 · Melee · reach 2"),
        ("ko", "- 숏소드: 피해 10 + 1d10 · 치명타 범위 23–54 · 근접 · 사거리 2"),
    ],
)
def test_a_skirmish_weapon_names_its_figures(language, line):
    assert line in exported("skirmish", "text", language)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("slug", all_games())
def test_no_two_rolls_of_a_palette_share_a_label(slug, language):
    labels = [line.partition(" ")[2] for line in exported(slug, "palette", language)]
    assert len(labels) == len(set(labels)) > 0


def test_a_starfarers_palette_has_recruit_which_rolls_no_stat():
    assert "2D6 Recruit" in exported("starfarers", "palette", "en")
