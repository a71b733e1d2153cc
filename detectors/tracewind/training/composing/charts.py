"""Line, area, bar and ring charts, as SVG."""

from tracewind.training.composing.dice import Dice

WIDTH = 1000  # Of the plot's own coordinates, which are stretched to the card.


def chart(dice: Dice, hue: int, height: int) -> str:
    colours = [f"hsl({hue + turn} 75% 55%)" for turn in (0, dice.between(40, 180), 220, 290)]
    if dice.odds(0.25):
        return _ring(dice, colours, height)
    count = dice.between(6, 12)
    draw = dice.pick(_bars, _line)
    marks = "".join(draw(dice, colour, count, series) for series, colour in enumerate(colours[: dice.between(1, 2)]))
    plot = f'<svg width="100%" height="100%" viewBox="0 0 {WIDTH} 100" preserveAspectRatio="none">{marks}</svg>'
    if height > 100:
        unit = dice.pick(5, 10, 100, 2500)
        rules = dice.maybe(0.8, "".join(_rule(step) for step in range(5)))
        values = "".join(f'<text x="0" y="{88 - 21 * step}%">{unit * step}</text>' for step in range(5))
        names = "".join(
            f'<text x="{10 + 90 * step / count}%" y="99%">{dice.term("month")}</text>' for step in range(count)
        )
        plot = plot.replace('width="100%" height="100%"', 'x="8%" width="92%" height="87%"')
        plot = f'{rules}<g font-size="11" fill="var(--muted)">{values}{names}</g>{plot}'
    return f'<svg data-label="chart" width="100%" height="{height}">{plot}</svg>'


def _rule(step: int) -> str:
    return f'<line x1="8%" x2="100%" y1="{87 - 21 * step}%" y2="{87 - 21 * step}%" stroke="#8883"/>'


def _bars(dice: Dice, colour: str, count: int, series: int) -> str:
    width = WIDTH / count * dice.pick(0.15, 0.3, 0.4)
    return "".join(
        f'<rect x="{step * WIDTH / count + series * width}" y="{dice.between(3, 80)}" width="{width}" height="100" '
        f'fill="{colour}"/>'
        for step in range(count)
    )


def _line(dice: Dice, colour: str, count: int, _series: int) -> str:
    step, smooth = WIDTH / (count - 1), dice.odds(0.6)
    path = f"M0 {dice.between(30, 90)}"
    for number in range(1, count):
        x, y = number * step, dice.between(5, 85)
        path += f"S{x - step / 2} {y} {x} {y}" if smooth else f"L{x} {y}"
    area = dice.maybe(0.5, f'<path d="{path}V100H0z" fill="{colour}" opacity="{dice.pick(0.1, 0.25, 0.7)}"/>')
    stroke = f'stroke="{colour}" stroke-width="{dice.between(2, 4)}" vector-effect="non-scaling-stroke"'
    return f'{area}<path d="{path}" fill="none" {stroke}/>'


def _ring(dice: Dice, colours: list[str], side: int) -> str:
    thickness = dice.pick(8, 14, 22, 50)
    ends = [100, *sorted((dice.between(10, 90) for _ in colours[1:]), reverse=True)]
    arcs = "".join(
        f'<circle cx="50" cy="50" r="{50 - thickness / 2}" pathLength="100" fill="none" stroke="{colour}" '
        f'stroke-width="{thickness}" stroke-dasharray="{end} 100"/>'
        for colour, end in zip(colours, ends, strict=True)
    )
    return f'<div class="centre"><svg data-label="chart" width="{side}" viewBox="0 0 100 100">{arcs}</svg></div>'
