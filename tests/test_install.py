"""Install as a user would: outside the checkout, in a fresh environment. These need the package registries."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.install


def run(*command, **options):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHONPATH"))}
    result = subprocess.run(command, capture_output=True, text=True, env=environment, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a new repository, so that uncommitted work is tested and ignored files are not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    run("git", *identity, "commit", "-m", "Snapshot", cwd=folder)
    return folder


@pytest.fixture
def programs(tmp_path_factory):
    """The folder of programs of a fresh environment."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    yield folder / ("Scripts" if os.name == "nt" else "bin")
    shutil.rmtree(folder)


def assert_installs_and_converts(requirement, programs, design_file):
    run(programs / "python", "-m", "pip", "install", "--no-compile", requirement, cwd=design_file.parent)
    run(programs / "tracewind", "generate", design_file.name, cwd=design_file.parent)
    assert "Plan less, ship more" in design_file.with_suffix(".html").read_text(encoding="utf-8")
    installed = {
        line.partition("==")[0] for line in run(programs / "python", "-m", "pip", "list", "--format=freeze").split()
    }
    assert "tracewind" in installed
    assert "torch" not in installed


def test_from_a_wheel(repository, programs, design_file, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"tracewind/bundled/tailwind/LICENSE", "tracewind/bundled/fonts/inter/LICENSE"} <= set(
            archive.namelist()
        )
        assert "tracewind/detectors/weights/yolo.onnx" in archive.namelist()
    assert_installs_and_converts(wheel, programs, design_file)


def test_from_git(repository, programs, design_file):
    assert_installs_and_converts(f"git+{repository.as_uri()}", programs, design_file)


def test_building_without_node_says_what_to_install(repository, tmp_path):
    clone = tmp_path / "clone"
    run("git", "clone", repository, clone)
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    result = subprocess.run(command, cwd=clone, env=os.environ | {"PATH": ""}, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Install Node.js" in result.stderr
