"""Merge lists of Tailwind classes. Two changes conflict when they set the same property."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

SIDES = {"": "trbl", "x": "rl", "y": "tb", "s": "l", "e": "r"}
SIDED = re.compile(r"(p|m)([xytrblse]?)-.+|(border)(?:-([xytrblse]))?(?:-\d+|-\[\d.*)?")
SIZE = r"(?:xs|sm|base|lg|\d?xl|(?:title|heading|subheading|lead|body|caption)(?:-[a-z0-9-]+)?|\[\d.*\])(?:/.+)?"
# The first pattern that fits a whole utility names what it sets.
PROPERTIES = tuple(
    (re.compile(pattern), names.split())
    for pattern, names in (
        (r"(?:inline-)?(?:block|flex|grid|table)|inline|hidden|contents", "display"),
        (r"static|relative|absolute|fixed|sticky", "position"),
        (r"flex-(?:row|col)(?:-reverse)?", "direction"),
        (r"flex-(?:no)?wrap(?:-reverse)?", "wrap"),
        (r"text-(?:left|center|right|justify|start|end)", "text-align"),
        (r"text-(?:balance|pretty|wrap|nowrap|ellipsis|clip)", "text-wrap"),
        (rf"text-{SIZE}", "font-size"),
        (r"font-(?:thin|extralight|light|normal|medium|semibold|bold|extrabold|black|\[\d+\])", "font-weight"),
        (r"(?:not-)?italic", "font-style"),
        (r"(?:no-)?underline|line-through", "decoration"),
        (r"uppercase|lowercase|capitalize|normal-case", "case"),
        (r"bg-(?:linear|gradient|radial)-.+", "gradient"),
        (r"bg-(?:cover|contain|center|fixed|no-repeat|clip-.+|\[url.+)", "backdrop"),
        (r"border-(?:solid|dashed|dotted|collapse)", "border-style"),
        (r"gap-x-.+", "gap-x"),
        (r"gap-y-.+", "gap-y"),
        (r"gap-.+", "gap-x gap-y"),
        (r"size-.+", "w h"),
    )
)
FAMILY = re.compile(
    r"((?:m(?:in|ax)-)?[wh]|text|font|bg|from|via|to|border|rounded|shadow|leading|tracking|grid-cols|items|justify"
    r"|flex|shrink|overflow|object|list|indent|line-clamp|table|accent|content|translate-x)(?:-.+)?"
)


@dataclass(frozen=True)
class Swap:
    """Classes that the new design drops and adds, which concern the same properties."""

    old: tuple[str, ...]
    new: tuple[str, ...]
    rivals: tuple[str, ...]  # What the user has for those properties.
    is_contested: bool


def swaps(base: Sequence[str], mine: Sequence[str], new: Sequence[str]) -> Iterator[Swap]:
    """Those that the user has not already made."""
    mine_changed = set(base) ^ set(mine)
    groups: list[set[str]] = []
    for name in sorted(set(base) ^ set(new)):
        touching = [group for group in groups if any(properties(name) & properties(each) for each in group)]
        groups = [*(group for group in groups if group not in touching), {name}.union(*touching)]
    for group in groups:
        concerned = frozenset().union(*map(properties, group))
        contested = {name for name in mine_changed if properties(name) & concerned}
        if contested != group:
            yield Swap(
                tuple(name for name in base if name in group),
                tuple(name for name in new if name in group),
                tuple(name for name in mine if name in contested | group),
                bool(contested),
            )


def properties(name: str) -> frozenset[str]:
    variant, _, utility = name.strip("!").rpartition(":")
    utility = utility.removeprefix("-")
    if sided := SIDED.fullmatch(utility):
        side = sided[2] or sided[4] or ""
        names = [f"{sided[1] or sided[3]}-{each}" for each in SIDES.get(side, side)]
    else:
        family = FAMILY.fullmatch(utility)
        fitting = (each for pattern, each in PROPERTIES if pattern.fullmatch(utility))
        names = next(fitting, [family[1] if family else utility])
    return frozenset(f"{variant}:{each}" for each in names)
