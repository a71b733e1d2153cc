"""The folder in which a long command keeps its work, so that it can go on where it stopped."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from tracewind.core.errors import TracewindError

MARK = "# Made by `tracewind {}`, which replaces anything in this folder.\n*\n"

Value = TypeVar("Value")


@dataclass(frozen=True)
class Folder:
    path: Path

    @classmethod
    def claimed(cls, path: Path, command: str = "eval") -> "Folder":
        """One that is new, empty, or ours already."""
        folder, mark, ours = cls(path), path / ".gitignore", MARK.format(command).encode()
        if path.is_dir() and any(path.iterdir()) and not (mark.is_file() and mark.read_bytes() == ours):
            raise TracewindError(f"{path} holds other files than `tracewind {command}` made. Name a new --out.")
        folder.write(mark.name, ours)
        return folder

    def inside(self, name: str) -> Path:
        path = self.path / name
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise TracewindError(f"{path} leads out of {self.path}. Delete that folder, or name another with --out.")
        return path

    def write(self, name: str, data: bytes) -> Path:
        """Whole or not at all."""
        path, partial = self.inside(name), self.inside(f"{name}.{os.getpid()}.part")
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        return partial.replace(path)

    def keep(self, name: str, value: object) -> None:
        self.write(name, TypeAdapter(type(value)).dump_json(value))

    def recall(self, name: str, kind: type[Value]) -> Value | None:
        try:
            return TypeAdapter(kind).validate_json(self.inside(name).read_bytes())
        except (FileNotFoundError, ValidationError):
            return None


def digest(*parts: bytes | str) -> str:
    each = (part if isinstance(part, bytes) else part.encode(errors="surrogatepass") for part in parts)
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in each)).hexdigest()[:24]
