"""Render a linked page as it stands, and score each section against its part of the design."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import Browser

from tracewind.align.markup import Tag
from tracewind.align.splices import Splice, spliced
from tracewind.align.tokens import Span
from tracewind.browser.rendering import launched, measure
from tracewind.browser.site import Site, WatchedSite
from tracewind.check.findings import Finding, findings
from tracewind.check.picture import difference_picture, side_by_side, stacked
from tracewind.check.placing import NODE_ATTRIBUTE, measure_spots
from tracewind.check.render import in_css_pixels, opened_like, rendered
from tracewind.check.sections import SectionScore, page_score, score_sections
from tracewind.core import steps
from tracewind.core.design import Design, Pixels
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.core.schema import Node
from tracewind.deliver.destination import PAGE_SUFFIX
from tracewind.pipeline.linking import Link, encode_source
from tracewind.pipeline.styling import Styles

MOST_NAMED = 3  # Of the files that did not load.
WIDTHS = """([attribute, widths]) => Object.entries(widths).forEach(([id, width]) => {
    const style = document.querySelector(`[${attribute}="${id}"]`)?.style;
    for (const name of ["width", "min-width", "max-width"]) style?.setProperty(name, `${width}px`, "important");
})"""


@dataclass(frozen=True)
class CheckedSection:
    id: str
    name: str  # As the page has it now.
    result: SectionScore
    findings: tuple[Finding, ...]

    @property
    def score(self) -> float:
        """As it is shown, so that what reads as the threshold is not under it."""
        return round(self.result.score, 2)


@dataclass(frozen=True, eq=False)
class Comparison:
    """One design, and the page in a window like it."""

    design: Pixels
    render: Pixels
    sections: tuple[CheckedSection, ...]


@dataclass(frozen=True)
class Check:
    link: Link
    comparisons: tuple[Comparison, ...]
    notes: tuple[str, ...]  # What may have spoilt the scores.

    @property
    def sections(self) -> list[CheckedSection]:
        return [section for each in self.comparisons for section in each.sections]

    @property
    def score(self) -> float:
        return round(page_score({each.id: each.result for each in self.sections}), 2)

    def under(self, threshold: float) -> list[CheckedSection]:
        return [each for each in self.sections if each.score < threshold]

    def picture(self, threshold: float) -> Pixels:
        """For each design: that, the page, and their difference."""

        def row(each: Comparison) -> Pixels:
            results = {section.name: section.result for section in each.sections}
            return side_by_side([each.design, each.render, difference_picture(each.design, results, threshold)])

        return stacked([*map(row, self.comparisons)])


def check(link: Link, progress: Progress, only: Collection[str] = (), files: Mapping[Path, bytes] = {}) -> Check:
    """`only` holds sections' ids. `files` stand in for those on disk."""
    record, page = link.record, link.source.path
    written = {section.id for section in record.sections}
    chosen = [node for node in record.tree.sections if node.id in written and (not only or node.id in only)]
    nodes = [node for node in chosen if not record.designs[node.design].sketch]
    if not nodes:
        cause = "was made from a sketch, which no page should look like" if chosen else "has no generated section"
        raise TracewindError(f"{page.name} {cause}, so there is nothing to check. Generate a page from a design.")
    if ambiguous := [base for base in link.alignment.rivals.values() if base.section.id in {each.id for each in nodes}]:
        raise link.alignment.ambiguity(ambiguous[0])
    designs = {index: link.load_design(index)[0] for index in dict.fromkeys(node.design for node in nodes)}
    if record.tree.project and not files:  # Its build may be stale, or exist only while a server runs.
        files = fresh_styles(Styles.of(link), link.alignment.root)
    site = WatchedSite(
        link.source.workspace.root, {**files, _served(link): encode_source(link.source.for_browser(_marked(link)))}
    )
    comparisons = []
    progress.on_news("Rendering the page")
    with launched() as browser:
        for index, design in designs.items():
            progress.check()
            comparisons.append(_compared(link, design, [each for each in nodes if each.design == index], browser, site))
    notes = [
        f"{record.designs[index].path} has changed since the page was made. Sync the page to bring that in."
        for index, design in designs.items()
        if design.digest != record.designs[index].sha256
    ]
    return Check(link, tuple(comparisons), (*notes, *_not_loaded(site)))


def fresh_styles(styles: Styles, page: Tag) -> dict[Path, bytes]:
    """The files that saving the page would build."""
    is_ours = styles.theme_path.exists() and styles.is_compiled_by_us()
    return styles.served(page) if is_ours or styles.project else {}


def _served(link: Link) -> Path:
    """A browser goes by the suffix."""
    return link.source.path.with_suffix(PAGE_SUFFIX) if link.source.view else link.source.path


def _marked(link: Link) -> str:
    """The source, with each node's id on its tag: the user may have renamed a section, or removed its name."""
    tags = {node: tag for section in link.alignment.sections for node, tag in section.nodes.items()}
    tags |= {section.id: section.tag for section in link.alignment.sections}
    ends = {node: tag.opening.start + len(f"<{tag.name}") for node, tag in tags.items()}
    return spliced(link.source.text, (Splice(Span(at, at), f' {NODE_ATTRIBUTE}="{node}"') for node, at in ends.items()))


def _compared(link: Link, design: Design, nodes: Sequence[Node], browser: Browser, site: Site) -> Comparison:
    # An inserted section is as wide as the user's markup lets it be, and its design knows nothing of that.
    widths = {node.id: node.box.width for node in nodes if not node.inherits}
    least_width = steps.BREAKPOINTS.get(link.record.tree.breakpoint or "", 0) if widths else 0
    with opened_like(design, browser, _served(link), site, least_width) as page:
        measure(page, WIDTHS, [NODE_ATTRIBUTE, widths])
        spots, render = measure_spots(page), rendered(page, NODE_ATTRIBUTE)
    pixels = in_css_pixels(design)
    results = score_sections(pixels, render, {node.id: node.box for node in nodes})
    placed = {section.id: section for section in link.alignment.sections}

    def checked(node: Node) -> CheckedSection:
        result = results[node.id]
        if node.id not in placed:
            return CheckedSection(node.id, node.region or "", result, (Finding(node.id, "It is not in the page"),))
        return CheckedSection(node.id, placed[node.id].name, result, tuple(findings(node, result, spots)))

    return Comparison(pixels, render.pixels, tuple(map(checked, nodes)))


def _not_loaded(site: WatchedSite) -> list[str]:
    missing = [url for url, data in site.served.items() if data is None]
    local = [unquote(url.removeprefix(f"{site.root.as_uri()}/")) for url in missing if url.startswith("file:")]
    remote = [url for url in missing if not url.startswith("file:")]
    return [
        *[f"The page was rendered without {_listed(local)}, not found in {site.root}. Mend the paths."] * bool(local),
        *[f"The page was rendered offline, without {_listed(remote)}."] * bool(remote),
    ]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + f" and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)
