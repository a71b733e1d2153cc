"""Data, training, export and inference, through the command line."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from tools import chromium, require
from tracewind.core.errors import TracewindError
from tracewind.design.load import load
from tracewind.detectors.detect import Detectors, likely
from tracewind.detectors.network import Network
from tracewind.detectors.views import resized
from tracewind.training.recipe import RECIPES, read_recipe

EXAMPLE = Path(__file__).parents[2] / "examples/landing.png"
SAME_PIXELS, SAME_SCORE = 0.1, 0.002
WATCHED = """
import sys
sys.addaudithook(lambda event, what: event in ("socket.connect", "socket.getaddrinfo") and print("NETWORK", what))
from tracewind.cli.app import main
main()
"""
MODEL = """
[{}]
network = "small-{}.yaml"
tile = [384, 256]
views = [{}]
jitter = 0.1
pasted = 0.5
tiles_an_epoch = 4
epochs = 1
settings = {{ batch = 2, nbs = 2, optimizer = "AdamW", lr0 = 0.00001, warmup_epochs = 0 }}
"""
SHRUNK = "{ scale = 0.5, width = 384 }"
RECIPE = MODEL.format("yolo", "yolo", "{}") + "".join(
    MODEL.format(name, "rtdetr", SHRUNK) for name in ("detr", "regions")
)
PAGE = "<header>Shop</header><h1>Page {}</h1><p>Read <a href=#>the terms</a></p><input><button>Send</button>"
TRAIN = ("train", "data", "-o", "run", "--recipe", "recipe.toml", "--from", "shipped", "--device", "cpu")


def python(folder, *arguments):
    environment = os.environ | {"YOLO_CONFIG_DIR": str(folder)}
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "NETWORK" not in done.stdout + done.stderr
    return done.stdout


def tracewind(folder, *arguments):
    return python(folder, "-c", WATCHED, *arguments, "--debug")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    chromium()
    require(find_spec("ultralytics"), "The train extra")
    folder = tmp_path_factory.mktemp("training")
    (folder / "site").mkdir()
    for number in range(2):
        (folder / f"site/{number}.html").write_text(PAGE.format(number))
    (folder / "recipe.toml").write_text(RECIPE, "utf-8-sig")
    made = tracewind(folder, "data", "site", "-o", "data", "--variants", "1", "--composed", "3")
    assert "4 pages for training, 1 for validation, 0 left out" in made
    assert "| heading | 1 |" in tracewind(folder, *TRAIN)
    return folder


@pytest.fixture(scope="module")
def tile():
    return np.ascontiguousarray(resized(load(EXAMPLE).pixels, 0.3)[:256, :384])


@pytest.fixture(scope="module")
def from_checkpoints(trained, tile):
    np.save(trained / "tile.npy", tile)
    printed = python(trained, Path(__file__).with_name("other_runtimes.py"), "run", "tile.npy", EXAMPLE)
    return dict(zip(("rows", "detected"), map(json.loads, printed.splitlines()[-2:]), strict=True))


def test_fine_tuned_weights_differ_from_the_shipped_ones_and_still_detect(trained):
    pixels = load(EXAMPLE).pixels
    found = Detectors.named([trained / "run"]).detect(pixels)
    assert found != Detectors.shipped().detect(pixels)
    assert {"heading", "button"} <= {item.label for item in likely(found).elements}
    assert "header" in {item.label for item in found.regions}


@pytest.mark.parametrize("name", ["yolo", "detr", "regions"])
def test_onnx_and_torch_give_the_same_boxes(trained, from_checkpoints, tile, name):
    path = trained / f"run/{name}.onnx"
    outputs = Network(path.read_bytes(), path).run(tile)
    x, y, width, height, scores, classes = np.array(from_checkpoints["rows"][name]).T
    boxes = np.column_stack((x - width / 2, y - height / 2, x + width / 2, y + height / 2))
    same = (
        (np.abs(outputs.boxes[:, None] - boxes).max(axis=2) < SAME_PIXELS)
        & (np.abs(outputs.scores[:, None] - scores) < SAME_SCORE)
        & (outputs.classes[:, None] == classes)
    )
    assert (scores > 0.1).any()
    assert same.any(axis=1).all()
    assert same.any(axis=0)[scores > 0.1].all()


def test_a_checkpoint_detects_as_its_export_does(trained, from_checkpoints):
    boxes = [item["box"] for item in from_checkpoints["detected"]["elements"]]
    exported = likely(Detectors.named([trained / "run/yolo.onnx"]).detect(load(EXAMPLE).pixels))
    assert boxes == [list(item.box) for item in exported.elements]


@pytest.mark.usefixtures("from_checkpoints")
def test_a_model_that_ultralytics_exported_can_be_named(trained):
    found = Detectors().with_weights(trained / "run/yolo/log/weights/last.onnx").detect(load(EXAMPLE).pixels)
    assert {"heading", "button"} <= {item.label for item in likely(found).elements}


def test_a_stopped_run_goes_on_from_its_checkpoint(trained):
    finished = (trained / "run/yolo.onnx").stat().st_mtime_ns
    (trained / "run/regions.onnx").unlink()
    tracewind(trained, *TRAIN)
    epochs = [row.split(",")[0] for row in (trained / "run/regions/log/results.csv").read_text().splitlines()]
    assert epochs == ["epoch", "1", "2"]
    assert (trained / "run/regions.onnx").exists()
    assert (trained / "run/yolo.onnx").stat().st_mtime_ns == finished


@pytest.mark.parametrize("name", ["small", "paper"])
def test_our_recipes_name_three_models(name):
    assert list(read_recipe(name)) == ["yolo", "detr", "regions"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("small-yolo.yaml", "weights.pt", "yolo.network"),
        ("batch = 6", 'pretrained = "weights.pt", batch = 6', "may not set pretrained"),
        ("tile = [640", "tile = [650", "yolo.tile.0"),
        ("[yolo]", "[yolo", "is not TOML"),
    ],
)
def test_a_bad_recipe_is_refused(tmp_path, old, new, complaint):
    (tmp_path / "own.toml").write_text((RECIPES / "small.toml").read_text().replace(old, new))
    with pytest.raises(TracewindError, match=complaint):
        read_recipe(str(tmp_path / "own.toml"))
