import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import Browser, ViewportSize, expect, sync_playwright

from tools import chromium, require

from .code_server import CodeServer
from .open_page import OpenPage
from .preview import Preview
from .workbench import Workbench

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/landing.png"
EDITORS = ROOT / ".tools_cache/editors"
STEP_MS = 30_000
WINDOW = ViewportSize(width=1440, height=900)
CLIPBOARD = ["clipboard-read", "clipboard-write"]

Launch = Callable[[Path, Mapping[str, object], Mapping[str, str]], AbstractContextManager[Workbench]]


@dataclass(frozen=True)
class FirstUse:
    """What a new user was shown on the way to their first page."""

    workbench: Workbench
    question: str
    had_installed_before_asking: bool
    html: str


def copy_landing(source: Path, folder: Path) -> None:
    """Copy the first use's page, with its design, assets and record."""
    for path in source.glob(f"{EXAMPLE.stem}.*"):
        (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)


# Not for the session: Playwright's event loop would stay in the way of other packages' async tests.
@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    executable = chromium()
    expect.set_options(timeout=STEP_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture(scope="package")
def vsix(tmp_path_factory: pytest.TempPathFactory) -> Path:
    require((EDITORS / "bin/code-server").exists(), "code-server")
    require((ROOT / "node_modules").exists(), "node_modules")
    path = tmp_path_factory.mktemp("vsix") / "tracewind.vsix"
    subprocess.run(["npm", "run", "package", "--", "--out", path], cwd=ROOT, check=True)
    return path


@pytest.fixture(scope="package")
def launch(browser: Browser, vsix: Path, tmp_path_factory: pytest.TempPathFactory) -> Launch:
    """Open a folder in a fresh profile, with the given user settings and environment variables."""

    @contextmanager
    def launched(folder: Path, settings: Mapping[str, object], variables: Mapping[str, str]) -> Iterator[Workbench]:
        server = CodeServer(EDITORS, tmp_path_factory.mktemp("profile"))
        server.install(vsix, settings)
        with (
            server.serving(variables) as address,
            browser.new_context(viewport=WINDOW, permissions=CLIPBOARD) as context,
        ):
            context.set_default_timeout(STEP_MS)
            workbench = Workbench(context.new_page(), server, address, folder)
            workbench.open_folder()
            yield workbench
        shutil.rmtree(server.storage, ignore_errors=True)  # pytest keeps its last runs, and this is large.

    return launched


@pytest.fixture(scope="package")
def first_use(launch: Launch, tmp_path_factory: pytest.TempPathFactory) -> Iterator[FirstUse]:
    folder = tmp_path_factory.mktemp("my site é")
    shutil.copy(EXAMPLE, folder)
    settings = {"security.workspace.trust.enabled": False, "editor.formatOnSave": True}
    with launch(folder, settings, {}) as workbench:
        workbench.generate_from_palette(EXAMPLE.name)
        question = workbench.dialog.inner_text()
        had_installed = any(workbench.server.storage.iterdir())
        workbench.answer("Download")
        workbench.expect_notification("Setting up Tracewind: Installing")
        yield FirstUse(workbench, question, had_installed, workbench.expect_page(folder / "landing.html"))


@pytest.fixture
def workbench(first_use: FirstUse) -> Workbench:
    """The shared workbench, with Tracewind set up and running, and no editor open."""
    first_use.workbench.clear()
    return first_use.workbench


@pytest.fixture
def design(workbench: Workbench, design_file: Path, request: pytest.FixtureRequest) -> Path:
    """A small design in the workspace, named for the test."""
    path = workbench.folder / f"{request.node.name.removeprefix('test_')[:24]}.PNG"
    shutil.copy(design_file, path)
    workbench.run("Refresh Explorer")
    return path


@pytest.fixture
def folder(workbench: Workbench, request: pytest.FixtureRequest) -> Iterator[Path]:
    """The test's own folder in the workspace."""
    path = workbench.folder / request.node.name.removeprefix("test_")[:40]
    path.mkdir()
    yield path
    workbench.clear()
    shutil.rmtree(path)
    workbench.run("Refresh Explorer")


@pytest.fixture
def landing(workbench: Workbench, folder: Path) -> OpenPage:
    copy_landing(workbench.folder, folder)
    return OpenPage.opened(workbench, folder / "landing.html")


@pytest.fixture
def preview(landing: OpenPage) -> Preview:
    return Preview.opened(landing.workbench)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A real workbench sometimes drops a click. A step that timed out gets one more run; a wrong result gets none."""
    for item in items:
        if "workbench" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.flaky(reruns=1, only_rerun=["TimeoutError"]))
