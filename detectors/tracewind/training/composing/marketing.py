"""Landing pages and shops."""

from tracewind.training.composing import frames
from tracewind.training.composing.parts import Parts


def landing(parts: Parts) -> str:
    kinds = (
        _features,
        _features,
        _split,
        _split,
        _posts,
        _team,
        _prices,
        _quotes,
        _clients,
        _clients,
        _figures,
        _gallery,
        _tiles,
    )
    sections = [
        _section(parts, parts.pick(*kinds, _contact, _questions, _products)(parts)) for _ in range(parts.between(2, 4))
    ]
    top = _hero(parts) if parts.odds(0.85) else frames.header(parts)
    return top + "".join(sections) + parts.maybe(0.35, _invitation(parts)) + frames.footer(parts)


def shop(parts: Parts) -> str:
    top = frames.header(parts) + parts.maybe(0.5, frames.navigation(parts))
    body = parts.several(1, 2, lambda: _section(parts, parts.pick(_products, _products, _posts, _split)(parts)))
    return top + body + frames.footer(parts)


def _section(parts: Parts, inside: str) -> str:
    tone = parts.tone("light", "light", "light", "tinted", "tinted", parts.pick("light", "dark", "brand"))
    return parts.band("section", inside, tone, parts.between(28, 80))


def _opening(parts: Parts) -> str:
    eyebrow = parts.maybe(0.25, f'<div class="caps tint">{parts.title(1, 3)}</div>')
    lead = parts.maybe(0.7, f'<p class="muted" style="font-size:{parts.pick(1, 1.15)}em">{parts.sentence(6, 22)}</p>')
    place = parts.pick('class="centre" style="max-width:720px;margin:0 auto 30px"', 'class="centre"', "")
    return f"<div {place}>{eyebrow}<h2>{parts.title(1, 7)}</h2>{lead}</div>"


def _picture(parts: Parts) -> str:
    kind = parts.pick("photos", "photos", "photos", "drawings", "drawings", "screenshots", "cutouts")
    return parts.photo(f"width:100%;height:{parts.between(220, 440)}px;border-radius:var(--radius)", kind)


def _signup(parts: Parts) -> str:
    return f'<div class="row tight" style="margin-top:18px"><div>{parts.field("input")}</div>{parts.button()}</div>'


def _hero(parts: Parts) -> str:
    size = parts.between(32, 76 if parts.width > 700 else 42)
    accent = parts.maybe(0.2, f' <span class="tint">{parts.words(1, 2)}</span>')
    words = (
        f'{parts.maybe(0.15, parts.badge())}<h1 style="font-size:{size}px">{parts.title(2, 8)}{accent}</h1>'
        f'<p class="muted" style="font-size:{parts.pick(1, 1.15, 1.3)}em">{parts.sentence(6, 26)}</p>'
        f"{parts.pick(parts.buttons(), parts.buttons(), parts.buttons(), _signup(parts), '')}"
    )
    alone = (
        f'<div {parts.pick("", *["class=centre"] * 2)} style="max-width:820px;'
        f'margin:0 {parts.pick(0, "auto", "auto")}">{words}</div>'
    )
    if parts.odds(0.4):
        attribute, style = parts.backdrop()
        tone = parts.tone("dark") + "--muted:#eee;"
        hero = parts.band("hero", alone, tone, parts.between(70, 190), style, attribute)
        if parts.odds(0.4) and attribute:  # The header lies on the photo.
            clear = tone + "--ground:none;"
            hero = parts.band("hero", alone, clear, parts.between(70, 190))
            return f'<div {attribute} style="{style}">{frames.header(parts, clear)}{hero}</div>'
        return frames.header(parts) + hero
    beside = f'<div class="grid" style="--n:2;align-items:center"><div>{words}</div>{_picture(parts)}</div>'
    tone = parts.tone("light", "light", "tinted", "dark", "brand")
    hero = parts.band("hero", parts.pick(alone, beside, beside), tone, parts.between(40, 110))
    return frames.header(parts, parts.maybe(0.5, tone)) + hero


