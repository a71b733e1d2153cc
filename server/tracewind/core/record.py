"""STEM.tracewind.json: what links a page to its design. It is committed, and read as untrusted."""

import json
from collections.abc import Sequence
from typing import Annotated, Final, Literal

from pydantic import BeforeValidator, Field, JsonValue, PositiveInt, StringConstraints, ValidationError, model_validator

from tracewind.core.additions import Additions, Entry, gather, named_entries, scatter
from tracewind.core.bundled import families
from tracewind.core.corrections import NO_CORRECTIONS, Corrections, Frame
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.page import Face
from tracewind.core.schema import Model, Name, Schema

FORMAT_VERSION: Final = 2  # Format 1 lacks only keys that are optional, so it is read as it is.
RECORD_SUFFIX = ".tracewind.json"
ASSETS_SUFFIX = ".assets"
THEME_CSS = "theme.css"
COMPILED_CSS = "styles.css"
FONTS_FOLDER = "fonts"

# Above this depth, entries belong to different sections, and each needs its own line for git to merge them.
SHALLOWEST_FOLD = 3
WIDEST_FOLD = 100  # Characters.

Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
# These are written and deleted, so none can leave the assets folder.
AssetPath = Annotated[str, StringConstraints(pattern=rf"^({FONTS_FOLDER}/)?[a-z0-9-]+\.[a-z0-9]+$", max_length=120)]
ComponentPath = Annotated[str, StringConstraints(pattern=r"^(icons/)?[A-Za-z0-9]+\.(tsx?|vue)$", max_length=120)]
RelativePath = Annotated[str, StringConstraints(pattern=r"^[^/\x00][^\x00]*$")]


class DesignSource(Model):
    path: RelativePath  # From the record's folder, with forward slashes.
    sha256: Digest
    size: tuple[PositiveInt, PositiveInt]  # Image pixels.
    scale: Annotated[float, Field(ge=0.01, le=100)]
    scale_from: Literal["given", "inferred"]
    corrections: Corrections = NO_CORRECTIONS
    sketch: bool = False  # A drawing that a model interpreted, so there is nothing to measure.
    page: PositiveInt = 1  # Of a PDF.
    frame: Frame | None = None

    @property
    def box(self) -> Box:
        return Box(0, 0, *(max(round(side / self.scale), 1) for side in self.size))


class Fingerprint(Model):
    """How a part of the design looked: the mean colours of a grid over it, and a small picture of it."""

    columns: PositiveInt
    rgb: Annotated[str, StringConstraints(pattern=r"^([A-Za-z0-9+/]{4})+$")]  # Base64: four characters to a cell.
    picture: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9+/]+=*$")] | None = None  # WebP, in Base64.
    pixels: Name | None = None  # A hash of them.
    scale: Annotated[float, Field(gt=0)] = 1  # Of the export that the picture was reduced from.


class Section(Model):
    id: Name  # Of its schema node.
    author: Literal["local", "claude"]
    built_from: Name | None = None  # A hash of its part of the schema when the markup was written.
    fingerprint: Fingerprint
    nodes: tuple[Name | None, ...]  # The schema node of each element, in document order.
    markup: tuple[str, ...]  # The lines as generated.
    unmerged: tuple[str, ...] = ()  # While there are conflicts: the markup without the changes that conflict.
    theme: Digest | None = None  # Of theme.css, after a change to this section added to it.
    adds: Annotated[tuple[Entry, ...], BeforeValidator(named_entries, json_schema_input_type=Additions)] = ()


class Place(Model):
    """Where one of the page's sections stands."""

    id: Name


class Stack(Model):
    """The React or Vue files that the page was printed as. Paths start at the record's folder."""

    kind: Literal["react", "vue"]
    router: Literal["app", "pages"] | None = None  # In Next.js.
    page: RelativePath
    written: Digest  # Of the page's file, as we wrote it.
    sections: dict[Name, RelativePath]  # Each one's file, which is another page's if that has the same section.
    buttons: dict[RelativePath, str] = Field(default={})  # Each one's tag and classes, for other pages to find.
    files: dict[ComponentPath, Digest]  # What we wrote into the record's folder.


