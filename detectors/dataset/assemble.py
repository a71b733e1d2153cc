"""Fetch the packages of sources.toml and render the shipped detectors' data set. Needs npm and Debian 12's apt.

python detectors/dataset/assemble.py FOLDER [--validation-only]    # FOLDER/data is what `tracewind train` takes
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from PIL import Image

from tracewind.training.pages.engine import make_data
from tracewind.training.pages.materials import Materials
from tracewind.training.pages.planning import Source

PHOTO_SIDE = 900  # Pixels; larger photos only take longer to decode.
LEAST_PHOTO_SIDE = 100
MOST_DRAWING_BYTES = 60_000


def fetch_npm(package: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", package], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            archive.extractall(scratch, filter="data")
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(next(path for path in Path(scratch).iterdir() if path.is_dir()), folder)


def fetch_debian(package: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "download", "-qq", package], cwd=scratch, check=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["dpkg", "-x", next(Path(scratch).glob("*.deb")), folder], check=True)


def matching(folder: Path, entry: dict[str, Any], key: str) -> list[Path]:
    return sorted({path.resolve() for pattern in entry.get(key, ()) for path in folder.glob(pattern) if path.is_file()})


def fetch(entry: dict[str, Any], folder: Path) -> None:
    if "npm" in entry:
        fetch_npm(entry["npm"], folder)
    else:
        fetch_debian(entry["debian"], folder)
    for place, package in entry.get("needs", {}).items():
        fetch_npm(package, folder / place)
    for pattern, place in entry.get("replace", {}).items():
        for page in matching(folder, entry, "pages"):
            unsigned = re.sub(r'\s(integrity|crossorigin)=".*?"', "", page.read_text())  # Files fail these checks.
            page.write_text(re.sub(pattern, (folder / place).as_uri(), unsigned))


def lend(entry: dict[str, Any], folder: Path, materials: Path) -> None:
    def target(kind: str, number: int, suffix: str) -> Path:
        (materials / kind).mkdir(parents=True, exist_ok=True)
        return materials / kind / f"{folder.name}-{number}{suffix}"

    for kind in ("photos", "portraits", "screenshots", "cutouts"):
        mode, suffix = ("RGBA", ".png") if kind == "cutouts" else ("RGB", ".jpg")
        for number, path in enumerate(matching(folder, entry, kind)):
            with Image.open(path) as image:
                if min(image.size) >= LEAST_PHOTO_SIDE:
                    image.thumbnail((PHOTO_SIDE, PHOTO_SIDE))
                    image.convert(mode).save(target(kind, number, suffix))
    if components := [path for path in matching(folder, entry, "drawings") if path.stat().st_size < MOST_DRAWING_BYTES]:
        printed = subprocess.check_output(["node", Path(__file__).with_name("drawings.cjs"), *components])
        for number, svg in enumerate(json.loads(printed)):
            target("drawings", number, ".svg").write_text(svg)
    for kind in ("icons", "logos", "fonts"):
        for number, path in enumerate(matching(folder, entry, kind)):
            shutil.copy(path, target(kind, number, path.suffix))
    for number, path in enumerate(matching(folder, entry, "prose")):
        paragraphs = re.findall(r'<div class="para">(.*?)</div>', path.read_text(), flags=re.DOTALL)
        target("prose", number, ".txt").write_text(re.sub(r"<.*?>|&\w+;", "", " ".join(paragraphs), flags=re.DOTALL))


def main(root: Path, *, validation_only: bool) -> None:
    manifest = tomllib.loads(Path(__file__).with_name("sources.toml").read_text())
    entries = [
        entry for entry in manifest["source"] if not validation_only or entry.get("validation") or "fonts" in entry
    ]
    (root / "materials").mkdir(parents=True, exist_ok=True)
    sources = []
    for entry in entries:
        name = re.sub(r"[^\w.]+", "-", entry.get("npm") or entry["debian"].split("=")[0]).strip("-")
        folder = root / "sources" / name
        if not folder.exists():
            fetch(entry, folder)
            lend(entry, folder, root / "materials")
        pages = matching(folder, entry, "pages")
        random.Random(name).shuffle(pages)
        chosen = tuple(pages[: entry.get("most")])
        sources.append(Source(name, folder, chosen, entry.get("validation", False), entry.get("variants", 1)))
    os.environ["XDG_DATA_HOME"] = str(root / "materials")  # Chromium finds its fonts/ there.
    materials = Materials.in_folder(root / "materials")
    composed = 0 if validation_only else manifest["composed"]
    print(make_data(sources, root / "data", composed=composed, materials=materials, seed=0, report=print))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--validation-only", action="store_true", help="enough to measure, and not to train")
    asked = parser.parse_args()
    main(asked.folder.resolve(), validation_only=asked.validation_only)
