"""What is read of a project, and what is not."""

import json

import pytest

from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.projects import project_of, workspace_around

from .workspaces import ON_VERSION_3, SHADCN, TAILWIND, laid_out, manifest, with_entry


def read(folder, files, page="home.html"):
    page = laid_out(folder, files) / page
    return project_of(page, workspace_around(page))


def theme(folder, css):
    return read(folder, with_entry(TAILWIND + css)).tailwind.theme


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("oklch(62.3% 0.214 259.815)", "#2b7fff"),  # Tailwind's blue-500.
        ("oklch(0.205 0 0)", "#171717"),
        ("hsl(var(--triple))", "#0f172a"),
        ("hsl(222.2deg, 47.4%, 11.2%)", "#0f172a"),
        ("lab(54.29% 80.8 69.89)", "#ff0000"),
        ("color(display-p3 0.5 0.5 0.5)", "#808080"),
        ("var(--color-blue-500)", "#2b7fff"),
        ("var(--nowhere, var(--neither, teal))", "#008080"),
        ("light-dark(#abc, black)", "#aabbcc"),
        ("var(--triple)", None),
        ("oklch(1 0 0 / 10%)", None),
        ("color-mix(in srgb, red, blue)", None),
        ("var(--circle)", None),
        ("oklch(1e300 1e300 0)", None),
        ("rgb(", None),
    ],
)
def test_a_colour_is_known_only_if_it_is_one_opaque_colour(tmp_path, value, expected):
    css = f":root {{ --triple: 222.2 47.4% 11.2%; --circle: var(--circle) }} @theme {{ --color-own: {value}; }}"
    assert theme(tmp_path, css).scale("color").get("own") == expected


def test_shadcn_tokens_have_a_light_and_a_dark_value(tmp_path):
    tailwind = read(tmp_path, with_entry(SHADCN)).tailwind
    assert [each.scale("color")["primary"] for each in (tailwind.theme, tailwind.dark)] == ["#0f766e", "#e5e5e5"]
    assert [tailwind.theme.scale("radius")[name] for name in ("sm", "md", "lg", "xl", "2xl")] == [6, 8, 10, 14, 16]


def test_what_holds_only_at_times_is_left_out(tmp_path):
    css = """:root { --a: #111 } @media (prefers-color-scheme: dark) { :root { --a: #eee } } .card { --a: red }
    @theme inline { --color-a: var(--a); }"""
    assert theme(tmp_path, css).scale("color")["a"] == "#111111"


def test_a_reset_removes_what_came_before_it(tmp_path):
    found = theme(tmp_path, "@theme { --color-a: red; --color-*: initial; --color-b: blue; --font-*: initial; }")
    assert (found.scale("color"), found.scale("font-weight")["bold"]) == ({"b": "#0000ff"}, 700)
    assert not theme(tmp_path, "@theme { --*: initial; }").scale("spacing")


def test_the_nearest_package_of_a_monorepo_counts_with_all_that_it_imports(tmp_path):
    ui = json.dumps({"exports": {"./*": {"style": "./styles/*.css"}}})
    files = {
        "package.json": json.dumps({"workspaces": ["apps/*"]}),
        "apps/admin/package.json": manifest(),
        "apps/admin/index.css": TAILWIND + "@theme { --color-admin: red; }",
        "apps/web/package.json": manifest(dependencies={"next": "16", "react": "19"}),
        "apps/web/app/globals.css": '@import "@acme/ui/base";@import "@acme/brand";@import "./more.css" layer(a);',
        "apps/web/app/more.css": '@import "./globals.css";\n@theme { --color-web: blue; }',
        "apps/web/dist/old.css": TAILWIND + "@theme { --color-old: red; }",
        "packages/brand/package.json": json.dumps({"name": "@acme/brand", "style": "brand.css"}),
        "packages/brand/brand.css": "@theme { --color-brand: teal; }",
        ".gitignore": "dist\n",
        "node_modules/@acme/ui/package.json": ui,
        "node_modules/@acme/ui/styles/base.css": TAILWIND + "@theme { --color-shared: lime; }",
    }
    project = read(tmp_path, files, "apps/web/app/about/page.html")
    assert (project.package.root.name, project.package.framework) == ("web", "next")
    assert (project.tailwind.theme.entry, [*project.tailwind.theme.declared("color")]) == (
        "../globals.css",
        ["shared", "brand", "web"],
    )


