"""Install everything that the linters and the tests need."""

import os
import sys

from dependencies import install_node_modules, install_package, install_test_projects
from programs import install_programs


def prepare() -> str:
    """Return a note on the programs that could not be installed. Under CI, their absence is a failure."""
    install_package("dev,train,finetune")
    install_node_modules()
    install_test_projects()
    missing = "".join(f"\n- {line}" for line in install_programs())
    if missing and os.environ.get("CI") == "true":
        sys.exit(f"The tests need:{missing}")
    return missing and f"The tests that need these are skipped:{missing}\n"


if __name__ == "__main__":
    sys.stderr.write(prepare())
