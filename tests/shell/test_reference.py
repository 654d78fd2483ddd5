from blockwright.shell.reference import PAGE, reference
from tests.outside import ROOT


def test_the_reference_page_is_current():
    page = (ROOT / PAGE).read_text(encoding="utf-8")
    assert page == reference(), "Run: python -m blockwright.shell.reference"
