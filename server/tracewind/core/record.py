"""STEM.tracewind.json: what links a page to its design. It is committed, and read as untrusted."""

import json
from typing import Annotated, Final, Literal

from pydantic import Field, JsonValue, PositiveInt, StringConstraints, ValidationError, model_validator

from tracewind.core.bundled import families
from tracewind.core.corrections import NO_CORRECTIONS, Corrections
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.page import Face
from tracewind.core.schema import Model, Name, Schema

FORMAT_VERSION: Final = 1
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
RelativePath = Annotated[str, StringConstraints(pattern=r"^[^/\x00][^\x00]*$")]


class DesignSource(Model):
    path: RelativePath  # From the record's folder, with forward slashes.
    sha256: Digest
    size: tuple[PositiveInt, PositiveInt]  # Image pixels.
    scale: Annotated[float, Field(ge=0.01, le=100)]
    scale_from: Literal["given", "inferred"]
    corrections: Corrections = NO_CORRECTIONS

    @property
    def box(self) -> Box:
        return Box(0, 0, *(max(round(side / self.scale), 1) for side in self.size))


class Fingerprint(Model):
    """The mean colours of a grid over a part of the design. JPEG noise and the export scale barely move them."""

    columns: PositiveInt
    rgb: Annotated[str, StringConstraints(pattern=r"^([A-Za-z0-9+/]{4})+$")]  # Base64: four characters to a cell.


class Section(Model):
    id: Name  # Of its schema node.
    author: Literal["local"]
    fingerprint: Fingerprint
    nodes: tuple[Name | None, ...]  # The schema node of each element, in document order.
    markup: tuple[str, ...]  # The lines as generated.


class Record(Model):
    version: Literal[1]
    guest: bool = False  # The page is the user's own, and we only put sections into it.
    designs: Annotated[tuple[DesignSource, ...], Field(min_length=1)]
    files: dict[AssetPath, Digest]  # What we wrote into the assets folder, except the compiled CSS.
    page: tuple[str | Section, ...]  # The page as generated: its sections, and the lines around them.
    tree: Schema = Field(alias="schema")  # Pydantic keeps the name `schema` for itself.

    @model_validator(mode="after")
    def _parts_agree(self) -> "Record":
        nodes = self.tree.sections
        if self.tree.root.region or sorted(node.id for node in nodes) != sorted(each.id for each in self.sections):
            raise ValueError("the page and the schema have different sections")
        if any(node.design >= len(self.designs) for node in nodes):
            raise ValueError("a section names a design that is not listed")
        fonts = {*self.tree.type.fonts.values(), *(design.corrections.font for design in self.designs)}
        if unknown := sorted(font for font in fonts if font and font not in families()):
            raise ValueError(f"the font {unknown[0]} is not one of Tracewind's")
        for name, style in self.tree.type.styles.items():
            family = self.tree.type.fonts[style.font]
            if Face(family, style.weight, style.italic) not in families()[family].faces:
                raise ValueError(f"the style {name} has a weight or slant that the font {family} lacks")
        for node in self.tree.root.walk():
            if node.role == "table" and not (node.children and node.children[0].children):
                raise ValueError(f"the table {node.id} has no cells in its first row")
        return self

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(part for part in self.page if isinstance(part, Section))

    @property
    def has_inserts(self) -> bool:
        return self.guest or any(node.design for node in self.tree.sections)

    def with_design(self, index: int, **changes: object) -> "Record":
        designs = list(self.designs)
        designs[index] = designs[index].model_copy(update=changes)
        return self.model_copy(update={"designs": tuple(designs)})

    @property
    def page_text(self) -> str:
        lines = (line for part in self.page for line in ((part,) if isinstance(part, str) else part.markup))
        return "".join(f"{line}\n" for line in lines)


class UnreadableRecordError(TracewindError):
    """The file is damaged, or from a newer Tracewind."""


def parse_record(data: bytes, name: str) -> Record:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise _damaged(name, str(error)) from None
    version = value.get("version") if isinstance(value, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise UnreadableRecordError(f"{name} is from a newer Tracewind (format {version}). Update Tracewind.")
    try:
        return Record.model_validate(value)
    except ValidationError as error:
        deepest = max(error.errors(), key=lambda each: len(each["loc"]))
        place, reason = ".".join(map(str, deepest["loc"])), deepest["msg"].removeprefix("Value error, ")
        raise _damaged(name, f"at {place}: {reason}" if place else reason) from None


def print_record(record: Record) -> str:
    value = record.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    return _printed(_with_whole_numbers(value), 0) + "\n"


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


def _with_whole_numbers(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        return {name: _with_whole_numbers(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_whole_numbers(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
