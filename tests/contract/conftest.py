import pytest

from blockwright.journal.kit import Scene
from tests.contract.play import settled


@pytest.fixture
def scene():
    return settled(Scene.flat())


@pytest.fixture(params=[0, 250], ids=["0ms", "250ms"])
def lagged(request):
    return settled(Scene.flat(latency_ms=request.param))
