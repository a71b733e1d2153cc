"""Changes that are easy to miss: those no stronger than noise, and those that lie in no section."""

import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from tools import running_browser
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, generate
from tracewind.pipeline.syncing.marks import Marker
from tracewind.pipeline.syncing.noticing import notice
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import update

from .bakery import BASE_CSS, Bakery, photograph
from .site import edit, export, linked, part_of, tracewind

RELEASED = Path(__file__).with_name("released")
FAINT = {
    "comma": ("a month.", "a month,", ["offer"]),
    "radius": ("</style>", ".card { border-radius: 4px }</style>", ["loaves"]),
    "border": ("</style>", ".card { border-color: #c3cad6 }</style>", ["loaves"]),
    "ink": ("#475569", "#334155", ["header", "hero", "loaves", "story", "offer"]),
    "sentence": (
        "it has been fed every single day since then",
        "we have kept it alive each day from then on",
        ["story"],
    ),
}


def panels(between="", ground="#e2e8f0"):
    return f"""<!doctype html><link rel="stylesheet" href="{BASE_CSS.as_uri()}"><style>
        body {{ display: flex; background: {ground}; }} .card {{ height: 500px; border: 0; }}
        aside {{ width: 200px; padding: 24px; background: #1c1917; color: white; line-height: 2.5; }}
        main {{ flex: 1; padding: 40px; }}</style><aside>Orders<br>Recipes<br>Suppliers<br>Settings</aside><main>
        <div class="card"><h2>Orders today</h2><p>Forty loaves are waiting for the van.</p></div>
        <p style="height: 140px; padding-top: 58px">{between}</p>
        <div class="card"><h2>Flour in stock</h2><p>Nine sacks of rye are left.</p></div></main>"""


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("subtle")
    pages = {name: Bakery().html.replace(old, new) for name, (old, new, _) in FAINT.items()}
    pages |= {"panels": panels(), "note": panels("Closed on Monday"), "ground": panels(ground="#fde68a")}
    with running_browser() as browser:
        return {
            name: photograph(browser, SimpleNamespace(html=html), folder / f"{name}.png")
            for name, html in pages.items()
        }


@pytest.fixture(scope="module")
def first_panels(pictures, tmp_path_factory):
    folder = tmp_path_factory.mktemp("panels")
    generate(Request(Path(shutil.copy(pictures["panels"], folder / "home.png")), folder / "home.html"), Progress())
    edit(folder / "home.html", "Nine sacks", "Ten sacks")
    return folder


def marked(site, picture):
    record = linked(site).record
    return [part_of(record.tree.path(change.section)[-1]) for change in notice(record, 0, picture).changes]


def released_story():
    return next(node for node in linked(RELEASED).record.tree.sections if part_of(node) == "story")


def released_with(picture, folder):
    """Its own design, with the story's words from the picture: another Chromium may draw the rest differently."""
    image, box = Image.open(RELEASED / "home.png"), released_story().box.rounded()
    box = tuple(map(int, box._replace(left=box.centre_x - 100)))
    image.paste(Image.open(picture).crop(box), box)
    image.save(folder / "export.png")
    return folder / "export.png"


@pytest.mark.parametrize("version", FAINT)
def test_a_lossless_export_shows_the_faintest_change(first_site, pictures, version):
    assert marked(first_site, pictures[version]) == FAINT[version][2]


def test_a_faint_change_reaches_the_page_and_nothing_else_does(first_site, pictures):
    link = linked(first_site)
    settlement = Settlement(update(link, Progress(), {0: pictures["comma"]}))
    assert settlement.text == link.source.text.replace("a month.", "a month,")


@pytest.mark.parametrize("command", [("sync",), ("regenerate", "--region", "hero")])
def test_a_section_from_a_noisy_export_does_not_make_that_noise_a_change(site, exports, command):
    image = Image.open(exports["headline"]).convert("RGB")
    image.save(site / "home.png", "JPEG", quality=85)
    assert tracewind(*command, "home.html").exit_code == 0
    image.save(site / "home.png", "JPEG", quality=85, comment="Exported again")
    assert marked(site, site / "home.png") == []


def test_format_1_tells_a_new_sentence_from_a_fine_jpeg(pictures, tmp_path):
    assert marked(RELEASED, released_with(pictures["sentence"], tmp_path)) == ["story"]
    for quality in (75, 90, 100):
        Image.open(RELEASED / "home.png").convert("RGB").save(tmp_path / "export.jpg", quality=quality)
        assert marked(RELEASED, tmp_path / "export.jpg") == []


def test_format_1_knows_an_untouched_picture_in_a_changed_section(pictures, tmp_path):
    record, story = linked(RELEASED).record, released_story()
    photo = next(node for node in story.walk() if node.asset).box
    path = released_with(pictures["sentence"], tmp_path)
    assert notice(record, 0, path).exports.is_part_at(story, photo, 0, 0)
    image = Image.open(path)
    image.putpixel((round(photo.centre_x), round(photo.centre_y)), (255, 255, 255))
    image.save(path)
    assert not notice(record, 0, path).exports.is_part_at(story, photo, 0, 0)


def test_words_added_in_the_blank_between_sections_are_marked_and_merged(first_panels, pictures, tmp_path):
    site = Path(shutil.copytree(first_panels, tmp_path / "site"))
    export(site, pictures["note"])
    link = linked(site)
    assert not any(node.box.left > 100 and node.box.top < 610 < node.box.bottom for node in link.record.tree.sections)
    (mark,) = Marker().marks(link)
    assert mark.message == 'home.png has a new section after "orders-today".'
    settlement = Settlement(update(link, Progress(), {}))
    text = settlement.text
    assert text.index("Forty loaves") < text.index("Closed on Monday") < text.index("Ten sacks")
    assert not settlement.disputes


def test_a_new_colour_behind_the_sections_is_merged_and_its_token_is_in_the_diff(first_panels, pictures):
    settlement = Settlement(update(linked(first_panels), Progress(), {0: pictures["ground"]}))
    assert re.search(r"^\+.*(#fde68a|bg-amber-200)", settlement.diff(), re.MULTILINE)
    assert "Ten sacks" in settlement.text
    record = linked(first_panels).record
    changed = {change.section for change in notice(record, 0, pictures["ground"]).changes}
    assert changed and record.tree.sections[0].id not in changed


def test_noise_in_the_blank_marks_nothing(first_panels, pictures, tmp_path):
    Image.open(pictures["panels"]).convert("RGB").save(tmp_path / "export.jpg", quality=40)
    assert notice(linked(first_panels).record, 0, tmp_path / "export.jpg").changes == ()
