import pytest

from _system import throwaway_cluster
from tests.yestersheet.shell import Shell


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture(scope="session")
def cluster():
    with throwaway_cluster() as cluster:
        yield cluster
