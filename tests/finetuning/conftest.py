import json

import pytest
from typer.testing import CliRunner

from tools import chromium
from tracewind.cli.app import app

from .banners import draw_banners


def tracewind(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)])


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def report_in(folder):
    return json.loads((folder / "report.json").read_text())


@pytest.fixture(scope="session")
def designs(tmp_path_factory):
    return draw_banners(tmp_path_factory.mktemp("designs"), 3)


@pytest.fixture(scope="session")
def pairs(designs, tmp_path_factory):
    """One design in each split. Tests change only copies of it."""
    chromium()
    folder = tmp_path_factory.mktemp("pairs")
    result = tracewind("data", "pairs", designs, "--out", folder)
    assert result.exit_code == 0, result.output
    return folder
