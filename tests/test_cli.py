import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

from built_by_hand import files_under

COMMAND = [sys.executable, "-I", "-m", "tracewind"]


@pytest.fixture
def tracewind(tmp_path):
    def tracewind(*arguments):
        return subprocess.run([*COMMAND, *arguments], cwd=tmp_path, capture_output=True, text=True, timeout=300)

    return tracewind


def assert_fails_with_one_line(result, words):
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert words in line


def test_generate_writes_a_page_beside_the_design_and_the_same_bytes_anywhere(tracewind, design_file, tmp_path):
    (tmp_path / "copy").mkdir()
    shutil.copy(design_file, tmp_path / "copy")
    result = tracewind("generate", "home.png")
    assert (result.returncode, result.stderr) == (0, "")
    assert re.fullmatch(r"Wrote home\.html: \d+ sections?, \d+ pictures?, 768x360 at scale 1\n", result.stdout)
    page = BeautifulSoup((tmp_path / "home.html").read_bytes(), "html.parser")
    assert "Plan less, ship more" in page.body.get_text()
    assert (tmp_path / page.link["href"]).is_file()

    assert tracewind("generate", str(tmp_path / "copy/home.png")).returncode == 0
    assert files_under(tmp_path / "copy").items() <= files_under(tmp_path).items()


@pytest.mark.usefixtures("design_file")
def test_output_scale_and_force(tracewind, tmp_path):
    page = tmp_path / "site/首页 #1.html"
    page.parent.mkdir()
    page.write_text("mine")
    arguments = ("generate", "home.png", "-o", str(page), "--scale", "2")
    assert_fails_with_one_line(tracewind(*arguments), "--force")
    assert page.read_text() == "mine"

    assert tracewind(*arguments, "--force").returncode == 0
    (design,) = json.loads(page.with_suffix(".tracewind.json").read_bytes())["designs"]
    assert (design["path"], design["scale"], design["scale_from"]) == ("../home.png", 2, "given")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "does not exist"),
        (lambda _: b"", "empty"),
        (lambda png: png[:999], "truncated"),
        (lambda _: b"hi", "not an image"),
    ],
    ids=["missing", "empty", "truncated", "text"],
)
def test_a_bad_file_gets_one_line_and_nothing_is_written(tracewind, design_file, tmp_path, content, words):
    if content:
        (tmp_path / "bad.png").write_bytes(content(design_file.read_bytes()))
    before = files_under(tmp_path)
    assert_fails_with_one_line(tracewind("generate", "bad.png", "-o", "new/bad.html"), words)
    assert files_under(tmp_path) == before


def test_a_batch_goes_on_past_a_bad_file_and_a_clash(tracewind, design_file, tmp_path):
    shutil.copy(design_file, tmp_path / "home.jpg")
    result = tracewind("generate", "missing.png", "home.png", "home.jpg")
    assert result.returncode == 1
    assert result.stdout.count("Wrote home.html") == 1
    missing, clash = result.stderr.splitlines()
    assert "missing.png does not exist" in missing
    assert "home.jpg and home.png would both become home.html" in clash


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "paint",
        "generate",
        "generate a.png b.png -o c.html",
        "generate a.png --scale 0",
        "generate a.png --scale nan",
    ],
)
def test_wrong_usage_exits_with_2(tracewind, arguments):
    result = tracewind(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert "Usage:" in result.stderr


def test_version(tracewind):
    assert re.fullmatch(r"tracewind \d+\.\d+\.\d+\n", tracewind("--version").stdout)


@pytest.mark.parametrize("module", ["tracewind.cli.app", "tracewind.lsp.launch"])
def test_starting_up_imports_nothing_heavy(module):
    code = f"import sys, {module}; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert module in modules
    assert modules.isdisjoint({"numpy", "cv2", "PIL", "onnxruntime", "pydantic", "py_mini_racer"})


def test_a_terminal_shows_stages_and_ctrl_c_stops_cleanly(design_file, tmp_path):
    ours, theirs = pytest.importorskip("pty").openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80"}
    with subprocess.Popen([*COMMAND, "generate", design_file], stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        while b"home.png: Reading the text" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # How Linux says that the other end has closed.
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert process.returncode == 130
    assert b"Traceback" not in shown
    assert set(files_under(tmp_path)) == {"home.png"}
