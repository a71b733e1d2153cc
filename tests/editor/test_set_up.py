"""A machine without Python, and a repository that offers its own."""

import json
import re
import sys
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .conftest import Launch
from .workbench import GENERATE, Workbench


class Firewall(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_error(HTTPStatus.FORBIDDEN)


@pytest.fixture
def blocked_address() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), Firewall) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def repository(tmp_path: Path) -> Path:
    python = tmp_path / "python3"
    python.write_text(f"#!/bin/sh\n: > '{tmp_path}/it-ran'\n")
    python.chmod(0o755)
    (tmp_path / ".vscode").mkdir()
    (tmp_path / ".vscode/settings.json").write_text(json.dumps({"tracewind.python": str(python)}))
    for name in ("plain.html", "generated.html", "generated.tracewind.json"):
        (tmp_path / name).write_text("\n")
    return tmp_path


def test_from_an_untrusted_folder_to_a_running_server(launch: Launch, repository: Path, blocked_address: str) -> None:
    variables = {"PATH": str(repository), "UV_PYTHON_INSTALL_MIRROR": blocked_address}
    with launch(repository, {}, variables) as workbench:
        asks_for_trust(workbench)
        offers_set_up_only_beside_its_own_pages(workbench)
        says_which_python_to_install(workbench)
        runs_from_the_interpreter_that_the_user_names(workbench)
    assert not (repository / "it-ran").exists()


def asks_for_trust(workbench: Workbench) -> None:
    workbench.file("generated.html").click()
    workbench.run("Tracewind: Open preview")
    expect(workbench.notification("only in a trusted workspace")).to_be_visible()
    expect(workbench.page.locator("iframe.webview")).to_have_count(0)
    workbench.clear()
    workbench.run(GENERATE)
    workbench.notification("only in a trusted workspace").get_by_role("button", name="Manage workspace trust").click()
    workbench.trust_folder()
    workbench.clear()


def offers_set_up_only_beside_its_own_pages(workbench: Workbench) -> None:
    workbench.file("plain.html").click()
    # Opening the log proves that the extension has seen the file.
    workbench.run("Tracewind: Show log")
    expect(workbench.log).to_be_visible()
    expect(workbench.status).to_have_count(0)
    workbench.file("generated.html").click()
    expect(workbench.status).to_have_text("Tracewind: set up")
    expect(workbench.dialog).to_have_count(0)
    expect(workbench.notification("Tracewind")).to_have_count(0)


def says_which_python_to_install(workbench: Workbench) -> None:
    workbench.status.click()
    expect(workbench.dialog).to_contain_text("and Python itself")
    workbench.answer("Download")
    expect(workbench.notification("could not download one")).to_contain_text("install python3 python3-venv")
    expect(workbench.status).to_have_text("Tracewind: stopped")
    expect(workbench.log).to_contain_text(re.compile(r"403\sForbidden"))


def runs_from_the_interpreter_that_the_user_names(workbench: Workbench) -> None:
    settings = workbench.server.profile / "data/Machine/settings.json"
    settings.write_text(json.dumps({"tracewind.python": sys.executable}))
    expect(workbench.status).to_have_text("Tracewind")
    expect(workbench.log).to_contain_text(re.compile(r"has\sTracewind\sinstalled"))
