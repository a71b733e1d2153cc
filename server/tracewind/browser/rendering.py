"""Open a page with no network, measure it and photograph it."""

import io
import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Error, FloatRect, Page, Route, sync_playwright

from tracewind.browser.finding import reason, start
from tracewind.browser.site import Site, content_type
from tracewind.core.design import Pixels
from tracewind.core.errors import TracewindError

PATIENCE = 60  # Seconds, for each step.
LARGEST_PHOTO = FloatRect(x=0, y=0, width=4096, height=20_000)  # CSS pixels. A page can be of any size.
NO_CONTENT = 204  # A browser that gets this stays where it is.
LOADED = """async () => {
    for (const image of document.images) image.loading = "eager";
    await Promise.allSettled([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
}"""


class RenderError(TracewindError):
    """One page failed, and the browser may go on to the next."""


@contextmanager
def launched() -> Iterator[Browser]:
    """Use it on the thread that started it, and start only one on each."""
    with sync_playwright() as playwright, closing(start(playwright.chromium)) as browser:
        yield browser


@contextmanager
def opened(
    browser: Browser,
    html: Path,
    width: int,
    height: int,
    scale: float = 1,
    *,
    site: Site | None = None,
    scripts: bool = True,
) -> Iterator[Page]:
    """The page can load only from the site, which by default is its own folder."""
    site, url = site or Site(html.resolve().parent), html.resolve().as_uri()
    if site.read(url) is None:
        raise RenderError(f"{html} cannot be read from {site.root}. Check the path and its permissions.")

    def serve(route: Route) -> None:
        request = route.request
        data = site.read(request.url)
        if request.is_navigation_request() and request.url != url and (data is None or is_top(route)):
            route.fulfill(status=NO_CONTENT)
        elif data is None:
            route.abort()
        else:
            route.fulfill(body=data, content_type=content_type(request.url, data))

    def is_top(route: Route) -> bool:
        return len(context.pages) != 1 or route.request.frame.parent_frame is None

    try:
        context = browser.new_context(
            viewport={"width": width, "height": height},
            device_scale_factor=scale,
            java_script_enabled=scripts,
            bypass_csp=True,  # A page's policy would refuse our own measuring.
            accept_downloads=False,
        )
        with closing(context):
            context.set_default_timeout(PATIENCE * 1000)
            context.route("**", serve)
            page = context.new_page()
            page.goto(url)
            measure(page, LOADED)
            yield page
    except Error as error:
        raise RenderError(f"{html} could not be rendered: {reason(error)}. Open it in a browser to see why.") from None


def measure(page: Page, function: str, argument: object = None) -> Any:
    """What a JavaScript function returns. Unlike `evaluate`, this gives up on a page whose script never ends."""
    script = f"async (argument) => JSON.stringify([await ({function})(JSON.parse(argument))])"
    return json.loads(page.wait_for_function(script, arg=json.dumps(argument)).json_value())[0]


def photograph(page: Page, style: str = "") -> Pixels:
    png = page.screenshot(full_page=True, clip=LARGEST_PHOTO, animations="disabled", style=style)
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
