"""One request, apart from how it is sent."""

from dataclasses import dataclass

from pydantic import BaseModel

from tracewind.model.images import Image

Part = Image | str
CHARACTERS_PER_TOKEN = 2.5  # Of markup and numbers. Prose has more, so estimates err high.


@dataclass(frozen=True)
class Question:
    system: str
    parts: tuple[Part, ...]
    most_tokens: int  # Of the reply, thinking included.
    shared: tuple[Part, ...] = ()  # What a run's questions begin with. The API caches it, with the system prompt.
    shape: type[BaseModel] | None = None  # For structured output, which has a prompt cache of its own.

    @property
    def tokens(self) -> int:
        parts = (self.system, *self.shared, *self.parts)
        return sum(tokens_in(part) if isinstance(part, str) else part.tokens for part in parts)


def tokens_in(text: str) -> int:
    return round(len(text) / CHARACTERS_PER_TOKEN)
