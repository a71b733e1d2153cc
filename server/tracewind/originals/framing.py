"""Say in CSS's terms where an image lies in a box."""

from tracewind.core.geometry import Box
from tracewind.core.schema import Original

SLACK = 1.5  # CSS pixels by which an image may lie elsewhere, for the sake of simpler classes.
SLACK_SHARE = 0.01  # Of its side, for a large one.


def framed(path: str, place: Box, box: Box, *, opaque: bool) -> Original:
    """`place` is that of the whole image. What a transparent one has beyond the box is blank, and needs no clipping."""
    slack = max(SLACK, SLACK_SHARE * max(box.width, box.height))
    if abs(place.width - box.width) <= SLACK and abs(place.height - box.height) <= SLACK:
        return Original(path=path)
    ratios = place.width / box.width, place.height / box.height
    # Covering needs no zoom if the image is as wide or as tall as the box, and larger the other way.
    covers = opaque or (min(ratios) - 1) * min(box.width, box.height) <= SLACK
    zoom = min(ratios) if covers else max(ratios)
    is_zoomed = (zoom - 1) * max(box.width, box.height) > 2 * slack if opaque else not covers
    position = (
        _position(box.left - place.left, place.width - box.width),
        _position(box.top - place.top, place.height - box.height),
    )
    return Original(
        path=path, fit="cover" if covers else "contain", position=position, zoom=round(100 * zoom) if is_zoomed else 100
    )


def _position(hidden: float, spare: float) -> float:
    """The percentage of the spare length that lies before the box."""
    if spare <= 2 * SLACK:
        return 50
    usual = (each for each in (50, 0, 100) if abs(spare * each / 100 - hidden) <= SLACK)
    return next(usual, min(max(round(100 * hidden / spare), 0), 100))
