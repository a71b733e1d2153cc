"""What the Claude engine says to the model: Markdown files with `$name` blanks."""

import re
from importlib.resources import files
from string import Template

USERS_VOICE = re.compile(r"<(?=\s*/?\s*instruction\b)", re.IGNORECASE)


def prompt(name: str, /, **values: object) -> str:
    """Blanks are filled in one pass, and only the instruction can hold the tag in which the user speaks."""
    texts = {blank: USERS_VOICE.sub("&lt;", str(value)) for blank, value in values.items() if blank != "instruction"}
    template = files(__name__).joinpath(f"{name}.md").read_text(encoding="utf-8")
    return Template(template).substitute(values | texts).strip()
