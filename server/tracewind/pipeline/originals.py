"""Search a page's project for the originals of its pictures."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tracewind.core.design import Design
from tracewind.core.page import Asset
from tracewind.core.progress import Progress
from tracewind.core.record import ASSETS_SUFFIX, RECORD_SUFFIX
from tracewind.core.scene import Scene
from tracewind.core.schema import AssetSource, Schema
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.listing import project_file_names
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
        files = project_file_names(self.destination.page, self.workspace, (*ENDINGS, RECORD_SUFFIX))
        if not (images := [name for name in files if _could_be_original(name)]):
            return Library([])
        records = (Path(name) for name in files if name.endswith(RECORD_SUFFIX))
        seen = {design.digest, *(digest for path in records for digest in _digests_in(path))}
        own, distinct = self.destination.page.parent.resolve().parts, []

        @cache
        def remoteness(folder: str) -> tuple[bool, int]:
            parts = Path(folder).parts
            shared = sum(parts[: depth + 1] == own[: depth + 1] for depth in range(len(own)))
            return not BUILT_FOLDERS.isdisjoint(parts[shared:]), -shared

        nearest_first = sorted(images, key=lambda name: remoteness(name.rpartition(os.sep)[0]))
        for entry in indexed(self.workspace.root, nearest_first, progress):
            if entry.sha256 not in seen:
                seen.add(entry.sha256)
                distinct.append(entry)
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


def is_nameable(name: str) -> bool:
    return name.lower().endswith(ENDINGS) and not UNPRINTABLE.search(name.replace(os.sep, "/"))


def _could_be_original(name: str) -> bool:
    folder = name.rpartition(os.sep)[0]
    is_ours = folder.endswith(".designs") or (folder.endswith(ASSETS_SUFFIX) and name.endswith(".webp"))
    return not is_ours and is_nameable(name)


def _digests_in(record: Path) -> set[str]:
    """Of its designs and of all that was written for it. A record too damaged to parse still tells them."""
    with suppress(OSError):
        return {digest.decode() for digest in DIGEST.findall(record.read_bytes())}
    return set()
