import shutil
from functools import cache
from pathlib import Path

import pytest

from tools import running_browser
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate
from tracewind.pipeline.syncing.updating import update

from .bakery import VERSIONS, Bakery, photograph
from .site import linked


@pytest.fixture(scope="session")
def exports(tmp_path_factory):
    """A picture of each version of the page."""
    folder = tmp_path_factory.mktemp("exports")
    pages = {"first": Bakery(), **{name: bakery for name, (bakery, _) in VERSIONS.items()}}
    with running_browser() as browser:
        paths = {name: photograph(browser, page, folder / f"{name}.png") for name, page in pages.items()}
        dense = {"at 2x": pages["first"], "one digit at 2x": pages["one digit"]}
        return paths | {name: photograph(browser, page, folder / f"{name}.png", 2) for name, page in dense.items()}


@pytest.fixture(scope="session")
def first_site(exports, tmp_path_factory):
    """The first version, converted once. Tests change only copies of it."""
    folder = tmp_path_factory.mktemp("bakery")
    generate(Request(Path(shutil.copy(exports["first"], folder / "home.png")), folder / "home.html"), Progress())
    return folder


@pytest.fixture
def site(first_site, tmp_path, monkeypatch):
    folder = Path(shutil.copytree(first_site, tmp_path / "site"))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture(scope="session")
def updates(exports, first_site):
    """Gives the update to a version, and measures each only once."""
    return cache(lambda name: update(linked(first_site), Progress(), {0: exports[name]}))
