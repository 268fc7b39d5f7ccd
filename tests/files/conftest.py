import pytest

from rules.games import all_games
from tests.cast import Cast


@pytest.fixture(params=all_games())
def any_cast(request, db):
    return Cast(request.param)
