"""Blogs, articles and plain old-fashioned sites."""

from tracewind.training.composing import frames
from tracewind.training.composing.application import table
from tracewind.training.composing.parts import Parts


def site(parts: Parts) -> str:
    main = parts.pick(_article, _article, _index, _directory)(parts)
    tone = parts.tone("light", "light", "light", "tinted")
    columns = [f'<div class="fill" data-region-label="section" style="padding:20px 0">{main}</div>']
    if parts.width > 700 and parts.odds(0.6):
        columns.insert(parts.between(0, 1), _sidebar(parts))
    body = (
        f'<div style="display:flex;gap:36px;max-width:{parts.container}px;'
        f'margin:auto;padding:0 20px">{"".join(columns)}</div>'
    )
    page = f'{_top(parts, tone)}<div class="band" style="{tone}">{body}</div>{parts.maybe(0.85, frames.footer(parts))}'
    boxed = f'<div style="max-width:{parts.container}px;margin:{parts.pick(0, 0, 24)}px auto">{page}</div>'
    outside = f"background:hsl({parts.hue} {parts.between(0, 45)}% {parts.between(15, 95)}%)"
    return parts.pick(page, page, f'<div style="display:flow-root;{outside}">{boxed}</div>')


def _top(parts: Parts, tone: str) -> str:
    if parts.odds(0.4):
        return frames.header(parts, parts.maybe(0.5, tone)) + parts.maybe(0.25, frames.navigation(parts))
    name = f"<h1>{parts.title(1, 4)}</h1>" + parts.maybe(0.6, f'<p class="muted">{parts.title(3, 8)}</p>')
    banner = parts.photo(
        f"display:inline-block;width:{parts.between(100, 420)}px;height:{parts.between(50, 120)}px",
        label="logo" if parts.odds(0.1) else "photo",
    )
    inside = parts.pick(
        f'<div class="centre">{name}</div>',
        f'<div class="row apart"><div>{name}</div>{parts.pick("", parts.search(), parts.socials())}</div>',
        f'<div class="row">{banner}<div>{name}</div></div>',
    )
    attribute, style = parts.backdrop() if parts.odds(0.15) else ("", "")
    tone = parts.tone("dark") if attribute else parts.pick(tone, tone, parts.tone("tinted", "dark", "brand"))
    masthead = parts.band("header", inside, tone, parts.between(8, 40), style, attribute)
    return masthead + parts.maybe(0.8, frames.navigation(parts))


def _link(parts: Parts) -> str:
    return f"<a>{parts.pick(parts.term('menu'), parts.title(1, 6), parts.title(1, 3), parts.date())}</a>"


def _meta(parts: Parts) -> str:
    by = parts.pick(f"<a>{parts.person()}</a>", parts.person())
    end = parts.maybe(0.4, f" | <a>{parts.between(1, 30)} comments</a>")
    return f'<p class="small muted">{parts.pick("Posted by", "By")} {by} on {parts.date()}{end}</p>'


def _block(parts: Parts) -> str:
    level = parts.pick(2, 2, 3, 3, 4)
    floated = (
        f"float:{parts.pick('left', 'right')};margin:6px 16px;"
        f"width:{parts.between(60, 300)}px;height:{parts.between(60, 220)}px"
    )
    makers = (
        parts.paragraph,
        lambda: parts.listing(lambda: parts.pick(parts.sentence(3, 12), _link(parts)), classes=""),
        lambda: f'<div style="display:flow-root">{parts.photo(floated)}{parts.paragraph(2, 5)}</div>',
        lambda: parts.photo(f"margin:auto;width:{parts.between(40, 100)}%;height:{parts.between(120, 380)}px"),
        lambda: (
            '<blockquote style="border-left:4px solid var(--line);'
            f'padding-left:1em"><i>{parts.sentence(9, 30)}</i></blockquote>'
        ),
        lambda: f"<pre>{parts.several(2, 5, lambda: parts.words(2, 7), chr(10))}</pre>",
        lambda: parts.several(
            2, 4, lambda: f"<b>{parts.term('field')}:</b> {parts.pick(parts.title(), _link(parts))}<br>"
        ),
        lambda: parts.pick(table(parts), parts.form(), parts.buttons(), parts.socials()),
    )
    heading = parts.maybe(0.65, f"<h{level}>{parts.title(1, 7)}</h{level}>")
    return heading + parts.maybe(0.7, parts.paragraph()) + parts.manner(*makers)()


def _article(parts: Parts) -> str:
    trail = parts.maybe(0.25, f'<p class="small">{parts.several(2, 3, lambda: _link(parts), " &gt; ")}</p>')
    blocks = parts.several(2, 5, lambda: _block(parts))
    return f"{trail}<h1>{parts.title(1, 9)}</h1>{parts.maybe(0.5, _meta(parts))}{blocks}"


def _index(parts: Parts) -> str:
    size = f"width:{parts.between(70, 260)}px;height:{parts.between(70, 170)}px"
    pictured, more, rule = parts.pick(0, 1), parts.manner(str, parts.more, parts.button), parts.pick("<hr>", "<br>")
    tag, colour = parts.pick("h2", "h3"), parts.maybe(0.5, "color:var(--brand)")

    def post() -> str:
        title = f'<{tag} style="{colour}">{parts.title(2, 10)}</{tag}>'
        words = f'<div class="fill">{title}{_meta(parts)}{parts.paragraph(1, 3)}{more()}</div>'
        return f'<div class="row top">{parts.maybe(pictured, parts.photo(size))}{words}</div>'

    return parts.several(3, 5, post, rule)


def _directory(parts: Parts) -> str:
    height = parts.between(50, 170)

    def links() -> str:
        entries = parts.listing(lambda: _link(parts) + parts.maybe(0.2, f" - {parts.words(2, 5)}"), classes="")
        return f"<div><h3>{parts.title(1, 3)}</h3>{entries}</div>"

    def thumbnail() -> str:
        return f'<div class="centre">{parts.photo(f"width:100%;height:{height}px")}<p>{_link(parts)}</p></div>'

    grids = parts.several(
        1, 2, lambda: parts.grid(parts.between(2, 5), parts.pick(links, thumbnail), parts.between(1, 2))
    )
    return f"<h1>{parts.title(1, 5)}</h1>{parts.paragraph()}{grids}"


def _sidebar(parts: Parts) -> str:
    classes, tag = parts.maybe(0.3, "panel inset"), parts.pick("h3", "h4", "h5")
    manner = parts.pick("", "plain", "plain", "plain quiet")
    rule = parts.maybe(0.3, "border-bottom:1px solid var(--line);padding-bottom:6px")

    def widget() -> str:
        links = parts.listing(lambda: _link(parts), 3, 8, manner)
        search = f"{parts.field('input')} {parts.button()}"
        photo = parts.photo(f"width:100%;height:{parts.between(70, 200)}px")
        inside = parts.pick(links, links, links, links, search, photo, parts.paragraph(1, 2), parts.field("select"))
        return f'<div class="{classes}"><{tag} style="{rule}">{parts.title(1, 3)}</{tag}>{inside}</div>'

    style = f"width:{parts.between(160, 300)}px;padding:20px {parts.pick('0', '0', '14px;background:#8881')}"
    return f'<aside class="stack" data-region-label="sidebar" style="{style}">{parts.several(2, 4, widget)}</aside>'
