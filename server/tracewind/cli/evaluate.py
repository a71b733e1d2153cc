"""Run an evaluation, and print each page's row as it comes."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tracewind.core.errors import TracewindError
from tracewind.evaluation.clip import Clip
from tracewind.evaluation.evaluate import Result, evaluate, references_in
from tracewind.evaluation.folder import Folder
from tracewind.evaluation.makers import LOCAL, GivenPages, Maker
from tracewind.evaluation.report import as_html, as_json, remote_warning
from tracewind.evaluation.scores import TITLES, Scores, mean

REPORT = "report.html"
COLUMNS = [max(len(title), len(cell)) for title, cell in zip(TITLES, Scores().cells, strict=True)]


@dataclass(frozen=True)
class Evaluation:
    references: Path
    generated: Path | None
    out: Path
    json_file: Path | None
    only: tuple[str, ...]
    wants_clip: bool

    def run(self) -> str:
        with self.explaining_errors():
            results = self.scored(self.given() or LOCAL, REPORT)
            self.write_json(as_json(results))
        failed, report = sum(bool(each.failure) for each in results), self.out / REPORT
        return f"Wrote {report}" + f"; {failed} of {len(results)} pages failed, and count as zero" * bool(failed)

    def given(self) -> Maker | None:
        if self.generated and not self.generated.is_dir():
            raise TracewindError(f"{self.generated} is not a folder. Name the one that holds the generated pages.")
        return GivenPages(self.generated) if self.generated else None

    def scored(self, maker: Maker, report_name: str) -> list[Result]:
        references, folder = references_in(self.references, self.only), Folder.claimed(self.out)
        results = _printed(evaluate(references, maker, folder, self._clip()), [each.stem for each in references])
        report = folder.write(report_name, as_html(results, maker.name).encode(errors="replace"))
        if all(each.failure for each in results):
            raise TracewindError(f"No page could be scored. Mend the causes above, which {report} lists too.")
        return results

    def write_json(self, text: str) -> None:
        if self.json_file:
            self.json_file.parent.mkdir(parents=True, exist_ok=True)
            self.json_file.write_text(text, encoding="utf-8")

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise TracewindError(f"{error.filename or self.out}: {error.strerror}. Mend that, and run again.") from None

    def _clip(self) -> Clip | None:
        try:
            return Clip() if self.wants_clip else None
        except TracewindError as error:
            print(f"tracewind: {error}", file=sys.stderr)
            return None


def print_row(label: str, cells: Iterable[str], *more: str) -> None:
    print(label, *map(str.rjust, cells, COLUMNS), *more, sep="  ", flush=True)


def _printed(coming: Iterable[Result], ids: Sequence[str]) -> list[Result]:
    width = max(map(len, (*ids, "Mean")))

    def show(label: str, cells: Iterable[str]) -> None:
        print_row(label.ljust(width), cells)

    results: list[Result] = []
    for result in coming:
        if not results:
            show("Page", TITLES)
        results.append(result)
        show(result.id, result.scores.cells)
        if problem := result.failure or remote_warning(result):
            print(f"tracewind: {result.id}: {problem}", file=sys.stderr)
    show("Mean", mean(each.scores for each in results).cells)
    return results
