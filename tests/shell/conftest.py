import os

import pytest

from blockwright.shell.settings import Settings


@pytest.fixture(scope="package", autouse=True)
def no_settings_of_the_developer():
    with pytest.MonkeyPatch.context() as patch:
        for name in (*Settings.model_fields, "config"):
            if (variable := f"BLOCKWRIGHT_{name.upper()}") in os.environ:
                patch.delenv(variable)
        yield
