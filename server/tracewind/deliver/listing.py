"""The files of the project that a page belongs to: what git would not ignore, and never a whole home folder."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

import platformdirs
from pathspec import GitIgnoreSpec

from tracewind.deliver.workspace import SKIPPED_FOLDERS, Workspace, repository_of

PROJECT_MARKS = (".git", ".hg", "package.json", "composer.json", "pyproject.toml", "Gemfile", "go.mod", "Cargo.toml")
ASSET_FOLDERS = ("assets", "fonts", "images", "img", "media", "public", "static")
MOST_ENTRIES = 200_000  # That one listing looks at, the shallowest first.
MOST_LOOSE_ENTRIES = 1000  # A folder that is no project and holds more is a heap of unrelated things.
LARGEST_IGNORE_FILE = 1_000_000  # Bytes.

Rules = tuple[tuple[int, GitIgnoreSpec], ...]  # The innermost first, each with the length of its folder's path.


def project_files(page: Path, workspace: Workspace, endings: tuple[str, ...]) -> list[Path]:
    """Those whose names end so, in lower case. The order is the same on every run, and no link is followed."""
    return [Path(name) for name in project_file_names(page, workspace, endings)]


def project_file_names(page: Path, workspace: Workspace, endings: tuple[str, ...]) -> list[str]:
    """The same as strings, since thousands of Paths take longer to make than to find."""
    found = (entry for folder in _searched_folders(page, workspace) for entry in _entries(folder, endings))
    return [entry.path for entry in found if entry.is_file()]


def _searched_folders(page: Path, workspace: Workspace) -> list[Path]:
    own, personal = page.parent.resolve(), _personal_folders()
    around = [each for each in (own, *own.parents) if each.is_relative_to(workspace.root) and each not in personal]
    for folder in reversed(around):
        if any(os.path.lexists(folder / mark) for mark in PROJECT_MARKS):
            return [folder]
    # Inside a repository, the workspace may be a part that has no mark of its own.
    if around and (repository := repository_of(own)) and repository not in personal:
        return [around[-1]]
    for folder in dict.fromkeys(around[-1:] + around[:1]):
        if next((False for count, _ in enumerate(_entries(folder)) if count >= MOST_LOOSE_ENTRIES), True):
            return [folder]
    return [own / name for name in ASSET_FOLDERS if own in around and not (own / name).is_symlink()]


def _personal_folders() -> set[Path]:
    """They are no project, even where a repository of settings or a stray package.json lies in one."""
    home = Path.home()
    usual = [home / name for name in ("Desktop", "Documents", "Downloads", "Pictures")]
    translated = (platformdirs.user_desktop_path, platformdirs.user_documents_path, platformdirs.user_downloads_path)
    folders = [home, *home.parents, *usual, *(find() for find in translated), Path(gettempdir())]
    return {folder.resolve() for folder in folders}


def _entries(top: Path, endings: tuple[str, ...] = ("",)) -> Iterator[os.DirEntry[str]]:
    """Folders, and the files whose names end so."""
    waiting, count = deque([(str(top), _rules_above(top))]), 0
    while waiting and count < MOST_ENTRIES:
        folder, rules = waiting.popleft()
        try:
            with os.scandir(folder) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError:  # It is not ours to read, or has just gone.
            continue
        names = {entry.name for entry in entries}
        if "pyvenv.cfg" in names:
            continue
        if ".gitignore" in names:
            rules = (*_read_rules(Path(folder), ".gitignore"), *rules)
        count += len(entries)
        for entry in entries:
            if entry.name[0] == "." or entry.name in SKIPPED_FOLDERS or entry.is_symlink():
                continue
            is_wanted = entry.is_dir() or entry.name.lower().endswith(endings)
            if is_wanted and not _is_ignored(entry.path + "/" * entry.is_dir(), rules):
                if entry.is_dir():
                    waiting.append((entry.path, rules))
                yield entry


def _rules_above(top: Path) -> Rules:
    if not (repository := repository_of(top)):
        return ()
    above = [folder for folder in top.parents if folder.is_relative_to(repository)]
    files = [*((folder, ".gitignore") for folder in above), (repository, ".git/info/exclude")]
    return tuple(rule for folder, name in files for rule in _read_rules(folder, name))


def _read_rules(folder: Path, name: str) -> Rules:
    path = folder / name
    with suppress(OSError):
        if not path.is_symlink() and path.is_file() and path.stat().st_size <= LARGEST_IGNORE_FILE:
            lines = path.read_text("utf-8-sig", errors="replace").splitlines()
            return ((len(str(folder)) + 1, GitIgnoreSpec.from_lines(_valid(lines))),)
    return ()


def _valid(lines: Sequence[str]) -> Iterator[str]:
    """Git passes over a pattern that it cannot read."""
    for line in lines:
        with suppress(ValueError):
            GitIgnoreSpec.from_lines([line])
            yield line


def _is_ignored(path: str, rules: Rules) -> bool:
    verdicts = (spec.check_file(path[length:]).include for length, spec in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)
