"""A page in a project uses its tokens, and looks the same whatever the project has done to Tailwind's."""

import re

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from built_by_hand import files_under
from tools import running_browser
from tracewind.align.markup import parse
from tracewind.browser.rendering import opened, photograph
from tracewind.browser.site import Site
from tracewind.cli.app import app
from tracewind.cli.linked import linked_page
from tracewind.core.page import Element
from tracewind.core.progress import Progress
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.inserting import insert
from tracewind.pipeline.linking import Source
from tracewind.pipeline.previewing import preview
from tracewind.pipeline.retheming import current_tailwind, offer_for
from tracewind.pipeline.rework import Delivery
from tracewind.pipeline.styling import Styles
from tracewind.writers.spelling.speller import respelt

from .workspaces import CONFIG, HOSTILE, ON_VERSION_3, SHADCN, TAILWIND, laid_out, manifest, with_entry

PREFIXED_3 = ON_VERSION_3 | {"tailwind.config.ts": CONFIG.replace("content:", 'prefix: "tw-", content:')}
PROJECTS = {"shadcn": with_entry(SHADCN), "redefined": with_entry(HOSTILE), "3": ON_VERSION_3, "tw-": PREFIXED_3}
VISIBLE = 24  # Of 255. A matching token may differ from the measured colour by less.


def classes_of(page, words):
    tags = [tag for tag in parse(page.read_text()).walk() if words in tag.words]
    return set(tags[-1].get("class").split())


def tracewind(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.stdout


def offer(page):
    link = linked_page(page)
    return offer_for(link.record.tree, current_tailwind(link, {}))


def spelt(page, *classes):
    schema = linked_page(page).record.tree
    return " ".join(respelt(Element("div", classes), schema, [schema.root]).classes)


def test_tokens_are_chosen_by_their_role(generated):
    page = generated(with_entry(SHADCN))
    text = page.read_text()
    assert classes_of(page, "Plan a route") >= {"bg-primary", "text-primary-foreground", "rounded-md"}
    assert classes_of(page, "Walk further") >= {"text-foreground"}
    assert classes_of(page, "Offline maps") >= {"text-card-foreground"}
    assert re.search(r'<body class="bg-background .*text-muted-foreground', text)
    assert all(name in text for name in ("border-border", "bg-card", "bg-muted"))
    assert not re.search(r"-(ring|sidebar|secondary)\b", text)


def test_a_dark_design_takes_the_dark_colours(generated):
    page = generated(with_entry(SHADCN), colours={"white": "#0a0a0a", "ink": "#fafafa"})
    assert '<body class="dark bg-background' in page.read_text()
    assert "text-foreground" in classes_of(page, "Walk further")


def test_a_variable_that_is_no_token_is_used_too(generated):
    page = generated(with_entry(TAILWIND + ":root { --teal: #0f766e; }"))
    assert "bg-(--teal)" in classes_of(page, "Plan a route")


def test_nothing_is_compiled_and_nothing_of_the_project_is_written(generated, tmp_path):
    files = with_entry(SHADCN, {"package.json": manifest(scripts={"css": "tailwindcss -i src/app.css -o out/a.css"})})
    page = generated(files)
    assert re.findall(r'href="(.*css)"', page.read_text()) == ["out/a.css", "home.assets/theme.css"]
    assert sorted(path.name for path in tmp_path.rglob("*.css")) == ["app.css", "theme.css"]
    assert all((tmp_path / name).read_text() == text for name, text in files.items())
    assert set(re.findall(r"@[a-z-]+", (tmp_path / "home.assets/theme.css").read_text())) == {"@font-face"}


def test_the_page_looks_as_it_does_alone_in_every_project(generated, converted_site):
    pages = [generated({f"{name}/{path}": text for path, text in files.items()}, f"{name}/home.html")
             for name, files in PROJECTS.items()]  # fmt: skip
    sites = [Site(page.parent, Styles.of(linked_page(page)).served(parse(page.read_text()))) for page in pages]

    def pixels(page, site):
        with opened(browser, page, 1280, 900, 1, site=site) as tab:
            return photograph(tab).astype(int)

    with running_browser() as browser:
        alone = pixels(converted_site / "home.html", Site(converted_site))
        for page, site in zip(pages, sites, strict=True):
            shown = pixels(page, site)
            assert shown.shape == alone.shape, page
            assert np.mean(np.abs(shown - alone).max(axis=2) > VISIBLE) < 0.0005, page


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("mt-4 mt-13 -mb-0.5 max-w-280", "mt-4 mt-[52px] -mb-0.5 max-w-[1120px]"),
        ("lg:size-12 w-3/7 w-1/3", "lg:h-12 lg:w-12 w-[42.857%] w-1/3"),
        ("rounded-xs rounded-sm rounded-4xl shadow-sm", "rounded-sm rounded rounded-[32px] shadow"),
        ("bg-linear-to-r/srgb from-brand to-warning", "bg-gradient-to-r from-primary to-[hsl(var(--accent))]"),
        ("border-3 border-t-2 grid-cols-13", "border-[3px] border-t-2 grid-cols-[repeat(13,minmax(0,1fr))]"),
        ("text-sm/6 text-5xl/14 bg-blue-500", "text-sm/6 text-5xl/[56px] bg-[#2b7fff]"),
        ("aspect-3/2 object-top-left scale-137 order-0", "aspect-[3/2] object-left-top scale-[1.37] order-none"),
    ],
)
def test_version_3_gets_classes_that_it_has(generated, ours, theirs):
    assert spelt(generated(ON_VERSION_3), *ours.split()) == theirs


