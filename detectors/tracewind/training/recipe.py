"""What to train, and how."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, TypeAdapter, ValidationError

from tracewind.core.errors import TracewindError
from tracewind.detectors.views import View

RECIPES = Path(__file__).with_name("recipes")
ModelName = Literal["yolo", "detr", "regions"]
# With these, a recipe could have a file downloaded or unpickled.
REFUSED_SETTINGS = frozenset({"model", "pretrained", "resume", "distill_model", "cfg", "data"})
Side = Annotated[int, Field(ge=64, multiple_of=32)]


class ModelRecipe(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    network: str = Field(pattern=r"\.yaml$")  # Beside the recipe or beside ours, or one of ultralytics' own.
    after: ModelName | None = None  # Starts from the layers that it shares with that model.
    tile: tuple[Side, Side]  # Width and height.
    views: tuple[View, ...] = Field(min_length=1)
    shares: tuple[PositiveFloat, ...] | None = None  # Of the tiles, for each view.
    jitter: float = Field(ge=0, le=2)  # Sizes vary by up to 1 + this, either way.
    pasted: float = Field(0, ge=0, le=1)  # The share of tiles that get elements of another page.
    tiles_an_epoch: PositiveInt
    epochs: PositiveInt
    settings: dict[str, bool | int | float | str] = {}  # Passed to ultralytics.


def read_recipe(name: str) -> dict[ModelName, ModelRecipe]:
    path = RECIPES / f"{name}.toml" if name in ("small", "paper") else Path(name)
    try:
        recipe = TypeAdapter(dict[ModelName, ModelRecipe]).validate_python(tomllib.loads(path.read_text("utf-8-sig")))
    except OSError:
        raise TracewindError(f"There is no recipe {name}. Name small, paper or a .toml file.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        raise TracewindError(f"{path}: {'.'.join(map(str, problem['loc']))}: {problem['msg']}. Correct it.") from None
    except ValueError as error:
        raise TracewindError(f"{path} is not TOML: {error}. Correct it.") from None
    for model, entry in recipe.items():
        if entry.shares and len(entry.shares) != len(entry.views):
            raise TracewindError(f"{path}: {model}.shares needs a number for each view. Correct it.")
        if refused := REFUSED_SETTINGS & entry.settings.keys():
            raise TracewindError(f"{path}: {model}.settings may not set {min(refused)}. Remove it, and see --from.")
        files = (folder / entry.network for folder in (path.resolve().parent, RECIPES))
        recipe[model] = entry.model_copy(update={"network": str(next(filter(Path.is_file, files), entry.network))})
    return recipe
