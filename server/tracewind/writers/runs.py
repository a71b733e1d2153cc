"""Write a text's runs as words and inline elements."""

from tracewind.core.page import Element
from tracewind.core.schema import Node, Run, Schema, TextDefaults
from tracewind.writers.type_classes import type_classes


def inline_parts(node: Node, inherited: TextDefaults, schema: Schema, *, in_link: bool) -> tuple[Element | str, ...]:
    return tuple(
        part for run in node.runs for part in _run(run, node, inherited, schema, is_link=run.link and not in_link)
    )


def decoration(run: Run) -> str:
    return "line-through" if run.strike else "underline" if run.underline else ""


def _run(run: Run, node: Node, inherited: TextDefaults, schema: Schema, *, is_link: bool) -> list[Element | str]:
    style, main = (schema.type.styles[each.style] for each in (run, node.main_run))
    look = TextDefaults(style.font, None, style.weight, style.italic, style.tracking, run.colour)
    classes = list(type_classes(look, inherited, schema).values())
    if len(node.runs) > 1 and not run.strike:
        # Colour alone does not tell a link from the words around it.
        link = ["underline", "decoration-current/25", "underline-offset-2"] if _has_prose(node) else ["hover:underline"]
        classes += ["underline"] if run.underline else link * is_link
    tags = {
        "a": is_link,
        "s": run.strike and len(node.runs) > 1,
        "strong": style.weight > main.weight,
        "em": style.italic > main.italic,
        "span": bool(classes),
    }
    tag = next((tag for tag, fits in tags.items() if fits), None)
    if tag is None:
        return [run.text]
    words = run.text.rstrip()
    element = Element(tag, tuple(classes), (("href", "#"),) * is_link, (words,))
    return [element, run.text[len(words) :]] if words != run.text else [element]


def _has_prose(node: Node) -> bool:
    return any(character.isalnum() for run in node.runs if not run.link for character in run.text)
