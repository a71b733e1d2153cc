"""The npm packages that hold our icon sets as components, and what they call each icon."""

import re
from dataclasses import dataclass

from tracewind.core.icons import Icon
from tracewind.writers.stacks.catalogue import icons_spelled


@dataclass(frozen=True)
class IconModule:
    set: str
    package: str
    declarations: str  # The file in the package that lists its exports.
    export: str  # With {} for the icon's name.
    path: str = ""  # Of the module in the package.
    ending: str = ""  # That our names of this style have.

    @property
    def name(self) -> str:
        return f"{self.package}{self.path}"

    def export_pattern(self, icon: Icon) -> re.Pattern[str] | None:
        """Packages differ in the case of what follows a digit, so that is left open."""
        style = next((each for each in ENDINGS.get(icon.set, ()) if icon.name.endswith(each)), "")
        if icon.set != self.set or style != self.ending:
            return None
        name = self.export.format(icon.name.removesuffix(style).replace("-", ""))
        return re.compile(rf"(?:as|const) ((?i:{name}))\b(?! as)")


ENDINGS = {
    "heroicons": ("-solid", "-mini"),
    "heroicons-1": ("-solid",),
    "fontawesome": ("-regular", "-brand"),
    "fontawesome-5": ("-regular", "-brand"),
    "material": ("-line",),
}


def _heroicons(package: str) -> list[IconModule]:
    styles = (
        ("heroicons", "24/outline", ""),
        ("heroicons", "24/solid", "-solid"),
        ("heroicons", "20/solid", "-mini"),
        ("heroicons-1", "outline", ""),
        ("heroicons-1", "solid", "-solid"),
    )
    return [
        IconModule(name, package, f"{path}/index.d.ts", "{}Icon", f"/{path}", ending) for name, path, ending in styles
    ]


def _react_icons() -> list[IconModule]:
    styles = (
        ("lucide", "lu", "Lu", ""), ("feather", "fi", "Fi", ""), ("tabler", "tb", "Tb", ""),
        ("bootstrap", "bs", "Bs", ""), ("material", "md", "Md", ""), ("material", "md", "MdOutline", "-line"),
        ("heroicons", "hi2", "HiOutline", ""), ("heroicons", "hi2", "Hi", "-solid"),
        ("heroicons", "hi2", "HiMini", "-mini"), ("heroicons-1", "hi", "HiOutline", ""),
        ("heroicons-1", "hi", "Hi", "-solid"),
        *((name, path, start, ending) for name, path in (("fontawesome", "fa6"), ("fontawesome-5", "fa"))
          for start, ending in (("Fa", ""), ("FaReg", "-regular"), ("Fa", "-brand"))),
    )  # fmt: skip
    return [
        IconModule(name, "react-icons", f"{path}/index.d.ts", start + "{}", f"/{path}", ending)
        for name, path, start, ending in styles
    ]


MODULES = {
    "react": (
        IconModule("lucide", "lucide-react", "dist/lucide-react.d.ts", "{}Icon"),
        *_heroicons("@heroicons/react"),
        IconModule("tabler", "@tabler/icons-react", "dist/tabler-icons-react.d.ts", "Icon{}"),
        *_react_icons(),
    ),
    "vue": (
        IconModule("lucide", "@lucide/vue", "dist/lucide-vue.d.ts", "{}Icon"),
        IconModule("lucide", "lucide-vue-next", "dist/lucide-vue-next.d.ts", "{}Icon"),
        *_heroicons("@heroicons/vue"),
        IconModule("tabler", "@tabler/icons-vue", "dist/tabler-icons-vue.d.ts", "Icon{}"),
    ),
}


def imported_icon(module: str, exported: str) -> Icon | None:
    """The icon that an import from one of these packages draws."""
    for each in (each for modules in MODULES.values() for each in modules if each.name == module):
        before, after = each.export.split("{}")
        letters = exported.removeprefix(before).removesuffix(after) + each.ending.strip("-")
        if exported.startswith(before) and (icon := next(icons_spelled(each.set, letters.lower()), None)):
            return icon
    return None
