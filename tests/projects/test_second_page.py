"""A site's second page uses the first one's theme, fonts and pictures."""

import re
import shutil

from PIL import Image

from built_by_hand import files_under
from tracewind.cli.linked import linked_page
from tracewind.core.progress import Progress
from tracewind.pipeline.checking import check
from tracewind.pipeline.generate import Request, generate
from tracewind.pipeline.styling import rebuild

from .workspaces import SHADCN, with_entry


def missing_files(page):
    """Of those that the page and its stylesheets name."""
    paths = [page.parent / each for each in re.findall(r'(?:src|href)="([^"#]+)"', page.read_text())]
    sheets = [path for path in paths if path.suffix == ".css"]
    paths += [sheet.parent / each for sheet in sheets for each in re.findall(r'url\("(.*?)"\)', sheet.read_text())]
    return [path for path in paths if not path.is_file()]


def test_a_measured_page_has_only_what_the_first_one_lacks(site):
    design, before = Image.open(site / "home.png"), files_under(site / "home.assets")
    design.crop((0, 0, design.width, 610)).save(site / "about.png")
    page = site / "about.html"
    generate(Request(site / "about.png", page), Progress())
    theme = (site / "about.assets/theme.css").read_text()
    assert theme.startswith('@import "../home.assets/theme.css";')
    assert ("--color-brand:" in theme, "bg-brand" in page.read_text()) == (False, True)
    assert 'src="home.assets/logo.webp"' in page.read_text()
    assert not [*(site / "about.assets").rglob("logo*"), *(site / "about.assets").rglob("*.woff2")]
    assert (missing_files(page), files_under(site / "home.assets")) == ([], before)
    assert check(linked_page(page), Progress()).score > 0.95


def test_an_edit_of_the_first_theme_reaches_both(generated, tmp_path):
    home, _ = generated(), generated(name="about.html")
    theme = tmp_path / "home.assets/theme.css"
    theme.write_text(theme.read_text().replace("#0f766e", "#123456"))
    rebuild(linked_page(home))
    assert all("#123456" in (tmp_path / f"{name}.assets/styles.css").read_text() for name in ("home", "about"))


def test_another_colour_under_a_name_of_the_first_gets_its_own(generated, tmp_path):
    generated()
    about = generated(name="about.html", colours={"brand": "#aa2244", "line": "#dfe5e1"})
    assert re.findall(r"--[\w-]+: .*;", (tmp_path / "about.assets/theme.css").read_text()) == [
        "--color-brand-2: #aa2244;"
    ]
    assert "bg-brand-2" in about.read_text()


def test_generating_the_first_again_keeps_what_the_second_uses(generated, tmp_path, design_file):
    shutil.move(design_file, other := tmp_path / "other.png")
    home, about = generated(), generated(name="about.html")
    built = (tmp_path / "about.assets/styles.css").read_text()
    generate(Request(other, home), Progress())
    rebuild(linked_page(about))
    assert ("Plan less" in home.read_text(), missing_files(about), missing_files(home)) == (True, [], [])
    now = (tmp_path / "about.assets/styles.css").read_text()
    assert set(re.findall(r"--color-[\w-]+: .*", built)) == set(re.findall(r"--color-[\w-]+: .*", now))


def test_unrelated_designs_and_copies_stay_apart(site, design_file):
    for design, name in ((design_file, "other"), (site / "home.png", "copy")):
        generate(Request(design, site / f"{name}.html"), Progress())
        assert (
            "home.assets" not in (site / f"{name}.html").read_text() + (site / f"{name}.assets/theme.css").read_text()
        )


def test_in_a_project_the_fonts_and_pictures_are_shared(generated, tmp_path):
    generated(with_entry(SHADCN))
    about = generated(name="pages/about.html")
    assert [*files_under(tmp_path / "pages/about.assets")] == ["theme.css"]
    assert ("bg-primary" in about.read_text(), missing_files(about)) == (True, [])


def test_a_page_that_is_measured_takes_nothing_from_around_it(generated, tmp_path, design_file):
    generated(with_entry(SHADCN), "about.html")
    generate(Request(design_file, tmp_path / "home.html", alone=True), Progress())
    assert re.findall(r'href="(.*css)"', (tmp_path / "home.html").read_text()) == ["home.assets/styles.css"]
    assert "about.assets" not in (tmp_path / "home.assets/theme.css").read_text()
