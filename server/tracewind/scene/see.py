"""Measure a design: first its text, then the surfaces under it, then what is left."""

from statistics import median

from tracewind.core.design import Design
from tracewind.core.progress import Progress, Stage
from tracewind.core.scene import Scene
from tracewind.scene.shapes.cards import join_photos, join_tiles
from tracewind.scene.shapes.pictures import cut_out, sort_parts
from tracewind.scene.shapes.plate import at_css_size, make_plate
from tracewind.scene.shapes.residue import find_residue
from tracewind.scene.shapes.surfaces import find_surfaces
from tracewind.scene.text import ocr
from tracewind.scene.text.ink import separate
from tracewind.scene.text.lines import fit_lines
from tracewind.scene.text.paragraphs import join_paragraphs

LOSSY_NOISE = 1.5  # Of 255, beside the ink of most lines.


def see(design: Design, progress: Progress) -> Scene:
    progress.enter(Stage.READ)
    readings = ocr.read(design, at_css_size(design.pixels, design), progress)

    progress.enter(Stage.FIT)
    inks = [ink for reading in readings if (ink := separate(design, reading))]
    lines = fit_lines(inks, progress)

    progress.enter(Stage.MEASURE)
    lossy = not inks or median(ink.noise for ink in inks) > LOSSY_NOISE
    plate = make_plate(design, (word for line in lines for word in line.words), lossy=lossy)
    tiles = find_surfaces(plate, progress)
    surfaces = join_tiles(tiles.found, tiles.ground, design.box)
    residue = find_residue(plate, tiles.ground, surfaces, tiles.change)
    progress.check()
    parts = sort_parts(design.box, residue, lines, surfaces)
    pictures = cut_out(parts, design, plate)
    surfaces = join_photos(parts.surfaces, pictures, design.box) + parts.rules
    texts = join_paragraphs(parts.lines, [each.box for each in surfaces] + [each.box for each in pictures])
    return Scene(design.box, tiles.ground, tuple(texts), tuple(surfaces), tuple(pictures))
