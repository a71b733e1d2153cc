import os
from functools import cache

import pytest
from typer.testing import CliRunner

from messages_server import KEY, serving
from scripted_model import faithful
from tools import chromium
from tracewind.cli.app import app
from tracewind.model import client
from tracewind.pipeline import generate

from .pages import Home


@pytest.fixture
def api(monkeypatch, tmp_path_factory):
    """A loopback server in the API's place, and an empty cache. There is no browser unless a test asks for one."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(client, "PAUSES", (0, 0))
    with serving(faithful) as server:
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.address)
        monkeypatch.setenv("TRACEWIND_CACHE", str(tmp_path_factory.mktemp("cache")))
        monkeypatch.setenv("TRACEWIND_BROWSER", "no-such-browser")
        yield server
    assert not server.rejected


@pytest.fixture
def with_browser(api, monkeypatch):
    monkeypatch.setenv("TRACEWIND_BROWSER", chromium())


@cache
def _conversions():
    return {}


@pytest.fixture
def tracewind(tmp_path, monkeypatch):
    """The command line in this process. A design is measured once for all tests, since that is the slow part."""
    measure = generate.convert

    def convert(design, progress, previous, *rest):
        key = design.digest, design.name, design.scale, previous and previous.model_dump_json()
        if key not in _conversions():
            _conversions()[key] = measure(design, progress, previous, *rest)
        return _conversions()[key]

    monkeypatch.setattr(generate, "convert", convert)
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, [*map(str, arguments)])


@pytest.fixture
def small(tracewind, api, design_file):
    """The design with a headline and a footer."""
    return Home(tracewind, design_file)
