"""Print what a run measured as Markdown."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import commands
import serving
from bench import Bench
from designs import SHAPES

Figures = Mapping[tuple[str, str], Mapping[str, float]]
BASELINE_ROW = "baseline: rapidocr alone"


def report(bench: Bench) -> str:
    def duration(name: str, seconds: float) -> str:
        shown = f"{seconds:.2f} s" if seconds >= 0.1 else f"{1000 * seconds:.0f} ms"
        return f"{shown} ({seconds / bench.baselines[name]:.2f})" if name else shown

    seconds = {(serving.TABLE, BASELINE_ROW): bench.baselines, **bench.seconds} if bench.baselines else bench.seconds
    tables = [
        *_tables(seconds, duration),
        *_tables(bench.megabytes, lambda _, megabytes: f"{megabytes:.0f} MB"),
    ]
    if targets := list(_targets(bench)):
        tables.append(_table(("Target", "limit", "measured", "met"), targets))
    return "\n\n".join(tables)


def _tables(figures: Figures, cell: Callable[[str, float], str]) -> Iterator[str]:
    for title in dict.fromkeys(table for table, _ in figures):
        rows = {row: values for (table, row), values in figures.items() if table == title}
        names = [name for name in ("", *SHAPES) if any(name in values for values in rows.values())]
        yield _table(
            (title, *(name and f"{name}, {SHAPES[name]}" for name in names)),
            [
                (row, *(cell(name, values[name]) if name in values else "" for name in names))
                for row, values in rows.items()
            ],
        )


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, ["---"] * len(head), *rows))


def _targets(bench: Bench) -> Iterator[tuple[str, ...]]:
    """Those for which the run has the figures."""
    seconds, megabytes = bench.seconds, bench.megabytes

    def warm(name: str, feature: str = "generate") -> float:
        return seconds[serving.TABLE, feature][name]

    def peak(name: str) -> float:
        return megabytes[commands.MEMORY_TABLE, "generate"][name]

    def held(count: int) -> float:
        return megabytes[serving.MEMORY_TABLE, f"after {count} conversions"][""]

    _, half_way, last = serving.CONVERSIONS
    targets = {
        "A warm conversion, over the baseline": (1.25, lambda: warm("usual") / bench.baselines["usual"]),
        "Seconds that a cold one adds": (1.5, lambda: seconds[commands.TABLE, "generate"]["usual"] - warm("usual")),
        "Seconds for `--help`": (0.5, lambda: seconds["Starting", "`--help`"][""]),
        "Seconds for `initialize`": (0.5, lambda: seconds["Starting", "`initialize`"][""]),
        "An update of one section, over a conversion": (1 / 3, lambda: warm("usual", "sync") / warm("usual")),
        "The tall page, over the usual one": (12, lambda: warm("tall") / warm("usual")),
        "The dense page, over the usual one": (12, lambda: warm("dense") / warm("usual")),
        "Megabytes for the usual page": (1000, lambda: peak("usual")),
        "Megabytes for the huge page": (3000, lambda: peak("huge")),
        f"Memory after {last} conversions, over {half_way}": (1.1, lambda: held(last) / held(half_way)),
    }
    for target, (limit, measure) in targets.items():
        try:
            value = measure()
        except KeyError:
            continue
        digits = 0 if limit > 100 else 2
        yield target, f"{limit:.{digits}f}", f"{value:.{digits}f}", "yes" if value <= limit else "**no**"
