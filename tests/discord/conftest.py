import pytest

from tests.discord.stand_in import StandIn


@pytest.fixture
def discord(settings):
    with StandIn() as stand_in:
        settings.DISCORD_ORIGIN = stand_in.origin
        yield stand_in
