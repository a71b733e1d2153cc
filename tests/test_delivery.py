import errno
import itertools
import os
import shutil
import stat
from pathlib import Path

import pytest

from built_by_hand import files_under, output_for
from tracewind.core.errors import Cancelled, TracewindError
from tracewind.core.progress import Progress, Stage
from tracewind.deliver.ownership import OverwriteError
from tracewind.pipeline import generate as pipeline
from tracewind.pipeline.generate import Request, generate, write

SECOND = {"headline": "Goodbye", "picture": "mark.png", "colour": "text-red-500"}
OUR_FILES = ["home.html", "home.assets/theme.css", "home.assets/styles.css", "home.assets/logo.png"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")


@pytest.fixture
def deliver(design_file):
    def deliver(page="home.html", force=False, **content):
        path = design_file.parent / page
        write(Request(design_file, path, force=force), output_for(path, **content))

    return deliver


def append(path, data=b"/* mine */"):
    path.write_bytes(path.read_bytes() + data)


def on_call(monkeypatch, owner, name, number, action):
    """Run `action` just before that call of a function."""
    real, calls = getattr(owner, name), itertools.count()

    def counted(*arguments):
        if next(calls) == number:
            action()
        return real(*arguments)

    monkeypatch.setattr(owner, name, counted)


def raising(error):
    def action():
        raise error

    return action


def test_a_run_writes_just_the_page_its_assets_and_its_record(deliver, tmp_path):
    deliver("new/folder/home.html")
    assert set(files_under(tmp_path / "new/folder")) == {
        *OUR_FILES,
        "home.tracewind.json",
        "home.assets",
        "home.assets/fonts",
        "home.assets/fonts/inter-latin-400-normal.woff2",
        "home.assets/fonts/inter-license.txt",
    }


def test_our_own_output_is_replaced_and_only_our_stale_assets_go(deliver, tmp_path):
    deliver()
    (tmp_path / "home.assets/mine.png").write_bytes(b"mine")
    deliver(**SECOND)
    assert "Goodbye" in (tmp_path / "home.html").read_text()
    assert {path.name for path in tmp_path.glob("home.assets/*.png")} == {"mark.png", "mine.png"}


def test_a_crlf_checkout_is_still_untouched(deliver, tmp_path):
    deliver()
    for path in tmp_path.rglob("*"):
        if path.suffix in (".html", ".css", ".json", ".txt"):
            path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    deliver(**SECOND)
    assert "Goodbye" in (tmp_path / "home.html").read_text()


@pytest.mark.parametrize("name", OUR_FILES)
def test_an_edited_file_is_replaced_only_by_force(deliver, tmp_path, name):
    deliver()
    append(tmp_path / name)
    before = files_under(tmp_path)
    with pytest.raises(OverwriteError, match=f"{Path(name).name} has been edited"):
        deliver()
    assert files_under(tmp_path) == before
    deliver(force=True)
    assert b"mine" not in (tmp_path / name).read_bytes()


@pytest.mark.parametrize("name", [*OUR_FILES, "home.tracewind.json"])
def test_the_users_own_file_is_not_replaced(deliver, tmp_path, name):
    (tmp_path / "home.assets").mkdir()
    (tmp_path / name).write_text("mine")
    before = files_under(tmp_path)
    with pytest.raises(OverwriteError, match=Path(name).name):
        deliver()
    assert files_under(tmp_path) == before


def test_even_force_keeps_an_edited_asset_that_is_no_longer_needed(deliver, tmp_path):
    deliver()
    append(tmp_path / "home.assets/logo.png")
    deliver(force=True, **SECOND)
    assert b"mine" in (tmp_path / "home.assets/logo.png").read_bytes()


@pytest.mark.parametrize("earlier_run", [False, True])
@pytest.mark.parametrize("step", range(4))
@pytest.mark.parametrize("function", ["fsync", "replace"])
def test_a_full_disk_at_any_step_leaves_all_as_it_was(deliver, tmp_path, monkeypatch, function, step, earlier_run):
    if earlier_run:
        deliver()
    before = files_under(tmp_path)
    on_call(monkeypatch, os, function, step, raising(OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(TracewindError, match=r"No space left on device\. Free some space"):
        deliver(**SECOND)
    assert files_under(tmp_path) == before


def test_ctrl_c_between_renames_leaves_all_as_it_was(deliver, tmp_path, monkeypatch):
    deliver()
    before = files_under(tmp_path)
    on_call(monkeypatch, os, "replace", 2, raising(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        deliver(**SECOND)
    assert files_under(tmp_path) == before


@pytest.mark.parametrize("earlier_run", [False, True])
@pytest.mark.parametrize("step", range(4))
@pytest.mark.parametrize("function", ["fsync", "replace"])
def test_after_a_kill_at_any_step_a_rerun_needs_no_force(
    deliver, tmp_path, tmp_path_factory, monkeypatch, function, step, earlier_run
):
    if earlier_run:
        deliver()
    killed = tmp_path_factory.mktemp("killed")  # The folder as it is at that instant, which is what a kill leaves.
    on_call(monkeypatch, os, function, step, lambda: shutil.copytree(tmp_path, killed, dirs_exist_ok=True))
    deliver(**SECOND)
    for folder in (killed, tmp_path):
        write(Request(folder / "home.png", folder / "home.html"), output_for(folder / "home.html", "Third", "new.png"))
    assert (killed / "home.png").exists()
    assert files_under(killed) == files_under(tmp_path)


def test_a_read_only_folder_is_named(deliver, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Modes do not bind root, who may be running this.
    with pytest.raises(TracewindError, match="is read-only"):
        deliver()


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("home.png", "is the design itself"),
        ("site", "is a folder"),
        ("notes.txt", r"does not end in \.html"),
        ("home.png/page.html", "is a file where a folder is needed"),
        ("x" * 300 + ".html", "cannot be written"),
    ],
)
def test_an_impossible_output_is_refused_even_by_force(deliver, tmp_path, page, message):
    (tmp_path / "site").mkdir()
    before = files_under(tmp_path)
    with pytest.raises(TracewindError, match=message):
        deliver(page, force=True)
    assert files_under(tmp_path) == before


def test_a_design_among_the_assets_is_refused(deliver, tmp_path):
    deliver()
    page = tmp_path / "home.html"
    with pytest.raises(TracewindError, match="lies in the page's assets folder"):
        write(Request(tmp_path / "home.assets/logo.png", page), output_for(page, **SECOND))


@posix_only
@pytest.mark.parametrize("name", [*OUR_FILES, "home.tracewind.json", "home.assets", "home.assets/fonts"])
def test_nothing_is_written_through_a_link(deliver, tmp_path, tmp_path_factory, name):
    outside = tmp_path_factory.mktemp("outside")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).symlink_to(outside if name.endswith(("assets", "fonts")) else outside / "file")
    with pytest.raises(TracewindError, match="symbolic link"):
        deliver(force=True)
    assert files_under(outside) == {}


@posix_only
def test_new_files_get_the_usual_mode_and_replaced_ones_keep_theirs(deliver, tmp_path, design_file):
    deliver()
    page = tmp_path / "home.html"
    assert page.stat().st_mode == design_file.stat().st_mode
    page.chmod(0o640)
    deliver(**SECOND)
    assert stat.S_IMODE(page.stat().st_mode) == 0o640


def test_the_refusal_comes_before_the_slow_work(design_file, tmp_path):
    (tmp_path / "home.html").write_text("mine")
    stages = []
    with pytest.raises(OverwriteError):
        generate(Request(design_file, tmp_path / "home.html"), Progress(stages.append))
    assert stages == [Stage.LOAD]


def test_a_page_written_during_the_work_is_kept(design_file, tmp_path):
    page = tmp_path / "home.html"
    with pytest.raises(OverwriteError):
        generate(Request(design_file, page), Progress(lambda stage: stage is Stage.PLAN and page.write_text("mine")))
    assert files_under(tmp_path) == {"home.png": design_file.read_bytes(), "home.html": b"mine"}


def test_a_cancel_in_the_last_stage_writes_nothing(design_file, tmp_path):
    progress = Progress(lambda stage: stage is Stage.WRITE and progress.cancel.set())
    with pytest.raises(Cancelled):
        generate(Request(design_file, tmp_path / "home.html"), progress)
    assert set(files_under(tmp_path)) == {"home.png"}


def test_a_rerun_builds_on_the_recorded_schema_and_gives_the_same_bytes(design_file, tmp_path, monkeypatch):
    request = Request(design_file, tmp_path / "home.html")
    first = generate(request, Progress())
    before, convert, given = files_under(tmp_path), pipeline.convert, []

    def spy(design, progress, previous, *choices):
        given.append(previous)
        return convert(design, progress, previous, *choices)

    monkeypatch.setattr(pipeline, "convert", spy)
    generate(request, Progress())
    assert given == [first.record.tree]
    assert files_under(tmp_path) == before
