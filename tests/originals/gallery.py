"""Pages that show known files, and a workspace that holds those files among their look-alikes."""

import colorsys
import io
import random
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image, ImageEnhance, ImageOps

from tracewind.core.bundled import font_file
from tracewind.core.page import Face

INKS = ("#111827", "#2563eb", "#dc2626", "#059669", "#7c3aed", "#6b7280", "#ea580c")
NEIGHBOURING_INKS = ("#374151", "#4f46e5", "#e11d48", "#0d9488", "#9333ea", "#4b5563", "#d97706")
HEADINGS = ("Plan the week", "Share a draft", "Track each order", "Meet the team", "Read the guide", "Close the books")
STYLE = f"""
@font-face {{ font-family: Inter; src: url({font_file(Face("inter", 400)).as_uri()}) }}
@font-face {{ font-family: Inter; font-weight: 700; src: url({font_file(Face("inter", 700)).as_uri()}) }}
body {{ margin: 0; font: 16px/24px Inter; color: #1f2937 }} img {{ display: block; flex: none }}
section {{ display: flex; justify-content: space-between; align-items: center; gap: 40px; padding: 40px 64px }}
h1 {{ font-size: 44px; line-height: 52px; margin: 0 }} h3 {{ font-size: 18px; margin: 14px 0 4px }} p {{ margin: 0 }}
.hero {{ position: relative; isolation: isolate; height: 300px; color: white }}
.hero img {{ position: absolute; inset: 0; z-index: -1; width: 100%; height: 100%; object-fit: cover }}
"""


@dataclass(frozen=True)
class Item:
    kind: str  # logo, icon, cutout, photo, avatar or backdrop.
    suffix: str
    data: bytes
    decoys: tuple[bytes, ...]
    style: str


def encoded(image, kind):
    file = io.BytesIO()
    image.save(file, kind, quality=88)
    return file.getvalue()


def rasterised(svg, width):
    return Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, width=width, skip_system_fonts=True))).convert("RGBA")


def recoloured(svg, turn):
    """Every colour's hue is turned by a share of the circle. Greys, which have none, get one."""

    def changed(match):
        digits = match[1] if len(match[1]) == 6 else "".join(each * 2 for each in match[1])
        hue, light, saturation = colorsys.rgb_to_hls(*(each / 255 for each in bytes.fromhex(digits)))
        if light < 0.95:
            light, saturation = min(max(light, 0.3), 0.7), max(saturation, 0.6)
        return "#" + bytes(round(255 * each) for each in colorsys.hls_to_rgb(hue + turn, light, saturation)).hex()

    return re.sub(r"""(?<=["': ])#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})(?=["';])""", changed, svg)


def logo(svg, chance):
    """`svg` names all its colours in hexadecimal."""
    decoys = tuple(recoloured(svg, turn).encode() for turn in (0.07, 0.3, 0.5, 0.85))
    return Item("logo", ".svg", svg.encode(), decoys, f"height:{chance.choice((32, 40, 48))}px;max-width:190px")


def cutout(svg, chance):
    forms = [encoded(rasterised(recoloured(svg, turn), 400), "PNG") for turn in (0.07, 0.3, 0.5, 0.85)]
    style = f"width:{chance.choice((80, 110, 140))}px"
    return Item("cutout", ".png", encoded(rasterised(svg, 400), "PNG"), tuple(forms), style)


def icon(svg, siblings, chance):
    """They draw in currentColor. The decoys are three siblings in the same ink, and itself in the next shade."""
    ink = chance.randrange(len(INKS))
    own, *others = (each.replace("currentColor", INKS[ink]).encode() for each in (svg, *siblings))
    decoys = (*others, svg.replace("currentColor", NEIGHBOURING_INKS[ink]).encode())
    return Item("icon", ".svg", own, decoys, f"width:{chance.choice((20, 24, 32, 40))}px")


def photo(image, kind, chance):
    """Its decoys are itself mirrored, tinted, brightened, and with a part retouched."""
    image = image.convert("RGB")
    image.thumbnail((1600, 1600))
    image = ImageEnhance.Brightness(image).enhance(0.55) if kind == "backdrop" else image
    retouched, side = image.copy(), min(image.size) // 5
    spot = (image.width // 2, image.height // 2 - side, image.width // 2 + side, image.height // 2)
    retouched.paste(ImageOps.invert(image.crop(spot)), spot)
    tinted = Image.fromarray((np.asarray(image) * (1.0, 0.92, 0.78) + (18, 0, 0)).clip(0, 255).astype(np.uint8))
    brighter = image.point(lambda level: 255 * (level / 255) ** 0.75)
    decoys = tuple(encoded(each, "JPEG") for each in (ImageOps.mirror(image), tinted, brighter, retouched))
    size, place = (
        chance.choice((48, 64, 96)),
        chance.choice(("center", "center", "left top", "right bottom", "30% 70%")),
    )
    shape = f"width:{chance.choice((240, 300))}px;height:{chance.choice((150, 200, 280))}px"
    styles = {
        "photo": f"{shape};object-fit:cover;object-position:{place};border-radius:{chance.choice((0, 12))}px",
        "avatar": f"width:{size}px;height:{size}px;object-fit:cover;border-radius:50%",
        "backdrop": "",
    }
    if kind == "photo" and chance.random() < 0.3:
        styles["photo"] += ";object-view-box:inset(10% 20% 15% 10%)"
    return Item(kind, ".jpg", encoded(image, "JPEG"), decoys, styles[kind])


def stock(items, folder, seed=0):
    """Writes all files under names that tell nothing. Gives the items' own paths, and their decoys'."""
    numbers = iter(random.Random(seed).sample(range(10_000), 5 * len(items)))
    folder.mkdir(parents=True, exist_ok=True)

    def written(item, data):
        (path := folder / f"{next(numbers)}{item.suffix}").write_bytes(data)
        return path

    originals = {item: written(item, item.data) for item in items}
    return originals, [written(item, data) for item in items for data in item.decoys]


def page(paths: dict[Item, Path], root: Path):
    """A row for every few items of a kind."""

    def cell(item, number):
        image = f'<img src="{paths[item].relative_to(root).as_posix()}" style="{item.style}">'
        words = f"<h3>{HEADINGS[number % len(HEADINGS)]}</h3><p>All of it in one place.</p>"
        if item.kind == "backdrop":
            return f"{image}<h1>Work that moves with you</h1>"
        return image if item.kind == "logo" else f"<div>{image}{words}</div>"

    rows = []
    looks = {"backdrop": 'class="hero"', "cutout": 'style="background:#fde68a"', "icon": 'style="background:#f3f4f6"'}
    for kind, most in (("logo", 5), ("backdrop", 1), ("icon", 5), ("photo", 3), ("cutout", 4), ("avatar", 5)):
        cells = [cell(item, number) for number, item in enumerate(each for each in paths if each.kind == kind)]
        starts = range(0, len(cells), most)
        rows += [f"<section {looks.get(kind, '')}>{''.join(cells[at : at + most])}</section>" for at in starts]
    return f"<!doctype html><style>{STYLE}</style>{''.join(rows)}"
