"""Seeded damage to what we read. A reader may refuse it with a message, and may fail in no other way."""

import io
import json
import os
import random
import shutil
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp

import pytest
from bs4 import BeautifulSoup

from component_pages import app_from
from projects.workspaces import ON_VERSION_3, SHADCN, laid_out, with_entry
from tracewind.align.markup import parse
from tracewind.cli.linked import linked_page
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.core.record import parse_record, print_record
from tracewind.deliver.workspace import Workspace
from tracewind.design.load import load
from tracewind.pipeline.previewing import preview
from tracewind.pipeline.projects import project_of
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import update
from tracewind.writers.theme_source import declared_tokens, file_imports, with_tokens, with_values

from .exports import page

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "60")))  # Raise it for a longer search.
SCRIPT = '"><script>alert(1)</script>'
VALUES = (
    None,
    True,
    0,
    -1,
    3,
    0.001,
    1e308,
    10**30,
    "",
    "x",
    "\ud800",
    "../x",
    SCRIPT,
    [],
    {},
    [[]],
    [0, 0, 0, 0],
    [9, 9, 1, 1],
)
MARKUP = (
    *(
        "<",
        ">",
        "</",
        "/>",
        '"',
        "'",
        "=",
        "&",
        "&#x110000;",
        "<!--",
        "-->",
        "<![CDATA[",
        "<?",
        "\0",
        "\r",
        "\udc80",
        "😀",
    ),
    *(
        "<div>" * 300,
        "</section>",
        "<svg>",
        "<title>",
        "<textarea>",
        "<script>",
        "<style>",
        "<a href=//[",
        " a= ",
        "<p",
    ),
    *('<img src="%00" srcset=",">', '<i style="background:url(', '<i style="' + "a(" * 2000 + '">', SCRIPT),
    *('<link rel=stylesheet href="/">', '<link rel=stylesheet href="' + "x" * 300 + '/styles.css">', "<a onclick=x>"),
)
CSS = (
    *"{}();:\"'\\\0\r\f@!",
    "/*",
    "*/",
    "url(",
    "@theme",
    "@import",
    '@import "a.css"',
    "\ufeff",
    "😀",
    "\udc80",
    "(" * 2000,
)
CODE = (
    *"{}[](),:`'\"\\",
    "${",
    "...",
    "=>",
    "{{",
    "}}",
    "\\u{110000}",
    "\\ud800",
    "1e999",
    "0x",
    "const config = config;",
    "[" * 2000,
)


def damaged_text(text, pieces, dice):
    for _ in range(dice.randint(1, 5)):
        at = dice.randrange(len(text) + 1)
        text = text[:at] + dice.choice([*pieces, text[:0]]) + text[at + dice.choice([0, 0, 0, 1, 9, 200]) :]
    return text


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def damaged_json(text, dice):
    """Each kind of key is as likely as another, however often it occurs."""
    value = json.loads(text)
    by_name = {}
    for holder, key in places_in(value):
        by_name.setdefault(key if isinstance(key, str) else type(holder[key]), []).append((holder, key))
    alike = dice.choice(list(by_name.values()))
    (holder, key), (other, other_key), roll = dice.choice(alike), dice.choice(alike), dice.random()
    if roll < 0.2:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(other[other_key])) if roll < 0.45 else dice.choice(VALUES)
    return json.dumps(value).encode()


def is_within(text, longer):
    rest = iter(longer)
    return all(character in rest for character in text)


def each_seed(check):
    for seed in SEEDS:
        try:
            with suppress(TracewindError):
                check(random.Random(seed))
        except BaseException as error:
            error.add_note(f"seed {seed}")
            raise


def record_check(site):
    link, text = linked_page(site / "home.html"), (site / "home.tracewind.json").read_text()

    def check(dice):
        record = parse_record(damaged_json(text, dice), "home")
        assert parse_record(print_record(record).encode(), "home") == record
        settlement = Settlement(
            update(replace(link, record=record), Progress(), {}, whole_layout=True), lambda _: "design"
        )
        assert not BeautifulSoup(settlement.text, "html.parser").script

    return check


def markup_check(site):
    link = linked_page(site / "home.html")

    def check(dice):
        source = replace(link.source, text=damaged_text(link.source.text, MARKUP, dice))
        for tag in parse(source.text).walk():
            assert all(tag.span.holds(child.span) for child in tag.children)
            assert all(one.span.end <= other.span.start for one, other in pairwise(tag.children))
        shown = BeautifulSoup(preview(source, None, {}, str).html.encode(errors="replace"), "html.parser")
        assert not shown.select("script, [onclick]")
        untouched = Settlement(update(replace(link, source=source), Progress(), {}), lambda _: None)
        assert untouched.text == source.text

    return check


def theme_check(site):
    theme = (site / "home.assets/theme.css").read_text()

    def check(dice):
        css = damaged_text(theme, CSS, dice)
        tokens = declared_tokens(css)
        assert all(css[each.start] == "@" for each in file_imports(css))
        grown = with_tokens(css, [("--new", "1px")])
        assert is_within(css, grown)
        assert "--new" not in declared_tokens(grown) or tokens.items() <= declared_tokens(grown).items()
        if name := dice.choice([None, *(name for name in tokens if tokens[name])]):
            changed = declared_tokens(with_values(css, {name: "red"}))
            assert changed.pop(name).endswith("red")
            assert changed == {other: value for other, value in tokens.items() if other != name}

    return check


def project_check(folder):
    projects = (with_entry(SHADCN), ON_VERSION_3)
    root = folder / "project"

    def check(dice):
        files = dice.choice(projects)
        name = dice.choice(list(files))
        text = damaged_text(files[name], CODE if name.endswith(".ts") else CSS, dice)
        shutil.rmtree(root, ignore_errors=True)
        laid_out(root, {**files, name: text.encode(errors="surrogateescape")})
        project_of(root / "home.html", Workspace(root))

    return check


def component_check(site):
    apps = [app_from(site, Path(mkdtemp(dir=site)), stack) for stack in ("next", "vue")]
    files = [(app, path, text) for app in apps for path, text in app.texts.items()]

    def check(dice):
        app, path, text = dice.choice(files)
        path.write_bytes(damaged_text(text, (*CODE, *MARKUP), dice).encode(errors="surrogateescape"))
        try:
            link = app.link
            assert Settlement(update(link, Progress(), {}), lambda _: None).text == link.source.text
        finally:
            path.write_bytes(text.encode())

    return check


def picture_check(folder):
    files = [io.BytesIO() for _ in range(8)]
    for file, kind in zip(files, ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF", "PDF"), strict=True):
        page().convert("RGB").reduce(16).save(file, kind, dpi=(144, 144))

    def check(dice):
        data = damaged_text(
            dice.choice(files).getvalue()[: dice.choice([300, None, None])], [b"\0", b"\xff", b"\3"], dice
        )
        (folder / "damaged.png").write_bytes(data)
        assert load(folder / "damaged.png").pixels.shape[2] == 3

    return check


@pytest.mark.parametrize(
    "reader", [record_check, markup_check, theme_check, project_check, component_check, picture_check]
)
def test_damage_is_read_or_refused(site, reader):
    each_seed(reader(site))
