"""A cold command loads only the libraries that it uses."""

import subprocess
import sys


def test_generating_imports_nothing_that_only_other_jobs_need():
    code = "import sys, tracewind.cli.generate; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "tracewind.scene.see" in modules
    assert not modules & {"anthropic", "playwright", "pygls", "rapidocr", "scipy", "skimage", "torch"}
