"""Keep a page's compiled CSS in step with its classes and with the theme that the user edits."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import quote

from tracewind.align.inert import rebased_css
from tracewind.align.lettering import texts_by_look
from tracewind.align.markup import Tag, parse
from tracewind.align.references import class_names, local_path, stylesheet_links
from tracewind.core.digest import is_sealed, sealed, unformatted
from tracewind.core.errors import TracewindError
from tracewind.core.project_theme import ProjectTheme
from tracewind.core.record import COMPILED_CSS, THEME_CSS
from tracewind.deliver.destination import PAGE_SUFFIX, Destination, require_plain_file
from tracewind.deliver.ownership import OverwriteError
from tracewind.deliver.staging import write_files
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.linking import Link, encode_source, read_source
from tracewind.pipeline.neighbours import borrowers
from tracewind.pipeline.opening import saved_source
from tracewind.pipeline.project_css import project_css, theme_declarations
from tracewind.pipeline.projects import tailwind_of
from tracewind.writers.stylesheet import Font, font_face, font_files, font_path, fonts_for, served_families
from tracewind.writers.tailwind import ThemeError, compile_css
from tracewind.writers.theme_source import BYTE_ORDER_MARK, declared_tokens, file_imports

MOST_IMPORTS = 50  # Counting each time that a file is imported, which also ends a cycle.


@dataclass(frozen=True)
class Styles:
    destination: Destination
    workspace: Workspace
    # Stylesheets that differ from their files, or that have no file yet.
    buffers: Mapping[Path, str] = field(default_factory=dict)
    project: ProjectTheme | None = None  # If the page's project builds its CSS. Our theme then holds only fonts.

    @classmethod
    def of(cls, link: Link) -> "Styles":
        return cls(link.destination, link.source.workspace, project=link.record.tree.project)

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
        if self.project:
            return dict(theme_declarations(self.project))
        return declared_tokens(self._whole_theme())

    def loads(self, font: Font) -> bool:
        """From another page's folder."""
        return f"/{font_path(*font)}" in self._whole_theme()

    def built(self, pages: Sequence[Tag]) -> dict[str, bytes]:
        """The stylesheet for these pages and the font files that they still lack, by path in the assets folder."""
        if self.project:
            return {}
        theme = self._whole_theme()
        fonts = {font: rule for font, rule in _fonts_in(pages, theme).items() if f"/{font_path(*font)}" not in theme}
        rules = (f"\n{rule}\n" for font, rule in fonts.items() if font_path(*font) not in theme)
        css = self._compiled(theme, pages) + "".join(rules)
        files = {name: data for name, data in font_files(fonts).items() if not self._has_asset(name)}
        return files | {COMPILED_CSS: sealed(css.encode(errors="replace"))}

    def served(self, page: Tag) -> dict[Path, bytes]:
        """The files that a browser needs for the page as it stands. In a project, they stand in for its build."""
        if not self.project:
            return {self.destination.assets / name: data for name, data in self.built([page]).items()}
        linked = Path(os.path.normpath(self.destination.page.parent / (self.project.output or self.project.entry)))
        return {linked: b"", self.theme_path: self.previewed(page).encode(errors="replace")}

    def previewed(self, page: Tag) -> str:
        """As `built`, with only those fonts that are there already."""
        if self.project:
            return f"{self._as_project_builds(self.project, page)}\n{self.theme()}"
        theme = self._whole_theme()
        paths = {font_path(*font): rule for font, rule in _fonts_in([page], theme).items()}
        rules = (rule for path, rule in paths.items() if path not in theme and self._has_asset(path))
        return "\n".join([self._compiled(theme, [page]), *rules])

    def saved_pages(self) -> list[Tag]:
        page = self.destination.page
        own = saved_source(page, self.workspace).text if page.is_file() else ""
        return [parse(text) for text in (own, *self.other_pages())]

    def other_pages(self) -> list[str]:
        """The texts of the pages near this one that link to the same stylesheet, such as its copies."""
        page, assets = self.destination.page, self.destination.assets
        near = {path for folder in (page.parent, assets.parent) for path in folder.glob(f"*{PAGE_SUFFIX}")}
        texts = []
        for path in sorted(near - {page}):
            if self.workspace.file(path.parent, path.name) and COMPILED_CSS in (text := read_source(path)):
                folders = (self.workspace.inside(path.parent, each) for _, each in stylesheet_links(parse(text)))
                texts += [text] if assets.resolve() in folders else []
        return texts

    def is_compiled_by_us(self) -> bool:
        require_plain_file(self.compiled_path)
        return not self.compiled_path.exists() or is_sealed(encode_source(read_source(self.compiled_path)))

    def _compiled(self, theme: str, pages: Sequence[Tag]) -> str:
        try:
            return _compile(theme, frozenset().union(*map(class_names, pages)))
        except ThemeError as error:
            raise TracewindError(
                f"{self.theme_path} does not compile: {error}. Mend it and save it; {COMPILED_CSS} is as it was."
            ) from None

    def _as_project_builds(self, theme: ProjectTheme, page: Tag) -> str:
        tailwind = tailwind_of(self.destination.page, theme, self.workspace, self.buffers)
        try:
            return project_css(tailwind, class_names(page), self.destination.assets, self.workspace, dark=theme.dark)
        except ThemeError as error:
            raise TracewindError(f"{tailwind.entry} does not compile: {error}. Mend it and save it.") from None

    def _has_asset(self, name: str) -> bool:
        return os.path.lexists(self.destination.assets / name)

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
                    if each.path.endswith(f"/{THEME_CSS}"):  # Another page's, whose fonts lie beside it.
                        inner = rebased_css(inner, partial(_below, each.path.removesuffix(THEME_CSS)))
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
    """From the files on disk. Whether anything was written. Pages that share the theme follow."""
    styles = Styles.of(link)
    if styles.project:
        return False
    has_changed = _rebuild(styles, force=force)
    for other in borrowers(link.destination, styles.workspace):
        with suppress(TracewindError):  # Saving or syncing that page says what is wrong with it.
            if not other.record.tree.project:
                _rebuild(Styles(other.destination, styles.workspace), force=False)
    return has_changed


def _rebuild(styles: Styles, *, force: bool) -> bool:
    files = styles.built(styles.saved_pages())
    if not styles.is_compiled_by_us() and not force:
        raise OverwriteError(
            f"{styles.compiled_path} was edited, or built by another tool, so it is not rebuilt. "
            f"Move your rules to {THEME_CSS}, and delete it."
        )
    path = styles.compiled_path
    if path.exists() and unformatted(path.read_bytes()) == unformatted(files[COMPILED_CSS]):
        del files[COMPILED_CSS]
    if files:
        write_files(styles.destination, {path.parent / name: data for name, data in files.items()})
    return bool(files)


def _below(folder: str, url: str) -> str:
    is_relative = local_path(url) and not url.startswith("/") and url.partition("/")[0] != "tailwindcss"
    return quote(folder, safe="/@") + url if is_relative else url


def _fonts_in(pages: Sequence[Tag], theme: str) -> dict[Font, str]:
    """Each of our fonts that their text is set in, with the rule that loads it."""
    served = served_families(theme, declared_tokens(theme))
    fonts: dict[Font, str] = {}
    for look, text in sorted(texts_by_look(pages, served).items()):
        if look.font in served:
            family, suffix = served[look.font]
            face = family.nearest_face(look.weight, italic=look.italic)
            fonts |= {font: font_face(*font, suffix) for font in fonts_for(face, text)}
    return fonts


_compile = lru_cache(maxsize=8)(compile_css)
