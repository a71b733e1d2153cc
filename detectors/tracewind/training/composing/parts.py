"""The small things that every kind of page is made of."""

import random
from collections.abc import Callable

from tracewind.training.composing.dice import Dice
from tracewind.training.composing.look import tones
from tracewind.training.pages.materials import Materials

SOCIAL = ("facebook", "twitter", "instagram", "linkedin", "github", "youtube", "pinterest", "dribbble")
GRADES = ("grayscale(1)", "saturate(.4)", "contrast(.6) brightness(1.4)", "brightness(.6)", "sepia(.6)")
COMMON = ("search", "bell", "user", "check", "chevron-down", "chevron-right", "arrow-right", "star", "menu", "heart")


class Parts(Dice):
    def __init__(self, chance: random.Random, materials: Materials, width: int, *, classic: bool) -> None:
        super().__init__(chance, materials.words)
        self.materials, self.width, self.classic = materials, width, classic
        self.hue = self.pick(self.between(0, 359), self.between(195, 265))
        self.dark = self.odds(0.14)
        self.container = self.between(700, 1100) if classic else self.between(960, 1320)
        self._icons = self.pick(*materials.icon_sets) if materials.icon_sets else {}
        self._icon_names = list(self._icons)
        self._avatar_rounding = self.pick("50%", "50%", "50%", "6px")
        self._bare_cutouts = self.odds(0.6)
        # Wireframes and benchmarks put one flat colour where each picture goes.
        flat = self.odds(0.4 if classic else 0.1) or not materials.photos
        self._flat = (
            self.pick("#00f", "#ccc", "#ddd", "#868e96", f"hsl({self.between(0, 359)} 80% 50%)") if flat else None
        )

    def icon(self, size: int = 0, *names: str) -> str:
        sets = (self._icons, *self.materials.icon_sets)
        name = self.pick(*(names or COMMON)) if names or self.odds(0.2) else ""
        glyph = next((icons[name] for icons in sets if name in icons), None)
        glyph = glyph or (self._icons[self.chance.choice(self._icon_names)] if self._icons else None)
        return glyph.svg(size or self.between(13, 22), 'data-label="icon"') if glyph else ""

    def emblems(self, least: int = 20, most: int = 84) -> Callable[[], str]:
        """Icons in one manner: bare, or each on a disc or a tile."""
        size = self.between(least, most)
        ground = self.pick("", "background:var(--brand);color:var(--on)", "background:#8882")
        shape = f"width:{size * 1.9:.0f}px;height:{size * 1.9:.0f}px;border-radius:{self.pick(8, 99)}px;{ground}"
        return lambda: f'<span class="disc tint" style="{shape if ground else ""}">{self.icon(size)}</span>'

    def socials(self) -> str:
        size, disc = self.between(14, 26), self.maybe(0.35, "padding:9px;border-radius:99px;background:#8884")
        links = self.several(3, 5, lambda: f'<a class="disc quiet" style="{disc}">{self.icon(size, *SOCIAL)}</a>')
        return f'<div class="row tight">{links}</div>'

    def photo(self, style: str, kind: str = "photos", label: str = "photo") -> str:
        pictures = getattr(self.materials, kind) or self.materials.photos
        if self._flat:
            return f'<div data-label="{label}" style="max-width:100%;flex:none;background:{self._flat};{style}"></div>'
        address = self.chance.choice(pictures).as_uri()
        if kind == "drawings":
            return (
                f'<img data-label="photo" src="{address}" style="{style};'
                'width:auto;height:auto;max-height:400px;margin:auto">'
            )
        if kind == "cutouts":
            if self._bare_cutouts:
                return self._bare(address, style)
            style += f";object-fit:contain;padding:5%;background:hsl({self.hue} 15% 94%)"
        elif kind == "screenshots":
            style += ";object-position:top;box-shadow:0 0 0 1px #8884,0 10px 30px #0003"
        else:
            inset = " ".join(f"{self.between(0, 25)}%" for _ in range(4))
            style += f";object-view-box:inset({inset});filter:{self.pick(*['none'] * 6, *GRADES)}"
        return f'<img data-label="{label}" src="{address}" style="display:block;object-fit:cover;{style}">'

    def _bare(self, address: str, style: str) -> str:
        """A picture with no frame, whose box is its own and not its slot's."""
        image = f'<img data-label="photo" src="{address}" style="max-height:88%;max-width:88%">'
        return f'<div class="disc" style="{style}">{image}</div>'

    def backdrop(self) -> tuple[str, str]:
        """The attribute and the style of a band that has a darkened photo behind it."""
        if not self.materials.photos:
            return "", ""
        veil = f"hsl({self.hue} {self.pick(0, 0, 60)}% 12%/{self.between(10, 65)}%)"
        photo = self.chance.choice(self.materials.photos).as_uri()
        return 'data-label="photo"', f"background:linear-gradient({veil},{veil}),url({photo}) center/cover;"

    def avatar(self, size: int) -> str:
        shape = f"width:{size}px;height:{size}px;border-radius:{self._avatar_rounding}"
        if size < 60 and self.odds(0.12):
            initials = "".join(name[0] for name in self.person().split())
            return f'<span class="disc small" style="{shape};background:#8883">{initials}</span>'
        return self.photo(f"display:inline-block;{shape}", "portraits" if self.odds(0.5) else "photos")

    def avatars(self) -> str:
        size, overlap = self.between(22, 36), self.between(-9, 3)
        faces = self.several(2, 5, lambda: f'<span style="margin-right:{overlap}px">{self.avatar(size)}</span>')
        return f'<div style="display:flex">{faces}</div>'

    def logo(self, height: int) -> str:
        if not self.materials.logos:
            return self.photo(f"width:{3 * height}px;height:{height}px", label="logo")
        glyph = self.chance.choice(self.materials.logos)
        return glyph.svg(min(height, 230 * glyph.height / glyph.width), 'data-label="logo"')

    def brand(self) -> str:
        name = f'<span style="font:700 {self.between(17, 28)}px var(--display)">{self.title(1, 2)}</span>'
        mark = self.icon(self.between(24, 38)).replace('"icon"', '"logo" class="tint"', 1)
        flat = self._flat and self.photo(
            f"width:{self.between(50, 220)}px;height:{self.between(30, 70)}px", label="logo"
        )
        inside = self.pick(name, mark + name, flat or self.logo(self.between(26, 50)), flat or self.logo(34))
        return f'<a class="quiet row tight">{inside}</a>'

    def button(self, kind: str = "", style: str = "") -> str:
        if self.classic and self.odds(0.5):
            return f'<input type="submit" value="{self.term("action")}">'
        kind = kind or self.pick("", "", "", "", "outline", "soft", "inky")
        text = self.term("action") if self.odds(0.8) else self.title(1, 4)
        if not style and self.odds(0.08):
            return f'<a class="btn {kind}" data-label="button" style="padding:9px">{self.icon()}</a>'
        inside = self.pick(*[text] * 5, self.icon() + text, text + self.icon(16, "arrow-right"))
        return f'<a class="btn {kind}" data-label="button" style="{style}">{inside}</a>'

    def buttons(self) -> str:
        second = self.maybe(0.55, self.pick(self.button("outline"), self.button("soft"), self.more()))
        return f'<div class="row tight wrap" style="margin-top:20px">{self.button()}{second}</div>'

    def more(self) -> str:
        arrow = self.pick("", "", " →", " »", " " + self.icon(15, "arrow-right", "chevron-right"))
        return f"<a>{self.term('action')}{arrow}</a>"

    def badge(self) -> str:
        hue = self.pick(self.hue, 0, 40, 140)
        colours = self.pick(f"hsl({hue} 80% 92%);color:hsl({hue} 70% 30%)", f"hsl({hue} 70% 45%);color:#fff")
        return f'<span class="badge" style="background:{colours}">{self.term("status")}</span>'

    def paragraph(self, least: int = 1, most: int = 4) -> str:
        def sentence() -> str:
            tag = self.pick("a", "a", "a", "a", "b", "i", "code")
            return self.maybe(0.35, f"{self.title(2, 6)} <{tag}>{self.words(1, 4)}</{tag}> ") + self.sentence(5, 16)

        return f"<p>{self.several(least, most, sentence, ' ')}</p>"

    def field(self, kind: str = "") -> str:
        kind = kind or self.pick("input", "input", "input", "input", "select", "textarea")
        if kind == "select":
            return f"<select><option>{self.pick(self.term('field'), self.title(1, 3))}</select>"
        text = self.pick("", f'placeholder="{self.term("field")}"', f'placeholder="{self.term("field")}"')
        if kind == "textarea":
            return f'<textarea rows="{self.between(2, 6)}" {text}></textarea>'
        return f"<input {self.pick(text, text, text, f'value={self.person()!r}')}>"

    def search(self) -> str:
        icon = f'<span class="muted" style="position:absolute;left:10px;top:20%">{self.icon(16, "search")}</span>'
        inside = self.pick(self.field("input"), f'{icon}<input placeholder="Search" style="padding-left:34px">')
        return (
            '<div class="wide" style="position:relative;'
            f'width:{self.between(160, 360)}px;max-width:100%">{inside}</div>'
        )

    def tick(self, kind: str = "") -> str:
        kind, on = kind or self.pick("checkbox", "radio", "toggle", "drawn"), self.odds(0.4)
        ground = "var(--brand)" if on else "#8886"
        if kind == "toggle":
            knob = f'<i style="display:block;width:16px;height:16px;margin:2px 0 0 {20 if on else 2}px;'
            return (
                f'<span data-label="checkbox" style="flex:none;width:38px;height:20px;border-radius:20px;'
                f'background:{ground}">{knob}border-radius:9px;background:#fff"></i></span>'
            )
        if kind == "drawn":
            frame = f"display:inline-block;width:17px;height:17px;border-radius:4px;border:1px solid {ground}"
            return f'<span data-label="checkbox" style="{frame}"></span>'
        return f'<input type="{kind}" {"checked" if on else ""}>'

    def form(self) -> str:
        labelled, kind = self.odds(0.7), self.pick("checkbox", "checkbox", "radio", "toggle", "drawn")
        weight = self.pick(400, 500, 700)

        def entry() -> str:
            label = f'<div class="small" style="font-weight:{weight}">{self.term("field")}</div>' if labelled else ""
            return f'<div class="fill">{label}{self.field()}</div>'

        rows = self.several(2, 4, lambda: f'<div class="row top">{self.several(1, self.pick(1, 2), entry)}</div>')
        ticks = self.several(0, 4, lambda: f'<label class="row tight">{self.tick(kind)}{self.title(1, 5)}</label>')
        send = self.pick(self.buttons(), self.button(style="width:100%"))
        return f'<form class="stack" style="text-align:left">{rows}{ticks}{send}</form>'

    def listing(self, item: Callable[[], str], least: int = 3, most: int = 6, classes: str = "plain") -> str:
        return f'<ul class="{classes}">{self.several(least, most, lambda: f"<li>{item()}</li>")}</ul>'

    def grid(self, columns: int, item: Callable[[], str], rows: int = 1) -> str:
        count = 2 if self.width < 700 else columns * rows
        return f'<div class="grid" style="--n:{columns};margin:18px 0">{self.several(count, count, item)}</div>'

    def tone(self, *kinds: str) -> str:
        kind = self.pick(*kinds)
        return tones(self, self.hue, "dark" if self.dark and kind in ("light", "tinted") else kind)

    def band(self, region: str, inside: str, tone: str, padding: int, style: str = "", attribute: str = "") -> str:
        return (
            f'<div class="band" data-region-label="{region}" {attribute} style="{tone}padding:{padding}px 0;{style}">'
            f'<div style="max-width:{self.container}px;margin:auto;padding:0 20px">{inside}</div></div>'
        )
