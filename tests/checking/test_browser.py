"""A rendered page reaches nothing but its own folder, and cannot hold us up."""

import socket

import pytest
from PIL import Image

from tracewind.browser.rendering import RenderError, measure, opened, photograph
from tracewind.browser.site import Site

WIDTHS = "() => [...document.images].map((image) => image.naturalWidth)"
TEXT = "() => document.body.innerText"


@pytest.fixture
def html(tmp_path):
    (tmp_path / "site/pages").mkdir(parents=True)
    return tmp_path / "site/pages/my page é.html"


def test_a_page_loads_only_from_its_site(browser, tmp_path, html):
    for name, width in (("outside.png", 3), ("site/inside.png", 5)):
        Image.new("RGB", (width, 1)).save(tmp_path / name)
    (tmp_path / "secret.html").write_text("<body style='background: red'>")
    (tmp_path / "site/link.png").symlink_to(tmp_path / "outside.png")
    sources = ["../inside.png", "/inside.png", "../../outside.png", (tmp_path / "outside.png").as_uri(), "../link.png"]
    html.write_text("".join(f'<img src="{each}">' for each in sources) + '<iframe src="../../secret.html"></iframe>')
    with opened(browser, html, 400, 300, site=Site(tmp_path / "site")) as page:
        assert measure(page, WIDTHS) == [5, 5, 0, 0, 0]
        assert not (photograph(page) == (255, 0, 0)).all(axis=2).any()
    with opened(browser, html, 400, 300) as page:
        assert measure(page, WIDTHS) == [0] * 5


def test_a_page_reaches_no_server(browser, html):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        html.write_text(
            f'<link rel="preconnect" href="http://{address}"><img src="http://{address}/a.png">'
            f'<script>window.ended = new Promise((end) => new WebSocket("ws://{address}").onclose = end)</script>'
        )
        with opened(browser, html, 400, 300) as page:
            measure(page, "() => ended")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_files_that_are_not_saved_are_served(browser, html):
    files = {
        html: '<link rel="stylesheet" href="new/a.css">Grüße'.encode(),
        html.parent / "new/a.css": b"*{background:#00f}",
    }
    with opened(browser, html, 40, 30, site=Site(html.parent, files), scripts=False) as page:
        assert measure(page, TEXT) == "Grüße"
        assert photograph(page)[0, 0].tolist() == [0, 0, 255]


@pytest.mark.parametrize(("scripts", "text"), [(True, "ran"), (False, "still")])
def test_scripts_can_be_stopped_and_the_page_stays(browser, html, scripts, text):
    html.with_name("other.html").write_text("elsewhere")
    html.write_text(
        '<meta http-equiv="refresh" content="0; other.html"><body>still<script>document.body.innerText="ran"</script>'
    )
    with opened(browser, html, 400, 300, scripts=scripts) as page:
        photograph(page)
        assert measure(page, TEXT) == text


def test_a_page_that_never_ends_is_given_up(browser, html):
    html.write_text("<script>function hang() { for (;;); }</script>")
    with pytest.raises(RenderError, match="could not be rendered: Timeout"), opened(browser, html, 400, 300) as page:
        page.set_default_timeout(500)
        measure(page, "() => hang()")
    with opened(browser, html, 400, 300) as page:
        assert measure(page, "(number) => number + 1", 1) == 2
