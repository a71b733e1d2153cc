"""How JSX and Vue's templates spell names, values and text. Whatever a design says stays text in both."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from tracewind.writers.stacks.tree import Field, Import, Loop, Tag, Value

JSX_NAMES = {
    "class": "className", "for": "htmlFor", "checked": "defaultChecked", "autocomplete": "autoComplete",
    "colspan": "colSpan", "datetime": "dateTime", "inputmode": "inputMode", "maxlength": "maxLength",
    "popovertarget": "popoverTarget", "readonly": "readOnly", "rowspan": "rowSpan", "tabindex": "tabIndex",
}  # fmt: skip
HTML_NAMES = {prop: name for name, prop in JSX_NAMES.items()} | {"defaultValue": "value"}
SPREAD = "..."  # As an attribute's name: it passes on the props that its field holds.
ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;", "\N{NO-BREAK SPACE}": "&nbsp;"}
# Linters refuse these in source, and some would end its line.
UNSEEN = r"[^\S ]|[\x00-\x1f\x7f-\x9f\u180e\u200b\u202a-\u202e\u2066-\u2069\ufeff]"
# Tailwind reads classes such as [&>p]:mt-2 from the source, so only an ampersand that starts an entity is escaped.
AMPERSAND = r"&(?=[#\w])"
IN_ATTRIBUTE = re.compile(rf'"|{AMPERSAND}(?=#|\w+;)|{UNSEEN}')
IN_JSX_TEXT = re.compile(rf"[<>\"']|{AMPERSAND}|{UNSEEN}")
IN_VUE_TEXT = re.compile(rf"[<>]|\{{(?=\{{|$)|(?<=\{{)\{{|{AMPERSAND}|{UNSEEN}")
IN_STRING = re.compile(rf"<(?=[/!])|{UNSEEN}")  # In Vue, the string lies in a script element.
NOT_JSX_TEXT = re.compile(r"[{}\n]|  |(^| )/[/*]")


def jsx_name(attribute: str) -> str:
    if attribute.startswith(("aria-", "data-")):
        return attribute
    return JSX_NAMES.get(attribute) or re.sub(r"-(\w)", lambda match: match[1].upper(), attribute)


def html_name(prop: str) -> str:
    """SVG's own names, such as viewBox, are told apart by their beginnings."""
    if prop.startswith(("stroke", "fill", "clip", "stop", "font", "text", "vector")):
        return re.sub(r"[A-Z]", lambda match: f"-{match[0].lower()}", prop)
    return HTML_NAMES.get(prop, prop)


def string(text: str) -> str:
    """A literal of TypeScript."""
    return IN_STRING.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def expression(value: Value) -> str:
    if isinstance(value, Import | Field):
        return value.name
    return string(value) if isinstance(value, str) else json.dumps(value)


def module_path(source: Path, file: Path) -> str:
    """As `file` names it."""
    path = Path(os.path.relpath(source, file.parent)).as_posix().removesuffix(".tsx").removesuffix(".ts")
    return path if path.startswith("../") else f"./{path}"


def _escaped(text: str, unsafe: re.Pattern[str]) -> str:
    return unsafe.sub(lambda match: ENTITIES.get(match[0]) or f"&#{ord(match[0])};", text)


def _quoted(name: str, value: str) -> str:
    return f'{name}="{_escaped(value, IN_ATTRIBUTE)}"'


def _classes(tag: Tag) -> tuple[str, list[str]]:
    """The fixed ones, and the names of the fields that hold more."""
    fixed = " ".join(each for each in tag.classes if isinstance(each, str))
    return fixed, [each.name for each in tag.classes if isinstance(each, Field)]


class Jsx:
    def opening(self, tag: Tag) -> tuple[str, list[str]]:
        """The tag's name, and its attributes."""
        name = tag.name if isinstance(tag.name, str) else tag.name.name[0].upper() + tag.name.name[1:]
        is_typed_into = name == "input" and dict(tag.attributes).get("type") not in ("radio", "checkbox", "submit")
        renamed = {"value": "defaultValue"} if is_typed_into else {}
        attributes = [
            self._attribute(renamed.get(each, jsx_name(each)), value)
            for each, value in tag.attributes
            if each != SPREAD
        ]
        spreads = [f"{{...{expression(value)}}}" for each, value in tag.attributes if each == SPREAD]
        return name, [*attributes, *self._class_name(tag), *spreads]

    def words(self, text: str) -> list[str]:
        """Split at its spaces, where a line may break."""
        if NOT_JSX_TEXT.search(text):
            return [f"{{{string(text)}}}"]
        return _escaped(text, IN_JSX_TEXT).split(" ")

    def field(self, field: Field) -> str:
        return f"{{{field.name}}}"

    def _attribute(self, name: str, value: Value) -> str:
        if value is True:
            return name
        return _quoted(name, value) if isinstance(value, str) else f"{name}={{{expression(value)}}}"

    def _class_name(self, tag: Tag) -> list[str]:
        fixed, fields = _classes(tag)
        if not fields:
            return [_quoted("className", fixed)] if fixed else []
        if not fixed and len(fields) == 1:
            return [f"className={{{fields[0]}}}"]
        parts = [re.sub(r"[`\\]|\$(?=\{)", r"\\\g<0>", fixed), *(f"${{{name}}}" for name in fields)]
        return [f"className={{`{' '.join(filter(None, parts))}`}}"]


@dataclass(frozen=True)
class Vue:
    file: Path

    def opening(self, tag: Tag) -> tuple[str, list[str]]:
        """Attributes that a component does not declare reach its root by themselves."""
        fixed, fields = _classes(tag)
        ordered = sorted(tag.attributes, key=lambda each: each[0] != "id")  # As Vue's style guide has it.
        attributes = [self._attribute(name, value) for name, value in ordered if name != SPREAD]
        attributes += [_quoted("class", fixed)] * bool(fixed) + [f':class="{name}"' for name in fields]
        if isinstance(tag.name, Field):
            return "component", [f':is="{tag.name.name}"', *attributes]
        return tag.name if isinstance(tag.name, str) else tag.name.name, attributes

    def loop(self, loop: Loop) -> tuple[str, list[str]]:
        each, key = ("item", f"item.{loop.key}") if loop.key else ("(item, index)", "index")
        return loop.item, [f'v-for="{each} in {loop.array}"', f':key="{key}"', 'v-bind="item"']

    def words(self, text: str) -> list[str]:
        return _escaped(text, IN_VUE_TEXT).split(" ")

    def field(self, field: Field) -> str:
        return f"{{{{ {field.name} }}}}"

    def url(self, value: Value) -> str | None:
        """Vue imports a picture by itself, if its path needs no escaping."""
        if isinstance(value, Import) and isinstance(value.source, Path) and value.source.suffix != ".vue":
            path = module_path(value.source, self.file)
            return path if re.fullmatch(r"[\w./-]+", path, re.ASCII) else None
        return None

    def _attribute(self, name: str, value: Value) -> str:
        if value is True:
            return name
        if isinstance(value, str) or (name in ("width", "height") and isinstance(value, int)):
            return _quoted(name, str(value))
        return _quoted(name, url) if (url := self.url(value)) else f':{name}="{expression(value)}"'


Dialect = Jsx | Vue
