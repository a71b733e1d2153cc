"""Run axe-core on a page."""

from pathlib import Path

from tools import require
from tracewind.browser.rendering import measure, opened

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => {
    const { violations } = await axe.run({ rules: { "color-contrast": { enabled: false } } });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}"""


def serious_faults(browser, html, width):
    """But for contrast, which is the design's own."""
    require(AXE.exists(), "axe-core")
    with opened(browser, html, width, 800) as page:
        page.add_script_tag(path=AXE)
        return measure(page, SERIOUS)
