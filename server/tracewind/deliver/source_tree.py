"""Where the files of a React or Vue page lie among a project's sources, so that none becomes a route or is served."""

import re
import unicodedata
from pathlib import Path

SOURCES, PUBLIC, COMPONENTS, ASSETS, ICONS = "src", "public", "components", "assets", "icons"
APP_ROUTES = "app"
ROUTE_FOLDERS = ("pages", "views", "routes")
# These name a file's part in a route, and the folders name the route.
ROUTE_FILES = ("page", "index")
ROUTE_GROUP = re.compile(r"\(.*\)")
WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+")
LONGEST_NAME = 60


def package_root(page: Path) -> Path | None:
    """As the page's path spells it."""
    for folder in page.resolve().parents:
        if (folder / "package.json").is_file():
            depth = len(page.resolve().parent.relative_to(folder).parts)
            spelled = page.parents[depth] if depth < len(page.parents) else folder
            return spelled if spelled.resolve() == folder else folder
        if (folder / ".git").exists():
            break
    return None


def source_root(page: Path) -> Path:
    """The folder that holds `components` and `assets`."""
    if not (package := package_root(page)):
        return page.parent
    folders = _folders(page, package)
    if folders[:1] == [SOURCES]:
        return package / SOURCES
    known = next((index for index, name in enumerate(folders) if name.lower() in (*ROUTE_FOLDERS, COMPONENTS)), None)
    if known is None:
        return package if folders[:1] == [APP_ROUTES] else page.parent
    return package.joinpath(*folders[:known])


def is_public(page: Path) -> bool:
    return bool((package := package_root(page)) and _folders(page, package)[:1] == [PUBLIC])


def route_folders(page: Path) -> list[str]:
    """From the source root down to the page."""
    return _folders(page, source_root(page))


def page_name(page: Path) -> str:
    """`pricing` for app/pricing/page.tsx and for views/PricingView.vue; `shop-cart` for pages/shop/cart.tsx."""
    folders = route_folders(page)
    if folders and folders[0].lower() in (APP_ROUTES, *ROUTE_FOLDERS, COMPONENTS):
        folders = folders[1:]
    parts = [name for name in folders if not ROUTE_GROUP.fullmatch(name)] + [page.stem] * (page.stem not in ROUTE_FILES)
    found = [word for part in parts for word in words_of(part)]
    if len(found) > 1 and found[-1] in ("page", "view"):
        found.pop()
    return "-".join(found)[:LONGEST_NAME].strip("-") or ("page" if parts else "home")


def words_of(name: str) -> list[str]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return [word.lower() for word in WORD.findall(plain) if word.isascii()]


def _folders(page: Path, root: Path) -> list[str]:
    return list(page.resolve().parent.relative_to(root.resolve()).parts)
