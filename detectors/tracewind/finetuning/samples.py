"""The files of pairs: one conversation a line, in the format of Hugging Face's trainers."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from tracewind.core.errors import TracewindError
from tracewind.evaluation.folder import Folder

Split = Literal["sft", "held_out", "grpo"]
SHARES: dict[Split, float] = {"sft": 0.8, "held_out": 0.1, "grpo": 0.1}  # Of the sources.


@dataclass(frozen=True)
class Sample:
    source: str
    input: str
    page: str  # The draft, in which replies are rendered. Paths start at the data's folder.
    section: str
    images: tuple[str, ...]
    messages: tuple[dict[str, Any], ...]  # The last is the answer.

    @property
    def texts(self) -> list[str]:
        return [part["text"] for message in self.messages for part in message["content"] if part["type"] == "text"]


def write_samples(folder: Folder, split: Split, samples: Iterable[Sample]) -> None:
    folder.write(f"{split}.jsonl", "".join(f"{json.dumps(vars(each))}\n" for each in samples).encode())


def read_samples(folder: Folder, split: Split) -> list[Sample]:
    path, adapter = folder.inside(f"{split}.jsonl"), TypeAdapter(Sample)
    again = f"Run `tracewind data pairs IMAGES_OR_PAGES --out {folder.path}`"
    try:
        lines = path.read_text("utf-8-sig").split("\n")
        samples = [adapter.validate_json(line) for line in lines if line.strip()]
    except OSError as error:
        raise TracewindError(f"{path} cannot be read: {error.strerror}. {again}.") from None
    except (ValidationError, UnicodeDecodeError):
        raise TracewindError(f"{path} has a line that is no pair. {again} again.") from None
    if not samples:
        raise TracewindError(f"{path} holds no pairs, since each split needs sources of its own. {again} on more.")
    files = (folder.inside(name) for each in samples for name in (each.page, *each.images))
    if missing := next((file for file in files if not file.is_file()), None):
        raise TracewindError(f"{missing} does not exist. Delete the folder that it was in. {again} again.")
    return samples
