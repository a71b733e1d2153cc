"""Give a page the narrow layouts that its phone design shows."""

from collections.abc import Sequence
from pathlib import Path

from tracewind.core import steps
from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress, Stage
from tracewind.core.scene import Lettering, Scene
from tracewind.pipeline.adopting import without_unused
from tracewind.pipeline.seeing import look
from tracewind.scene.text.lines import width
from tracewind.scene.text.paragraphs import UNBROKEN
from tracewind.schema.pairing.pair import pair
from tracewind.schema.pairing.view import View
from tracewind.schema.pairing.words import Piece, lettering_of
from tracewind.schema.plan import Plan, plan_page

LEAST_SHARED = 0.3  # Of the letters of the less wordy design. Two pages of one site share about a tenth.


def require_pair(desktop: Design, phone: Design) -> None:
    wide, narrow, least = desktop.box.width, phone.box.width, steps.BREAKPOINTS["md"]
    if wide < least <= narrow:
        raise TracewindError(
            f"{desktop.name} ({wide:g} px wide) is the phone design and {phone.name} ({narrow:g} px) the desktop "
            "design. Swap them."
        )
    if wide < least:
        raise TracewindError(
            f"{desktop.name} is {wide:g} px wide, and a desktop design has at least {least}. Give a wider design, or "
            "its scale if that was misjudged."
        )
    if narrow >= least:
        raise TracewindError(
            f"{phone.name} is {narrow:g} px wide, and a phone design has less than {least}. Give a narrower design, or "
            "end its name with its scale, as in @3x.png."
        )


def paired(
    desktop: View, phone: Design, progress: Progress, corrections: Corrections, weights: Sequence[Path] = ()
) -> Plan:
    """The pictures are those that only the phone shows. Of the `corrections`, the areas are the desktop's own."""
    schema, choices = desktop.schema, corrections.model_copy(update={"areas": ()})
    letterings = tuple(lettering_of(style, schema) for style in schema.type.styles.values())
    scene = look(phone, progress, choices, weights, letterings)
    progress.enter(Stage.PLAN)
    return paired_with_scene(desktop, phone, scene)


def paired_with_scene(desktop: View, phone: Design, scene: Scene) -> Plan:
    own = plan_page(scene, phone, Corrections(), desktop.schema)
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
