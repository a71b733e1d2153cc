import json
import shutil
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from tracewind.cli.app import app
from tracewind.core.detections import ElementLabel
from tracewind.core.geometry import Box
from tracewind.detectors.detect import SHIPPED, Detectors

EXAMPLE = Path(__file__).parents[2] / "examples/landing.png"
FIRST_CARD = Box(80, 821, 432, 1051)


def detect(*arguments):
    return CliRunner().invoke(app, ["detect", *map(str, arguments)])


@pytest.fixture
def design(tmp_path):
    return Path(shutil.copy(EXAMPLE, tmp_path / "home.png"))


@pytest.mark.parametrize("scale", [1, 2])
def test_json_gives_boxes_in_css_pixels_and_writes_nothing(design, scale):
    with Image.open(EXAMPLE) as image:
        image.resize((image.width * scale, image.height * scale)).save(design)
    found = json.loads(detect(design, "--json", "--scale", scale).stdout)
    assert any(item["label"] == "card" and Box(*item["box"]).iou(FIRST_CARD) > 0.9 for item in found["elements"])
    assert {"heading", "link", "button"} <= {item["label"] for item in found["elements"]}
    assert (found["regions"][0]["label"], found["regions"][-1]["label"]) == ("header", "footer")
    assert list(design.parent.iterdir()) == [design]


def test_only_an_untouched_overlay_is_replaced(design_file):
    overlay = design_file.with_name("home.detected.png")
    assert [detect(design_file).exit_code for _ in range(2)] == [0, 0]
    assert not np.array_equal(Image.open(overlay), Image.open(design_file))
    shutil.copy(design_file, overlay)
    assert "add --force" in detect(design_file).stderr
    assert overlay.read_bytes() == design_file.read_bytes()
    assert detect(design_file, "--force").exit_code == 0
    assert "is the design itself" in detect(design_file, "-o", design_file, "--force").stderr


def test_pictures_are_saved_in_both_forms(design):
    assert detect(design, "--assets", design.parent / "found").exit_code == 0
    clear = min((design.parent / "found").glob("icon-*.clear.png"))
    alpha = np.asarray(Image.open(clear))[..., 3]
    assert (alpha[0, 0], alpha.max()) == (0, 255)
    seen = Image.open(clear.with_name(clear.name.replace(".clear", "")))
    left, top = map(int, clear.name.split(".")[0].split("-")[1:])
    assert np.array_equal(
        seen, Image.open(design).convert("RGB").crop((left, top, left + seen.width, top + seen.height))
    )


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000)])
def test_a_picture_of_any_shape_can_be_searched(size):
    assert not Detectors.shipped().detect(np.full((*size, 3), 255, np.uint8)).elements


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("gone.onnx", "There is no model at"), ("home.png", "is not a detection model"), (".", "There is no .onnx model")],
)
def test_wrong_weights_are_named(design_file, name, complaint):
    result = detect(design_file, "--weights", design_file.parent / name)
    assert result.exit_code == 1
    assert complaint in result.stderr


def test_a_checkpoint_in_a_named_folder_is_not_opened(design_file, tmp_path):
    run = Path(shutil.copytree(SHIPPED, tmp_path / "run"))
    (run / "yolo.pt").write_text("Loading this would fail.")
    assert detect(design_file, "--json", "--weights", run).exit_code == 0


def test_the_shipped_table_routes_every_class():
    assert list(Detectors.shipped().routing) == list(get_args(ElementLabel))


def test_the_detr_is_opened_only_for_a_table_that_asks_for_it(tmp_path):
    shutil.copy(SHIPPED / "yolo.onnx", tmp_path)
    assert Detectors.named([tmp_path]).detr is None
    (tmp_path / "routing.json").write_text('{"logo": "both"}')
    assert Detectors.named([tmp_path]).detr.is_detr


def test_the_shipped_weights_stay_small():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.iterdir()) < 20_000_000


def test_the_help_sets_research_apart():
    everyday, research = CliRunner().invoke(app, ["--help"]).stdout.split("Research:")
    assert "  detect " in everyday
    assert "  train " in research
    assert "  data " in research
