"""A new export of a design, beside what the record keeps of the one before."""

from collections.abc import Sequence
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.core.record import Record
from tracewind.core.schema import Node
from tracewind.design.changes.likeness import OTHER_RENDERING, SAME_RENDERING, Tolerance, edges_alike, look_alike
from tracewind.pipeline.fingerprints import NOISE, at_css_size, cell_errors, picture_of, pixel_hash
from tracewind.pipeline.syncing.blanks import grounds
from tracewind.schema.assets import picture_digest

RIM = 3  # CSS pixels at a section's edge, into which compression and rounding smear its neighbour.
FEW_CELLS = 4  # Noise moves the means of most cells with text in them, and an edit moves those of a few.


class Exports:
    def __init__(self, record: Record, index: int, design: Design) -> None:
        self.design, self._record, self._index = design, record, index
        self._prints = {section.id: section.fingerprint for section in record.sections}
        self.sections = [node for node in record.tree.sections if node.design == index and node.id in self._prints]
        self._pictures = dict[str, Pixels | None]()
        self._pixel_hash = cache(partial(pixel_hash, design))
        self._errors = dict[str, NDArray[np.int64]]()

    @cached_property
    def new(self) -> Pixels:
        return at_css_size(self.design, self.design.box)

    @cached_property
    def old(self) -> Pixels | None:
        """Put together from the sections' pictures and the fills around them. None if a picture is lacking."""
        schema, box = self._record.tree, self._record.designs[self._index].box
        pixels = grounds(schema.root, schema.colours, (round(box.height), round(box.width)))
        for node in self.sections:
            if (picture := self._picture(node)) is None:
                return None
            shown = node.box.clipped(box)
            if shown.area:
                pixels[shown.window] = picture[shown.moved(-node.box.left, -node.box.top).window]
        return pixels

    def is_in(self, section: Node, box: Box, down: float) -> bool:
        """Whether the new box holds what the section did, so much lower, with nothing else but more or less room."""
        if section.id not in self._prints:
            return True  # The user added it to the layout, so it never was in a design.
        there = section.box.moved(0, down)
        if box == there and self._prints[section.id].pixels == self._pixel_hash(there):
            return True
        if (picture := self._picture(section)) is None:
            errors = cell_errors(self._prints[section.id], self.design, there)
            is_as_tall = abs(box.height - there.height) < RIM
            return is_as_tall and errors.max() <= NOISE and not 0 < np.count_nonzero(errors) <= FEW_CELLS
        box = box.clipped(self.design.box)
        new = self.new[box.window]
        rim = RIM if min(*picture.shape[:2], *new.shape[:2]) > 4 * RIM else 0
        if not new.size or (not down and new.shape == picture.shape and self._has_other_edges(section, picture, new)):
            return False
        top, bottom = min(there.top, box.top), max(there.bottom, box.bottom)

        def filled_up(pixels: Pixels, own: Box) -> Pixels:
            above, below = max(round(own.top - top), 0), max(round(bottom - own.top) - len(pixels), 0)
            return np.pad(pixels[rim : -rim or None, rim : -rim or None], ((above, below), (0, 0), (0, 0)), "edge")

        return look_alike(filled_up(picture, there), filled_up(new, box), self._tolerance(section))

    def is_part_at(self, section: Node, part: Box, right: float, down: float, but: Sequence[Box] = ()) -> bool:
        """Whether a part of the section stands so much further right and down, `but` for these boxes in it."""
        picture, inside = self._picture(section), section.box.grown(-RIM)
        if picture is None:
            return any(self._is_cut_out_at(node, right, down) for node in section.walk() if node.box.holds(part, RIM))
        if not section.box.holds(part, RIM):
            return False
        if (
            part == section.box
            and not (right or down)
            and self._has_other_edges(section, picture, self.new[part.window])
        ):
            return False
        if not part.share_in(inside):
            return True  # A sliver of the rim is no more than the section's edge.
        part = part.grown(RIM).clipped(inside).rounded()
        there = part.moved(round(right), round(down))
        if not part.area or not self.design.box.holds(there):
            return False
        old = picture[part.moved(-section.box.left, -section.box.top).window]
        new = self.new[there.window]
        if but:
            old = old.copy()
            for hole in (box.grown(RIM).moved(-part.left, -part.top).window for box in but):
                old[hole] = new[hole]
        return look_alike(old, new, SAME_RENDERING)

    def is_of_recorded_export(self, section: Node) -> bool:
        """False if it was regenerated from a later one."""
        return bool(self._prints[section.id].pixels or not self._prints[section.id].picture)

    def has_same_pixels(self, section: Node) -> bool:
        """In its old place. For a record of format 1, as far as the means tell."""
        known = self._prints[section.id].pixels
        return known == self._pixel_hash(section.box) if known else not self.cell_errors(section).any()

    def cell_errors(self, section: Node) -> NDArray[np.int64]:
        """In its old place, by row and column."""
        if section.id not in self._errors:
            then = self._prints[section.id]
            errors = cell_errors(then, self.design, section.box)
            self._errors[section.id] = errors.reshape(-1, min(then.columns, len(errors)))
        return self._errors[section.id]

    def is_exact(self, section: Node) -> bool:
        """Whether one other glyph in it would show."""
        return bool(self._prints[section.id].picture) and self._tolerance(section) is SAME_RENDERING

    def _is_cut_out_at(self, node: Node, right: float, down: float) -> bool:
        """A record of format 1 knows the pixels of a section's pictures, if not those of the section."""
        if not (source := self._record.tree.assets.get(node.asset or "")):
            return False
        box = source.box if source.box.share_in(node.box) else node.box  # Equal pictures share the first one's.
        return source.digest == picture_digest(self.design, box.moved(round(right), round(down)))

    def _picture(self, section: Node) -> Pixels | None:
        if section.id not in self._pictures and section.id in self._prints:
            self._pictures[section.id] = picture_of(self._prints[section.id], section.box)
        return self._pictures.get(section.id)

    def _has_other_edges(self, section: Node, old: Pixels, new: Pixels) -> bool:
        return self._tolerance(section) is SAME_RENDERING and old.shape == new.shape and not edges_alike(old, new, RIM)

    def _tolerance(self, section: Node) -> Tolerance:
        return SAME_RENDERING if self._prints[section.id].scale == self.design.scale else OTHER_RENDERING
