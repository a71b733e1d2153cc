"""The local engine: a Design in, its Schema and Page out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tracewind.core.corrections import NO_CORRECTIONS, Corrections
from tracewind.core.design import Design
from tracewind.core.page import Page
from tracewind.core.progress import Progress, Stage
from tracewind.core.schema import Schema
from tracewind.core.typefaces import offering
from tracewind.pipeline.originals import Originals, with_choices
from tracewind.pipeline.seeing import chosen_detectors, look
from tracewind.scene.text.ocr import models
from tracewind.schema.identity import inherit_ids
from tracewind.schema.plan import plan_page
from tracewind.writers.write import write


@dataclass(frozen=True)
class Conversion:
    schema: Schema
    page: Page


def convert(
    design: Design,
    progress: Progress,
    previous: Schema | None = None,
    corrections: Corrections = NO_CORRECTIONS,
    weights: Sequence[Path] = (),
    originals: Originals | None = None,
) -> Conversion:
    with offering(previous.type.own if previous else ()):
        scene = look(design, progress, corrections, weights)
    scene = originals.mapped(scene, design, progress) if originals else scene
    progress.enter(Stage.PLAN)
    planned = plan_page(scene, design, corrections)
    schema = planned.schema
    if previous:
        schema = with_choices(schema, previous, design)
        schema = inherit_ids(schema, previous, previous.root).model_copy(update={"pinned": previous.pinned})
    progress.enter(Stage.WRITE)
    return Conversion(schema, write(schema, planned.pictures))


def warm_up() -> None:
    """Loads the models, so that the first conversion need not."""
    models()
    chosen_detectors()
