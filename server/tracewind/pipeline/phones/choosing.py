"""Load a page's phone design: the one that was given, or the one that its record lists."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tracewind.core import steps
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.record import DesignSource, Record
from tracewind.deliver.destination import Destination
from tracewind.deliver.workspace import Workspace
from tracewind.design.load import load
from tracewind.pipeline.designs import brought_in, find_design
from tracewind.pipeline.recording import design_source

NARROWEST_DESKTOP = steps.BREAKPOINTS["md"]


@dataclass(frozen=True)
class Phone:
    design: Design
    source: DesignSource
    copies: Mapping[Path, bytes]


def load_phone(path: Path, desktop: Design, destination: Destination, workspace: Workspace | None) -> Phone:
    """A file from outside the workspace is copied in."""
    design = load(path)
    require_pair(desktop, design)
    destination.check(path)
    recorded, copies = brought_in(path, destination, workspace, "-mobile")
    return Phone(design, design_source(design, recorded, destination, None), copies)


def recorded_phone(source: DesignSource, destination: Destination, workspace: Workspace) -> Path:
    if path := find_design(source, destination.record.parent, workspace):
        return path
    raise TracewindError(
        f"The phone design {source.path} is not in {workspace.root}, and the page would lose its phone layout. "
        "Copy it into that folder, or generate the page with another (--mobile) or without one (--no-mobile)."
    )


def chosen_phone(
    given: Path | Literal[False] | None,
    earlier: Record | None,
    desktop: DesignSource,
    destination: Destination,
    workspace: Workspace,
) -> Path | None:
    """Unless told otherwise, the one that came with this desktop design, or with an earlier export of it."""
    if given is not None or not (earlier and earlier.mobile):
        return given or None
    is_same = desktop.path == earlier.designs[0].path or desktop.sha256 == earlier.designs[0].sha256
    return recorded_phone(earlier.mobile, destination, workspace) if is_same else None


def phone_note(phone: Phone | None, *, had_one: bool) -> str:
    if not phone:
        return "without its earlier phone design" * had_one
    return f"{phone.source.box.width:.0f}x{phone.source.box.height:.0f} on phones, from {Path(phone.source.path).name}"


def desktop_first(first: Path, second: Path) -> tuple[Path, Path]:
    (wide, desktop), (narrow, phone) = sorted(
        ((load(path), path) for path in (first, second)), key=lambda each: -each[0].box.width
    )
    require_pair(wide, narrow)
    return desktop, phone


def require_pair(desktop: Design, phone: Design) -> None:
    wide, narrow = desktop.box.width, phone.box.width
    if wide < NARROWEST_DESKTOP <= narrow:
        raise TracewindError(
            f"{desktop.name} ({wide:g} px wide) is the phone design and {phone.name} ({narrow:g} px) the desktop "
            "design. Swap them."
        )
    if wide < NARROWEST_DESKTOP:
        raise TracewindError(
            f"{desktop.name} is {wide:g} px wide, and a desktop design has at least {NARROWEST_DESKTOP}. "
            "Give a wider design, or its scale if that was misjudged."
        )
    if narrow >= NARROWEST_DESKTOP:
        raise TracewindError(
            f"{phone.name} is {narrow:g} px wide, and a phone design has less than {NARROWEST_DESKTOP}. "
            "Give a narrower design, or end its name with its scale, as in @3x.png."
        )


def refuse_claude(phone: object) -> None:
    if phone:
        raise TracewindError(
            "Claude sees only the desktop design, so its sections would lose the phone design's layout. "
            "Use the local engine, or generate the page without the phone design (--no-mobile)."
        )
