import shutil
from pathlib import Path

import pytest
import skimage
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps

from originals.gallery import rasterised
from tracewind.core.bundled import font_file
from tracewind.core.page import Face
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate

PHOTOS = Path(skimage.__file__).parent / "data"
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">
<circle cx="20" cy="20" r="16" fill="#2563eb"/><path d="M20 44 32 18 44 44z" fill="#f59e0b"/></svg>"""


def photo(name):
    return Image.open(PHOTOS / name).convert("RGB")


def backdrop():
    return ImageEnhance.Brightness(photo("rocket.jpg").resize((960, 640), Image.Resampling.BICUBIC)).enhance(0.7)


def shop_design(words="Roasted every morning"):
    """A logo, a headline on a backdrop, and the left part of a photo beside some words."""
    image = Image.new("RGB", (800, 620), "white")
    mark, draw = rasterised(LOGO, 48), ImageDraw.Draw(image)
    bold, plain = (font_file(Face("inter", weight)) for weight in (700, 400))
    image.paste(mark, (40, 16), mark)
    draw.text((660, 30), "Contact us", "#111827", ImageFont.truetype(plain, 16))
    image.paste(ImageOps.fit(backdrop(), (800, 240)), (0, 80))
    draw.text((40, 170), "Coffee worth the trip", "white", ImageFont.truetype(bold, 36))
    image.paste(ImageOps.fit(photo("coffee.png"), (220, 220), centering=(0, 0.5)), (40, 360))
    draw.text((300, 430), words, "#111827", ImageFont.truetype(bold, 24))
    draw.text((300, 470), "We buy from four farms and no others.", "#4b5563", ImageFont.truetype(plain, 16))
    return image


@pytest.fixture(scope="session")
def mapped_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mapped")
    (images := folder / "images").mkdir()
    (images / "our logo.svg").write_text(LOGO)
    (images / "green.svg").write_text(LOGO.replace("#2563eb", "#059669"))
    photo("coffee.png").save(images / "cup.jpg", quality=92)
    photo("chelsea.png").save(images / "cat.jpg")
    backdrop().save(images / "launch.jpg", quality=92)
    shop_design().save(folder / "home.png")
    generate(Request(folder / "home.png", folder / "home.html", 1), Progress())
    return folder


@pytest.fixture
def site(mapped_site, tmp_path):
    return Path(shutil.copytree(mapped_site, tmp_path / "site"))
