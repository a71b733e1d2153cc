import shutil
from dataclasses import replace

import pytest
from PIL import Image

from example_page import record_of
from tracewind.core.page import Asset
from tracewind.core.progress import Progress
from tracewind.pipeline import generate
from tracewind.writers.write import write

from .workspaces import laid_out


@pytest.fixture(scope="session")
def example(converted_site):
    """The example's schema and page, as the engine hands them on."""
    schema = record_of(converted_site).tree
    assets = tuple(Asset(path.name, path.read_bytes()) for path in (converted_site / "home.assets").glob("*.webp"))
    return schema, replace(write(schema, {}), assets=assets)


@pytest.fixture
def generated(example, converted_site, tmp_path):
    """Lays out files, and generates the example among them without measuring it again. Gives the page."""

    def generated(files=(), name="home.html", colours=(), force=False):
        page = laid_out(tmp_path, dict(files)) / name
        design = page.with_suffix(".png")
        page.parent.mkdir(parents=True, exist_ok=True)
        if page.stem == "home":
            shutil.copy(converted_site / "home.png", design)
        else:  # Another file, and so another design.
            Image.open(converted_site / "home.png").save(design, compress_level=1)
        schema = example[0].model_copy(update={"colours": example[0].colours | dict(colours)})
        written = replace(write(schema, {}), assets=example[1].assets)
        request = generate.Request(design, page, force=force)
        generate.write(request, generate.assembled(request, generate.begin(request, Progress()), schema, written))
        return page

    return generated
