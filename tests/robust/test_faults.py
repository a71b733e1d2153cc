"""What goes wrong around a run. tests/test_delivery.py has those of a single `generate`."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage import data

from built_by_hand import files_under, output_for
from sync.site import edit, layout_of, node_with, tracewind
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.deliver import turns
from tracewind.deliver.signed import write_signed
from tracewind.pipeline.convert import convert
from tracewind.pipeline.generate import Request, write

# Stops between two renames, and goes on when its input ends.
HALTING_RUN = """
import os, sys
from pathlib import Path
from built_by_hand import output_for
from tracewind.pipeline.generate import Request, write
def replace(source, target, real=os.replace):
    if str(target).endswith("home.html"):
        print(flush=True)
        sys.stdin.read()
    real(source, target)
os.replace = replace
page = Path("home.html").resolve()
write(Request(page.with_suffix(".png"), page), output_for(page, "Theirs", "theirs.png"))
"""


@pytest.mark.parametrize("end", ["communicate", "kill"])
def test_a_second_run_waits_for_the_first_to_finish_or_be_killed(design_file, tmp_path, monkeypatch, end):
    page = tmp_path / "home.html"
    request, output = Request(design_file, page), output_for(page, "Ours", "ours.png")
    command = [sys.executable, "-c", f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n{HALTING_RUN}"]
    monkeypatch.setattr(turns, "PATIENCE", 0.1)
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert first.stdout.readline()
        halfway = files_under(tmp_path)
        with pytest.raises(TracewindError, match="Another run is writing"):
            write(request, output)
        assert files_under(tmp_path) == halfway
        getattr(first, end)()
    assert (first.returncode == 0) == (end == "communicate")
    write(request, output)
    assert page.read_text() == output.record.page_text
    assert {path.name for path in tmp_path.glob("home.assets/*")} == {"fonts", "ours.png", "styles.css", "theme.css"}


@pytest.fixture
def edited(site, monkeypatch):
    """A sync has the page, its CSS and its record to change, beside an edit of the user's."""
    monkeypatch.chdir(site)
    edit(site / "home.html", "</main>", '<p class="rotate-3">Mine</p></main>')
    with layout_of(site) as record:
        node_with(record, "Offline maps")["runs"][0]["text"] = "Paper maps"
    return site


def test_a_sync_that_is_killed_at_any_rename_is_finished_by_the_next(edited, tmp_path, monkeypatch):
    killed, real = [], os.replace

    def replace(source, target):
        killed.append(shutil.copytree(edited, tmp_path / f"killed {len(killed)}"))
        real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replace)
        assert tracewind("sync", "home.html").exit_code == 0
    assert len(killed) >= 3
    assert all(words in (edited / "home.html").read_text() for words in ("Mine", "Paper maps"))
    for folder in killed:
        assert tracewind("sync", str(folder / "home.html")).exit_code == 0
        assert files_under(folder) == files_under(edited)


def test_a_sync_on_a_full_disk_changes_nothing(edited, monkeypatch):
    before = files_under(edited)
    for step in range(3):

        def fsync(_, calls=itertools.count(), step=step):  # noqa: B008 - one counter for each step
            if next(calls) == step:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)
        result = tracewind("sync", "home.html")
        assert (result.exit_code, "Free some space" in result.stderr) == (1, True)
        assert files_under(edited) == before


def test_a_full_disk_leaves_an_earlier_overlay_whole(tmp_path, monkeypatch):
    def save(_, path, *__, **___):
        Path(path).write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    files = {tmp_path / "a.png": Image.new("RGB", (4, 4))}
    write_signed(files, force=False)
    before = files_under(tmp_path)
    monkeypatch.setattr(Image.Image, "save", save)
    with pytest.raises(TracewindError, match="No space"):
        write_signed(files, force=False)
    assert files_under(tmp_path) == before


def test_a_batch_goes_on_past_an_image_that_is_too_large(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("1", (70000, 10)).save("long.png")
    Image.new("1", (40, 40)).save("small.png")
    result = tracewind("generate", "long.png", "small.png")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "long.png is over 65,000 pixels" in result.stderr
    assert [path.name for path in tmp_path.glob("*.html")] == ["small.html"]


def dots():
    pixels = np.full((420, 640, 3), 255, np.uint8)
    pixels[np.ix_(np.arange(420) % 14 > 8, np.arange(640) % 14 > 8)] = (99, 102, 241)
    return pixels


def mosaic():
    return np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8).repeat(16, 0).repeat(16, 1)


@pytest.mark.parametrize("pixels", [data.astronaut, dots, mosaic])
def test_a_photograph_or_a_pattern_is_one_picture(pixels):
    schema = convert(Design("odd", pixels(), 1, "0"), Progress()).schema
    assert (schema.root.text, len(schema.assets)) == ("", 1)
