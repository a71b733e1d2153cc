"""Work on the converted bakery, without relying on the engine's exact markup."""

import json
import shutil
from contextlib import contextmanager
from dataclasses import replace

from typer.testing import CliRunner

from tracewind.cli.app import app
from tracewind.cli.linked import linked_page
from tracewind.pipeline.syncing.settling import Settlement

from .bakery import WORDS


def linked(site):
    return linked_page(site / "home.html")


def tracewind(*arguments):
    return CliRunner().invoke(app, arguments)


def sync(*arguments, status=0):
    result = tracewind("sync", "home.html", *arguments)
    assert (result.exit_code, result.stderr) == (status, ""), result.output
    return result.stdout


def export(site, picture):
    shutil.copy(picture, site / "home.png")


def edit(path, old, new):
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new, 1).encode())


def part_of(node):
    return next(name for name, words in WORDS.items() if words in node.text)


def merged_into(text, update, side=None):
    link = replace(update.link, source=replace(update.link.source, text=text))
    return Settlement(replace(update, link=link), lambda _: side)


@contextmanager
def layout_of(site):
    """The record as plain JSON, which is saved afterwards as an editor would format it."""
    path = site / "home.tracewind.json"
    record = json.loads(path.read_text())
    yield record
    path.write_text(json.dumps(record, indent=4))


def nodes_in(node):
    yield node
    for child in node.get("children", ()):
        yield from nodes_in(child)


def node_with(record, words):
    nodes = nodes_in(record["schema"]["root"])
    return next(node for node in nodes if any(words in run["text"] for run in node.get("runs", ())))
