"""Measure a design: first its text, then the surfaces under it, then what is left."""

from collections.abc import Sequence
from statistics import median

from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.progress import Progress, Stage
from tracewind.core.scene import Lettering, Scene
from tracewind.scene.shapes.cards import join_photos, join_tiles
from tracewind.scene.shapes.patches import local_change
from tracewind.scene.shapes.pictures import cut_out, sort_parts
from tracewind.scene.shapes.plate import at_css_size, make_plate
from tracewind.scene.shapes.residue import find_residue
from tracewind.scene.shapes.surfaces import find_surfaces
from tracewind.scene.text import ocr
from tracewind.scene.text.ink import separate
from tracewind.scene.text.lines import fit_lines
from tracewind.scene.text.paragraphs import join_paragraphs

LOSSY_NOISE = 1.5  # Of 255, beside the ink of most lines.


def see(design: Design, progress: Progress, corrections: Corrections, known: Sequence[Lettering] = ()) -> Scene:
    """`known` are the text styles of the page that the design is a part of."""
    progress.enter(Stage.READ)
    readings = ocr.read(design, at_css_size(design.pixels, design), progress)

    progress.enter(Stage.FIT)
    unread = corrections.boxes("picture")
    readings = [each for each in readings if all(each.box.share_in(box) < 0.5 for box in unread)]
    inks = [ink for reading in readings if (ink := separate(design, reading))]
    lines = fit_lines(inks, progress, corrections.font, known)

    progress.enter(Stage.MEASURE)
    lossy = not inks or median(ink.noise for ink in inks) > LOSSY_NOISE
    plate = make_plate(design, (word for line in lines for word in line.words), lossy=lossy)
    change = local_change(plate.pixels)
    tiles = find_surfaces(plate, change, progress)
    surfaces = join_tiles(tiles.found, tiles.ground, design.box)
    residue = find_residue(plate, tiles.ground, surfaces, change)
    progress.check()
    parts = sort_parts(design.box, residue, lines, surfaces, corrections)
    pictures = cut_out(parts, design, plate)
    surfaces = join_photos(parts.surfaces, pictures, design.box) + parts.rules
    texts = join_paragraphs(parts.lines, [each.box for each in surfaces] + [each.box for each in pictures])
    return Scene(design.box, tiles.ground, tuple(texts), tuple(surfaces), tuple(pictures))
