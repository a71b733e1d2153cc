"""Evaluate the ways of making pages that need a model, and print their means side by side."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass

from tracewind.cli.evaluate import Evaluation, print_row
from tracewind.cli.reporting import complain
from tracewind.evaluation.ablation import ABLATION, DIRECT, Ways
from tracewind.evaluation.evaluate import Result
from tracewind.evaluation.folder import Folder
from tracewind.evaluation.judging import Judgement, judged
from tracewind.evaluation.makers import LOCAL, Maker
from tracewind.evaluation.report import as_json
from tracewind.evaluation.scores import NOT_MEASURED, TITLES, mean
from tracewind.model.access import Access
from tracewind.model.errors import LastingError
from tracewind.model.spending import Ledger

WINS = "Wins over direct"


@dataclass(frozen=True)
class Comparison:
    evaluation: Evaluation
    access: Access
    wants_ablation: bool
    wants_judge: bool

    def run(self) -> str:
        ledger = Ledger(self.access.model, self.access.cap)
        try:
            with self.evaluation.explaining_errors():
                self._compare(ledger)
        except LastingError as error:
            raise LastingError(f"{error} Used: {ledger.summary}.") from None
        return f"Wrote a report for each way in {self.evaluation.out}; {ledger.summary}"

    def _compare(self, ledger: Ledger) -> None:
        results = {}
        for way, maker in self._makers(Ways(self.access, ledger)).items():
            print(f"{way}:", flush=True)
            results[way] = self.evaluation.scored(maker, f"{way}.html")
            print()
        verdicts = self._verdicts(results, ledger) if self.wants_judge else {}
        width = max(map(len, results))
        print_row("Way".ljust(width), TITLES, *[WINS] * bool(verdicts))
        for way, each in results.items():
            wins = [_cell(verdicts[way])] if way in verdicts else []
            print_row(way.ljust(width), mean(result.scores for result in each).cells, *wins)
        data = {way: json.loads(as_json(each)) for way, each in results.items()}
        for way, verdict in verdicts.items():
            data[way]["wins_over_direct"] = {"mean": verdict.share, "pages": verdict.wins}
        self.evaluation.write_json(json.dumps(data, indent=2) + "\n")

    def _makers(self, ways: Ways) -> dict[str, Maker]:
        prompted = ABLATION if self.wants_ablation else [DIRECT] * self.wants_judge
        makers: dict[str, Maker] = {way: ways.one_prompt(way) for way in prompted}
        given = self.evaluation.given()
        makers |= {"given": given} if given else {"claude": ways.engine}
        return makers | {"local": LOCAL} if self.wants_ablation else makers

    def _verdicts(self, results: Mapping[str, list[Result]], ledger: Ledger) -> dict[str, Judgement]:
        folder, verdicts = Folder(self.evaluation.out), {}
        for way in (way for way in results if way != DIRECT):
            verdicts[way] = asyncio.run(judged(results[way], results[DIRECT], folder, self.access, ledger))
            for page, failure in verdicts[way].failures.items():
                complain(f"{page} is left out of the wins of {way}. {failure}")
        return verdicts


def _cell(verdict: Judgement) -> str:
    return (NOT_MEASURED if verdict.share is None else f"{verdict.share:.3f}").rjust(len(WINS))
