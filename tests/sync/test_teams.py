"""A linked page in Git: clones, branches, and what an earlier release committed."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from buffers import Buffer
from built_by_hand import files_under
from tracewind.core.colour import Colour
from tracewind.pipeline.styling import Styles

from .site import edit, export, layout_of, linked, node_with, part_of, sync, tracewind

RELEASED = Path(__file__).with_name("released")


def git(folder, *arguments):
    settings = ("user.name=Test", "user.email=test@example.com", "commit.gpgsign=false")
    options = [part for each in settings for part in ("-c", each)]
    return subprocess.run(["git", *options, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Work")


@pytest.fixture
def repository(site):
    git(site, "init", "-b", "main")
    commit(site)
    return site


@pytest.mark.asyncio(loop_scope="session")
async def test_in_a_clone_with_crlf_hover_works_and_sync_changes_nothing(repository, site_editor, monkeypatch):
    clone = repository / "another place é"
    git(repository, "clone", "-c", "core.autocrlf=true", ".", clone)
    monkeypatch.chdir(clone)
    files = files_under(clone)
    assert all(b"\r\n" in files[name] for name in ("home.html", "home.tracewind.json", "home.assets/styles.css"))
    assert "is up to date" in sync()
    assert files_under(clone) == files

    hover = await Buffer(site_editor, clone / "home.html").hover("<footer")
    assert "![preview](data:image" in hover.contents.value
    assert "Edited" not in hover.contents.value


def test_branches_that_regenerated_different_sections_merge_in_git(repository, exports):
    names = {part_of(node): node.region for node in linked(repository).record.tree.sections}
    for branch, version, part in (
        ("one", "ground colour", "loaves"),
        ("two", "picture", "story"),
        ("three", "brand colour", "offer"),
    ):
        git(repository, "checkout", "-b", branch, "main")
        export(repository, exports[version])
        assert tracewind("regenerate", "home.html", "--region", names[part]).exit_code == 0
        git(repository, "checkout", "home.png")
        commit(repository)
    git(repository, "merge", "one", "-m", "Merge")
    git(repository, "merge", "two", "-m", "Merge")

    link = linked(repository)
    assert not any(section.is_edited for section in link.alignment.sections)
    assert {"#e9f3ea", "#1d6f8a"} <= set(link.record.tree.colours.values())
    page = link.source.text
    sync()
    assert (repository / "home.html").read_text() == page
    assert all(colour in (repository / "home.assets/styles.css").read_text() for colour in ("#e9f3ea", "#1d6f8a"))


def test_branches_that_add_the_same_kind_of_token_keep_their_own_values(repository, exports):
    sections = {part_of(node): node for node in linked(repository).record.tree.sections}
    colours = {"loaves": (233, 243, 234), "offer": (250, 228, 236)}
    for part, colour in colours.items():
        git(repository, "checkout", "-b", part, "main")
        pixels = np.array(Image.open(exports["first"]).convert("RGB"))
        band = pixels[sections[part].box.window]
        band[(band == band[9, 9]).all(axis=2)] = colour
        Image.fromarray(pixels).save(repository / "home.png")
        assert tracewind("regenerate", "home.html", "--region", sections[part].region).exit_code == 0
        git(repository, "checkout", "home.png")
        commit(repository)
    git(repository, "merge", "loaves", "-m", "Merge")

    link = linked(repository)
    tokens = Styles.of(link).tokens()
    for part, colour in colours.items():
        classes = link.alignment.section(sections[part].id).tag.get("class")
        assert tokens[re.search(r"\bbg(-\S+)", classes).expand(r"--color\1")] == Colour(*colour).hex


@pytest.fixture
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))
    return Path.cwd()


def test_a_record_of_format_1_opens_whole_and_stays_as_it_is(released):
    record, page = (released / "home.tracewind.json").read_bytes(), (released / "home.html").read_text()
    assert (linked(released).record.version, linked(released).record.page_text) == (1, page)
    sync()
    assert ((released / "home.tracewind.json").read_bytes(), (released / "home.html").read_text()) == (record, page)


@pytest.mark.asyncio(loop_scope="session")
async def test_hover_works_on_a_page_of_format_1(site, site_editor):
    hover = await Buffer(site_editor, shutil.copytree(RELEASED, site / "released") / "home.html").hover("<footer")
    assert "![preview](data:image" in hover.contents.value
    assert "Edited" not in hover.contents.value


@pytest.mark.parametrize(
    ("version", "old", "new"), [("headline", "waking for", "the early alarm"), ("one digit", "29 e", "39 e")]
)
def test_a_page_of_format_1_follows_its_design(released, exports, version, old, new):
    edit(released / "home.html", 'href="#"', 'href="/mine"')
    before = (released / "home.html").read_text()
    export(released, exports[version])
    sync()
    assert (released / "home.html").read_text() == before.replace(old, new)
    record = linked(released).record
    assert (record.version, all(section.fingerprint.picture for section in record.sections)) == (2, True)


def test_a_page_of_format_1_takes_new_sections_and_layouts(released, exports):
    with layout_of(released) as record:
        node_with(record, "Copyright")["runs"][0]["text"] = "Copyright ours"
    export(released, exports["band inserted"])
    sync()
    text = (released / "home.html").read_text()
    assert text.index("We bake") < text.index("Learn to bake") < text.index("This week") < text.index("Copyright ours")
