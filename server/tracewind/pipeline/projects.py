"""Find the project that a page lies in."""

from collections.abc import Mapping
from pathlib import Path

from tracewind.core.errors import TracewindError
from tracewind.core.project import Package, Project, Tailwind
from tracewind.core.project_theme import ProjectTheme
from tracewind.deliver.destination import Destination
from tracewind.deliver.listing import project_files
from tracewind.deliver.workspace import Workspace, repository_of
from tracewind.project.entry import STYLESHEET_ENDINGS, find_entry
from tracewind.project.font_files import FONT_ENDINGS
from tracewind.project.fonts import own_families
from tracewind.project.packages import outermost_root, packages_around
from tracewind.project.tailwind import read_tailwind


def workspace_around(page: Path, *folders: Path) -> Workspace:
    """Where no editor names one: the page's repository, or else the outermost of its package and the folders."""
    own = page.parent.resolve()
    repository = repository_of(own)
    return Workspace.around(page, [repository] if repository else [outermost_root(own) or own, *folders])


def package_of(page: Path, workspace: Workspace) -> Package | None:
    """The nearest. This reads nothing but its manifest."""
    return next(packages_around(page.parent, workspace), None)


def project_of(page: Path, workspace: Workspace) -> Project:
    package, assets = package_of(page, workspace), Destination.of(page).assets
    files = project_files(page, workspace, (*STYLESHEET_ENDINGS, *FONT_ENDINGS))
    files = [path for path in files if path.name.isprintable() and "\\" not in path.name]  # A record must hold them.
    entry = find_entry(page.parent, [path for path in files if path.suffix in STYLESHEET_ENDINGS], workspace)
    tailwind = read_tailwind(entry, page.parent, workspace, {}) if entry else None
    fonts = [path for path in files if path.suffix.lower() in FONT_ENDINGS]
    fonts.sort(key=lambda path: not (package and path.is_relative_to(package.root)))
    return Project(package, tailwind, own_families(fonts, tailwind.sheets if tailwind else (), assets, workspace))


def tailwind_of(page: Path, theme: ProjectTheme, workspace: Workspace, buffers: Mapping[Path, str]) -> Tailwind:
    """As it stands now, for a page that was written for this theme. The page or the entry may have moved since."""
    if entry := workspace.file(page.parent, theme.entry):
        return read_tailwind(entry, page.parent, workspace, buffers)
    if entry := find_entry(page.parent, project_files(page, workspace, STYLESHEET_ENDINGS), workspace):
        return read_tailwind(entry, page.parent, workspace, buffers)
    raise TracewindError(
        f"{page.name} takes its theme from {theme.entry}, which is not in the workspace. "
        "Open the project's whole folder, restore that file, or generate the page again."
    )
