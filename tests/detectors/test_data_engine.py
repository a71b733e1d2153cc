import pytest

from tools import chromium
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.training.dataset import DataSet
from tracewind.training.pages.engine import Made, make_data
from tracewind.training.pages.materials import Materials
from tracewind.training.pages.planning import sources_in

MARK = '<svg class="{}" width="24" height="24" viewBox="0 0 24 24"><rect width="24" height="24"/></svg>'
SHOP = f"""<!doctype html><style>body{{margin:0}} .at{{position:absolute;box-sizing:border-box;left:20px}}</style>
<header style="height:60px;background:#eee"><a href="#" id="name">{MARK.format("logo")} Acme</a></header>
<main style="height:1100px">
  <h1 style="width:150px;font-size:30px">Breaking everywhere</h1>
  <button class="at" style="top:300px;width:120px;height:40px">{MARK.format("")} Send</button>
  <input class="at" style="top:400px;width:200px;height:30px">
  <button class="at" style="top:500px;visibility:hidden">Hidden</button>
  <button class="at" style="top:600px">Covered</button>
  <div class="at" style="top:590px;width:200px;height:50px;background:#fff"></div>
  <div class="at" data-label="chart" style="top:700px;width:200px;height:90px;background:linear-gradient(red,blue)">
  </div>
</main>
<footer style="height:80px;background:#eee"><a href="#">Terms</a></footer>"""
BROKEN = {"blank": "<p>", "unstyled": '<link rel="stylesheet" href="gone.css"><h1>One</h1><h2>Two</h2>'}


def render(site, folder):
    news = []
    made = make_data(sources_in([], [site], 1), folder, composed=0, materials=Materials(), seed=0, report=news.append)
    return made, news


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    chromium()
    folder = tmp_path_factory.mktemp("engine")
    (folder / "site").mkdir()
    for name, html in {"shop": SHOP, **BROKEN}.items():
        (folder / f"site/{name}.html").write_text(html)
    assert render(folder / "site", folder / "data")[0] == Made(training=0, validation=1, broken=2)
    return folder


@pytest.fixture(scope="module")
def labels(folder):
    data = DataSet.opened(folder / "data")
    return data.page(*data.images("val"))[1]


def boxes(labels, label):
    return [item.box for item in labels.elements if item.label == label]


def test_what_shows_is_labelled_exactly(labels):
    assert boxes(labels, "button") == [Box(20, 300, 140, 340)]
    assert boxes(labels, "field") == [Box(20, 400, 220, 430)]
    assert boxes(labels, "chart") == [Box(20, 700, 220, 790)]
    (icon,) = boxes(labels, "icon")
    assert Box(20, 300, 140, 340).holds(icon)


def test_a_heading_has_a_box_a_line_and_a_logo_takes_its_name(labels):
    assert len(boxes(labels, "heading")) == 2
    (logo,) = boxes(labels, "logo")
    assert logo.width > 50
    assert len(boxes(labels, "link")) == 1


def test_regions_follow_one_another_without_gaps(labels):
    header, section, footer = labels.regions
    assert [item.label for item in labels.regions] == ["header", "section", "footer"]
    assert (header.box.top, header.box.bottom, section.box.bottom) == (0, section.box.top, footer.box.top)


def test_broken_pages_are_left_out_with_their_reason(folder):
    reasons = [path.read_text() for path in sorted((folder / "data/broken").iterdir())]
    assert "next to nothing" in reasons[0]
    assert "stylesheets are missing" in reasons[1]


def test_a_second_run_renders_nothing_again(folder):
    assert render(folder / "site", folder / "data") == (Made(0, 1, 2), [])
    assert (folder / "data/sheets/val-site.jpg").exists()


def test_whole_sources_are_held_out(tmp_path):
    for name in "abc":
        (tmp_path / name).mkdir()
        (tmp_path / name / "index.html").touch()
    sources = sources_in([tmp_path / name for name in "abc"], [], 3)
    assert [source.validation for source in sources] == [False, True, False]
    with pytest.raises(TracewindError, match="overlaps another source"):
        sources_in([tmp_path], [tmp_path / "a"], 1)


def test_a_folder_with_other_files_is_not_made_a_data_set(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(TracewindError, match="Name a new folder"):
        DataSet.created(tmp_path)
