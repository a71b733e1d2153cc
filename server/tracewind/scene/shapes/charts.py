"""Gather a chart's bars, grid lines and axis labels into one picture."""

from tracewind.core.geometry import Box, hull
from tracewind.scene.shapes.parts import Parts
from tracewind.scene.shapes.surfaces import host_of

LABEL_GAP = 36  # CSS pixels from a chart to its axis labels.
CHART = (120, 80)  # The least size of one.
BAR_GAP = 72


def take_bars(parts: Parts) -> None:
    """Upright shapes of several heights on one baseline are a bar chart."""
    shapes = [each.box for each in (*parts.surfaces, *parts.rules) if not parts.words_in(each.box)] + parts.boxes
    runs: list[list[Box]] = []
    for box in sorted(shapes):
        if box.height > 0.7 * box.width > 2:
            for run in runs:
                last = run[-1]
                if (
                    abs(last.bottom - box.bottom) <= 3
                    and abs(last.width - box.width) <= 3
                    and box.left - last.right < BAR_GAP
                ):
                    run.append(box)
                    break
            else:
                runs.append([box])
    for run in runs:
        if len(run) >= 4 and len({round(box.height / 6) for box in run}) >= 3 and hull(run).height > CHART[1] / 2:
            parts.boxes.append(hull(run))


def take_charts(parts: Parts) -> None:
    """A drawing takes its grid lines, and the short labels that line its left and lower sides."""
    for index, box in enumerate(parts.boxes):
        if box.width < CHART[0] or box.height < CHART[1] or parts.is_photo(box):
            continue
        near = box.grown(LABEL_GAP, 0.4 * box.height)
        host = host_of(box, parts.surfaces)
        room = host.box.grown(-4) if host else parts.page
        grid = [rule.box for rule in parts.rules if near.holds(rule.box) and room.holds(rule.box)]
        box = hull([box, *grid]) if len(grid) >= 3 else box
        labels = [
            line for line in parts.lines if len(line.text) <= 8 and line.lettering.size <= 14 and room.holds(line.ink)
        ]
        values = [
            line for line in labels
            if -8 < box.left - line.ink.right < 1.5 * LABEL_GAP and line.ink.overlap_y(near) > 0
            and any(map(str.isdigit, line.text))
        ]  # fmt: skip
        names = [line for line in labels if -8 < line.ink.top - box.bottom < LABEL_GAP and line.ink.overlap_x(near) > 0]
        axes = [line for axis in (values, names) if len(axis) >= 3 for line in axis]
        whole = hull([box, *(line.ink.grown(2) for line in axes)]).rounded().clipped(parts.page)
        if all(len(line.text) <= 12 for line in parts.words_in(whole, 0)):
            parts.boxes[index] = whole
            parts.bake(parts.words_in(whole) if axes else [])
