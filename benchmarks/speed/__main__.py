"""Time each feature through each interface, against rapidocr alone: python benchmarks/speed [PART...]"""

import argparse
import asyncio
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import commands
import serving
from bench import Bench, FailedError
from designs import SHAPES
from tables import report

# Each part, with the designs that it takes by default.
PARTS = {
    "start": (),
    "server": ("component", "usual", "tall", "dense"),
    "commands": ("component", "usual"),
    "batch": ("usual",),
    "stacks": ("usual",),
    "peak": ("usual", "huge"),
    "level": (),
}
STACKS = ("react", "vue")


class Run:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.failures: list[str] = []

    async def start(self, _names: Sequence[str]) -> None:
        commands.time_help(self.bench)
        await serving.time_start(self.bench)

    async def server(self, names: Sequence[str], stacks: Sequence[str] = ("html",)) -> None:
        async with serving.warm_editor(self.bench) as editor:
            for name, stack in ((name, stack) for name in names for stack in stacks):
                with self.step(f"server, {name}, {stack}"):
                    await serving.time_features(self.bench, editor, name, stack)

    async def commands(self, names: Sequence[str], stacks: Sequence[str] = ("html",)) -> None:
        for name, stack in ((name, stack) for name in names for stack in stacks):
            with self.step(f"commands, {name}, {stack}"):
                commands.time_features(self.bench, name, stack)

    async def batch(self, names: Sequence[str]) -> None:
        for name in names:
            with self.step(f"batch, {name}"):
                commands.time_batch(self.bench, name)

    async def stacks(self, names: Sequence[str]) -> None:
        await self.server(names, STACKS)
        await self.commands(names, STACKS)

    async def peak(self, names: Sequence[str]) -> None:
        for name in names:
            with self.step(f"peak, {name}"):
                commands.time_generating(self.bench, name)

    async def level(self, _names: Sequence[str]) -> None:
        await serving.measure_memory(self.bench)

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        """A failure costs only its own step's figures."""
        start = time.perf_counter()
        try:
            yield
        except FailedError as error:
            self.failures.append(f"{title} failed: {error}")
        print(f"{title}: {time.perf_counter() - start:.0f} s", file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python benchmarks/speed", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of {', '.join(PARTS)}. Default: all.")
    parser.add_argument("--designs", nargs="+", choices=SHAPES, help="Default: each part's own.")
    parser.add_argument("--rounds", type=int, default=3, help="Of the small designs. Default: 3.")
    parser.add_argument("--seed", type=int, default=1, help="Another gives other words and pictures.")
    asked = parser.parse_args()
    if unknown := [part for part in asked.parts if part not in PARTS]:
        parser.error(f"{unknown[0]} is none of {', '.join(PARTS)}")
    if asked.rounds < 1:
        parser.error("--rounds must be 1 or more")

    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as helper,
    ):
        run = Run(Bench(Path(folder).resolve(), asked.rounds, asked.seed, helper))
        try:
            commands.run_once(run.bench)
            for part in asked.parts or PARTS:
                with run.step(part):
                    asyncio.run(getattr(run, part)(asked.designs or PARTS[part]))
        finally:
            print(report(run.bench))
    sys.exit("\n".join(run.failures) or None)


if __name__ == "__main__":
    main()
