"""Where a page's files lie, and whether we can write there."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tracewind.core.errors import TracewindError
from tracewind.core.record import ASSETS_SUFFIX, FONTS_FOLDER, RECORD_SUFFIX
from tracewind.deliver.source_tree import ASSETS, COMPONENTS, ICONS, is_public, page_name, source_root

StackName = Literal["html", "react", "vue"]

PAGE_SUFFIX = ".html"
SUFFIXES: dict[StackName, str] = {"html": PAGE_SUFFIX, "react": ".tsx", "vue": ".vue"}
FULL_DISK = (errno.ENOSPC, errno.EDQUOT)


def page_beside(design: Path) -> Path:
    return design.parent / f"{design.stem}{PAGE_SUFFIX}"


def stack_of(page: Path) -> StackName:
    return next((stack for stack, suffix in SUFFIXES.items() if page.suffix == suffix), "html")


def relative_path(path: Path, folder: Path) -> str:
    """With forward slashes, as records and pages hold it."""
    return Path(os.path.relpath(path.parent.resolve() / path.name, folder.resolve())).as_posix()


@dataclass(frozen=True)
class Destination:
    page: Path
    assets: Path
    record: Path

    @classmethod
    def of(cls, page: Path) -> "Destination":
        """As they lie until the user renames or moves one."""
        if stack_of(page) == "html":
            return cls(page, page.parent / f"{page.stem}{ASSETS_SUFFIX}", page.parent / f"{page.stem}{RECORD_SUFFIX}")
        root, name = source_root(page), page_name(page)
        return cls(page, root / ASSETS / name, root / COMPONENTS / name / f"{name}{RECORD_SUFFIX}")

    @property
    def stack(self) -> StackName:
        return stack_of(self.page)

    @property
    def components(self) -> Path:
        """Of a page in React or Vue."""
        return self.record.parent

    @property
    def designs(self) -> Path:
        """For designs that came from the clipboard or from outside the workspace."""
        return self.assets.with_suffix(".designs")

    @property
    def assets_from_page(self) -> str:
        return relative_path(self.assets, self.page.parent)

    def check(self, design: Path) -> None:
        """Refuse what no overwriting could put right."""
        if self.page.is_dir():
            raise TracewindError(f"{self.page} is a folder. Name the page, such as {self.page / 'index.html'}.")
        if self.page.exists() and self.page.samefile(design):
            raise TracewindError(f"{self.page} is the design itself. Choose another name for the page.")
        if self.page.suffix not in SUFFIXES.values():
            raise TracewindError(f"{self.page} does not end in .html, .tsx or .vue. Choose a name that does.")
        if self.stack != "html" and is_public(self.page):
            raise TracewindError(f"{self.page} would be served as source code. Write it outside the public folder.")
        self.check_writable()
        if design.resolve().is_relative_to(self.assets.resolve()):
            raise TracewindError(f"{design} lies in the page's assets folder. Move it out of {self.assets}.")

    def check_writable(self) -> None:
        for file in (self.page, self.record):
            require_plain_file(file)
        for folder in (self.assets, self.assets / FONTS_FOLDER, self.designs):
            _refuse_link(folder)
        for folder in (self.page.parent, self.assets, self.assets / FONTS_FOLDER):
            _require_writable(folder)
        if self.stack != "html":
            for folder in (self.assets.parent, self.components.parent, self.components, self.components / ICONS):
                _refuse_link(folder)
                _require_writable(folder)

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            remedy = "Free some space" if error.errno in FULL_DISK else "Check the path and its permissions"
            cause = error.strerror or error
            raise TracewindError(f"{self.page} cannot be written: {cause}. {remedy}, then try again.") from error


def require_plain_file(path: Path) -> None:
    """It may be missing, too."""
    _refuse_link(path)
    if path.exists() and not path.is_file():
        raise TracewindError(f"{path} is in the way, and is not a plain file. Move it, or choose another page name.")


def _refuse_link(path: Path) -> None:
    # A repository could aim a link at any of the user's files.
    if path.is_symlink():
        raise TracewindError(
            f"{path} is a symbolic link, which is never written through. Remove it, or write elsewhere."
        )


def _require_writable(folder: Path) -> None:
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not nearest.is_dir():
        raise TracewindError(f"{nearest} is a file where a folder is needed. Move it, or write the page elsewhere.")
    if not os.access(nearest, os.W_OK):
        raise TracewindError(f"The folder {nearest} is read-only. Change its permissions, or write the page elsewhere.")
