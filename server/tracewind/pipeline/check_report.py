"""A check's outcome as data, as a line, and as a picture's file."""

from contextlib import suppress
from pathlib import Path

from PIL import Image
from pydantic import JsonValue

from tracewind.check.picture import as_png
from tracewind.check.sections import WEAK
from tracewind.core.errors import TracewindError
from tracewind.deliver.destination import require_plain_file
from tracewind.pipeline.checking import Check, CheckedSection

PICTURE_SUFFIX = ".check.png"
SOFTWARE = "tracewind check"  # In the picture's metadata, by which we know one that may be replaced.


def summary(check: Check, threshold: float = WEAK) -> str:
    count, weak = len(check.sections), ", ".join(each.name for each in check.under(threshold))
    verdict = f"under {threshold:g}: {weak}" if weak else f"none is under {threshold:g}"
    return f"{check.link.source.path.name} scores {check.score:.2f} in {count} section{'s' * (count > 1)}; {verdict}"


def line_of(check: Check, section_id: str, node_id: str) -> int | None:
    alignment = check.link.alignment
    placed = next((each for each in alignment.sections if each.id == section_id), None)
    return alignment.line(placed.nodes.get(node_id, placed.tag).span.start) if placed else None


def described(check: Check, threshold: float) -> dict[str, JsonValue]:
    edited = {each.id for each in check.link.alignment.sections if each.is_edited}

    def section(each: CheckedSection) -> JsonValue:
        got = each.result.got
        return {
            "id": each.id,
            "name": each.name,
            "line": line_of(check, each.id, each.id),
            "score": each.score,
            "weak": each.score < threshold,
            "edited": each.id in edited,
            "design_box": [*each.result.wanted.rounded()],
            "page_box": [*got.rounded()] if got else None,
            "findings": [
                {"line": line_of(check, each.id, finding.node_id), "message": finding.message}
                for finding in each.findings
            ],
        }

    return {"score": check.score, "sections": [*map(section, check.sections)], "notes": [*check.notes]}


def write_picture(check: Check, path: Path, threshold: float = WEAK) -> None:
    require_free(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_png(check.picture(threshold), SOFTWARE))
    except OSError as error:
        raise TracewindError(
            f"{path} cannot be written: {error.strerror}. Check the path and its permissions."
        ) from None


def require_free(path: Path) -> None:
    """Only an earlier check's picture is replaced."""
    require_plain_file(path)
    if path.exists() and _software(path) != SOFTWARE:
        raise TracewindError(f"{path} exists, and is no picture of a check. Move it, or name another with --diff.")


def _software(path: Path) -> object:
    with suppress(OSError, Image.DecompressionBombError), Image.open(path, formats=["PNG"]) as image:
        return image.info.get("Software")
    return None
