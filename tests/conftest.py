import pytest
from hypothesis import HealthCheck, settings

from blockwright.journal.game_files import load_game

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def game():
    return load_game()