def test_offered_tokens_change_nothing_that_the_project_has(generated):
    names = dict(offer(generated(with_entry(HOSTILE))).tokens)
    assert names["--color-brand-alt"] == "#0f766e"
    assert names["--font-inter"].startswith('"Inter"')
    assert not [name for name in names if f"{name}:" in HOSTILE or name == "--font-serif"]


def test_sync_names_the_tokens_once_they_are_added_and_keeps_the_users_edits(generated, tmp_path):
    page, entry = generated(with_entry(SHADCN)), tmp_path / "src/app.css"
    page.write_text(page.read_text().replace('<h1 class="', '<h1 class="mine '))
    assert "is up to date" in tracewind("sync", page)
    entry.write_text(offer(page).added_to(SHADCN))
    tracewind("sync", page)
    assert classes_of(page, "Walk further") >= {"mine", "font-lora", "text-foreground"}
    assert (re.findall(r"\[#|font-\[", page.read_text()), offer(page)) == ([], None)

    entry.write_text(entry.read_text().replace("oklch(51.09% 0.0861 186.39)", "crimson").replace("--font-lora", "--a"))
    tracewind("sync", page)
    assert "bg-primary" in classes_of(page, "Plan a route")
    assert "font-[Lora,serif]" in classes_of(page, "Walk further")


def test_the_command_line_generates_regenerates_and_checks(tmp_path, design_file):
    css = TAILWIND + "@theme { --color-night: #111827; }"
    laid_out(tmp_path, with_entry(css))
    page, said = tmp_path / "home.html", tracewind("generate", design_file)
    assert all(words in said for words in ("lacks", str(tmp_path / "src/app.css"), '--font-inter: "Inter"'))
    assert "text-night" in classes_of(page, "Plan less")
    before = files_under(tmp_path)
    tracewind("regenerate", page, "--region", linked_page(page).alignment.sections[0].name)
    assert ("text-night" in classes_of(page, "Plan less"), files_under(tmp_path).keys()) == (True, before.keys())
    assert (tmp_path / "src/app.css").read_text() == css
    tracewind("check", page, "--threshold", "0.9")


def test_the_preview_follows_the_unsaved_entry_and_survives_a_plugins_classes(generated, tmp_path):
    link, entry = linked_page(generated(with_entry(SHADCN))), tmp_path.resolve() / "src/app.css"
    shown = preview(link.source, link, {entry: SHADCN.replace("#f4f6f1", "#abcdef")}, lambda _: "")
    assert ("#abcdef" in shown.css, ".bg-primary" in shown.css, "<link" in shown.html) == (True, True, False)
    shown = preview(link.source, link, {entry: SHADCN + "p { @apply prose; }"}, lambda _: "")
    assert (shown.problem, "#0f766e" in shown.css, "home.assets/fonts/inter" in shown.css) == (None, True, True)
    entry.unlink()
    assert "src/app.css, which is not in the workspace" in preview(link.source, link, {}, lambda _: "").problem


def test_a_page_that_version_3_would_not_scan_is_pointed_out(generated):
    inside, outside = generated(ON_VERSION_3), generated(name="pages/about.html")
    assert ["`content`" in tracewind("sync", page) for page in (inside, outside)] == [False, True]
    assert 'fontFamily: {"inter":' in tracewind("sync", inside)


def test_a_recoloured_design_changes_the_values_in_the_classes(tmp_path, design_file):
    page = laid_out(tmp_path, with_entry(TAILWIND + "@theme { --color-*: initial; }")) / "home.html"
    tracewind("generate", design_file)
    assert "bg-[#ffffff]" in page.read_text()
    pixels = np.asarray(Image.open(design_file))
    Image.fromarray((pixels * np.array([1, 0.96, 0.84])).round().astype(np.uint8)).save(design_file)
    tracewind("sync", page)
    assert ("bg-[#fff5d6]" in page.read_text(), "bg-[#ffffff]" in page.read_text()) == (True, False)
    assert "@theme" not in (tmp_path / "home.assets/theme.css").read_text()


def test_a_section_in_the_users_own_file_takes_the_projects_theme(tmp_path, design_file):
    text = "<html>\n<head>\n</head>\n<body>\n</body>\n</html>\n"
    files = with_entry(TAILWIND + "@theme { --color-night: #111827; }", {"mine.html": text})
    page = laid_out(tmp_path, files) / "mine.html"
    source = Source(page, text, Workspace(page.parent))
    Delivery.prepare(insert(source, text.index("</body>"), design_file, None, Progress())).write_with_page()
    assert "text-night" in page.read_text()
    assert re.findall(r'href="(.*css)"', page.read_text()) == ["mine.assets/theme.css"]
    assert [path.name for path in (tmp_path / "mine.assets").glob("*.css")] == ["theme.css"]
    assert 'font-family: "Inter";' in (tmp_path / "mine.assets/theme.css").read_text()


def test_a_family_of_several_words_is_quoted(generated):
    schema = linked_page(generated(ON_VERSION_3)).record.tree
    schema = schema.model_copy(update={"type": schema.type.model_copy(update={"fonts": {"sans": "open-sans"}})})
    assert respelt(Element("p", ("font-sans",)), schema, [schema.root]).classes == ("font-['Open_Sans',sans-serif]",)
