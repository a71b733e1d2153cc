"""Find the project that a page lies in."""

from pathlib import Path

from tracewind.core.project import Package, Project
from tracewind.deliver.workspace import Workspace, repository_of
from tracewind.project.packages import outermost_root, packages_around


def workspace_around(page: Path, *folders: Path) -> Workspace:
    """Where no editor names one: the page's repository, or else the outermost of its package and the folders."""
    own = page.parent.resolve()
    repository = repository_of(own)
    return Workspace.around(page, [repository] if repository else [outermost_root(own) or own, *folders])


def package_of(page: Path, workspace: Workspace) -> Package | None:
    """The nearest. This reads nothing but its manifest."""
    return next(packages_around(page.parent, workspace), None)


def project_of(page: Path, workspace: Workspace) -> Project:
    return Project(package_of(page, workspace))
