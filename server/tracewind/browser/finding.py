"""Find a Chrome, Edge or Chromium that is installed already, and start it."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, Error

from tracewind.core.errors import TracewindError

OVERRIDE = "TRACEWIND_BROWSER"
# The shell has no window to draw, so it gives the same pixels in half the time.
PROGRAMS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
)
# Playwright knows where Chrome and Edge lie on each system, and where it puts a Chromium of its own.
CHANNELS = ("chrome", "msedge", "chromium")
CHROMIUM_PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "~/Applications/Chromium.app/Contents/MacOS/Chromium",
    "~/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "~/AppData/Local/Chromium/Application/chrome.exe",
)
NOT_INSTALLED = ("is not found", "is not supported", "doesn't exist")  # In Playwright's words.
FLAGS = (
    "--disable-lcd-text",
    "--font-render-hinting=slight",  # The shell would round each letter's width, as no browser does.
    "--disable-quic",
    "--disable-background-networking",
    # What no request handler sees: preconnecting, sockets and WebRTC.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)


class NoBrowserError(TracewindError):
    def __init__(self) -> None:
        super().__init__(
            f"This needs a browser to render the page. Install Chrome, Edge or Chromium, or name one in {OVERRIDE}."
        )


def start(chromium: BrowserType) -> Browser:
    """The first that starts: a program on PATH may be a mere stub that asks to be installed."""
    failures = []
    for executable, channel in _candidates():
        try:
            return chromium.launch(executable_path=executable, channel=channel, args=FLAGS)
        except Error as error:
            if executable or not any(words in error.message for words in NOT_INSTALLED):
                failures.append(f"{executable or channel} did not start ({reason(error)})")
    if failures:
        raise TracewindError(f"The browser {failures[0]}. Name a working Chrome, Edge or Chromium in {OVERRIDE}.")
    raise NoBrowserError


def reason(error: Error) -> str:
    """Without the name of the call and the log that Playwright adds."""
    return error.message.partition("\n")[0].split(": ", 1)[-1].rstrip(".")


def _candidates() -> Iterator[tuple[str | None, str | None]]:
    if named := os.environ.get(OVERRIDE):
        if not (executable := _program(named)):
            raise TracewindError(
                f"This needs a browser, and {OVERRIDE} names {named}, which is no program. "
                "Give the whole path of Chrome, Edge or Chromium, or unset it."
            )
        yield executable, None
        return
    yield from ((executable, None) for executable in map(_program, (*PROGRAMS, *CHROMIUM_PLACES)) if executable)
    yield from ((None, channel) for channel in CHANNELS)


def _program(name: str) -> str | None:
    """Never one in the current folder, where Windows looks first: that may be a repository's."""
    found = shutil.which(os.path.expanduser(name))  # noqa: PTH111 - Path's raises where there is no home
    return found if found and Path(found).is_absolute() else None
