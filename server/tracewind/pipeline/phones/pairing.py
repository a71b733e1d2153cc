"""Give a page the narrow layouts that its phone design shows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.page import Page
from tracewind.core.progress import Progress
from tracewind.core.scene import Lettering, Scene
from tracewind.core.schema import Schema
from tracewind.core.typefaces import offering
from tracewind.pipeline.adopting import without_unused
from tracewind.pipeline.seeing import look
from tracewind.scene.text.lines import width
from tracewind.scene.text.paragraphs import UNBROKEN
from tracewind.schema.pairing.bars import with_menu_button_apart
from tracewind.schema.pairing.keeping import desktop_only
from tracewind.schema.pairing.pair import pair
from tracewind.schema.pairing.view import View
from tracewind.schema.pairing.words import Piece, lettering_of
from tracewind.schema.plan import Plan, plan_page
from tracewind.writers.write import write

LEAST_SHARED = 0.3  # Of the letters of the less wordy design. A header and a footer alone seldom reach it.


def paired(
    design: Design,
    schema: Schema,
    phone: Design,
    corrections: Corrections,
    progress: Progress,
    weights: Sequence[Path] = (),
) -> Plan:
    """The pictures are those that only the phone shows. The areas of the `corrections` are the desktop's own."""
    if schema.pinned:
        raise TracewindError("A pinned page looks the same at every width. For a phone design, use the flow layout.")
    progress.on_news("Measuring the phone design")
    letterings = tuple(lettering_of(style, schema) for style in schema.type.styles.values())
    choices = corrections.model_copy(update={"areas": ()})
    with offering(schema.type.own):
        scene = look(phone, Progress(cancel=progress.cancel), choices, weights, letterings)
    return paired_with_scene(View(design, desktop_only(schema)), phone, scene)


def with_plan(page: Page, plan: Plan) -> Page:
    written = write(plan.schema, plan.pictures)
    assets = {asset.file: asset for asset in (*page.assets, *written.assets)}
    return replace(written, assets=tuple(assets.values()))


def paired_with_scene(desktop: View, phone: Design, scene: Scene) -> Plan:
    own = plan_page(with_menu_button_apart(scene, phone), phone, Corrections(), desktop.schema)
    pairing = pair(desktop, View(phone, own.schema), scene.texts, typeset)
    if pairing.shared < LEAST_SHARED:
        raise TracewindError(
            f"{desktop.design.name} and {phone.name} have only {pairing.shared:.0%} of their text in common, so they "
            "do not show one page. Give that page's phone design, or generate a page from each."
        )
    schema = without_unused(pairing.schema, desktop.schema)
    return Plan(schema, {name: pixels for name, pixels in own.pictures.items() if name in schema.assets})


def typeset(text: str, lettering: Lettering) -> list[Piece]:
    return [
        Piece(piece, width(piece, lettering), width(space, lettering) if space else 0)
        for piece, space in UNBROKEN.findall(text)
    ]