def _features(parts: Parts) -> str:
    emblem, tag, linked = parts.emblems(), parts.pick("h3", "h4", "h4", "h5"), parts.pick(0, 0, 1)
    classes = f"{parts.maybe(0.45, 'panel inset')} {parts.pick('', 'centre', 'row top')}"

    def feature() -> str:
        words = f'<{tag}>{parts.title(1, 4)}</{tag}><p class="muted">{parts.sentence(8, 20)}</p>'
        return (
            f'<div class="{classes}">{emblem()}<div class="fill">{words}{parts.maybe(linked, parts.more())}</div></div>'
        )

    return _opening(parts) + parts.grid(parts.between(2, 4), feature, parts.pick(1, 1, 2))


def _ticked(parts: Parts) -> str:
    tick = f'<span class="tint">{parts.icon(0, "check", "check-circle")}</span> '
    return parts.listing(lambda: tick + parts.title(2, 5))


def _split(parts: Parts) -> str:
    extra = parts.maybe(0.4, _ticked(parts)) + parts.pick("", parts.buttons(), parts.more())
    halves = [f"<div><h2>{parts.title(2, 8)}</h2>{parts.paragraph(1, 3)}{extra}</div>", _picture(parts)]
    parts.chance.shuffle(halves)
    return f'<div class="grid" style="--n:2;align-items:center">{"".join(halves)}</div>'


def byline(parts: Parts) -> str:
    words = f'<div><b>{parts.person()}</b><div class="small muted">{parts.title(1, 3)}</div></div>'
    return f'<div class="row tight">{parts.avatar(parts.pick(32, 40, 48))}{words}</div>'


def _posts(parts: Parts) -> str:
    height, framed, tag = parts.between(140, 250), parts.odds(0.65), parts.pick("h3", "h4")
    above = parts.manner(str, parts.badge, lambda: f'<div class="small muted">{parts.date()}</div>')
    below = parts.manner(str, parts.more, parts.button, lambda: byline(parts))

    def post() -> str:
        words = f'{above()}<{tag}>{parts.title(2, 8)}</{tag}><p class="muted">{parts.sentence(6, 20)}</p>{below()}'
        photo = parts.photo(f"width:100%;height:{height}px")
        return f'<div class="{"panel" * framed}">{photo}<div class="{"inset" * framed}">{words}</div></div>'

    return _opening(parts) + parts.grid(parts.between(2, 4), post)


def _products(parts: Parts) -> str:
    height, kind, framed = parts.between(130, 280), parts.pick("photos", "cutouts"), parts.odds(0.6)
    tag, rated, buy = parts.pick("h4", "h5", "a", "h5"), parts.pick(0, 1), parts.manner(str, parts.button)
    stars = f'<div style="color:#f5a623">{parts.icon(15, "star", "star-fill") * 5}</div>'
    align = parts.maybe(0.4, "centre")

    def product() -> str:
        price = f"<p><b>${parts.between(5, 400)}.00</b> {parts.maybe(0.3, '<s class=muted>$450.00</s>')}</p>"
        words = f"<{tag}>{parts.title(1, 4)}</{tag}>{parts.maybe(rated, stars)}{price}{buy()}"
        photo = parts.photo(f"width:100%;height:{height}px", kind)
        return f'<div class="{"panel" * framed} {align}">{photo}<div class="{"inset" * framed}">{words}</div></div>'

    sorting = f'<div class="row apart"><h2>{parts.title(1, 3)}</h2><div>{parts.field("select")}</div></div>'
    return parts.pick(_opening(parts), sorting) + parts.grid(parts.between(3, 5), product, parts.between(1, 2))


def _team(parts: Parts) -> str:
    size, classes, links = parts.between(70, 200), parts.maybe(0.35, "panel inset"), parts.maybe(0.6, parts.socials())

    def member() -> str:
        words = f'<h4>{parts.person()}</h4><p class="muted">{parts.title(1, 3)}</p>'
        return f'<div class="centre {classes}">{parts.avatar(size)}{words}{links}</div>'

    return _opening(parts) + parts.grid(parts.between(3, 4), member)


