import base64
import difflib
import io
import json

import numpy as np
import pytest
from PIL import Image, ImageDraw

from built_by_hand import output_for
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.record import UnreadableRecordError, parse_record, print_record
from tracewind.pipeline.fingerprints import fingerprint


@pytest.fixture
def record(tmp_path):
    return output_for(tmp_path / "home.html", headline="Grüße 首页").record


@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_a_record_reads_back(record, line_end, encoding):
    assert parse_record(print_record(record).replace("\n", line_end).encode(encoding), "home") == record


def test_a_record_links_markup_to_nodes_and_design(record):
    stored = json.loads(print_record(record))
    assert stored["version"] == 2
    assert stored["designs"] == [
        {"path": "home.png", "sha256": "0" * 64, "size": [400, 200], "scale": 1, "scale_from": "inferred"}
    ]
    assert [(each.id, each.author, each.nodes) for each in record.sections] == [
        ("n1", "local", ("n1", "n3")),
        ("n2", "local", ("n2", None)),
    ]


def test_the_json_is_compact(record):
    text = print_record(record)
    assert '"box": [0, 0, 400, 120]' in text
    assert '"layout"' not in text


def test_a_change_in_one_section_changes_only_its_lines(tmp_path):
    before = print_record(output_for(tmp_path / "home.html").record)
    after = print_record(output_for(tmp_path / "home.html", headline="Goodbye", colour="text-red-500").record)
    changed = [line for line in difflib.ndiff(before.split("\n"), after.split("\n")) if line[0] in "+-"]
    assert len(changed) == 2
    assert all("<h1" in line for line in changed)


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"null", b'{"version": 1}', b"\xff\xfe\xfd", b"<<<<<<< HEAD", b"[" * 10**5]
)
def test_a_damaged_record_says_so(data):
    with pytest.raises(UnreadableRecordError, match=r"^home is damaged \(.*version control\.$"):
        parse_record(data, "home")


@pytest.mark.parametrize(
    ("fonts", "weight", "role", "words"),
    [
        ({"sans": "comic"}, 400, "section", "the font comic"),
        ({"sans": "tinos"}, 100, "section", "the style body"),
        ({"sans": "tinos"}, 400, "table", "the table n1"),
    ],
)
def test_a_schema_that_could_not_be_written_says_why(record, fonts, weight, role, words):
    stored = json.loads(print_record(record))
    stored["schema"]["type"] = {"fonts": fonts, "styles": {"body": {"font": "sans", "size": 16, "weight": weight}}}
    stored["schema"]["root"]["children"][0]["role"] = role
    with pytest.raises(UnreadableRecordError, match=rf"damaged \({words}"):
        parse_record(json.dumps(stored).encode(), "home")


def test_a_newer_record_asks_for_an_update():
    with pytest.raises(UnreadableRecordError, match=r"newer Tracewind \(format 3\)"):
        parse_record(b'{"version": 3}', "home")


@pytest.mark.parametrize(
    "path", ["../notes.txt", "/notes.txt", "fonts/../../a.txt", "..\\a.txt", "c:a.txt", "..", "a.txt\n"]
)
def test_a_recorded_file_cannot_lie_outside_the_assets(record, path):
    stored = json.loads(print_record(record)) | {"files": {path: "0" * 64}}
    with pytest.raises(UnreadableRecordError, match="at files"):
        parse_record(json.dumps(stored).encode(), "home")


def test_a_fingerprint_ignores_noise_and_scale_but_not_a_changed_word():
    def cells(text, scale=1, quality=100):
        image = Image.new("RGB", (800, 240), "white")
        ImageDraw.Draw(image).text((40, 80), text, "black", font_size=48)
        file = io.BytesIO()
        image.reduce(2 // scale).save(file, "JPEG", quality=quality)
        design = Design("home", np.asarray(Image.open(file)), scale, "")
        return np.frombuffer(base64.b64decode(fingerprint(design, Box(0, 0, 400, 120)).rgb), np.uint8).astype(int)

    original = cells("Plan less, ship more")
    assert np.abs(original - cells("Plan less, ship more", scale=2, quality=70)).max() <= 3
    assert np.abs(original - cells("Plan less, ship it")).max() > 10
