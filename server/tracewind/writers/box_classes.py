"""Tailwind classes for a node's box: its place, flow, spacing and paint.

Classes are kept by the CSS property that they set, so that two layouts can be compared property by property.
"""

from tracewind.core import steps
from tracewind.core.geometry import Sides
from tracewind.core.schema import Layout, Paint

Classes = dict[str, str]

# What undoes a narrow layout's class when the wide layout sets nothing for that property.
RESETS = {
    "display": "block", "direction": "flex-row", "wrap": "flex-nowrap", "align": "items-stretch",
    "justify": "justify-start", "width": "w-auto", "min-width": "min-w-0", "max-width": "max-w-none",
    "min-height": "min-h-0", "height": "h-auto", "grow": "flex-initial", "shrink": "shrink", "columns": "grid-cols-1",
    "overflow": "overflow-visible", "position": "static", "table": "table-auto", "order": "order-0",
    "ratio": "aspect-auto", "clamp": "line-clamp-none", "indent": "indent-0",
}  # fmt: skip
# The displays in which a property has any effect, so that only they need it undone.
NEEDED_BY = {
    "columns": ("grid",), "direction": ("flex",), "wrap": ("flex",), "align": ("flex", "grid"),
    "justify": ("flex", "grid"),
}  # fmt: skip
TRIMS = {"first-padding": "first:pt-0", "last-border": "last:border-b-0", "last-padding": "last:pb-0"}
GRADIENTS = {"right": "r", "bottom": "b", "bottom-right": "br", "top-right": "tr"}


def length(prefix: str, pixels: float | str) -> str:
    if isinstance(pixels, str):
        return f"{prefix}-{pixels}"
    sign, size = "-" * (pixels < 0), abs(pixels)
    if size == 1:
        return f"{sign}{prefix}-px"
    return f"{sign}{prefix}-{size / steps.UNIT:g}" if steps.nearest(size) == size else f"{sign}{prefix}-[{size:g}px]"


def layout_classes(
    wide: Layout, narrow: Layout | None, breakpoint: str | None, *, inline: bool, in_block: bool
) -> Classes:
    """`inline` says that the tag is not a block by itself, and `in_block` that its parent is a plain one."""
    narrow = narrow or wide
    flexes = wide.flow == "row"
    base, large = (_properties(each, flexes=flexes, inline=inline, in_block=in_block) for each in (narrow, wide))
    if narrow.folds:
        base |= {"display": "hidden", "unfolded": f"peer-open:{base.get('display', 'block')}"}
        large["unfolded"] = base["unfolded"]
    if narrow.tablet_columns:
        base["tablet"] = large["tablet"] = f"sm:grid-cols-{narrow.tablet_columns}"
    classes, shown = dict(base), large.get("display")
    for name in {**base, **large}:
        below = f"grid-cols-{narrow.tablet_columns}" if name == "columns" and narrow.tablet_columns else base.get(name)
        if below != large.get(name) and (name in large or shown in NEEDED_BY.get(name, (shown,))):
            classes[f"{breakpoint}:{name}"] = " ".join(
                f"{breakpoint}:{each}" for each in (large.get(name) or RESETS[name]).split()
            )
    for name, prefix, values in (("margin", "m", _margins), ("padding", "p", _paddings), ("gap", "gap", _gaps)):
        small, big = values(narrow), values(wide)
        if flexes and name == "gap":  # One line of a row has no gap below it, and a stack has none beside it.
            has_lines = narrow.wraps or narrow.flow == "grid"
            small = small if has_lines else (max(small),) * 2
            big = (big[0], small[1] if has_lines else big[0])
        elif name == "gap" and is_block(wide):
            big = small
        classes[name] = " ".join(_sides(prefix, small, (0,) * len(small)))
        classes[f"{breakpoint}:{name}"] = " ".join(f"{breakpoint}:{each}" for each in _sides(prefix, big, small))
    for variant in ("", f"{breakpoint}:"):
        width, height = classes.get(f"{variant}width"), classes.get(f"{variant}height")
        if width and height and width.replace("w-", "h-", 1) == height:
            classes[f"{variant}height"] = classes.pop(f"{variant}width").replace("w-", "size-", 1)
    return classes


def is_block(layout: Layout) -> bool:
    needs_flex = layout.gap_y or layout.fills_window or layout.flexes
    return layout.flow == "stack" and not needs_flex and layout.justify == "start"


def paint_classes(paint: Paint) -> Classes:
    classes: Classes = {}
    if paint.backdrop:
        classes["position"] = "relative isolate"
    if paint.clips:
        classes["overflow"] = "overflow-hidden"
    if paint.pill or paint.radius:
        stock = next((name for name, radius in steps.RADII.items() if radius == paint.radius), f"[{paint.radius:g}px]")
        classes["radius"] = "rounded-full" if paint.pill else f"rounded-{stock}"
    if any(paint.border):
        classes["border"] = " ".join(
            [*_borders(paint.border), *([f"border-{paint.border_colour}"] if paint.border_colour else [])]
        )
    if paint.gradient:
        via = f" via-{paint.gradient.via}" if paint.gradient.via else ""
        way = GRADIENTS[paint.gradient.towards] + "/srgb" * paint.gradient.srgb
        classes["fill"] = f"bg-linear-to-{way} from-{paint.fill}{via} to-{paint.gradient.end}"
    elif paint.fill:
        classes["fill"] = f"bg-{paint.fill}"
    if paint.shadow:
        classes["shadow"] = f"shadow-{paint.shadow}"
    return classes


