"""Programs that some tests need. CI must have them; elsewhere those tests are skipped."""

import os
import shutil
from contextlib import contextmanager

import pytest

from tracewind.browser.finding import PROGRAMS
from tracewind.browser.rendering import launched


def require(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            f"{name} is missing. Run `python scripts/prepare.py`."
        )


def chromium():
    executable = next(filter(None, map(shutil.which, PROGRAMS)), None)
    require(executable, "Chromium")
    return executable


@contextmanager
def running_browser():
    """For a fixture no wider than a module: while it runs, this thread can start no other browser or event loop."""
    chromium()
    with launched() as browser:
        yield browser
