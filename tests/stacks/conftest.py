import json
from dataclasses import replace

import pytest

from tools import running_browser
from tracewind.core.progress import Progress
from tracewind.pipeline import convert
from tracewind.pipeline.generate import Request, generate

from . import designs
from .words import CODE_LIKE


@pytest.fixture(scope="session")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    with running_browser() as browser:
        pages = {"home": designs.home(), "visit": designs.visit()}
        return {name: designs.photograph(browser, page, folder / f"{name}.png") for name, page in pages.items()}


@pytest.fixture(scope="session")
def make(exports):
    """Generates a page from a design, which is measured only once. Two of its texts look like code."""
    scenes, look = {}, convert.look

    def remembered(design, *arguments):
        if design.digest not in scenes:
            scene = look(design, *arguments)
            scenes[design.digest] = replace(scene, texts=tuple(map(_reworded, scene.texts)))
        return scenes[design.digest]

    def make_page(name, page, **options):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(convert, "look", remembered)
            make_page.outputs.append(generate(Request(exports[name], page, **options), Progress()))
        return page

    make_page.outputs = []
    return make_page


@pytest.fixture
def package(tmp_path):
    """Makes a bare project with these dependencies and folders."""

    def make_package(*dependencies, folders=()):
        versions = dict(each.rpartition("=")[::2] if "=" in each else (each, "latest") for each in dependencies)
        (tmp_path / "package.json").write_text(json.dumps({"dependencies": versions}))
        for folder in folders:
            (tmp_path / folder).mkdir(parents=True)
        return tmp_path

    return make_package


def _reworded(text):
    words = next((new for start, new in CODE_LIKE.items() if text.words.startswith(start)), None)
    return replace(text, spans=(replace(text.spans[0], text=words),)) if words else text