def _borders(widths: Sides) -> list[str]:
    top, right, bottom, left = widths
    sides = {"": top} if len(set(widths)) == 1 else {
        **({"-x": left} if left == right else {"-r": right, "-l": left}),
        **({"-y": top} if top == bottom else {"-t": top, "-b": bottom}),
    }  # fmt: skip
    return [f"border{side}" + (f"-{width:g}" if width != 1 else "") for side, width in sides.items() if width]


def _properties(layout: Layout, *, flexes: bool, inline: bool, in_block: bool) -> Classes:
    classes: Classes = {}
    if layout.raised:
        classes["position"] = "relative"
    if layout.sticks:
        classes["position"] = "sticky top-0"
    if layout.floats:
        classes["position"] = f"absolute inset-x-0 {length('top', layout.margin.top)} z-10"
    if layout.clamp:
        classes["clamp"] = "truncate" if layout.clamp == 1 else f"line-clamp-{layout.clamp}"
    if layout.indent:
        classes["indent"] = length("indent", layout.indent)
    if layout.trims:
        classes["trims"] = " ".join(TRIMS[trim] for trim in layout.trims)
    if layout.flow == "grid":
        classes |= {"display": "grid", "columns": f"grid-cols-{layout.columns}"}
    elif layout.flow == "table":
        classes["table"] = "table-fixed"
    elif flexes or not is_block(layout):
        classes |= {"display": "flex"} | ({"direction": "flex-col"} if layout.flow == "stack" else {})
    elif inline and in_block and (layout.clamp or 1) == 1:
        classes["display"] = "block"
    if layout.hidden or layout.dissolves:
        classes["display"] = "hidden" if layout.hidden else "contents"
    if layout.order:
        classes["order"] = f"{'-' * (layout.order < 0)}order-{abs(layout.order)}"
    if layout.wraps:
        classes["wrap"] = "flex-wrap"
    if layout.align:
        classes["align"] = f"items-{layout.align}"
    if layout.justify != "start":
        classes["justify"] = f"justify-{layout.justify}"
    if layout.scrolls:
        classes["overflow"] = "overflow-x-auto"
    return classes | _sizes(layout, in_block=in_block)


def _sizes(layout: Layout, *, in_block: bool) -> Classes:
    classes: Classes = {}
    if layout.share:
        classes["width"] = "w-{}/{}".format(*layout.share)
    elif layout.width:
        classes["width"] = length("w", "full" if layout.width == "fill" else layout.width)
    elif layout.max_width and layout.place != "start" and not in_block:
        classes["width"] = "w-full"  # Automatic margins would shrink it to its content.
    if layout.max_width:
        stock = next((name for name, width in steps.CONTAINERS.items() if width == layout.max_width), None)
        classes["max-width"] = length("max-w", stock or layout.max_width)
    if layout.min_width:
        classes["min-width"] = length("min-w", layout.min_width)
    if layout.height:
        classes["height"] = length("h", layout.height)
    if layout.aspect:
        classes["ratio"] = "aspect-square" if layout.aspect == (1, 1) else "aspect-{}/{}".format(*layout.aspect)
    if layout.fills_window:
        classes["min-height"] = "min-h-screen"
    elif layout.min_height:
        classes["min-height"] = length("min-h", layout.min_height)
    if layout.grows:
        classes |= {"min-width": "min-w-0", "grow": "flex-1"}
    if layout.rigid:
        classes["shrink"] = "shrink-0"
    return classes


def _margins(layout: Layout) -> tuple[float | str, ...]:
    top, right, bottom, left = layout.margin
    return (
        0 if layout.floats else top,
        "auto" if layout.place == "center" else right,
        bottom,
        left if layout.place == "start" else "auto",
    )


def _paddings(layout: Layout) -> tuple[float | str, ...]:
    return layout.padding


def _gaps(layout: Layout) -> tuple[float | str, ...]:
    return (layout.gap_y,) * 2 if layout.flow == "stack" else (layout.gap_x, layout.gap_y)


def _sides(prefix: str, wanted: tuple[float | str, ...], current: tuple[float | str, ...]) -> list[str]:
    """The fewest classes that turn the current lengths into the wanted ones."""
    if wanted == current:
        return []
    if len(set(wanted)) == 1:
        return [length(prefix, wanted[0])]
    if len(wanted) == 2:
        return [
            length(f"{prefix}-{axis}", new) for axis, new, old in zip("xy", wanted, current, strict=True) if new != old
        ]
    axes, singles = [], []
    for axis, pair in (("x", (1, 3)), ("y", (0, 2))):
        changed = [side for side in pair if wanted[side] != current[side]]
        if len(changed) == 2 and wanted[pair[0]] == wanted[pair[1]]:
            axes.append(length(prefix + axis, wanted[pair[0]]))
        else:
            singles += changed
    return axes + [length(prefix + "trbl"[side], wanted[side]) for side in sorted(singles)]
