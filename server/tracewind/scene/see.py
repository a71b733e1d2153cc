"""Measure a design: first its text, then the surfaces under it, then what is left."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.detections import Detections
from tracewind.core.geometry import Box
from tracewind.core.progress import Progress, Stage
from tracewind.core.scene import Lettering, Scene, Surroundings
from tracewind.scene.shapes.cards import join_photos, join_tiles, stacked
from tracewind.scene.shapes.crops import crop_pictures
from tracewind.scene.shapes.parts import Parts
from tracewind.scene.shapes.patches import local_change
from tracewind.scene.shapes.peers import dress_surfaces_alike
from tracewind.scene.shapes.pictures import sort_parts
from tracewind.scene.shapes.plate import at_css_size, make_plate
from tracewind.scene.shapes.residue import find_residue
from tracewind.scene.shapes.shadows import without_cast_shadow
from tracewind.scene.shapes.surfaces import find_surfaces
from tracewind.scene.shapes.unread import unread_lines
from tracewind.scene.system_bars import without_system_bars
from tracewind.scene.text import ocr
from tracewind.scene.text.faces import Phrase
from tracewind.scene.text.ink import is_lossy, separate
from tracewind.scene.text.lines import fit_lines, stand_ins
from tracewind.scene.text.paragraphs import join_paragraphs
from tracewind.scene.text.peers import follow_peers
from tracewind.scene.text.phrases import split_columns


def see(
    design: Design,
    progress: Progress,
    corrections: Corrections,
    around: Surroundings | None = None,
    detect: Callable[[], Detections] = Detections,
    letterings: tuple[Lettering, ...] = (),
) -> Scene:
    progress.enter(Stage.READ)
    readings, phrases, lossy = _read(design, progress, corrections.boxes("picture"))

    progress.enter(Stage.FIT)
    with ThreadPoolExecutor(1) as pool:  # Fitting and measuring leave the second core idle.
        detecting = pool.submit(detect)
        known = around.letterings if around else letterings
        lines = follow_peers(fit_lines(phrases, progress, corrections.font, known, lossy=lossy))

        progress.enter(Stage.MEASURE)
        page = around.box if around else design.box
        plate = make_plate(design, (word for line in lines for word in line.words), lossy=design.is_jpeg or lossy)
        plate = without_cast_shadow(plate)
        change = local_change(plate.pixels)
        tiles = find_surfaces(plate, change, progress, around.ground if around else None)
        surfaces = stacked(join_tiles(tiles.found, tiles.ground, page), plate.pixels)
        residue = find_residue(plate, tiles.ground, surfaces, change)
        detected = detecting.result()
    progress.check()
    parts = Parts(
        page,
        residue,
        lines,
        surfaces,
        residue.rules,
        residue.blobs,
        unread=unread_lines(readings, lines),
        detected=detected,
    )
    sort_parts(parts, corrections, progress, whole_page=around is None)
    pictures = crop_pictures(parts, design, plate)
    surfaces = dress_surfaces_alike(join_photos(parts.surfaces, pictures, page)) + parts.rules
    texts = join_paragraphs(parts.lines, [each.box for each in surfaces] + [each.outline for each in pictures])
    scene = Scene(
        design.box, tiles.ground, tuple(texts), tuple(surfaces), tuple(pictures), stand_ins(parts.lines), detected
    )
    return scene if around else without_system_bars(scene, readings)


def _read(design: Design, progress: Progress, pictures: Sequence[Box]) -> tuple[list[ocr.Reading], list[Phrase], bool]:
    """The lines outside the pictures, their phrases, and whether their ink shows lossy compression.

    Each line is measured while the next are being spelt.
    """
    readings, inks, phrases = [], [], []
    for reading in ocr.read(design, at_css_size(design.pixels, design), progress):
        if all(reading.box.share_in(box) < 0.5 for box in pictures):
            readings.append(reading)
            if reading.text and (ink := separate(design, reading)):
                inks.append(ink)
                phrases += split_columns(ink)
    return readings, phrases, is_lossy(inks)
