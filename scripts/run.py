"""Run `tracewind` from this clone, installing it into .venv first if need be."""

import subprocess
import sys

from dependencies import PYTHON, install_package

if __name__ == "__main__":
    install_package()
    sys.exit(subprocess.call([PYTHON, "-I", "-m", "tracewind", *sys.argv[1:]]))
