"""Time the command line: every command is a new process."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from bench import Bench, Case, FailedError

PROGRAM = (sys.executable, "-P", "-m", "tracewind")
# An installation has its bytecode, so compiling must not count as starting.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
TABLE, MEMORY_TABLE = "Command line, cold", "Peak memory of a command"
BATCH = 4  # Designs.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # Bytes.


class Run(NamedTuple):
    seconds: float
    megabytes: float


def run(folder: Path, *arguments: object) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        command = [*PROGRAM, *map(str, arguments)]
        child = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=output, stderr=output)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            output.seek(0)
            raise FailedError(f"tracewind {arguments[0]}: {output.read().strip()}")
    return Run(seconds, usage.ru_maxrss * RSS_UNIT / 1e6)


def run_once(bench: Bench) -> None:
    """So that no timing includes compiling, or reading the libraries from disk."""
    run(bench.folder, "generate", bench.case("component", variant=-1).design)


def time_help(bench: Bench) -> None:
    bench.note("Starting", "`--help`", "", [run(bench.folder, "--help").seconds for _ in range(bench.rounds + 1)][1:])


def time_generating(bench: Bench, name: str, stack: str = "html") -> Case:
    case = bench.case(name, stack)
    _time(bench, case, _row("generate", stack), "generate", case.design, "-o", case.page)
    return case


def time_features(bench: Bench, name: str, stack: str = "html") -> None:
    case = time_generating(bench, name, stack)
    _time(bench, case, _row("regenerate", stack), "regenerate", case.page, "--region", _changed_region(case))
    _time(bench, case, _row("sync", stack), "sync", case.page, "--design", bench.revised(case))
    if stack == "html":
        _time(bench, case, "detect", "detect", case.design)
        _time(bench, case, "check", "check", case.page)
        # The page is its own reference: scoring costs the same, and generating has its own row.
        references = shutil.copytree(case.page.parent, case.page.parent.with_suffix(".references"))
        _time(bench, case, "eval, scoring only", "eval", references, "--generated", references)


def time_batch(bench: Bench, name: str) -> None:
    designs = [bench.case(name, variant=variant).design for variant in range(BATCH)]
    seconds, megabytes = run(bench.folder, "generate", *designs)
    row = f"generate, each of a batch of {BATCH}"
    bench.note(TABLE, row, name, [seconds / BATCH])
    bench.note_memory(MEMORY_TABLE, row, name, megabytes)


def _time(bench: Bench, case: Case, row: str, *arguments: object) -> None:
    seconds, megabytes = run(case.page.parent, *arguments)
    bench.note(TABLE, row, case.name, [seconds])
    bench.note_memory(MEMORY_TABLE, row, case.name, megabytes)


def _row(feature: str, stack: str) -> str:
    return feature if stack == "html" else f"{feature}, {stack}"


def _changed_region(case: Case) -> str:
    (record,) = case.page.parent.rglob("*.tracewind.json")
    nodes, sections = [json.loads(record.read_text("utf-8"))["schema"]["root"]], []
    for node in nodes:
        nodes += node.get("children", ())
        if "region" in node:
            sections.append((node["region"], node["box"]))
    return case.changed_section(sections)
