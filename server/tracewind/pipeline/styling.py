"""Keep a page's compiled CSS in step with its classes and with the theme that the user edits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from tracewind.align.markup import parse
from tracewind.align.references import class_names, stylesheet_links
from tracewind.core.digest import file_digest, is_sealed, sealed
from tracewind.core.errors import TracewindError
from tracewind.core.record import COMPILED_CSS, THEME_CSS, Record
from tracewind.deliver.destination import PAGE_SUFFIX, Destination, require_plain_file
from tracewind.deliver.ownership import OverwriteError
from tracewind.deliver.staging import write_files
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.linking import Link, read_source
from tracewind.writers.tailwind import ThemeError, compile_css
from tracewind.writers.theme_source import BYTE_ORDER_MARK, declared_tokens, file_imports

MOST_IMPORTS = 50  # Counting each time that a file is imported, which also ends a cycle.


@dataclass(frozen=True)
class Styles:
    destination: Destination
    workspace: Workspace
    # Stylesheets that differ from their files, or that have no file yet.
    buffers: Mapping[Path, str] = field(default_factory=dict)

    @classmethod
    def of(cls, link: Link) -> "Styles":
        return cls(link.destination, link.source.workspace)

    @property
    def theme_path(self) -> Path:
        return self.destination.assets / THEME_CSS

    @property
    def compiled_path(self) -> Path:
        return self.destination.assets / COMPILED_CSS

    def theme(self) -> str:
        return self._read(self.destination.assets, THEME_CSS)[1]

    def tokens(self) -> dict[str, str]:
        """All that the theme and its imports declare."""
        return declared_tokens(self._whole_theme())

    def compiled(self, classes: Iterable[str]) -> str:
        try:
            return _compiled(self._whole_theme(), frozenset(classes))
        except ThemeError as error:
            raise TracewindError(
                f"{self.theme_path} does not compile: {error}. Mend it and save it; {COMPILED_CSS} is as it was."
            ) from None

    def saved_classes(self) -> set[str]:
        """Of the page on disk, and of the pages near it that link to the same stylesheet, such as its copies."""
        page, assets = self.destination.page, self.destination.assets
        names = class_names(parse(read_source(page))) if page.is_file() else set()
        near = {path for folder in (page.parent, assets.parent) for path in folder.glob(f"*{PAGE_SUFFIX}")}
        for path in near - {page}:
            if self.workspace.file(path.parent, path.name) and COMPILED_CSS in (text := read_source(path)):
                folders = (self.workspace.inside(path.parent, each) for _, each in stylesheet_links(parse(text)))
                names |= class_names(parse(text)) if assets.resolve() in folders else set()
        return names

    def is_compiled_by_us(self) -> bool:
        require_plain_file(self.compiled_path)
        return not self.compiled_path.exists() or is_sealed(self.compiled_path.read_bytes())

    def _whole_theme(self) -> str:
        budget = iter(range(MOST_IMPORTS))

        def expanded(folder: Path, name: str) -> str:
            if next(budget, None) is None:
                raise TracewindError(f"The imports of {self.theme_path} go round in a circle. Remove one of them.")
            path, css = self._read(folder, name)
            css = css.removeprefix(BYTE_ORDER_MARK).replace("\r\n", "\n")
            for each in reversed(list(file_imports(css))):
                if "//" not in each.path:  # Tailwind leaves an address to the browser.
                    inner = expanded(path.parent, each.path)
                    inner = f"@layer {each.layer} {{\n{inner}\n}}" if each.layer else inner
                    css = css[: each.start] + inner + css[each.end :]
            return css

        return expanded(self.destination.assets, THEME_CSS)

    def _read(self, folder: Path, name: str) -> tuple[Path, str]:
        if folder / name in self.buffers:
            return folder / name, self.buffers[folder / name]
        if path := self.workspace.file(folder, name):
            return path, read_source(path)
        if self.workspace.inside(folder, name):
            raise TracewindError(f"{folder / name} does not exist. Restore it, or correct the path that names it.")
        raise TracewindError(f"{folder / name} lies outside the workspace, so it is not read. Move it inside.")


def rebuild(link: Link, *, force: bool = False) -> bool:
    """From the files on disk. Whether the stylesheet changed."""
    styles = Styles.of(link)
    css = sealed(styles.compiled(styles.saved_classes()).encode(errors="replace"))
    if not styles.is_compiled_by_us() and not force:
        raise OverwriteError(
            f"{styles.compiled_path} was edited, or built by another tool, so it is not rebuilt. "
            f"Move your rules to {THEME_CSS}, and delete it."
        )
    path = styles.compiled_path
    if path.exists() and file_digest(path.name, path.read_bytes()) == file_digest(path.name, css):
        return False
    write_files(link.destination, {path: css})
    return True


def with_theme_digest(record: Record, old: bytes | None, new: bytes) -> Record:
    """A theme that the user has not edited stays ours when we add to it."""
    if old is not None and record.files.get(THEME_CSS) != file_digest(THEME_CSS, old):
        return record
    return record.model_copy(update={"files": record.files | {THEME_CSS: file_digest(THEME_CSS, new)}})


_compiled = lru_cache(maxsize=8)(compile_css)
