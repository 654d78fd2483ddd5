import pytest

from blockwright.core.sandbox import truth
from blockwright.journal.kit import Scene
from blockwright.shell.demo_script import iron_pickaxe


@pytest.mark.parametrize(("seed", "latency_ms"), [(14, 0), (55, 250)], ids=["treetop", "lag"])
def test_bare_hands_to_an_iron_pickaxe_without_a_slip(seed, latency_ms):
    scene = Scene.natural(seed, latency_ms=latency_ms)
    assert iron_pickaxe(lambda tool, arguments: scene.call(tool, **arguments).data, lambda *_: None)
    assert scene.items()["iron_pickaxe"] == 1
    assert (scene.corrections(), truth.health(scene.server, "Wright")) == (0, 20)