def test_a_package_without_tailwind_does_not_take_anothers(tmp_path):
    files = with_entry(TAILWIND, {".git/HEAD": "", "docs/package.json": "{}", "lib/package.json": manifest()})
    assert read(tmp_path, files, "docs/home.html").tailwind is None
    assert read(tmp_path, files, "lib/home.html").tailwind.theme.entry == "../src/app.css"


def test_a_script_names_the_entry_and_what_is_built_from_it(tmp_path):
    scripts = {"css": "rm -rf out && tailwindcss --input=./theme/site.css -o out/site.css --minify"}
    found = read(
        tmp_path, with_entry(TAILWIND, {"package.json": manifest(scripts=scripts), "theme/site.css": TAILWIND})
    )
    assert (found.tailwind.theme.entry, found.tailwind.theme.output) == ("theme/site.css", "out/site.css")


def test_imports_never_lead_out_of_the_workspace(tmp_path):
    outside = laid_out(tmp_path, {"outside.css": "@theme { --color-outside: red; }"}) / "outside.css"
    imports = ["../../outside.css", outside.as_posix(), "./link.css", "./missing.css"]
    css = TAILWIND + "".join(f'@import "{each}";\n' for each in imports) + "@theme { --color-own: red; }"
    folder = laid_out(tmp_path / "site", with_entry(css))
    (folder / "src/link.css").symlink_to(outside)
    assert [*project_of(folder / "home.html", Workspace(folder)).tailwind.theme.declared("color")] == ["own"]
    assert project_of(folder / "a/home.html", Workspace(folder / "a")).package is None


def test_a_version_3_config_is_read_and_never_executed(tmp_path):
    palette = "export default { blue: { 500: '#3b82f6' }, get old() { return this.blue } }"
    files = ON_VERSION_3 | {"node_modules/tailwindcss/src/public/colors.js": palette}
    found = read(tmp_path, files).tailwind.theme
    colours = found.scale("color")
    assert (found.version, colours["primary"], colours["blue-500"]) == (3, "#0f766e", "#3b82f6")
    assert ("ink" in colours, found.has("color", "ink"), "red-500" in colours) == (False, True, False)
    assert (found.variables, (tmp_path / "executed").exists()) == ({"hsl(var(--accent))": "#f59e0b"}, False)


def test_next_hands_its_fonts_over_through_variables(tmp_path):
    layout = 'import { Open_Sans } from "next/font/google";\nconst sans = Open_Sans({ variable: "--font-body" });'
    files = {"package.json": manifest(dependencies={"next": "16"}), "src/app/layout.tsx": layout}
    project = read(tmp_path, with_entry(TAILWIND + "@theme inline { --font-sans: var(--font-body); }", files))
    assert project.tailwind.theme.scale("font") == {"sans": "Open Sans"}


@pytest.mark.parametrize(
    "files",
    [
        {"package.json": "[1"},
        {"package.json": '{"dependencies": 3, "scripts": {"a": null}}', "components.json": '{"tailwind": {"css": 1}}'},
        {"src/app.css": b"\xef\xbb\xbf" + TAILWIND.encode() + b"\xff\0 @theme { --color-a: ; } }} @import; @theme {"},
        {"src/app.css": TAILWIND + "@theme { --radius-lg: calc(1px / 0); --spacing: calc(" + "(" * 400 + "; }"},
        {"src/app.css": TAILWIND + '@config "./a.js";', "src/a.js": "module.exports = {theme: require('./a.js'), ["},
        {"fonts/broken.woff2": b"wOF2" + bytes(60), "fonts/empty.ttf": b""},
    ],
)
def test_damaged_files_offer_nothing_and_stop_nothing(tmp_path, files):
    project = read(tmp_path, with_entry(TAILWIND, files))
    assert (project.tailwind.theme.version, project.fonts) == (4, {})
    assert not any(project.tailwind.theme.tokens.values())
