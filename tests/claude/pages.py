"""A design and its page, driven through the command line."""

import shutil
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from example_page import record_of, section_with
from scripted_model import MARK
from tracewind.core.bundled import font_file
from tracewind.core.page import Face

EXAMPLES = Path(__file__).parents[2] / "examples"
HEADLINE, NOTE = "Plan less, ship more", "Made with care in Lisbon"
SUBJECTS = ("Harbour", "Orchard", "Library", "Meadow", "Station", "Gallery", "Market", "Garden")


def eight_bands():
    image = Image.new("RGB", (768, 8 * 140), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(font_file(Face("inter", 700)), 32)
    for index, subject in enumerate(SUBJECTS):
        draw.rectangle((0, index * 140, 768, index * 140 + 140), ("#fef3c7", "#1e3a8a")[index % 2])
        draw.text((48, index * 140 + 50), f"Visit the {subject}", ("black", "white")[index % 2], font)
    return image


class Home:
    def __init__(self, tracewind, design):
        self._tracewind, self.design, self.path = tracewind, design, design.with_suffix(".html")

    @classmethod
    def of_example(cls, tracewind, name, folder):
        return cls(tracewind, Path(shutil.copy(EXAMPLES / name, folder / "home.png")))

    def generate(self, *options):
        return self._tracewind("generate", self.design, "--engine", "claude", "--debug", *options)

    def regenerate(self, *options):
        return self._tracewind("regenerate", self.path, "--engine", "claude", "--debug", *options)

    def draft(self):
        """The local engine's page, which is made in a folder of its own."""
        page = self.path.parent / "local" / self.path.name
        assert self._tracewind("generate", self.design, "-o", page).exit_code == 0
        return page.read_text("utf-8")

    def edit(self, old, new):
        """The last one, since the first may be the title."""
        before, after = self.text.rsplit(old, 1)
        self.path.write_text(before + new + after, "utf-8")

    def is_by_claude(self, words):
        return MARK in section_with(self.text, words)

    @property
    def text(self):
        return self.path.read_text("utf-8")

    @property
    def record(self):
        return record_of(self.path.parent, self.path.stem)

    @property
    def css(self):
        return (self.path.with_suffix(".assets") / "styles.css").read_text("utf-8")
