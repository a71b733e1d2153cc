"""Make identifiers from a design's words."""

import re
from dataclasses import dataclass, field
from itertools import count

# What the printed files declare or import by themselves.
RESERVED = ("Head", "Image", "Link", "Icon", "Component", "Metadata", "item", "index", "props", "metadata")
LANDMARKS = {"header": "SiteHeader", "footer": "SiteFooter", "sidebar": "SiteSidebar", "navigation": "SiteNavigation"}


@dataclass
class Names:
    """Those that are taken. Case does not tell two apart, as it does not on every disk."""

    taken: set[str] = field(default_factory=lambda: {name.lower() for name in RESERVED})

    def claim(self, *wishes: str) -> str:
        """The first wish that is free, or else the last one with a number."""
        numbered = (f"{wishes[-1]}{number}" for number in count(2))
        name = next(each for names in (wishes, numbered) for each in names if each.lower() not in self.taken)
        self.taken.add(name.lower())
        return name


def pascal(*parts: str) -> str:
    """An identifier cannot start with a digit, so leading numbers move to the end."""
    words = [word for part in parts for word in re.findall(r"[A-Za-z0-9]+", part)]
    first = next((index for index, word in enumerate(words) if word[0].isalpha()), 0)
    return "".join(word[0].upper() + word[1:] for word in words[first:] + words[:first])


def camel(*parts: str) -> str:
    name = pascal(*parts)
    return name[:1].lower() + name[1:]


def section_name(region: str) -> str:
    """Of two words at least, which Vue asks for and which no element or built-in has."""
    words = [word for word in region.split("-") if word != "section"]
    has_word = any(word[:1].isalpha() for word in words)
    return LANDMARKS.get(region) or (pascal(*words, "section") if has_word else pascal("page", "section", *words))
