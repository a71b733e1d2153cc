"""Designs whose sections are as short as can be. `python tests/finetuning/banners.py FOLDER` draws twenty."""

import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tracewind.core.bundled import font_file
from tracewind.core.page import Face

WIDTH, BAND = 768, 96
OPENINGS = ("Fresh", "Better", "Simple", "Local", "Honest", "Modern", "Quiet", "Bright")
THINGS = ("bread", "coffee", "tools", "books", "music", "maps", "plants", "bikes")
ENDINGS = ("every day", "for teams", "near you", "made here", "on demand", "since 1990")
PALE = ("#ffffff", "#fef3c7", "#dbeafe", "#dcfce7", "#fce7f3")
DARK = ("#111827", "#1e3a8a", "#14532d", "#7f1d1d", "#581c87")


def banner(seed):
    """A pale band over a dark one, each with a line of text."""
    chance, image = random.Random(seed), Image.new("RGB", (WIDTH, 2 * BAND))
    draw, pale, dark = ImageDraw.Draw(image), chance.choice(PALE), chance.choice(DARK)
    for top, ground, ink, weight in ((0, pale, dark, 700), (BAND, dark, "white", 400)):
        words = " ".join(map(chance.choice, (OPENINGS, THINGS, ENDINGS)))
        font = ImageFont.truetype(font_file(Face("inter", weight)), chance.choice((20, 24, 30)))
        draw.rectangle((0, top, WIDTH, top + BAND), ground)
        draw.text((chance.choice((24, 32, 48)), top + BAND / 2), words, ink, font, anchor="lm")
    return image


def draw_banners(folder, count):
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(count):
        banner(seed).save(folder / f"banner-{seed}@1x.png")
    return folder


if __name__ == "__main__":
    draw_banners(Path(sys.argv[1]), 20)
