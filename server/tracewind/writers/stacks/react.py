"""The files of React's components, with the modules of Next.js where the project has it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tracewind.core.tags import INDENT
from tracewind.writers.stacks.dialects import SPREAD, Jsx, module_path, string
from tracewind.writers.stacks.frame import Frame
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.stacks.lines import WIDTH, markup_lines
from tracewind.writers.stacks.script import array, file_text, import_lines, interface, listed
from tracewind.writers.stacks.tree import Child, Field, Import, Loop, Tag

IMAGE, LINK, HEAD = Import("Image", "next/image"), Import("Link", "next/link"), Import("Head", "next/head")
PROPS = (SPREAD, Field("props"))


def _type(name: str, module: str = "react") -> Import:
    return Import(name, module, name, is_type=True)


@dataclass(frozen=True)
class React:
    kit: Kit

    def section(self, file: Path, root: Tag) -> dict[Path, str]:
        """Its items' components stand in the same file."""
        root = self.with_modules(root)
        loops = list({each.item: each for loop in root.loops for each in loop.with_nested()}.values())
        cells = [each for loop in root.loops for each in loop.imports]
        picture = "StaticImageData" if self.kit.router else "string"
        imports = [*root.imports, *cells, *(each for loop in loops for each in loop.template.imports)]
        imports += [_type("ComponentType"), _type("SVGProps")] * any(each.is_icon for each in cells)
        imports += [_type(picture, "next/image")] * any(self.kit.router and not each.is_icon for each in cells)
        blocks = [
            import_lines(imports, file),
            *(interface(loop, "ComponentType<SVGProps<SVGSVGElement>>", picture) for loop in loops),
            *map(array, root.loops),
            *map(_item, loops),
            _function([f"export function {file.stem}() {{"], root),
        ]
        return {file: file_text(blocks)}

    def button(self, file: Path, look: Tag) -> str:
        root = self.with_modules(replace(look, attributes=(PROPS,), classes=(*look.classes, Field("className"))))
        element = f"typeof {LINK.name}" if root.name == LINK else string(str(look.name))
        head = listed(
            f"export function {file.stem}(", ['className = ""', "...props"], f": ComponentProps<{element}>) {{"
        )
        return file_text([import_lines([_type("ComponentProps"), *root.imports], file), _function(head, root)])

    def icon(self, file: Path, svg: Tag) -> str:
        head = [f"export function {file.stem}(props: SVGProps<SVGSVGElement>) {{"]
        root = replace(svg, attributes=(*svg.attributes, PROPS))
        return file_text([import_lines([_type("SVGProps")], file), _function(head, root)])

    def page(self, frame: Frame) -> str:
        root, imports, metadata = self.with_modules(frame.root), list(frame.fonts), []
        root = replace(root, classes=(*root.classes, *(Field(f"{font.name}.variable") for font in frame.fonts)))
        if frame.is_route and self.kit.router == "app":
            imports.append(_type("Metadata", "next"))
            metadata = ["export const metadata: Metadata = {", f"{INDENT}title: {string(frame.title)},", "};"]
        elif frame.is_route and self.kit.router == "pages":
            root = replace(
                root, children=(Tag(HEAD, children=(Tag("title", children=(frame.title,)),)), *root.children)
            )
        head = import_lines([*imports, *root.imports], self.kit.page)
        head += [f"import {string(module_path(sheet, self.kit.page))};" for sheet in frame.stylesheets]
        return file_text([head, metadata, _function([f"export default function {frame.name}() {{"], root)])

    def fragment(self, file: Path, tags: Sequence[Tag]) -> tuple[list[str], list[str]]:
        """Its lines, and those of its imports."""
        tags = list(map(self.with_modules, tags))
        lines = [line for tag in tags for line in markup_lines(tag, Jsx())]
        return lines, import_lines([each for tag in tags for each in tag.imports], file)

    def with_modules(self, tag: Tag) -> Tag:
        if not self.kit.router:
            return tag
        attributes = dict(tag.attributes)
        source = attributes.get("src")
        # Next.js reads an imported picture's size, and fetches a remote one only where it is configured to.
        has_size = isinstance(source, Import) or {"width", "height"} <= attributes.keys()
        is_local = not isinstance(source, str) or (source.startswith("/") and not source.startswith("//"))
        if tag.name == "img" and "alt" in attributes and source and has_size and is_local:
            return replace(tag, name=IMAGE)
        name = LINK if tag.name == "a" and not attributes.keys().isdisjoint(("href", SPREAD)) else tag.name
        return replace(tag, name=name, children=tuple(map(self._child, tag.children)))

    def _child(self, child: Child) -> Child:
        if isinstance(child, Loop):
            return replace(child, template=self.with_modules(child.template))
        return self.with_modules(child) if isinstance(child, Tag) else child


def _item(loop: Loop) -> list[str]:
    components = {tag.name.name for tag in loop.template.walk() if isinstance(tag.name, Field)}
    props = [f"{name}: {name[0].upper()}{name[1:]}" if name in components else name for name in loop.rows[0]]
    return _function(listed(f"function {loop.item}(", props, f": {loop.props}) {{"), loop.template)


def _function(head: list[str], root: Tag) -> list[str]:
    lines = markup_lines(root, Jsx(), INDENT * 2)
    short = f"{INDENT}return {lines[0].strip()};"
    body = [short] if len(lines) == 1 and len(short) <= WIDTH else [f"{INDENT}return (", *lines, f"{INDENT});"]
    return [*head, *body, "}"]
