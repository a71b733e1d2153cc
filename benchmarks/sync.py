"""Times an update after a change to one section against converting the whole design again.

python benchmarks/sync.py [DESIGN...]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from convert import EXAMPLE, medians
from PIL import Image, ImageOps

from tracewind.cli.linked import linked_page
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate
from tracewind.pipeline.rework import Delivery
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import update


def compare(path: Path, folder: Path) -> tuple[float, float]:
    """The change is the first text of the section of middling height, with its colours inverted."""
    page, changed = folder / "page.html", folder / "changed.png"
    record = generate(Request(Path(shutil.copy(path, folder)), page), Progress()).record
    sections = sorted((node for node in record.tree.sections if node.text), key=lambda node: node.box.height)
    text = next(node for node in sections[len(sections) // 2].walk() if node.runs)
    image, box = Image.open(path).convert("RGB"), text.box.scaled(record.designs[0].scale).rounded()
    image.paste(ImageOps.invert(image.crop(box)), box)
    image.save(changed)
    request = Request(changed, folder / "fresh.html", record.designs[0].scale, force=True)

    def updating() -> None:
        Delivery.prepare(Settlement(update(linked_page(page), Progress(), {0: changed})).rework)

    def converting() -> None:
        generate(request, Progress())

    return medians(updating, converting)


def main() -> None:
    print(f"{'design':40} {'update':>9} {'conversion':>11} {'ratio':>6}")
    for path in [Path(name) for name in sys.argv[1:]] or [EXAMPLE]:
        with tempfile.TemporaryDirectory() as folder:
            ours, whole = compare(path, Path(folder))
        print(f"{str(path)[-40:]:40} {ours:7.2f} s {whole:9.2f} s {ours / whole:6.2f}", flush=True)


if __name__ == "__main__":
    main()
