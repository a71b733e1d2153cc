"""Follow a stylesheet's imports."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import tinycss2
from tinycss2.ast import AtRule, Node

from tracewind.core.project import Bounds, Sheet
from tracewind.project.packages import MANIFEST, packages_around, read_json, read_text

MOST_SHEETS = 100
TAILWIND = "tailwindcss"
VERSION_3_IMPORTS = tuple(f"{TAILWIND}/{part}" for part in ("base", "components"))
OWN_PACKAGES = ("packages/*", "libs/*", "tooling/*")
LEFT_OUT = ("import", "tailwind", "plugin", "config", "source", "reference", "charset")


@dataclass
class Imports:
    """All that one stylesheet brings in. What is missing, remote or outside the workspace is passed over."""

    bounds: Bounds
    buffers: Mapping[Path, str] = field(default_factory=dict)  # Files as an editor holds them.
    sheets: list[Sheet] = field(default_factory=list)
    version: int | None = None  # Of Tailwind, by the way in which it is brought in.
    prefix: str = ""
    config: Path | None = None
    seen: set[Path] = field(default_factory=set)

    def follow(self, path: Path, layer: str = "") -> "Imports":
        if path.resolve() in self.seen or len(self.seen) >= MOST_SHEETS:
            return self
        self.seen.add(path.resolve())
        text = self.buffers[path].removeprefix("\ufeff") if path in self.buffers else read_text(path)
        kept = []
        for rule in tinycss2.parse_stylesheet(text, skip_comments=True):
            with suppress(RecursionError):  # Hundreds of brackets inside one another.
                if rule.type == "at-rule" and rule.lower_at_keyword in LEFT_OUT:
                    self._obey(rule, path.parent, layer)
                elif rule.type != "error":
                    kept.append(rule.serialize())
        css = "".join(kept)
        self.sheets.append(Sheet(path, f"@layer {layer} {{\n{css}\n}}" if layer else css))
        return self

    def _obey(self, rule: AtRule, folder: Path, layer: str) -> None:
        first, *options = significant(rule.prelude) or [rule]
        name = url_of(first)
        functions = {each.lower_name: tinycss2.serialize(each.arguments) for each in options if each.type == "function"}
        if rule.lower_at_keyword == "tailwind":
            self.version = self.version or 3
        elif rule.lower_at_keyword == "config" and name:
            self.config = self.bounds.file(folder, name)
        elif rule.lower_at_keyword != "import" or not name:
            return
        elif name.partition("/")[0] == TAILWIND:
            is_old = name.removesuffix(".css") in VERSION_3_IMPORTS or (self.version == 3 and "/utilities" in name)
            self.version = 3 if is_old else 4
            self.prefix = functions.get("prefix", self.prefix).strip()
        elif len(functions) == len(options) and (path := next(self._meanings(folder, name), None)):
            self.follow(path, functions.get("layer", layer))  # With a media query, it would hold only at times.

    def _meanings(self, folder: Path, name: str) -> Iterator[Path]:
        """In the order in which bundlers try them."""
        if "//" in name:
            return
        places = [(folder, name)]
        if name.startswith(("@/", "~/", "/")):
            roots = [package.root for package in packages_around(folder, self.bounds)][:1]
            places = [(root / source, name.partition("/")[2]) for root in roots for source in ("src", "", "app")]
        for place, path in places:
            yield from filter(None, (self.bounds.file(place, path), self.bounds.file(place, f"{path}.css")))
        if not name.startswith((".", "/")):
            yield from self._in_packages(folder, name)

    def _in_packages(self, folder: Path, name: str) -> Iterator[Path]:
        parts = name.split("/")
        length = 2 if name.startswith("@") else 1
        package, rest = "/".join(parts[:length]), "/".join(parts[length:])
        for path in self._manifests(folder.resolve(), package):
            manifest = read_json(path)
            exported = _exported(manifest.get("exports"), f"./{rest}" if rest else ".")
            targets = [exported, rest, f"{rest}.css"] if rest else [exported, manifest.get("style"), "index.css"]
            names = (each for each in targets if isinstance(each, str) and each.endswith(".css"))
            yield from filter(None, (self.bounds.file(path.parent, each) for each in names))

    def _manifests(self, folder: Path, package: str) -> Iterator[Path]:
        """As it is installed, or else among a monorepo's own packages."""
        installed = f"node_modules/{package}/{MANIFEST}"
        yield from filter(None, (self.bounds.file(above, installed) for above in (folder, *folder.parents)))
        for around in list(packages_around(folder, self.bounds))[1:]:
            paths = (self.bounds.file(each, MANIFEST) for name in OWN_PACKAGES for each in around.root.glob(name))
            yield from (path for path in paths if path and read_json(path).get("name") == package)


def significant(tokens: Sequence[Node]) -> list[Node]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def url_of(token: Node) -> str | None:
    if token.type == "function" and token.lower_name == "url":
        token = next(iter(significant(token.arguments)), token)
    return str(token.value) if token.type in ("string", "url") else None


def _exported(exports: object, subpath: str) -> object:
    """What a manifest's `exports` give for a stylesheet."""
    if not isinstance(exports, dict):
        return exports if subpath == "." else None
    for pattern, target in exports.items():
        start, star, end = pattern.partition("*")
        if pattern == subpath or (star and subpath.startswith(start) and subpath.endswith(end)):
            chosen = _exported(target, ".")
            middle = subpath.removeprefix(start).removesuffix(end)
            return chosen.replace("*", middle) if isinstance(chosen, str) else None
    return exports.get("style") or exports.get("default") if subpath == "." else None
