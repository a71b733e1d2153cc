"""Pages in real projects pass the project's own checks, and look like the HTML that the same design gives."""

import io
import os
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright
from skimage.metrics import structural_similarity

from tools import chromium, require, running_browser
from tracewind.browser.finding import FLAGS
from tracewind.browser.rendering import LOADED, measure, opened
from tracewind.deliver.destination import Destination
from tracewind.pipeline.projects import workspace_around
from tracewind.pipeline.stacks.kit import kit_of

from .designs import WIDTH
from .printing import SAMPLER, printed
from .words import CODE_LIKE

PROJECTS = Path(__file__).with_name("projects")
TOOLS = PROJECTS / "node_modules/.bin"
LEAST_SSIM = 0.98
WINDOWS = ((WIDTH, 400), (390, 400))
STARTING = 120  # Seconds.
ENVIRONMENT = {"NEXT_TELEMETRY_DISABLED": "1", "NO_COLOR": "1"}
LINT = "eslint --max-warnings 0 src"
VITE = ("vite build", "vite preview --strictPort --host 127.0.0.1 --port")


class Project(NamedTuple):
    pages: dict[str, tuple[str, str]]  # For each design: its file, and its URL.
    commands: tuple[str, ...]  # The last one serves.
    icon_import: str


REACT_PAGES = {"home": ("src/pages/Home.tsx", "/?Home"), "visit": ("src/pages/Visit.tsx", "/?Visit")}
CASES = {
    "next": Project(
        {"home": ("src/app/page.tsx", "/"), "visit": ("src/pages/visit.tsx", "/visit")},
        (LINT, "next build", "next start --hostname 127.0.0.1 --port"),  # Its build checks the types.
        'import { GiftIcon } from "@heroicons/react/24/outline";',
    ),
    "react": Project(REACT_PAGES, ("tsc", LINT, *VITE), 'import { TruckIcon, WheatIcon } from "lucide-react";'),
    "tailwind-3": Project(REACT_PAGES, ("tsc", LINT, *VITE), 'import { TruckIcon } from "./icons/TruckIcon";'),
    "vue": Project(
        {"home": ("src/views/HomeView.vue", "/?HomeView"), "visit": ("src/views/VisitView.vue", "/?VisitView")},
        ("vue-tsc", LINT, *VITE),
        'import { TruckIcon, WheatIcon } from "lucide-vue-next";',
    ),
}


# What is compared, and the HTML page that it must equal. The second page has the first one's header and footer.
VIEWS = (("home", None, "home"), ("visit", "header", "home"), ("visit", "hero", "visit"), ("visit", "footer", "home"))


@pytest.fixture(scope="module")
def as_html(make, tmp_path_factory):
    """Each view's picture and words in each window."""
    looks = {}
    pages = {name: make(name, tmp_path_factory.mktemp("html") / f"{name}.html") for name in ("home", "visit")}
    with running_browser() as browser:
        for (design, region, source), window in product(VIEWS, WINDOWS):
            with opened(browser, pages[source], *window) as page:
                looks[design, region, window] = look_of(page, region)
    return looks


@pytest.mark.parametrize("name", CASES)
def test_pages_pass_their_projects_checks_and_look_like_the_html(name, make, as_html, tmp_path):
    require(TOOLS.is_dir(), "The test projects' node_modules")
    case, folder = CASES[name], copy_of(name, tmp_path)
    for design, (file, _) in case.pages.items():
        make(design, folder / file)
    add_sampler(folder / case.pages["home"][0])
    *checks, server = case.commands
    for command in checks:
        with started(command, folder) as process:
            output = process.communicate()[0]
        assert process.returncode == 0, output

    (cards,) = (folder / "src/components/home").glob("Why*Section.*")
    assert case.icon_import in cards.read_text()
    assert not list(folder.glob("src/assets/*/styles.css"))
    with serving(server, folder) as address, local_browser() as browser:
        page, complaints = watched_page(browser)
        for (design, region, window), (wanted, words) in as_html.items():
            page.set_viewport_size({"width": window[0], "height": window[1]})
            page.goto(address + case.pages[design][1])
            page.wait_for_selector("[data-region]")
            measure(page, LOADED)
            got, got_words = look_of(page, region)
            assert not [each for each in complaints if "favicon" not in each]
            assert got_words == words
            assert got.shape == wanted.shape
            similarity = structural_similarity(wanted, got, channel_axis=2)
            print(f"{name}, {design} {region or 'page'} at {window[0]}: SSIM {similarity:.4f}")
            assert similarity >= LEAST_SSIM


def test_the_words_that_look_like_code_are_among_those_compared(as_html):
    shown = " ".join(words for _, words in as_html.values())
    assert all(words in shown for words in CODE_LIKE.values())


def copy_of(name, root):
    """In a monorepo like the one that it lies in, with the same node_modules."""
    folder = shutil.copytree(PROJECTS / name, root / name, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(PROJECTS / "package.json", root)
    (root / "node_modules").symlink_to(PROJECTS / "node_modules")
    for own in PROJECTS.glob(f"{name}/node_modules/*"):
        (folder / "node_modules").mkdir(exist_ok=True)
        (folder / "node_modules" / own.name).symlink_to(own)
    return folder


def add_sampler(page):
    """Forms, tables and more that the designs lack, for the type checker and the linter."""
    kit = kit_of(Destination.of(page), workspace_around(page))
    for path, text in printed(SAMPLER, replace(kit, folder=kit.folder.with_name("sampler"))).items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)


def started(command, folder):
    tool, *arguments = command.split()
    return subprocess.Popen(
        [TOOLS / tool, *arguments],
        cwd=folder,
        env=os.environ | ENVIRONMENT,
        stdin=subprocess.PIPE,  # Vite's server ends when its input does.
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@contextmanager
def serving(command, folder):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = spare.getsockname()
    with started(f"{command} {address[1]}", folder) as process:
        try:
            deadline = time.monotonic() + STARTING
            while not is_listening(address):
                assert process.poll() is None, process.stdout.read()
                assert time.monotonic() < deadline, f"{command} did not start"
                time.sleep(0.1)
            yield "http://{}:{}".format(*address)
        finally:
            process.kill()


def is_listening(address):
    with socket.socket() as client:
        return client.connect_ex(address) == 0


@contextmanager
def local_browser():
    """It draws as Tracewind's own does. That one reaches no server, and this one only those on this machine."""
    flags = [f"{flag}, EXCLUDE 127.0.0.1" if flag.startswith("--host-resolver") else flag for flag in FLAGS]
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium(), args=flags)) as browser,
    ):
        yield browser


def watched_page(browser):
    page, complaints = browser.new_page(), []
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("response", lambda response: response.status < 400 or complaints.append(response.url))
    return page, complaints


def look_of(page, region):
    """The picture and the words of the whole page, or of one section alone."""
    if region:
        page.add_style_tag(content=f"[data-region]:not([data-region={region}]) {{ display: none }}")
    shown = page.locator(f"[data-region={region}]" if region else "body")
    return np.asarray(Image.open(io.BytesIO(shown.screenshot())).convert("RGB")), " ".join(shown.inner_text().split())
