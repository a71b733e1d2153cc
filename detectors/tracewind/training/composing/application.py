"""Dashboards and sign-in screens."""

from tracewind.training.composing import frames
from tracewind.training.composing.charts import chart
from tracewind.training.composing.dice import Maker
from tracewind.training.composing.look import tones
from tracewind.training.composing.marketing import byline
from tracewind.training.composing.parts import Parts


def dashboard(parts: Parts) -> str:
    parts.container = 2000
    sided = parts.width > 700 and parts.odds(0.8)
    account = (
        frames.tools(parts)
        + parts.avatar(parts.between(28, 42))
        + parts.maybe(0.5, f"<a class=quiet>{parts.person()}</a>")
    )
    above = not sided or parts.odds(0.3)
    start = parts.brand() if above else parts.maybe(0.5, parts.icon(22, "menu"))
    bar = (
        '<div class="row apart"><div class="row">'
        f'{start}{parts.maybe(0.7, parts.search())}</div><div class="row">{account}</div></div>'
    )
    tone = parts.tone("light", "light", "light", "dark", "brand")
    top = parts.band("header", bar, tone, parts.between(8, 16), "border-bottom:1px solid var(--line)")
    trail = f'<div class="small"><a>Home</a> / <a>{parts.term("tool")}</a> / {parts.term("tool")}</div>'
    title = f'<div class="row apart"><h2>{parts.term("tool")}</h2>{parts.pick("", trail, parts.buttons())}</div>'
    rows = parts.several(1, 3, lambda: parts.grid(parts.pick(1, 2, 2, 3), lambda: _widget(parts)))
    ground = parts.tone("tinted", "tinted", "light")
    content = parts.band("section", title + parts.maybe(0.65, _totals(parts)) + rows, ground, 16)
    notice = (
        '<div class="row apart small muted"><span>© 2026 <a>'
        f"{parts.title(1, 2)}</a></span>{frames.menu(parts, 1, 4)}</div>"
    )
    content += parts.maybe(0.5, parts.band("footer", notice, parts.pick(ground, parts.tone("light")), 18))
    if not sided:
        return top + parts.maybe(0.6, frames.navigation(parts)) + content
    beside = f'{_sidebar(parts, branded=not above)}<div class="fill">{"" if above else top}{content}</div>'
    return f'{top if above else ""}<div style="display:flex;min-height:90vh">{beside}</div>'


def sign_in(parts: Parts) -> str:
    inside = f"<h2>{parts.title(1, 4)}</h2>{parts.form()}<p>{parts.title(3, 5)}? {parts.more()}</p>"
    photo = parts.maybe(0.4, parts.photo("width:45%;min-height:420px"))
    card = (
        '<div class="panel" style="display:flex;margin:auto;'
        f'max-width:{900 if photo else 440}px">{photo}<div class="inset fill">{inside}</div></div>'
    )
    page = parts.band("section", card, parts.tone("tinted", "light", "dark"), parts.between(50, 140))
    return parts.maybe(0.4, frames.header(parts)) + page + parts.maybe(0.4, frames.footer(parts))


def table(parts: Parts) -> str:
    size = parts.between(14, 19)
    side, kind = parts.between(32, 64), parts.pick("cutouts", "photos")

    def product() -> str:
        return f'<div class="row tight">{parts.photo(f"width:{side}px;height:{side}px", kind)}{parts.title()}</div>'

    rich = (
        product,
        parts.badge,
        parts.avatars,
        lambda: byline(parts),
        parts.more,
        lambda: f"{parts.icon(size)} &nbsp; {parts.icon(size)}",
    )
    plain = (parts.person, parts.date, parts.figure, parts.figure, parts.title, lambda: f"<a>{parts.title(1, 3)}</a>")
    columns: list[Maker] = parts.chance.sample(plain if parts.classic else plain + rich, parts.between(3, 5))
    if not parts.classic and parts.odds(0.25):
        columns.insert(0, lambda: parts.tick("checkbox"))
    head = "".join(f"<th>{parts.term('field')}" for _ in columns)
    rows = parts.several(3, 7, lambda: "<tr>" + "".join(f"<td>{cell()}" for cell in columns))
    return f'<table class="small"><tr>{head}{rows}</table>'


