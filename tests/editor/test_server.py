import json
import os
import re
import shutil
import signal
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .code_server import wait_for
from .conftest import copy_landing
from .workbench import GENERATE, SLOW_MS, Workbench


@pytest.fixture
def other_window(workbench: Workbench) -> Iterator[Workbench]:
    with workbench.page.context.new_page() as page:
        yield Workbench(page, workbench.server, workbench.address, workbench.folder)


def crash(workbench: Workbench) -> set[int]:
    expect(workbench.status).to_have_text("Tracewind")
    servers = set(workbench.server.language_servers())
    assert servers
    for process in servers:
        os.kill(process, signal.SIGKILL)
    return servers


def crash_and_await_restart(workbench: Workbench) -> None:
    crashed = crash(workbench)
    wait_for(lambda: set(workbench.server.language_servers()) - crashed, "a new server")


def test_crashed_server_restarts_three_times_and_then_on_request(workbench: Workbench, design: Path) -> None:
    crash_and_await_restart(workbench)
    workbench.generate_from_palette(design.name)
    workbench.expect_page(design.with_suffix(".html"))

    crash_and_await_restart(workbench)
    crash_and_await_restart(workbench)
    crash(workbench)
    expect(workbench.errors).to_contain_text("keeps crashing")
    expect(workbench.status).to_have_text("Tracewind: stopped")
    workbench.run("Tracewind: Restart server")
    expect(workbench.status).to_have_text("Tracewind")


def test_reinstall_replaces_the_environment(workbench: Workbench) -> None:
    environments = workbench.server.storage / "envs"
    [old] = environments.iterdir()
    workbench.run("Tracewind: Reinstall Python environment")
    workbench.answer("Download")
    expect(workbench.status).to_have_text("Tracewind", timeout=SLOW_MS)
    [new] = environments.iterdir()
    assert new != old


def test_opening_a_generated_page_starts_the_server(other_window: Workbench) -> None:
    other_window.open_folder()
    other_window.run("Go to File...")
    other_window.input.fill("landing.html")
    other_window.choices.filter(has_text="landing.html").click()
    expect(other_window.status).to_have_text("Tracewind")


def test_a_rename_starts_the_server_and_reaches_it(other_window: Workbench, tmp_path: Path) -> None:
    copy_landing(other_window.folder, tmp_path)
    other_window.open_window(folder=str(tmp_path))
    other_window.run("Tracewind: Open preview")  # The extension is active once it has answered.
    expect(other_window.errors).to_contain_text("works on an HTML, React or Vue file")
    other_window.file("landing.png").click()
    expect(other_window.status).to_have_count(0)
    other_window.rename_focused_file("mockup.png")
    wait_for(lambda: "mockup.png" in (tmp_path / "landing.tracewind.json").read_text("utf-8"), "the record to follow")


def test_browsing_with_no_folder_open(other_window: Workbench, design: Path, tmp_path: Path) -> None:
    shutil.copy(design, tmp_path / "elsewhere.png")
    other_window.open_window(ew="true")
    other_window.run(GENERATE)
    expect(other_window.choices).to_have_text([re.compile("^Browse…")])
    other_window.choices.click()
    other_window.enter_path(tmp_path / "elsewhere.png")
    other_window.expect_page(tmp_path / "elsewhere.html")


def test_multi_root_workspace(other_window: Workbench, design: Path, tmp_path: Path) -> None:
    for root in ("shop", "blog"):
        (tmp_path / root).mkdir()
        shutil.copy(design, tmp_path / root / "home.png")
    workspace = tmp_path / "both.code-workspace"
    workspace.write_text(json.dumps({"folders": [{"path": "blog"}, {"path": "shop"}]}))
    other_window.open_workspace(workspace, "shop")
    other_window.generate_from_palette("shop")
    other_window.expect_page(tmp_path / "shop/home.html")
    assert not (tmp_path / "blog/home.html").exists()
