"""Whether a version 3 build looks for classes in a file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

CHOICE = re.compile(r"\{([^{}]*)\}")
MOST_PATTERNS = 1000


def is_scanned(file: Path, content: Sequence[str], folder: Path) -> bool:
    """`content` holds the globs of the config in that folder."""
    waiting, patterns = [each for each in content if not each.startswith("!")], list[str]()
    while waiting and len(waiting) + len(patterns) < MOST_PATTERNS:
        glob = waiting.pop()
        if choice := CHOICE.search(glob):
            waiting += [glob[: choice.start()] + each + glob[choice.end() :] for each in choice[1].split(",")]
        else:
            patterns.append("/" + glob.removeprefix("./").replace("\\", "/"))
    path = Path(os.path.relpath(file.parent.resolve() / file.name, folder)).as_posix()
    return bool(waiting) or path.startswith("../") or GitIgnoreSpec.from_lines(patterns).match_file(path)
