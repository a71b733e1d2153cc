"""What the Claude engine says to the model: Markdown files with `$name` blanks."""

from importlib.resources import files
from string import Template


def prompt(name: str, /, **values: object) -> str:
    """Blanks are filled in one pass, so nothing in a value is taken for one."""
    template = files(__name__).joinpath(f"{name}.md").read_text(encoding="utf-8")
    return Template(template).substitute(values).strip()
