"""What a model's markup may hold. Whatever is not listed here is removed."""

import re

HTML_TAGS = {
    "a", "abbr", "address", "article", "aside", "b", "blockquote", "br", "button", "caption", "cite", "code", "col",
    "colgroup", "data", "dd", "del", "details", "dfn", "dialog", "div", "dl", "dt", "em", "fieldset", "figcaption",
    "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hgroup", "hr", "i", "img", "input",
    "ins", "kbd", "label", "legend", "li", "main", "mark", "menu", "meter", "nav", "ol", "optgroup", "option", "output",
    "p", "pre", "progress", "q", "s", "samp", "search", "section", "select", "small", "span", "strong", "sub",
    "summary", "sup", "table", "tbody", "td", "textarea", "tfoot", "th", "thead", "time", "tr", "u", "ul", "wbr",
}  # fmt: skip
SVG_TAGS = (
    "svg", "circle", "clipPath", "defs", "ellipse", "g", "line", "linearGradient", "path", "polygon", "polyline",
    "radialGradient", "rect", "stop", "text", "title", "tspan",
)  # fmt: skip
# These run or load something, and go with all that they hold. Any other unknown tag leaves its content behind.
ACTIVE_TAGS = {
    "animate", "applet", "audio", "base", "embed", "foreignobject", "frame", "frameset", "head", "iframe", "image",
    "link", "math", "meta", "noscript", "object", "script", "set", "source", "style", "template", "use", "video",
}  # fmt: skip
ATTRIBUTES = (
    "alt", "autocomplete", "checked", "cols", "colspan", "datetime", "decoding", "dir", "disabled", "for", "height",
    "hidden", "id", "inputmode", "label", "lang", "loading", "max", "maxlength", "method", "min", "multiple", "name",
    "open", "placeholder", "popover", "popovertarget", "readonly", "required", "role", "rows", "rowspan", "scope",
    "selected", "span", "start", "step", "tabindex", "title", "type", "value", "width",
    "clip-path", "clip-rule", "cx", "cy", "d", "fill", "fill-opacity", "fill-rule", "font-size", "gradientUnits",
    "offset", "opacity", "pathLength", "points", "preserveAspectRatio", "r", "rx", "ry", "stop-color", "stop-opacity",
    "stroke", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-opacity",
    "stroke-width", "text-anchor", "transform", "vector-effect", "viewBox", "x", "x1", "x2", "y", "y1", "y2",
)  # fmt: skip
ACTIVE_ATTRIBUTES = re.compile(r"on.*|style|action|formaction|srcset|srcdoc|href|src|xlink:href|ping|[@:].*|[xv]-.*")
PAINTS = ("fill", "stroke", "clip-path")  # SVG reads these as CSS, in which they can name a file.
PAINT = re.compile(r"[\w#]+|url\(#[\w-]+\)|(rgba?|hsla?|oklch|var)\([\w\s.,%/-]+\)")
LOCAL_LINK = re.compile(r"(?!//)[\w./#?=&-]*|(mailto|tel):[\w.+@() -]+")
CLASS_CHARACTERS = re.compile(r"[\w\[\]().,:/%#*+&>=!@'-]+", re.ASCII)
FUNCTION = re.compile(r"([a-zA-Z-]*)\(")
HARMLESS_FUNCTIONS = re.compile(
    r"-?(calc|min|max|clamp|minmax|repeat|var|rgba?|hsla?|oklch|color-mix|polygon|not|nth-child|spacing|"
    r"(repeating-)?(linear|radial|conic)-gradient)|.*-|"  # And Tailwind's own `bg-(--token)`.
)

# The parser gives names in lower case, and SVG spells some otherwise.
TAG_NAMES = {name.lower(): name for name in (*HTML_TAGS, *SVG_TAGS)}
ATTRIBUTE_NAMES = {name.lower(): name for name in ATTRIBUTES}


def is_harmless_attribute(name: str, value: str) -> bool:
    if name == "href":
        return bool(LOCAL_LINK.fullmatch(value))
    if name in PAINTS:
        return bool(PAINT.fullmatch(value))
    return name in ATTRIBUTE_NAMES or bool(re.fullmatch(r"aria-[a-z]+", name))


def is_harmless_class(name: str) -> bool:
    """Brackets let a class hold any CSS, such as a remote `url()`, or a rule for the section's neighbours."""
    functions = FUNCTION.findall(name)
    plain = CLASS_CHARACTERS.fullmatch(name) and all(map(HARMLESS_FUNCTIONS.fullmatch, functions))
    return bool(plain) and "&+" not in name.replace("_", "")
