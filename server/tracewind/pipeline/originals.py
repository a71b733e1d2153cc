"""Search a page's project for the originals of its pictures."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tracewind.core.design import Design
from tracewind.core.page import Asset
from tracewind.core.progress import Progress
from tracewind.core.record import ASSETS_SUFFIX, RECORD_SUFFIX
from tracewind.core.scene import Scene
from tracewind.core.schema import AssetSource, Schema
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.listing import project_files
from tracewind.deliver.workspace import Workspace
from tracewind.originals import ENDINGS
from tracewind.originals.index import indexed
from tracewind.originals.library import Library
from tracewind.originals.mapping import mapped
from tracewind.pipeline.linking import Link
from tracewind.schema.assets import picture_digest

DIGEST = re.compile(rb'"([0-9a-f]{64})"')
UNPRINTABLE = re.compile(r"[\\\x00-\x1f\ud800-\udfff]")  # No URL could name such a file.
BUILT_FOLDERS = {"build", "dist", "out", "_site"}  # Where git does not ignore them, their copies come last.
SAME_PLACE = 0.8  # Of two boxes' union, that they share.


@dataclass(frozen=True)
class Originals:
    destination: Destination
    workspace: Workspace

    @classmethod
    def of(cls, link: Link) -> "Originals":
        return cls(link.destination, link.source.workspace)

    def file_of(self, source: AssetSource) -> Path | None:
        """The original, or else the crop. None if that is missing, or lies outside the workspace."""
        return self.workspace.file(self.destination.assets, source.original.path if source.original else source.file)

    def read(self, schema: Schema) -> tuple[Asset, ...]:
        """Those that the schema shows, under their paths from the assets folder."""
        files = {each.original.path: self.file_of(each) for each in schema.assets.values() if each.original}
        return tuple(Asset(path, file.read_bytes()) for path, file in files.items() if file)

    def mapped(self, scene: Scene, design: Design, progress: Progress) -> Scene:
        return mapped(scene, design, self.library(design, progress), self.path_of, progress)

    def path_of(self, file: Path) -> str:
        return relative_path(file, self.destination.assets)

    def library(self, design: Design, progress: Progress) -> Library:
        """Without any page's designs and crops, wherever they were copied to, and with each file's copies left out."""
        files = project_files(self.destination.page, self.workspace, (*ENDINGS, RECORD_SUFFIX))
        records = [path for path in files if path.name.endswith(RECORD_SUFFIX)]
        images = [path for path in files if not path.name.endswith(RECORD_SUFFIX) and _could_be_original(path)]
        if not images:
            return Library([])
        seen = {design.digest, *(digest for path in records for digest in _digests_in(path))}
        own, distinct = self.destination.page.resolve().parts, []

        def remoteness(path: Path) -> tuple[bool, int]:
            shared = next((at for at, (one, other) in enumerate(zip(path.parts, own, strict=False)) if one != other), 0)
            return not BUILT_FOLDERS.isdisjoint(path.parts[shared:]), -shared

        for path, entry in indexed(self.workspace.root, sorted(images, key=remoteness), progress):
            if entry.sha256 not in seen:
                seen.add(entry.sha256)
                distinct.append((path, entry))
        return Library(distinct)


def with_choices(schema: Schema, previous: Schema, design: Design) -> Schema:
    """What the user chose for a picture holds for as long as the design shows that picture."""

    def is_same(old: AssetSource, new: AssetSource) -> bool:
        in_place = old.box.iou(new.box) > SAME_PLACE and picture_digest(design, old.box) == old.digest
        return in_place or old.digest == new.digest

    chosen = [each for each in previous.assets.values() if each.chosen]
    changed = {
        name: new.model_copy(update={"original": old.original, "chosen": True})
        for name, new in schema.assets.items()
        for old in chosen
        if is_same(old, new)
    }
    return schema.model_copy(update={"assets": schema.assets | changed})


def is_nameable(path: Path) -> bool:
    return path.name.lower().endswith(ENDINGS) and not UNPRINTABLE.search(path.as_posix())


def _could_be_original(path: Path) -> bool:
    text = str(path)
    folder = text[: -len(path.name) - 1]
    is_ours = folder.endswith(".designs") or (folder.endswith(ASSETS_SUFFIX) and text.endswith(".webp"))
    return not is_ours and is_nameable(path)


def _digests_in(record: Path) -> set[str]:
    """Of its designs and of all that was written for it. A record too damaged to parse still tells them."""
    with suppress(OSError):
        return {digest.decode() for digest in DIGEST.findall(record.read_bytes())}
    return set()
