"""What every game must do. Games are discovered, so a new one is tested here as soon as it exists."""

import pytest

from rules.games import all_games

pytest.register_assert_rewrite("tests.conformance.wanderer")


@pytest.fixture(params=all_games())
def system(request):
    return all_games()[request.param]
