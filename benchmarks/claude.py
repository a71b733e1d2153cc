"""Count how many of a model's delays an eight-section page takes, beyond the local work.

python benchmarks/claude.py [SECONDS]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from claude.pages import eight_bands
from messages_server import KEY, serving
from scripted_model import faithful


def timed(delay: float) -> float:
    with tempfile.TemporaryDirectory() as folder, serving(lambda asked: time.sleep(delay) or faithful(asked)) as api:
        eight_bands().save(design := Path(folder) / "home.png")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("ANTHROPIC_")}
        ours = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": api.address, "TRACEWIND_CACHE": folder}
        command = [sys.executable, "-I", "-m", "tracewind", "generate", design, "--engine", "claude"]
        start = time.perf_counter()
        subprocess.run(command, env=inherited | ours | {"NO_PROXY": "127.0.0.1"}, check=True)
        return time.perf_counter() - start


if __name__ == "__main__":
    delay = float(sys.argv[1]) if sys.argv[1:] else 20
    local, delayed = timed(0), timed(delay)
    print(f"local work {local:.1f} s; delayed by {delay:g} s, {delayed:.1f} s: {(delayed - local) / delay:.2f} delays")
