"""Set up what the tests need and run them all. With arguments, run only pytest, and pass them on."""

import subprocess
import sys

from dependencies import PYTHON, ROOT, npm
from prepare import prepare

# A workbench needs the whole machine; the other tests share it.
RUNS = [["--ignore=tests/editor", "--numprocesses=2", "--dist=loadgroup"], ["tests/editor"]]

if __name__ == "__main__":
    note = prepare()
    runs = [sys.argv[1:]] if sys.argv[1:] else RUNS
    statuses = [subprocess.call([PYTHON, "-m", "pytest", "-raR", *arguments], cwd=ROOT) for arguments in runs]
    if runs is RUNS:
        statuses.append(subprocess.call([npm(), "test"], cwd=ROOT))
    sys.stderr.write(note)
    sys.exit(any(statuses))
