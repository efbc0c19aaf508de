import os

# Before NumPy and pygame load.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the long tests")
    parser.addoption("--packaging", action="store_true", help="also install and bundle the game")


def pytest_collection_modifyitems(items):
    """The longest go first, so that no core is left with one while the others wait."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not item.config.getoption("--long"):
        pytest.skip("a long test: pass --long")
    if item.get_closest_marker("packaging") and not item.config.getoption("--packaging"):
        pytest.skip("needs a package index and a few minutes: pass --packaging")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches real saves."""
    monkeypatch.setenv("NOUGHTS_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NOUGHTS_MORE_TIME", raising=False)  # As an earlier command left it.
    return tmp_path / "home"
