import pytest

from tools import running_browser
from tracewind.browser import finding


@pytest.fixture(scope="module")
def browser():
    with running_browser() as browser:
        yield browser


@pytest.fixture
def no_browser(monkeypatch):
    monkeypatch.delenv(finding.OVERRIDE, raising=False)
    for places in ("PROGRAMS", "CHROMIUM_PLACES", "CHANNELS"):
        monkeypatch.setattr(finding, places, ())
