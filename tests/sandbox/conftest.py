import pytest

from tests.sandbox.scripted import Stage


@pytest.fixture
def stage():
    return Stage()


@pytest.fixture
def ada(stage):
    return stage.join("Ada")
