"""A page as a preview shows it: inert, with fresh CSS, and loading nothing from outside the workspace."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import quote

from tracewind.align.inert import InertPrinter, rebased_css
from tracewind.align.markup import parse
from tracewind.align.references import local_path, stylesheet_links
from tracewind.align.tokens import Span
from tracewind.core.detections import Detections
from tracewind.core.errors import TracewindError
from tracewind.core.record import COMPILED_CSS
from tracewind.deliver.destination import relative_path
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.detecting import described, detected
from tracewind.pipeline.linking import Link, Source, read_source
from tracewind.pipeline.seeing import chosen_detectors
from tracewind.pipeline.styling import Styles

SAFE_DATA = ("data:image/", "data:font/")


@dataclass(frozen=True)
class Preview:
    html: str
    css: str = ""
    problem: str | None = None


def preview(source: Source, link: Link | None, buffers: Mapping[Path, str], describe: Callable[[Span], str]) -> Preview:
    root, folder = parse(source.text), source.path.parent
    ours = [tag for tag, _ in stylesheet_links(root)] if link else []
    if theme := link and link.record.tree.project:  # The CSS below stands in for its build too.
        ours += [tag for tag in root.walk() if local_path(tag.get("href")) == (theme.output or theme.entry)]
    html = InertPrinter(partial(_rebased, source.workspace, folder, folder), describe, ours).document(root)
    html = source.for_browser(html)
    if not link:
        return Preview(html)
    assets, problem = link.destination.assets, None
    try:
        css = replace(Styles.of(link), buffers=buffers).previewed(root)
    except TracewindError as error:
        written = source.workspace.file(assets, COMPILED_CSS)
        css, problem = read_source(written) if written else "", str(error)
    return Preview(html, _from_page(css, source.workspace, assets, folder), problem)


def detections(link: Link) -> list[Mapping[str, object]]:
    """For each of the page's designs. Nothing is found in one whose file is missing."""
    designs = (link.design_path(index) and link.load_design(index)[0] for index in range(len(link.record.designs)))
    return [described(detected(design, chosen_detectors()) if design else Detections()) for design in designs]


@lru_cache(maxsize=8)
def _from_page(css: str, workspace: Workspace, assets: Path, page_folder: Path) -> str:
    return rebased_css(css, partial(_rebased, workspace, assets, page_folder))


def _rebased(workspace: Workspace, folder: Path, page_folder: Path, url: str) -> str | None:
    if url.startswith("#") or url.lower().startswith(SAFE_DATA):
        return url
    path = local_path(url)
    target = workspace.linked(folder, path) if path else None
    _, mark, fragment = url.partition("#")
    return quote(relative_path(target, page_folder), errors="replace") + mark + quote(fragment) if target else None
