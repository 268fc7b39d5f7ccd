import pytest

from rules.games import game
from tests.rules.harness import Harness


@pytest.fixture
def table():
    return Harness(game("amadeus"))


@pytest.fixture
def harin(table):
    """Red; Warfare A+, Technique B, Brain D, Spirit B, Love C; 13 vitality; two weapons.

    Her gifts: g1 standing ※, g2 support ※※, g3 support 적흑 and usable when incapacitated.
    """
    return table.ready(table.owner, "boxer")


@pytest.fixture
def sena(table):
    """The other player's. Green, with one weapon; g2 is a support, 녹녹, and g3 a rite, 녹적."""
    return table.ready(table.other, "courier")


@pytest.fixture
def inga(table):
    def add(**colours):
        for colour, by in colours.items():
            table.do(table.gm, "turn_wheel", colour=colour, by=by)

    return add
