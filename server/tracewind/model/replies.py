"""Find what was asked for in a reply, whatever prose stands around it."""

import json
import re
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel

from tracewind.model.errors import ModelError

Shape = TypeVar("Shape", bound=BaseModel)
FENCED = re.compile(r"^[ \t]*```(?:html)?[ \t]*\r?\n(\s*<.*?)```[ \t\r]*$", re.DOTALL | re.MULTILINE | re.IGNORECASE)
BARE = re.compile(r"<[a-zA-Z].*>", re.DOTALL)
MOST_TRIES = 200  # Opening braces, so that no reply takes quadratic time.


def data_in(reply: str, shape: type[Shape]) -> Shape:
    """The first JSON object of that shape. Local servers ignore a request for structured output."""
    decoder = json.JSONDecoder()
    for brace in list(re.finditer(r"\{", reply))[:MOST_TRIES]:
        with suppress(ValueError, RecursionError):
            return shape.model_validate(decoder.raw_decode(reply, brace.start())[0])
    raise ModelError("The reply holds no JSON of the shape that was asked for. Try a stronger model.")


def markup_in(reply: str) -> str:
    """The longest block of code, or else all from the first tag to the last."""
    if found := FENCED.findall(reply) or BARE.findall(reply):
        return str(max(found, key=len)).strip()
    raise ModelError("The reply holds no HTML. Try a stronger model.")
