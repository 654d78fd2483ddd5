import pytest

from blockwright.core.physics.motion import Controls
from blockwright.core.skills.skill import Act, Think, done, skill
from blockwright.core.steps.step import Step
from blockwright.journal.kit import Scene


class Faulty(Step):
    skill = "faulty"


def bad_packet():
    yield Act(packets=(("held_item_slot", {"slot": "first"}),))


def bad_keys():
    yield Act(Controls(forward=float("nan")))


def bad_search():
    thinking = Think(lambda: 1 / 0)
    yield thinking
    return thinking.answer


@pytest.mark.parametrize("fault", [bad_packet, bad_keys, bad_search])
def test_a_fault_that_would_surface_outside_the_skill_costs_only_its_step(fault):
    @skill(Faulty)
    def faulty(step, view):
        yield from fault()
        return done()

    scene = Scene.flat(skills=[faulty])
    receipt = scene.do({"skill": "faulty"}, {"skill": "goto", "at": [3, 64, 0]})
    assert [outcome.status for outcome in receipt.outcomes] == ["blocked", "done"]
    assert receipt.outcomes[0].notes[0].key == "step.raised"
