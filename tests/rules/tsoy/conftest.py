import pytest

from tests.rules.tsoy.scene import Scene


@pytest.fixture
def t():
    """Two players' characters, in a game session."""
    t = Scene()
    t.a, t.b = t.pc(t.owner, "Melee 3, Sway 10"), t.pc(t.other, "Melee 5")
    t.do(t.gm, "start_session")
    return t
