"""The manual's way to serve a tuned model. It needs llama.cpp, and a run that learned the banners' sections."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from .banners import banner
from .conftest import tracewind

CHECKOUT, RUN = (os.environ.get(name) for name in ("TRACEWIND_LLAMA_CPP", "TRACEWIND_TUNED_MODEL"))
ONE_AT_A_TIME = ("--concurrency", 1, "--timeout", 600)


@contextmanager
def served(model, projector):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    files = ("--model", model, "--mmproj", projector)
    command = ["llama-server", *files, "--port", str(port), "--ctx-size", "4096", "--parallel", "1", "--temp", "0"]
    log = model.with_suffix(".log")
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as server:
        try:
            while "server is listening" not in log.read_text():
                with pytest.raises(subprocess.TimeoutExpired):
                    server.wait(0.5)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@pytest.mark.timeout(1800)
@pytest.mark.skipif(not (CHECKOUT and RUN), reason="Set TRACEWIND_LLAMA_CPP and TRACEWIND_TUNED_MODEL to test serving.")
def test_the_engine_takes_sections_from_a_tuned_model(tmp_path, monkeypatch):
    model, projector, design = (tmp_path / name for name in ("tuned.gguf", "mmproj-tuned.gguf", "unseen@1x.png"))
    convert = [sys.executable, Path(CHECKOUT, "convert_hf_to_gguf.py"), RUN, "--outtype", "f32", "--outfile"]
    subprocess.run([*convert, model], check=True)
    subprocess.run([*convert, projector, "--mmproj"], check=True)
    banner(seed=100).save(design)
    with served(model, projector) as address:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", address)
        result = tracewind("generate", design, "--engine", "claude", "--model", "tuned", *ONE_AT_A_TIME)
    print(result.output)
    assert result.exit_code == 0
    assert re.search(r"wrote [12] of 2 sections", result.stdout)
