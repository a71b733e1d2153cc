"""Show another file for a picture, or its crop again, because the user says so."""

from dataclasses import replace
from pathlib import Path

from tracewind.core.design import Design, Pixels
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress, Stage
from tracewind.core.scene import Picture
from tracewind.core.schema import Original
from tracewind.originals.framing import framed
from tracewind.originals.index import indexed
from tracewind.originals.library import Library
from tracewind.originals.matching import matches
from tracewind.originals.suspects import Suspect
from tracewind.pipeline.linking import Link
from tracewind.pipeline.originals import Originals, is_nameable
from tracewind.pipeline.pictures.shown import Shown, shown_as
from tracewind.pipeline.revise import seen_again
from tracewind.pipeline.rework import Rework
from tracewind.pipeline.syncing.rewriting import Printer, carried, with_sections
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import Update
from tracewind.scene.icons.cut_out import cut_out
from tracewind.writers.write import encode_assets

SAME_BACKDROP = 0.8  # Of two boxes' union, that they share.


def alternatives(link: Link, node_id: str, progress: Progress) -> list[Path]:
    """All of the project's pictures but the one that is shown, those first that look most like the design's."""
    shown, originals = shown_as(link, node_id), Originals.of(link)
    design, _ = link.load_design(shown.section.design)
    ranked = originals.library(design, progress).by_likeness(_as_seen(shown, design))
    current = originals.file_of(shown.source)
    return [path for path in ranked if path != current]


def choose_file(link: Link, node_id: str, file: Path, progress: Progress) -> Rework:
    progress.enter(Stage.LOAD)
    shown, workspace = shown_as(link, node_id), link.source.workspace
    path = workspace.file(file.parent, file.name)
    if not path:
        raise TracewindError(
            f"{file} is not a file in {workspace.root}. Copy it into that folder, and choose it there."
        )
    images = indexed(workspace.root, [str(path)], progress) if is_nameable(str(path)) else []
    if not images:
        raise TracewindError(
            f"{file.name} is no picture that a page can show. Choose an SVG, PNG, JPEG, WebP, AVIF or GIF."
        )
    design, _ = link.load_design(shown.section.design)
    box, name = shown.node.box, Originals.of(link).path_of(path)
    suspect = Suspect(box, Picture(box, _as_seen(shown, design), "photo", shown.node.paint.radius))
    over = [each.box for each in shown.node.walk() if each is not shown.node and (not each.children or each.paint.fill)]
    if found := matches(design, Library(images), suspect, over, design.box):
        original = framed(name, found[0].place, box, opaque=found[0].opaque)
    else:
        fills = shown.source.kind == "backdrop" or (shown.source.kind == "photo" and bool(images[0].colours))
        original = Original(path=name, fit="cover" if fills else "contain")
    return _changed(link, shown, original, None, f"Showing {path.name}")


def choose_crop(link: Link, node_id: str, progress: Progress) -> Rework:
    progress.enter(Stage.LOAD)
    shown = shown_as(link, node_id)
    is_there = link.source.workspace.file(link.destination.assets, shown.source.file)
    return _changed(link, shown, None, None if is_there else _cut(link, shown, progress), "Showing the crop")


def _cut(link: Link, shown: Shown, progress: Progress) -> Pixels:
    design, _ = link.load_design(shown.section.design)
    pixels = _as_seen(shown, design)
    if shown.source.kind == "backdrop":  # Only measuring it again can paint out the words.
        corrections = link.record.designs[shown.section.design].corrections.within(shown.section.box)
        pictures = seen_again(design, shown.section, link.record.tree, corrections, progress).pictures
        same = [each for each in pictures if each.box.iou(shown.node.box) > SAME_BACKDROP]
        if not same:
            raise TracewindError("The design no longer has this backdrop. Update the page from it (tracewind sync).")
        return same[0].pixels
    bare = None if shown.source.kind == "photo" else cut_out(pixels)
    return pixels if bare is None else bare


def _as_seen(shown: Shown, design: Design) -> Pixels:
    box = shown.node.box.clipped(design.box)
    if not (pixels := design.pixels[box.scaled(design.scale).window]).size:
        raise TracewindError("The design no longer has this picture. Update the page from it (tracewind sync).")
    return pixels


def _changed(link: Link, shown: Shown, original: Original | None, crop: Pixels | None, summary: str) -> Rework:
    """The change is merged like a design's, so the user's alt text and classes stay."""
    record, source = link.record, shown.source.model_copy(update={"original": original, "chosen": True})
    schema = record.tree.model_copy(update={"assets": record.tree.assets | {shown.name: source}})
    old, new = (Printer(each, link.destination.assets_from_page) for each in (record.tree, schema))
    sections = {each.id: each for each in record.written} | {
        each.id: carried(each, old, new) for each in record.sections
    }
    files = {} if crop is None else {each.file: each.data for each in encode_assets(schema, {shown.name: crop})}
    update = Update(link, with_sections(record, new, sections, reframed=False), files)
    tag = link.alignment.section(shown.section.id).nodes.get(shown.node.id)
    image = tag if not tag or tag.name == "img" else next(iter(tag.children), tag)
    # Where the user had pointed this very image elsewhere, their later word counts.
    overruled = {
        each.id for each in Settlement(update).disputes if image and each.span and each.span.overlaps(image.opening)
    }
    settlement = Settlement(update, lambda dispute: "design" if dispute in overruled else None)
    return replace(
        settlement.rework, summary=summary + ", except where your edits conflict" * bool(settlement.disputes)
    )