def _sidebar(parts: Parts, *, branded: bool) -> str:
    size, padding, pictured = parts.between(14, 22), parts.between(5, 12), parts.pick(0, 1, 1, 1, 1)
    marked = parts.pick("background:#8883", "background:var(--brand);color:var(--on)", "color:var(--brand)")

    def entry() -> str:
        end = parts.pick("", "", "", "", parts.icon(13, "chevron-right", "chevron-down"), parts.badge())
        style = f"padding:{padding}px 10px;border-radius:var(--radius);{parts.maybe(0.1, marked)}"
        inside = f'{parts.maybe(pictured, parts.icon(size))}<span class="fill">{parts.term("tool")}</span>{end}'
        return f'<a class="row tight" style="{style}">{inside}</a>'

    def group() -> str:
        return parts.maybe(0.6, f'<p class="caps muted">{parts.term("tool")}</p>') + parts.several(2, 6, entry)

    style = f"{parts.tone('light', 'light', 'dark', 'dark', 'brand')}width:{parts.between(190, 290)}px;padding:16px"
    return (
        f'<aside class="band quiet" data-region-label="sidebar" style="{style};border-right:1px solid var(--line)">'
        f"{parts.brand() if branded else ''}<br>{parts.several(2, 3, group)}</aside>"
    )


def _totals(parts: Parts) -> str:
    emblem, order = parts.emblems(), parts.pick("", "flex-direction:row-reverse")
    label = parts.pick("small muted", "caps muted", "caps tint")
    below = parts.manner(
        str, parts.badge, lambda: chart(parts, parts.hue, 44), lambda: f"{parts.icon(14)} {parts.words(2, 3)}"
    )

    coloured = parts.odds(0.2)

    def total() -> str:
        tone = tones(parts, parts.between(0, 359), "brand") + "background:var(--ground);color:#fff" if coloured else ""
        words = (
            f'<div class="{label}">{parts.term("tool")}</div>'
            f'<div class="big" style="font-size:1.5em">{parts.figure()}</div>'
        )
        return (
            f'<div class="panel inset" style="{tone}"><div class="row" style="{order}">'
            f'<div class="fill">{words}</div>{emblem()}</div>{below()}</div>'
        )

    return parts.grid(parts.between(3, 4), total)


def _profile(parts: Parts) -> str:
    size = parts.between(64, 130)
    cover = parts.photo(f"width:100%;height:{parts.between(110, 220)}px;margin-bottom:{-size // 2}px")
    face = f'<div style="position:relative">{parts.avatar(size)}</div>'
    words = f'<h4>{parts.person()}</h4><p class="muted">{parts.icon(14)} {parts.title()}</p>'
    return (
        f'<div class="centre">{parts.maybe(0.6, cover)}{face}{words}{parts.pick(parts.buttons, parts.socials)()}</div>'
    )


def _widget(parts: Parts) -> str:
    def progress() -> str:
        bar = f'<div style="height:8px;width:{parts.between(10, 95)}%;background:var(--brand)"></div>'
        return (
            f'<div class="row apart small">{parts.title(1, 3)}<b>'
            f'{parts.figure()}</b></div><div style="background:#8883">{bar}</div>'
        )

    def person() -> str:
        return (
            '<div class="row apart">'
            f"{byline(parts)}{parts.pick(parts.date(), parts.button('outline'), parts.tick())}</div>"
        )

    def event() -> str:
        words = f'<div class="fill"><b>{parts.title()}</b><div class="small muted">{parts.date()}</div></div>'
        return f'<div class="row tight">{emblem()}{words}{parts.icon(14, "chevron-right")}</div>'

    emblem, kind = parts.emblems(14, 22), parts.pick("checkbox", "toggle", "drawn", "radio")
    plot = chart(parts, parts.hue, parts.between(150, 300))
    pages = "".join(
        f'<a class="btn soft" data-label="button" style="padding:4px 11px">{number}</a> ' for number in range(1, 5)
    )
    inside = parts.pick(
        plot,
        plot,
        plot,
        table(parts),
        table(parts) + parts.maybe(0.5, f"<p>{pages}</p>"),
        parts.form(),
        parts.form(),
        parts.listing(progress),
        parts.listing(event, 3, 5),
        _profile(parts),
        parts.listing(person, 3, 5),
        parts.listing(lambda: f'<label class="row tight">{parts.tick(kind)}{parts.title(2, 6)}</label>'),
        parts.paragraph() + parts.buttons(),
    )
    tag = parts.pick("h4", "h5", "h5")
    end = parts.pick(
        "", "", parts.more(), parts.icon(18, "ellipsis", "ellipsis-vertical"), f"<div>{parts.field('select')}</div>"
    )
    head = f'<div class="row apart"><{tag}>{parts.pick(parts.term("tool"), parts.title())}</{tag}>{end}</div>'
    return f'<div class="panel inset">{head}{parts.maybe(0.4, "<hr>")}{inside}</div>'