def _prices(parts: Parts) -> str:
    align = parts.maybe(0.5, "centre")

    def plan() -> str:
        price = f'<span class="big">${parts.between(0, 199)}</span> <span class="muted">/month</span>'
        buy = parts.button(style="width:100%")
        return f'<div class="panel inset {align}"><h3>{parts.title(1, 1)}</h3>{price}{_ticked(parts)}{buy}</div>'

    return _opening(parts) + parts.grid(parts.between(3, 4), plan)


def _quotes(parts: Parts) -> str:
    classes = parts.maybe(0.7, "panel inset")
    quotes = parts.grid(3, lambda: f'<div class="{classes}"><p>“{parts.sentence(10, 28)}”</p>{byline(parts)}</div>')
    return _opening(parts) + quotes


def _clients(parts: Parts) -> str:
    height, grey = parts.between(26, 84), parts.maybe(0.5, "filter:grayscale(1);opacity:.7")
    logos = parts.several(4, 7, lambda: parts.logo(height))
    return parts.maybe(0.5, _opening(parts)) + f'<div class="row apart wrap" style="{grey}">{logos}</div>'


def _figures(parts: Parts) -> str:
    emblem = parts.manner(str, parts.emblems())
    figure = '<div class="centre">{}<div class="big">{}</div><span class="muted">{}</span></div>'
    return parts.grid(4, lambda: figure.format(emblem(), parts.figure(), parts.title(1, 3)))


def _gallery(parts: Parts) -> str:
    style, gap = f"width:100%;height:{parts.between(120, 300)}px", parts.pick(0, 4, 12, 24)
    photos = parts.grid(parts.between(2, 5), lambda: parts.photo(style), parts.between(1, 2))
    return parts.maybe(0.6, _opening(parts)) + f'<div style="--gap:{gap}px">{photos}</div>'


def _tiles(parts: Parts) -> str:
    """Words on photos."""
    shape = (
        f"height:{parts.between(200, 380)}px;border-radius:var(--radius);align-content:{parts.pick('end', 'center')}"
    )
    tag, gap, more = parts.pick("h2", "h3", "h4"), parts.pick(0, 8, 24), parts.manner(str, parts.more, parts.button)

    def tile() -> str:
        attribute, style = parts.backdrop()
        words = f"<{tag}>{parts.title(1, 4)}</{tag}><p>{parts.sentence(3, 10)}</p>{more()}"
        return f'<div class="band inset" {attribute} style="{parts.tone("dark")}{style}{shape}">{words}</div>'

    return f'<div style="--gap:{gap}px">{parts.grid(parts.between(2, 3), tile, parts.between(1, 2))}</div>'


def _contact(parts: Parts) -> str:
    ways = parts.listing(lambda: f"{parts.icon()} {parts.pick(parts.title(2, 5), '<a>hello@example.com</a>')}", 2, 4)
    words = f"<div><h2>{parts.title(2, 4)}</h2>{parts.paragraph(1, 2)}{ways}</div>"
    return (
        '<div class="grid" style="--n:2">'
        f'{words}<div class="{parts.maybe(0.5, "panel inset")}">{parts.form()}</div></div>'
    )


def _questions(parts: Parts) -> str:
    sign = parts.icon(18, "chevron-down", "plus")

    def question() -> str:
        answer = parts.maybe(0.4, parts.paragraph(1, 2))
        return f'<div class="row apart"><h5>{parts.title(4, 9)}?</h5>{sign}</div>{answer}<hr>'

    return _opening(parts) + f'<div style="max-width:760px;margin:auto">{parts.several(3, 5, question)}</div>'


def _invitation(parts: Parts) -> str:
    inside = f'<div class="centre"><h2>{parts.title(3, 8)}</h2>{parts.pick(parts.buttons(), _signup(parts))}</div>'
    attribute, style = parts.backdrop() if parts.odds(0.35) else ("", "")
    return parts.band("section", inside, parts.tone("dark", "brand"), parts.between(40, 90), style, attribute)
