"""The six rules that always hold, each through the command line."""

import json
import os
import re
import shutil
import socket
from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from built_by_hand import files_under
from sync.site import edit, tracewind

from .exports import Pen, saved

ODD_NAME = '首页 #1 100% "it\'s" <b>{{x}}&amp;' if os.name == "posix" else "首页 #1 100% it's {{x}}&amp;"
MARKUP = "Type <script>alert(1)</script> here"


def slide(words):
    pen = Pen((640, 200), 2, "white")
    pen.text((40, 60), words, "#111827", 24)
    return pen.image.convert("RGB")


def deck(path, *pages):
    first, *others = map(slide, pages)
    return saved(path.parent, first, path.name, save_all=True, append_images=others, resolution=144, quality=95)


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    """The second page of a PDF with an odd name, whose words are markup."""
    design = deck(tmp_path_factory.mktemp("rules") / f"{ODD_NAME}.PDF", "The cover of the deck", MARKUP)
    result = tracewind("generate", str(design), "--page", "2")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "page 2 of 2" in result.stdout
    return design.parent


@pytest.fixture
def page(converted, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(converted, tmp_path / "site"))
    return Path.cwd() / f"{ODD_NAME}.html"


def region_of(page):
    return BeautifulSoup(page.read_bytes(), "html.parser").select_one("[data-region]")["data-region"]


def test_the_users_work_is_never_lost(page):
    page.write_bytes(page.read_bytes().replace(b"Type", b"Mine"))
    before = files_under(page.parent)
    assert tracewind("generate", f"{ODD_NAME}.PDF").exit_code == 1
    assert tracewind("regenerate", page.name, "--region", region_of(page)).exit_code == 1
    assert tracewind("sync", page.name).exit_code == 0
    assert files_under(page.parent) == before


def test_nothing_leaves_the_machine_for_a_design_that_names_a_server(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        monkeypatch.setenv("ANTHROPIC_BASE_URL", address)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "a-made-up-key")
        (tmp_path / "a.svg").write_text(
            f'<!DOCTYPE svg SYSTEM "{address}/svg.dtd"><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 40">'
            f'<style>@import url({address}/a.css);</style><use href="{address}/a.svg#a"/></svg>'
        )
        assert tracewind("generate", str(tmp_path / "a.svg")).exit_code == 0
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not any(b"a-made-up-key" in content for content in files_under(tmp_path).values() if content)


def test_text_stays_text(page):
    shown = BeautifulSoup(page.read_bytes(), "html.parser")
    assert "<script>alert(1)</script>" in shown.body.get_text()
    assert not shown.select("script, b")
    assert (page.parent / unquote(shown.link["href"])).is_file()
    assert not re.search("[#?]", shown.link["href"])
    assert all(re.fullmatch(r"[a-z0-9.-]+", path.name) for path in page.with_suffix(".assets").rglob("*"))


@pytest.mark.parametrize("how", ["path", "link", "import"])
def test_a_repository_cannot_have_a_file_outside_it_read(page, tmp_path, how):
    record, design = page.with_suffix(".tracewind.json"), page.with_suffix(".PDF")
    outside = deck(tmp_path / "outside.pdf", "The cover", "Secret plans for the spring")
    (tmp_path / "outside.css").write_text(".secret { color: red }")
    if how == "path":
        edit(record, json.dumps(design.name, ensure_ascii=False), '"../outside.pdf"')
    elif how == "link":
        design.unlink()
        design.symlink_to(outside)
    else:
        edit(page.with_suffix(".assets") / "theme.css", "@theme", '@import "../../outside.css";\n@theme')
    result = tracewind("sync", page.name)
    tracewind("regenerate", page.name, "--region", region_of(page), "--force")
    assert how == "path" or "the workspace" in result.output
    written = files_under(page.parent).items()
    assert not [name for name, content in written if name.endswith((".html", ".css")) and b"ecret" in content]


def test_the_same_input_gives_the_same_bytes_and_the_chosen_page_is_remembered(page, converted):
    assert tracewind("generate", f"{ODD_NAME}.PDF").exit_code == 0
    assert files_under(page.parent) == files_under(converted)
    assert "the same as before" in tracewind("regenerate", page.name, "--region", region_of(page)).stdout
    deck(page.with_suffix(".PDF"), "Another cover", "Words that came later")
    assert tracewind("sync", page.name).exit_code == 0
    assert "Words that came later" in page.read_text()
    deck(page.with_suffix(".PDF"), "Words that moved ahead", "Another cover")
    assert tracewind("sync", page.name, "--page", "1").exit_code == 0
    assert "Words that moved ahead" in page.read_text()
    assert '"page": 2' not in page.with_suffix(".tracewind.json").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("generate", "absent.png"), "absent.png does not exist"),
        (("generate", "home.fig"), "home.fig is a Figma document"),
        (("generate", "."), "is a folder"),
        (("generate", f"{ODD_NAME}.PDF", "--page", "9"), "has no page 9"),
        (("generate", f"{ODD_NAME}.PDF", "-o", "home.fig/a.html"), "home.fig is a file where a folder is needed"),
        (("detect", "home.fig"), "home.fig is a Figma document"),
        (("regenerate", f"{ODD_NAME}.html", "--region", "absent"), 'no generated section "absent"'),
        (("sync", f"{ODD_NAME}.html", "--design", "home.fig"), "home.fig is a Figma document"),
        (("sync", "home.fig"), "not linked to a design"),
        (("check", "absent.html"), "absent.html cannot be read"),
    ],
)
def test_every_error_names_its_cause_and_the_next_step(page, arguments, cause):
    page.with_name("home.fig").write_bytes(b"fig-kiwi")
    result = tracewind(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.fullmatch(rf"tracewind: .*{re.escape(cause)}.*\. [A-Z].+\.\n", result.stderr)
    assert "bug" not in result.stderr
