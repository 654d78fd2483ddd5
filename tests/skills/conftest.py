import pytest

from blockwright.journal.kit import Scene


@pytest.fixture(params=[0, 250], ids=["0ms", "250ms"])
def latency(request):
    return request.param


@pytest.fixture
def scene(latency):
    """A flat world. No scene may make the server put the body back."""
    scene = Scene.flat(latency_ms=latency)
    yield scene
    assert scene.corrections() == 0
    assert [line for line in scene.log if line.warning] == []
