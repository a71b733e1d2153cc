"""Get the programs that the tests drive: a browser and two editors."""

import os
import shutil
import subprocess
import sys

from dependencies import ROOT

EDITORS = ROOT / ".tools_cache/editors"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def install_programs() -> list[str]:
    """Install what can be installed here, and return a line of advice for each program that is still missing."""
    missing = []
    if not _has_browser() and not (_install_chromium() and _has_browser()):
        missing.append(f"A browser. Put one of {', '.join(BROWSERS)} on the PATH (Debian: sudo apt install chromium).")
    if not _has_editors() and not (_install_editors() and _has_editors()):
        missing.append("code-server and nvim, which come from conda-forge. Install micromamba, mamba or conda.")
    return missing


def _has_browser() -> bool:
    return any(map(shutil.which, BROWSERS))


def _has_editors() -> bool:
    return all((EDITORS / "bin" / name).exists() for name in ("code-server", "nvim"))


def _install_chromium() -> bool:
    """Only as root: a test script should not ask for anyone's password."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    install = ("install", "-qq", "--yes", "--no-install-recommends", "chromium-headless-shell", "fonts-liberation")
    return _succeeds("apt-get", "update", "-qq") and _succeeds("apt-get", *install)


def _install_editors() -> bool:
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not conda:
        return False
    shutil.rmtree(EDITORS, ignore_errors=True)
    options = ("--yes", "--quiet", "--prefix", str(EDITORS), "--override-channels", "--channel", "conda-forge")
    return _succeeds(conda, "create", *options, "code-server", "nvim")


def _succeeds(*command: str) -> bool:
    print("+", *command, file=sys.stderr, flush=True)
    return subprocess.call(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}) == 0
