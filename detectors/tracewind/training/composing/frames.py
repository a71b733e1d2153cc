"""Headers, menus and footers."""

from tracewind.training.composing.parts import Parts


def menu(parts: Parts, least: int = 3, most: int = 7) -> str:
    caret, pictured = parts.pick(0, 0, 0.35), parts.pick(0, 0, 0, 1)
    marked = parts.pick(
        "", "color:var(--brand)", "border-bottom:2px solid var(--brand)", "background:#8883;padding:8px"
    )
    links = [
        f'<a style="{marked if number == 0 else ""}">{parts.maybe(pictured, parts.icon(15))} {parts.term("menu")} '
        f"{parts.maybe(caret, parts.icon(13, 'chevron-down'))}</a>"
        for number in range(parts.between(least, most))
    ]
    divider = parts.maybe(0.25 if parts.classic else 0.03, "<span>|</span>")
    return f'<nav class="row wrap tabs {parts.pick("", "quiet", "quiet", "quiet muted")}">{divider.join(links)}</nav>'


def tools(parts: Parts) -> str:
    size = parts.between(16, 24)
    return parts.several(1, 4, lambda: f'<a class="quiet">{parts.icon(size)}</a>')


def header(parts: Parts, tone: str = "") -> str:
    end = parts.pick(
        "", "", parts.button(), parts.more() + parts.button(), tools(parts), parts.search(), parts.socials()
    )
    links, end = f'<div class="wide">{menu(parts)}</div>', f'<div class="row wide">{end}</div>' if end else ""
    if parts.width < 700:
        end = f'<a class="quiet">{parts.icon(26, "menu")}</a>'
    layout = parts.pick("{}{}{}", '<div class="row">{}{}</div>{}', '{}<div class="row">{}{}</div>')
    inside = f'<div class="row apart">{layout.format(parts.brand(), links, end)}</div>'
    rule = parts.maybe(0.4, "border-bottom:1px solid var(--line)")
    tone = tone or parts.tone("light", "light", "light", "tinted", "dark", "brand")
    return parts.band("header", inside, tone, parts.between(8, 26), rule)


def navigation(parts: Parts) -> str:
    inside = f'<div class="{parts.maybe(0.4, "centre")}">{menu(parts, 4, 9)}</div>'
    return parts.band("navigation", inside, parts.tone("light", "tinted", "dark", "brand"), parts.between(6, 16))


def footer(parts: Parts) -> str:
    notice = f"© {parts.between(2004, 2027)} {parts.title(1, 3)}. All rights reserved."
    notice = f'<p class="small muted">{notice} {parts.maybe(0.5, f"Made by <a>{parts.title(1, 2)}</a>")}</p>'
    tag, quiet = parts.pick("h4", "h5", "h5", 'h5 class="caps"'), parts.maybe(0.8, "quiet muted")

    def column() -> str:
        links = parts.listing(
            lambda: f"<a>{parts.pick(parts.term('menu'), parts.title(1, 3))}</a>", 3, 6, f"plain {quiet}"
        )
        return f"<div><{tag}>{parts.term('menu')}</{tag[:2]}>{links}</div>"

    about = (
        f'<div style="max-width:300px">{parts.brand()}<p class="muted">'
        f"{parts.sentence(8, 18)}</p>{parts.socials()}</div>"
    )
    columns = f'<div class="row top apart">{parts.maybe(0.7, about)}{parts.several(2, 4, column)}</div><hr>{notice}'
    inside = parts.pick(
        *[columns] * (1 if parts.classic else 3),
        f'<div class="row apart">{notice}{parts.pick(menu(parts, 2, 4), parts.socials())}</div>',
        f'<div class="centre stack">{parts.pick("", menu(parts))}{parts.maybe(0.4, parts.socials())}{notice}</div>',
    )
    return parts.band("footer", inside, parts.tone("light", "tinted", "dark", "dark"), parts.between(12, 56))
