import shutil
from pathlib import Path

import pytest

from engine.test_round_trip import WORDS
from sync.site import tracewind
from tools import running_browser

STUDIO = Path(__file__).with_name("studio.html")
DESKTOP, PHONE = 1100, 390
EXPORTS = {
    "home": (DESKTOP, ""),
    "phone": (PHONE, ""),
    "reworded": (DESKTOP, "document.querySelector('h2').textContent = 'Choose a class'"),
    "roomier": (PHONE, "document.querySelector('.grid').style.gap = '40px'"),
}


def opened(browser, path, width):
    page = browser.new_page(viewport={"width": width, "height": 500})
    page.goto(path.as_uri())
    page.evaluate("document.fonts.ready")
    return page


def shown_words(page):
    return [(word, x, y) for word, x, y in page.evaluate(WORDS) if x or y]


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """A folder with pictures of the page, and for each the places of its words."""
    folder, words = tmp_path_factory.mktemp("studio"), {}
    with running_browser() as browser:
        for name, (width, change) in EXPORTS.items():
            page = opened(browser, STUDIO, width)
            page.evaluate(change or "0")
            page.screenshot(path=folder / f"{name}.png", full_page=True)
            words[name] = shown_words(page)
    return folder, words


@pytest.fixture(scope="session")
def paired_site(studio, tmp_path_factory):
    """Converted once. Tests change only copies of it."""
    folder = tmp_path_factory.mktemp("paired")
    home, phone = (shutil.copy(studio[0] / name, folder) for name in ("home.png", "phone.png"))
    result = tracewind("generate", home, "--mobile", phone)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def site(paired_site, tmp_path, monkeypatch):
    folder = Path(shutil.copytree(paired_site, tmp_path / "site"))
    monkeypatch.chdir(folder)
    return folder
