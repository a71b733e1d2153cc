"""Propose the stack that a project uses, and the place of a new page in it."""

import os
from pathlib import Path

from tracewind.core.project import Package
from tracewind.deliver.destination import SUFFIXES, Destination, StackName, page_beside
from tracewind.deliver.source_tree import APP_ROUTES, SOURCES, words_of
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.projects import package_of, workspace_around
from tracewind.writers.stacks.names import pascal

STACKS: dict[str | None, StackName] = {"next": "react", "react": "react", "nuxt": "vue", "vue": "vue"}
ROOT_ROUTES = ("home", "index")
# Under these names, Next.js would take the page for something else.
SPECIAL_ROUTES = ("api", "404", "500")


def project_stack(design: Path, workspace: Workspace) -> StackName:
    """That of the package that the design lies in, or else of the workspace's own."""
    package = _package(design, workspace)
    return STACKS.get(package.framework if package else None, "html")


def proposed_page(design: Path, stack: StackName, workspace: Workspace) -> Path:
    """A route in Next.js and Nuxt; elsewhere a page's component."""
    if stack == "html":
        return page_beside(design)
    package, suffix = _package(design, workspace), SUFFIXES[stack]
    route = "-".join(words_of(design.stem)) or "design"
    name = pascal(route) if pascal(route)[0].isalpha() else pascal("design", route)
    if not package or STACKS.get(package.framework) != stack:
        return design.parent / f"{name}Page{suffix}"
    if package.framework == "next":
        return _next_route(package.root, f"{route}-page" if route in SPECIAL_ROUTES else route)
    if package.framework == "nuxt":
        return _first_folder(package.root, "pages", "app/pages") / f"{route}{suffix}"
    folder = _first_folder(package.root, f"{SOURCES}/pages", f"{SOURCES}/views")
    return folder / f"{name}{'View' if folder.name == 'views' else 'Page'}{suffix}"


def default_page(design: Path, stack: StackName) -> Path:
    """For the command line: in the project that the design lies in, or else in that of the current folder."""
    if stack == "html":
        return page_beside(design)
    places = ((each, workspace_around(each)) for each in (design, Path.cwd() / design.name))
    place, workspace = next(
        (each for each in places if project_stack(*each) == stack), (design, workspace_around(design))
    )
    page = proposed_page(place, stack, workspace)
    return Path(os.path.relpath(page)) if page.is_relative_to(Path.cwd()) else page


def _package(design: Path, workspace: Workspace) -> Package | None:
    return package_of(design, workspace) or package_of(workspace.root / design.name, workspace)


def _next_route(root: Path, route: str) -> Path:
    """A design of the home page becomes the root route, if that is free or already ours."""
    folder = _first_folder(root, APP_ROUTES, f"{SOURCES}/{APP_ROUTES}", "pages", f"{SOURCES}/pages")
    is_app = folder.name == APP_ROUTES
    index = folder / ("page.tsx" if is_app else "index.tsx")
    route = ROOT_ROUTES[0] if route in ROOT_ROUTES else route
    page = folder / route / "page.tsx" if is_app else folder / f"{route}.tsx"
    taken = any(any(folder.glob(f"{group}{index.stem}.[jt]s*")) for group in ("", "(*)/"))
    is_free = not taken or Destination.of(index).record.exists()
    return index if route in ROOT_ROUTES and is_free and not page.exists() else page


def _first_folder(root: Path, *paths: str) -> Path:
    """The first that exists, or else the first."""
    return next((root / path for path in paths if (root / path).is_dir()), root / paths[0])