class Record(Model):
    version: Literal[1, 2]
    guest: bool = False  # The page is the user's own, and we only put sections into it.
    stack: Stack | None = None  # None for a page in HTML. `page` is HTML in any case.
    designs: Annotated[tuple[DesignSource, ...], Field(min_length=1)]
    mobile: DesignSource | None = None  # The first design as a phone shows it.
    files: dict[AssetPath, Digest]  # What we wrote into the assets folder, except the compiled CSS.
    tokens: dict[str, str] = Field(default={})  # Of the theme, as generated.
    built_from: Name | None = None  # A hash of the schema around the sections when the page was written.
    page: tuple[str | Section, ...]  # The page as generated: its sections, and the lines around them.
    # While there are conflicts around the sections: the page without those changes, with the sections that left it.
    unmerged: tuple[str | Place | Section, ...] = ()
    tree: Schema = Field(alias="schema")  # Pydantic keeps the name `schema` for itself.

    @model_validator(mode="after")
    def _parts_agree(self) -> "Record":
        nodes = self.tree.sections
        if self.tree.root.region or any(each.region for node in nodes for each in list(node.walk())[1:]):
            raise ValueError("a section lies in another, or is the whole page")
        if len({each.id for each in self.written}) < len(self.written):
            raise ValueError("the page has a section twice")
        if any(node.design >= len(self.designs) for node in nodes):
            raise ValueError("a section names a design that is not listed")
        fonts = {*self.tree.type.fonts.values()} - self.tree.type.own.keys()
        fonts |= {design.corrections.font or "" for design in self.designs}
        if unknown := sorted(font for font in fonts if font and font not in families()):
            raise ValueError(f"the font {unknown[0]} is not one of Tracewind's")
        for name, style in self.tree.type.styles.items():
            family = self.tree.type.fonts[style.font]
            if Face(family, style.weight, style.italic) not in self.tree.type.family(family).faces:
                raise ValueError(f"the style {name} has a weight or slant that the font {family} lacks")
        for node in self.tree.root.walk():
            if node.role == "table" and not (node.children and node.children[0].children):
                raise ValueError(f"the table {node.id} has no cells in its first row")
        return self

    @property
    def written(self) -> tuple[Section, ...]:
        return tuple(part for part in self.page if isinstance(part, Section))

    @property
    def sections(self) -> tuple[Section, ...]:
        """Without those that have left the schema, and wait to leave the page."""
        known = {node.id for node in self.tree.sections}
        return tuple(section for section in self.written if section.id in known)

    def is_our_theme(self, digest: str) -> bool:
        return digest in (self.files.get(THEME_CSS), *(section.theme for section in self.written))

    @property
    def has_inserts(self) -> bool:
        return self.guest or any(node.design for node in self.tree.sections)

    def with_design(self, index: int, **changes: object) -> "Record":
        designs = list(self.designs)
        designs[index] = designs[index].model_copy(update=changes)
        return self.model_copy(update={"designs": tuple(designs)})

    @property
    def page_text(self) -> str:
        return text_of(self.page)

    @property
    def has_conflicts(self) -> bool:
        return bool(self.unmerged) or any(section.unmerged for section in self.written)


def text_of(page: Sequence[str | Section]) -> str:
    return "".join(f"{line}\n" for part in page for line in ((part,) if isinstance(part, str) else part.markup))


class UnreadableRecordError(TracewindError):
    """The file is damaged, or from a newer Tracewind."""


def parse_record(data: bytes, name: str) -> Record:
    try:
        value = json.loads(data)
        json.dumps(value, ensure_ascii=False).encode()  # JSON allows half a surrogate pair, which cannot be saved.
    except (ValueError, RecursionError) as error:
        raise _damaged(name, str(error)) from None
    version = value.get("version") if isinstance(value, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise UnreadableRecordError(f"{name} is from a newer Tracewind (format {version}). Update Tracewind.")
    try:
        if isinstance(value, dict):
            gather(value)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise _damaged(name, "at page: a section's adds do not fit the record") from None
    try:
        return Record.model_validate(value)
    except ValidationError as error:
        deepest = max(error.errors(), key=lambda each: len(each["loc"]))
        place, reason = ".".join(map(str, deepest["loc"])), deepest["msg"].removeprefix("Value error, ")
        raise _damaged(name, f"at {place}: {reason}" if place else reason) from None


def print_record(record: Record) -> str:
    value = record.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    holders = {
        (index, number): max(nodes, key=lambda node: area.box.share_in(node.box)).id
        for index, design in enumerate(record.designs)
        for number, area in enumerate(design.corrections.areas)
        if (nodes := [node for node in record.tree.sections if node.design == index and area.box.share_in(node.box)])
    }
    scatter(value, holders)
    return _printed(with_whole_numbers(value), 0) + "\n"


def _damaged(name: str, reason: str) -> UnreadableRecordError:
    return UnreadableRecordError(f"{name} is damaged ({reason}). Repair it or restore it from version control.")


def _printed(value: JsonValue, depth: int, key: str = "") -> str:
    folded = json.dumps(value, ensure_ascii=False)
    short = depth >= SHALLOWEST_FOLD and len(folded) <= WIDEST_FOLD
    if not value or not isinstance(value, dict | list) or short or key == "nodes":
        return folded
    if isinstance(value, dict):
        opening, closing = "{}"
        entries = [f"{json.dumps(name)}: {_printed(each, depth + 1, name)}" for name, each in value.items()]
    else:
        opening, closing = "[]"
        entries = [_printed(each, depth + 1) for each in value]
    indent = "  " * depth
    return f"{opening}\n" + ",\n".join(f"{indent}  {entry}" for entry in entries) + f"\n{indent}{closing}"


def with_whole_numbers(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        return {name: with_whole_numbers(each) for name, each in value.items()}
    if isinstance(value, list):
        return [with_whole_numbers(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
