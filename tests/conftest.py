import os

import pytest
from PIL import Image, ImageDraw, ImageFont

from tracewind.core.bundled import font_file
from tracewind.core.page import Face


def pytest_configure():
    # No test, and no process that one starts, may reach a real account.
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_")]:
        del os.environ[name]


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
