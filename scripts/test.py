"""Set up what the tests need and run them all. With arguments, run only pytest, and pass them on."""

import subprocess
import sys

from dependencies import PYTHON, ROOT, npm
from prepare import prepare

if __name__ == "__main__":
    note = prepare()
    pytest_arguments = sys.argv[1:]
    statuses = [subprocess.call([PYTHON, "-m", "pytest", "-raR", *pytest_arguments], cwd=ROOT)]
    if not pytest_arguments:
        statuses.append(subprocess.call([npm(), "test"], cwd=ROOT))
    sys.stderr.write(note)
    sys.exit(any(statuses))
