"""Counts how many of 50 originals are mapped among 200 look-alikes, and how many look-alikes are.

python benchmarks/look_alikes.py PHOTOS LOGOS ICONS [--seed N] [--keep FOLDER]

Each is a folder: of 20 or more JPEG photos, of SVG logos, and of an icon set that draws in currentColor.
Five pages are rendered in the browser and generated, and generated again after the originals are deleted.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from originals import gallery
from tracewind.browser.rendering import launched, opened, photograph
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate

EXPORTS = ((1, ".png"), (2, ".png"), (1, ".jpg"), (2, ".jpg"), (1, ".webp"))  # Scale and format, a page each.


def drawn_items(photos: Path, logos: Path, icons: Path, seed: int) -> list[list[gallery.Item]]:
    """Ten for each page."""
    chance = random.Random(seed)
    pictures = chance.sample(sorted(path for path in photos.rglob("*.jpg") if not path.is_symlink()), 20)
    texts = (path.read_text() for path in sorted(logos.rglob("*.svg")))
    marks = chance.sample([text for text in texts if gallery.recoloured(text, 0.5) != gallery.recoloured(text, 0)], 15)
    drawings = (path.read_text() for path in sorted(icons.glob("*.svg")))
    glyphs = list({gallery.rasterised(text, 24).tobytes(): text for text in drawings}.values())  # Sets have aliases.
    # Neighbours by name are the most alike: file-minus, file-minus-2, file-plus.
    runs = [glyphs[at : at + 4] for at in chance.sample(range(0, len(glyphs) - 4, 4), 15)]
    return [
        [
            *(gallery.logo(marks.pop(), chance) for _ in range(2)),
            gallery.cutout(marks.pop(), chance),
            *(gallery.icon(run.pop(1), run, chance) for run in (runs.pop() for _ in range(3))),
            *(gallery.photo(Image.open(pictures.pop()), k, chance) for k in ("photo", "photo", "avatar", "backdrop")),
        ]
        for _ in EXPORTS
    ]


def rendered(pages: list[dict[gallery.Item, Path]], root: Path) -> list[Path]:
    designs = []
    with launched() as browser:
        for number, (paths, (scale, suffix)) in enumerate(zip(pages, EXPORTS, strict=True)):
            (html := root / f"source-{number}.html").write_text(gallery.page(paths, root))
            designs.append(root / f"design-{number}@{scale}x{suffix}")
            with opened(browser, html, 1200, 800, scale) as tab:
                Image.fromarray(photograph(tab)).save(designs[-1], quality=85)
    return designs


def shown_by(design: Path) -> set[str]:
    output = generate(Request(design, design.with_suffix(".html"), force=True), Progress())
    return set(re.findall(r'src="images/([^"]+)"', output.record.page_text))


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("photos", "logos", "icons"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="an empty folder to work in")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TRACEWIND_CACHE"] = f"{scratch}/cache"
        root = (arguments.keep or Path(scratch, "site")).resolve()
        pages = drawn_items(arguments.photos, arguments.logos, arguments.icons, arguments.seed)
        originals, decoys = gallery.stock([item for page in pages for item in page], root / "images")
        (root / "package.json").write_text("{}")
        designs = rendered([{item: originals[item] for item in page} for page in pages], root)
        shown, wrong = [shown_by(design) for design in designs], {path.name for path in decoys}
        own = ((item, names) for page, names in zip(pages, shown, strict=True) for item in page)
        missed = [item for item, names in own if originals[item].name not in names]
        kinds = Counter(item.kind for item in missed)
        print(f"mapped {len(originals) - len(missed)} of {len(originals)} originals; missed {dict(kinds)}")
        print(f"mapped {len(wrong & set().union(*shown))} of {len(decoys)} decoys beside their originals", flush=True)
        for path in originals.values():
            path.unlink()
        print(f"mapped {len(set().union(*map(shown_by, designs)))} of {len(decoys)} decoys without them")


if __name__ == "__main__":
    main()
