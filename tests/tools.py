"""Programs that some tests need. CI must have them; elsewhere those tests are skipped."""

import os
import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def require(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            f"{name} is missing. Run `python scripts/prepare.py`."
        )


def chromium():
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    require(executable, "Chromium")
    return executable
