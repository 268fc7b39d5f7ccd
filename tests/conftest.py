import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.cast", "tests.rules.harness")

# Property tests are seeded and never timed, so that a run means the same on any machine.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def cast(db):
    """A GM, an owner, another player and an outsider. For another game or house rules, make a `Cast` yourself."""
    from tests.cast import Cast

    return Cast()
