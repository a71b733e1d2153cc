"""Headless Neovim, with the very configuration that docs/neovim.md gives."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tools import require

from .conftest import EDITORS, EXAMPLE, ROOT

NVIM = EDITORS / "bin/nvim"


@pytest.fixture(scope="module")
def seen(tmp_path_factory: pytest.TempPathFactory) -> SimpleNamespace:
    require(NVIM.exists(), "nvim")
    home, site = tmp_path_factory.mktemp("neovim"), tmp_path_factory.mktemp("my site é")
    shutil.copy(EXAMPLE, site)
    [configuration] = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/neovim.md").read_text("utf-8"), re.DOTALL)
    (home / "init.lua").write_text(configuration, "utf-8")
    variables = {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
    variables["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [NVIM, "--headless", "-u", home / "init.lua", "-l", Path(__file__).with_name("neovim_user.lua")]
    subprocess.run(command, cwd=site, env={**os.environ, **variables}, stdin=subprocess.DEVNULL, check=True)
    return SimpleNamespace(**json.loads((site / "seen.json").read_text("utf-8")))


def test_generate_opens_and_saves_the_page(seen: SimpleNamespace) -> None:
    assert seen.summary.startswith("landing.html: ")
    assert "Walk further" in seen.generated
    assert seen.saved == seen.generated


def test_a_failure_is_shown(seen: SimpleNamespace) -> None:
    assert "missing.png" in seen.failure


def test_hover_describes_the_picture_in_text(seen: SimpleNamespace) -> None:
    [name] = re.findall(r'src="landing\.assets/([^"]+)"', seen.image_line)
    assert name in seen.hover.replace("\\", "")
    assert "landing.png" in seen.hover.replace("\\", "")
    assert "base64" not in seen.hover


def test_regenerate_changes_only_the_selected_line_and_one_undo_restores_it(seen: SimpleNamespace) -> None:
    lines = zip(seen.edited.splitlines(), seen.regenerated.splitlines(), strict=True)
    [(edited, regenerated)] = [(before, after) for before, after in lines if before != after]
    assert "Run faster" in edited
    assert "Walk further" in regenerated
    assert seen.undone == seen.edited


def test_saving_compiles_a_new_class(seen: SimpleNamespace) -> None:
    assert seen.has_new_class


def test_insert_goes_in_at_the_cursor(seen: SimpleNamespace) -> None:
    assert re.search("<p>Above</p>.*Walk further.*<p>Below</p>", seen.inserted, re.DOTALL)
