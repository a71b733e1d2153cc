"""Put other words into a literal, so that they stay words."""

import re

from tracewind.align.tokens import Span
from tracewind.pipeline.components.changes import Edit
from tracewind.pipeline.components.values import Piece
from tracewind.pipeline.components.vue import scripts_in

OTHER_QUOTE = {'"': "'", "'": '"'}
# What would be read as an entity, or end the line. Tailwind must find any other class as it is spelled.
IN_ATTRIBUTE = r"&(?=#|\w+;)|[\r\n]"
IN_STRING = r"[\\\x00-\x1f\u2028\u2029]|<(?=[/!])"
IN_TEMPLATE = r"[`]|\$(?=\{)"
IN_VUE_TEMPLATE = r"""["'&<>{}]"""


def relettered(piece: Piece, text: str) -> Edit | None:
    """None if a literal of its kind cannot hold the text."""
    path, source, span = piece.file.path, piece.file.text, piece.span
    if piece.form == "number":
        return Edit(path, span, text) if re.fullmatch(r"(0|[1-9]\d*)(\.\d+)?", text, re.ASCII) else None
    if piece.form == "template":
        return Edit(path, span, _in_code(text, IN_TEMPLATE, piece))
    if piece.form == "string":
        quote = source[span.start] if _is_in_template(piece) else _quote_for(text, source[span.start])
        return Edit(path, span, quote + _in_code(text, quote, piece) + quote)
    if piece.form == "quoted" and source[span.start - 1] in OTHER_QUOTE:
        quote = _quote_for(text, source[span.start - 1])
        inner = re.sub(f"{IN_ATTRIBUTE}|{quote}", lambda match: f"&#{ord(match[0])};", text)
        return Edit(path, Span(span.start - 1, span.end + 1), quote + inner + quote)
    return None


def _quote_for(text: str, usual: str) -> str:
    return OTHER_QUOTE[usual] if text.count(usual) > text.count(OTHER_QUOTE[usual]) else usual


def _in_code(text: str, unsafe: str, piece: Piece) -> str:
    patterns = [IN_STRING, unsafe, *[IN_VUE_TEMPLATE] * _is_in_template(piece)]
    return re.sub("|".join(patterns), lambda match: f"\\u{ord(match[0]):04x}", text)


def _is_in_template(piece: Piece) -> bool:
    return piece.file.is_vue and not any(script.holds(piece.span) for script in scripts_in(piece.file.text))
