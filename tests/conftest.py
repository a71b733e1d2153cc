import os
import shutil
import signal
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import pytest_asyncio
from lsprotocol import types
from PIL import Image, ImageDraw, ImageFont

from buffers import Buffer, capabilities
from lsp_client import running_editor
from tracewind.core.bundled import font_file
from tracewind.core.page import Face
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate

EXAMPLE = Path(__file__).parent.parent / "examples/landing.png"


def pytest_configure():
    # No test, and no process that one starts, may reach a real account.
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_")]:
        del os.environ[name]
    # A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share costly fixtures, so one worker runs them all."""
    for item in items:
        place = item.path.relative_to(Path(__file__).parent).parts[0]
        item.add_marker(pytest.mark.xdist_group("test_lsp" if place.startswith("test_lsp") else place))


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["TRACEWIND_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def design_file(tmp_path):
    """A small design, alone in its folder. Its headline is "Plan less, ship more"."""
    image = Image.new("RGB", (768, 360), "white")
    draw = ImageDraw.Draw(image)
    bold, plain = (font_file(Face("inter", weight)) for weight in (700, 400))
    draw.text((48, 64), "Plan less, ship more", "#111827", ImageFont.truetype(bold, 40))
    draw.text((48, 132), "See the next quarter of every team on one page.", "#4b5563", ImageFont.truetype(plain, 18))
    draw.rectangle((0, 260, 768, 360), "#111827")
    draw.text((48, 298), "Made with care in Lisbon", "white", ImageFont.truetype(plain, 16))
    path = tmp_path / "home.png"
    image.save(path)
    return path


@pytest.fixture(scope="session")
def converted_site(tmp_path_factory):
    """The example, converted once. Tests change only copies of it."""
    folder = tmp_path_factory.mktemp("converted")
    design = Path(shutil.copy(EXAMPLE, folder / "home.png"))
    generate(Request(design, folder / "home.html"), Progress())
    return folder


@pytest.fixture
def site(converted_site, tmp_path):
    return Path(shutil.copytree(converted_site, tmp_path / "site"))


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def editors():
    """Gives a running editor for a position encoding, and starts each only once."""
    async with AsyncExitStack() as stack:
        started = {}

        async def editor_for(encoding):
            if encoding not in started:
                started[encoding] = await stack.enter_async_context(running_editor(capabilities(encoding)))
            return started[encoding]

        yield editor_for


@pytest.fixture
def encoding():
    return "utf-16"


@pytest_asyncio.fixture(loop_scope="session")
async def site_editor(editors, encoding, site):
    editor = await editors(encoding)
    editor.reset()
    folders = [types.WorkspaceFolder(site.as_uri(), "site")]
    editor.change_folders(added=folders, removed=[])
    yield editor
    for buffer in list(editor.buffers.values()):
        buffer.close()
    editor.change_folders(added=[], removed=folders)


@pytest_asyncio.fixture(loop_scope="session")
async def home(site_editor, site):
    """The site's page, open in an editor."""
    return Buffer(site_editor, site / "home.html")
