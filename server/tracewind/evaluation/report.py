"""An evaluation's results as JSON, and as a page that shows each pair side by side."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from html import escape

from tracewind.evaluation.blocks import Block
from tracewind.evaluation.evaluate import Result
from tracewind.evaluation.readings import Reading
from tracewind.evaluation.scores import TITLES, Scores, colouring, mean, placing

WEAKEST_PAIRS = 5  # That a page lists.
LONGEST_QUOTE = 160  # Characters.
STYLE = """
body { margin: 2rem; font: 15px/1.5 system-ui, sans-serif; color: #0f172a }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .75rem; border-bottom: 1px solid #e2e8f0; text-align: right }
th:first-child, .pairs td:nth-child(-n+2), .pairs th:nth-child(2) { text-align: left }
section { margin-top: 3rem }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; align-items: start; margin: 1rem 0 }
figure { margin: 0 }
.photo { position: relative; outline: 1px solid #cbd5e1 }
.photo img { display: block; width: 100% }
.photo span { position: absolute; outline: 2px solid #e11d48 }
.problem { color: #be123c }
"""


def as_json(results: Sequence[Result]) -> str:
    pages = {each.id: asdict(each.scores) | ({"failure": each.failure} if each.failure else {}) for each in results}
    return json.dumps({"mean": asdict(mean(each.scores for each in results)), "pages": pages}, indent=2) + "\n"


def as_html(results: Sequence[Result], name: str) -> str:
    """The worst pages come first. It belongs in the evaluation's folder."""
    ranked = sorted(
        results, key=lambda each: each.scores.block + each.scores.text + each.scores.position + each.scores.color
    )
    rows = [("<b>Mean</b>", mean(each.scores for each in results))]
    rows += [(f'<a href="#page-{index}">{escape(each.id)}</a>', each.scores) for index, each in enumerate(ranked)]
    sections = "\n".join(_section(index, each) for index, each in enumerate(ranked))
    title = f"Evaluation of {escape(name)}"
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n<style>{STYLE}</style>\n'
        f"<h1>{title}</h1>\n<p>The worst pages come first. Text that has no match is outlined in red.</p>\n"
        f"{_scores(rows)}\n{sections}\n</html>\n"
    )


def remote_warning(result: Result) -> str | None:
    if not result.generated or not (remote := result.generated.remote):
        return None
    return f"The page was rendered offline, without {remote[0]}" + f" and {len(remote) - 1} more" * (len(remote) > 1)


def _scores(rows: Iterable[tuple[str, Scores]]) -> str:
    body = "\n".join(f"<tr><th>{label}</th>{_cells('td', scores.cells)}</tr>" for label, scores in rows)
    return f"<table>\n<tr>{_cells('th', ('Page', *TITLES))}</tr>\n{body}\n</table>"


def _section(index: int, result: Result) -> str:
    problem = result.failure or remote_warning(result)
    sides = _side("Reference", result.reference, result.matching.missing)
    sides += _side("Generated", result.generated, result.matching.extra)
    return (
        f'<section id="page-{index}">\n<h2>{escape(result.id)}</h2>\n{_scores([(escape(result.id), result.scores)])}\n'
        + (f'<p class="problem">{escape(problem)}</p>\n' if problem else "")
        + f'<div class="sides">{sides}</div>\n{_weakest_pairs(result)}</section>'
    )


def _side(caption: str, reading: Reading | None, unmatched: Sequence[Block]) -> str:
    if not reading:
        return f"<figure><figcaption>{caption}: none</figcaption></figure>"
    marks = "".join(
        f'<span title="{escape(block.text[:LONGEST_QUOTE])}" style="left:{block.box.left:.2%};top:{block.box.top:.2%};'
        f'width:{block.box.width:.2%};height:{block.box.height:.2%}"></span>'
        for block in unmatched
    )
    photo = f'<div class="photo"><img src="{escape(reading.photo)}" alt="{caption}" loading="lazy">{marks}</div>'
    return f"<figure><figcaption>{caption}</figcaption>{photo}</figure>"


def _weakest_pairs(result: Result) -> str:
    rated = [((pair.similarity, placing(pair), colouring(pair)), pair) for pair in result.matching.pairs]
    rows = [
        (pair.reference.text[:LONGEST_QUOTE], pair.generated.text[:LONGEST_QUOTE], *(f"{each:.3f}" for each in figures))
        for figures, pair in sorted(rated, key=lambda each: sum(each[0]))[:WEAKEST_PAIRS]
    ]
    head, body = (
        _cells("th", ("Reference", "Generated", *TITLES[1:4])),
        "".join(f"<tr>{_cells('td', row)}</tr>" for row in rows),
    )
    return (
        f'<details><summary>The weakest pairs</summary><table class="pairs"><tr>{head}</tr>{body}</table></details>'
        if rows
        else ""
    )


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
