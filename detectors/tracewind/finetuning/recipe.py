"""The settings of both stages: the paper's, and whatever another recipe changes in them."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from tracewind.core.errors import TracewindError

SHIPPED = Path(__file__).with_name("recipes")


class Recipe(BaseModel, extra="forbid"):
    model: str
    sft: dict[str, Any]
    grpo: dict[str, Any]
    lora: dict[str, Any]
    processor: dict[str, Any]


def read_recipe(name: str) -> Recipe:
    """`name` is that of a shipped recipe, or a path."""
    path = SHIPPED / f"{name}.toml" if name in ("paper", "small") else Path(name)
    try:
        paper, changes = (tomllib.loads(each.read_text("utf-8-sig")) for each in (SHIPPED / "paper.toml", path))
        base = Recipe.model_validate(paper)
        changed = Recipe.model_validate(paper | changes)
    except ValidationError as error:
        first = error.errors()[0]
        raise TracewindError(f"{path}: {first['loc'][0]}: {first['msg']}. See {SHIPPED} for examples.") from None
    except (OSError, ValueError) as error:
        raise TracewindError(f"The recipe {name} cannot be read ({error}). Name paper, small or a TOML file.") from None
    tables = {name: table | getattr(changed, name) for name, table in base if isinstance(table, dict)}
    return changed.model_copy(update=tables)
