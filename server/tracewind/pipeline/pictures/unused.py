"""The pictures in a page's assets folder that nothing names any more."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from tracewind.core.digest import file_digest
from tracewind.core.record import Record
from tracewind.deliver.listing import project_files
from tracewind.deliver.staging import stage
from tracewind.deliver.turns import turn_to_write
from tracewind.originals import ENDINGS
from tracewind.pipeline.designs import Stamp, stamp
from tracewind.pipeline.linking import Link
from tracewind.pipeline.stamping import stamped

SOURCE_ENDINGS = (
    ".html", ".htm", ".css", ".scss", ".sass", ".less", ".js", ".jsx", ".mjs", ".ts", ".tsx", ".vue", ".svelte",
    ".astro", ".md", ".mdx", ".json", ".yaml", ".yml", ".toml", ".xml", ".webmanifest", ".php", ".erb", ".njk",
    ".twig", ".liquid", ".hbs", ".ejs", ".pug", ".j2", ".jinja", ".py",
)  # fmt: skip
LARGEST_SOURCE = 5_000_000  # Bytes.


@dataclass(frozen=True)
class Unused:
    path: Path
    is_ours: bool  # Just as we wrote it. Any other may be the user's only copy.


def unused_pictures(link: Link, buffers: Mapping[Path, str]) -> list[Unused]:
    """`buffers` are the files that an editor holds. A name in one counts, and so does one in its saved text."""
    folder, workspace = link.destination.assets, link.source.workspace
    found = [path for path in sorted(folder.glob("*")) if path.suffix.lower() in ENDINGS and not path.is_symlink()]
    found = [path for path in found if workspace.file(folder, path.name)]
    for text, is_near in _texts(link, buffers) if found else ():
        found = [path for path in found if (path.name if is_near else f"{folder.name}/{path.name}") not in text]
        if not found:
            break
    return [
        Unused(path, link.record.files.get(path.name) == file_digest(path.name, path.read_bytes())) for path in found
    ]


def remove(link: Link, unused: Sequence[Unused]) -> Record:
    """Gives the record as it then is."""
    record, names = link.record, {each.path.name for each in unused}
    shown = {name for node in record.tree.root.walk() for name in node.assets}
    assets = {name: each for name, each in record.tree.assets.items() if name in shown or each.file not in names}
    files = {name: digest for name, digest in record.files.items() if name not in names}
    tree = record.tree.model_copy(update={"assets": assets})
    record = stamped(record, record.model_copy(update={"files": files, "tree": tree}))
    with link.destination.explaining_errors(), turn_to_write(link.destination):
        link.destination.check_writable()
        with stage(link.destination, {}, [each.path for each in unused], record) as staged:
            staged.commit()
    return record


def counted(unused: Sequence[Unused]) -> str:
    return f"{len(unused)} unused picture{'s' * (len(unused) != 1)}"


def listed(unused: Sequence[Unused]) -> str:
    return ", ".join(each.path.name for each in unused)


def _texts(link: Link, buffers: Mapping[Path, str]) -> Iterator[tuple[str, bool]]:
    """Each with whether a bare name counts in it. The page comes first, since it usually settles the matter."""
    destination = link.destination
    yield unquote(link.source.text), True
    own = {destination.page, *destination.assets.glob("*.css"), *destination.page.parent.glob("*.html")}
    paths = [*sorted(own), *project_files(destination.page, link.source.workspace, SOURCE_ENDINGS)]
    for path in dict.fromkeys(paths):
        if path != destination.record and link.source.workspace.holds(path):
            with suppress(OSError):
                yield _text(path, stamp(path)), path.parent == destination.assets
    yield from (
        (unquote(text), path.parent == destination.assets)
        for path, text in buffers.items()
        if path != destination.record
    )


@lru_cache(maxsize=4096)
def _text(path: Path, seen: Stamp) -> str:
    """Only the lines that name a picture."""
    lines = (
        path.read_text("utf-8", errors="replace").splitlines() if path.is_file() and seen[2] <= LARGEST_SOURCE else []
    )
    return unquote("\n".join(line for line in lines if any(ending in line.lower() for ending in ENDINGS)))
