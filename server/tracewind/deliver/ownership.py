"""Tell our own untouched output, which may be replaced, from the user's work."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from tracewind.core.digest import file_digest, is_sealed
from tracewind.core.errors import TracewindError
from tracewind.core.record import COMPILED_CSS, THEME_CSS, Record, Stack, UnreadableRecordError, parse_record
from tracewind.deliver.destination import Destination, require_plain_file
from tracewind.deliver.staging import pending_records


class OverwriteError(TracewindError):
    """Going on would lose the user's work. Forcing the run overrides this."""


@dataclass(frozen=True)
class Ownership:
    destination: Destination
    records: tuple[Record, ...]  # Of the last finished run, then of any that were killed part-way.
    record_problem: str | None

    @classmethod
    def read(cls, destination: Destination) -> "Ownership":
        records, problem = [], None
        if destination.record.exists():
            try:
                records.append(parse_record(destination.record.read_bytes(), str(destination.record)))
            except UnreadableRecordError as error:
                problem = str(error)
        for path in pending_records(destination):
            with suppress(UnreadableRecordError):  # Half written, so that run had replaced nothing yet.
                records.append(parse_record(path.read_bytes(), str(path)))
        return cls(destination, tuple(records), problem)

    def protect(self, buffer: str | None, new_assets: Mapping[str, bytes]) -> None:
        """Raise if the user's work is in the way. `buffer` is the page as an editor holds it."""
        if self.record_problem:
            raise OverwriteError(self.record_problem)
        page = self.destination.page
        if page.exists() and not self._is_our_page(read_page(page)):
            raise _refusal(page, recorded=bool(self.records))
        if buffer is not None and not self._is_our_page(buffer):
            raise OverwriteError(
                f"{page} has unsaved edits. Keep them under another name, or choose another page name."
            )
        recorded = self._recorded_assets()
        for name in sorted({THEME_CSS, COMPILED_CSS, *recorded, *new_assets}):
            path = self.destination.assets / name
            require_plain_file(path)
            if path.exists() and not self._is_our_asset(name) and path.read_bytes() != new_assets.get(name):
                raise _refusal(path, recorded=name in recorded or (name == COMPILED_CSS and bool(self.records)))

    def protect_components(self, new: Mapping[Path, bytes]) -> None:
        recorded = self._recorded_components()
        for path in sorted({*recorded, *new}):
            require_plain_file(path)
            if path.exists() and not self._is_our_component(path) and path.read_bytes() != new.get(path):
                raise _refusal(path, recorded=path in recorded)

    def refuse_namesake(self) -> None:
        """Two pages whose names differ only in their spelling or their stack would share one folder."""
        folder, page = self.destination.components, self.destination.page
        # Merely looking at a Windows share's path would contact its host.
        paths = (stack.page for stack in self._stacks if not PureWindowsPath(stack.page).anchor)
        for other in filter(os.path.isfile, (os.path.normpath(folder / path) for path in paths)):
            if not (page.exists() and page.samefile(other)):
                raise TracewindError(f"{folder} belongs to the page {other}. Choose another name than {page.name}.")

    def stale_components(self, new: Mapping[Path, bytes]) -> list[Path]:
        return [path for path in sorted(self._recorded_components() - new.keys()) if self._is_our_component(path)]

    def stale_assets(self, new_assets: Mapping[str, bytes]) -> list[Path]:
        """What an earlier run wrote, nobody has touched, and the new page does not need."""
        names = sorted({COMPILED_CSS, *self._recorded_assets()} - new_assets.keys())
        return [self.destination.assets / name for name in names if self._is_our_asset(name)]

    def _recorded_assets(self) -> set[str]:
        return {name for record in self.records for name in record.files}

    @property
    def _stacks(self) -> list[Stack]:
        return [record.stack for record in self.records if record.stack]

    def _recorded_components(self) -> set[Path]:
        return {self.destination.components / name for stack in self._stacks for name in stack.files}

    def _is_our_component(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file():
            return False
        name = path.relative_to(self.destination.components).as_posix()
        return file_digest(name, path.read_bytes()) in (stack.files.get(name) for stack in self._stacks)

    def _is_our_page(self, text: str) -> bool:
        text = text.removeprefix("\ufeff")  # Some editors keep it in the buffer.
        if self._stacks and text.strip():
            digest = file_digest(self.destination.page.name, text.encode(errors="replace"))
            return any(each.stack and each.stack.written == digest and not each.has_inserts for each in self.records)
        # An editor creates the page empty, and fills it only on saving.
        generated = (record.page_text for record in self.records if not record.has_inserts)
        return not text.strip() or text.replace("\r\n", "\n") in generated

    def _is_our_asset(self, name: str) -> bool:
        path = self.destination.assets / name
        if path.is_symlink() or not path.is_file():
            return False
        if name == COMPILED_CSS:
            return is_sealed(path.read_bytes())
        digest = file_digest(name, path.read_bytes())
        if name == THEME_CSS:
            return any(record.is_our_theme(digest) for record in self.records)
        return any(record.files.get(name) == digest for record in self.records)


def read_page(path: Path) -> str:
    return path.read_bytes().decode("utf-8-sig", errors="replace")


def _refusal(path: Path, *, recorded: bool) -> OverwriteError:
    cause = (
        "has been edited since it was generated" if recorded else "already exists, and Tracewind has no record of it"
    )
    return OverwriteError(f"{path} {cause}. Move it, or choose another page name.")
