"""A page of our own, in parts that a test can change before it is photographed."""

import base64
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

WIDTH = 1024
BASE_CSS = Path(__file__).parent.parent / "engine/designs/base.css"
CARDS = (
    ("Country sourdough", "Two days in the making, with a dark crust and an open crumb."),
    ("Seeded rye", "Dense, sharp and sliced thin, as our grandmother wanted it."),
    ("Cardamom buns", "Knotted every morning and gone by ten, so reserve yours."),
)


@dataclass(frozen=True)
class Bakery:
    order: tuple[str, ...] = ("header", "hero", "loaves", "story", "offer", "footer")
    headline: str = "Bread worth waking for"
    lead: str = "We bake through the night with flour from three local mills, and bring it to your door."
    brand: str = "#b4233c"
    ground: str = "#f5f1ea"
    cards: tuple[tuple[str, str], ...] = CARDS
    canvas: str = "white"
    ink: str = "#475569"
    photo: int = 1
    price: str = "29"
    links: tuple[str, ...] = ("Loaves", "Classes", "Visit")
    offer_padding: int = 56

    @property
    def html(self):
        cards = "".join(f'<div class="card"><h3>{title}</h3><p>{words}</p></div>' for title, words in self.cards)
        parts = {
            "header": f"""<header class="row" style="padding-block: 20px; border-bottom: 1px solid #d9dee6">
                <h3 style="margin-right: auto">Crumb</h3><span>{"</span><span>".join(self.links)}</span></header>""",
            "hero": f"""<section style="text-align: center"><h1 style="font-size: 42px">{self.headline}</h1>
                <p style="max-width: 500px; margin: 18px auto 38px; font-size: 18px">{self.lead}</p>
                <span class="button">Order for tomorrow</span></section>""",
            "loaves": f"""<section style="background: {self.ground}"><h2>This week in the oven</h2>
                <div class="grid" style="margin-top: 32px">{cards}</div></section>""",
            "story": f"""<section class="row" style="gap: 48px"><img src="{_photo(self.photo)}">
                <div><h2>Flour, water and time</h2><p style="margin-top: 16px">Our starter is older than the shop,
                and it has been fed every single day since then.</p></div></section>""",
            "offer": f"""<section style="padding-block: {self.offer_padding}px; background: #e8eef5">
                <h2>A loaf every morning</h2><p style="margin: 12px 0 32px">Only {self.price} euros for a month.</p>
                <span class="button">Start a subscription</span></section>""",
            "classes": """<section style="background: #14532d; color: white"><h2 style="color: white">Learn to bake</h2>
                <p style="margin-top: 12px">Evening classes start again in March.</p></section>""",
            "hours": """<section><h2>When we are open</h2><p style="margin-top: 12px">Monday to Friday from seven.</p>
                <p style="margin-top: 12px">Saturday and Sunday from eight.</p></section>""",
            "footer": """<footer style="padding-block: 28px; background: #1c1917; color: #d6d3d1">
                Copyright 2027 Crumb Bakery, Harbour Street</footer>""",
        }
        return f"""<!doctype html><link rel="stylesheet" href="{BASE_CSS.as_uri()}"><style>
            body {{ background: {self.canvas}; color: {self.ink}; }}
            header, section, footer {{ padding: 56px 64px; }} h2 {{ font-size: 28px; }}
            .button {{ background: {self.brand}; }}</style>{"".join(parts[name] for name in self.order)}"""


NEW_CARD = ("Walnut baguette", "Long, crisp and full of toasted nuts from the valley.")
LONG_LEAD = (
    "We bake through the night with flour from three local mills, and bring it to your door before seven, "
    "still warm, wrapped in paper and tied with string."
)


def _order(names):
    return tuple(names.split())


# Each new version of the page, and what it does to which of its parts.
VERSIONS = {
    "headline": (Bakery(headline="Bread worth the early alarm"), {"hero": "changed"}),
    "one digit": (Bakery(price="39"), {"offer": "changed"}),
    "longer text": (Bakery(lead=LONG_LEAD), {"hero": "changed"}),
    "link": (Bakery(links=("Loaves", "Workshops", "Visit")), {"header": "changed"}),
    "brand colour": (Bakery(brand="#1d6f8a"), {"hero": "changed", "offer": "changed"}),
    "ground colour": (Bakery(ground="#e9f3ea"), {"loaves": "changed"}),
    "page colour": (Bakery(canvas="#fdf0d5"), dict.fromkeys(("header", "hero", "story"), "changed")),
    "text colour": (Bakery(ink="#7c2d12"), dict.fromkeys(("header", "hero", "loaves", "story", "offer"), "changed")),
    "picture": (Bakery(photo=2), {"story": "changed"}),
    "card more": (Bakery(cards=(*CARDS, NEW_CARD)), {"loaves": "changed"}),
    "card fewer": (Bakery(cards=CARDS[::2]), {"loaves": "changed"}),
    "cards swapped": (Bakery(cards=CARDS[::-1]), {"loaves": "changed"}),
    "padding": (Bakery(offer_padding=88), {"offer": "respaced"}),
    "band inserted": (Bakery(_order("header hero classes loaves story offer footer")), {"classes": "added"}),
    "plain section inserted": (Bakery(_order("header hero loaves story hours offer footer")), {"hours": "added"}),
    "section removed": (Bakery(_order("header hero story offer footer")), {"loaves": "removed"}),
    "section moved": (Bakery(_order("header hero offer loaves story footer")), {"offer": "moved"}),
    "all at once": (
        Bakery(_order("header classes hero loaves offer footer"), "Warm bread by seven", brand="#1d6f8a", price="35"),
        {"classes": "added", "hero": "changed", "story": "removed", "offer": "changed"},
    ),
}
# Words that stand in one part only, in every version.
WORDS = {
    "header": "Loaves",
    "hero": "We bake through",
    "loaves": "This week",
    "story": "Our starter",
    "offer": "A loaf every",
    "classes": "Learn to bake",
    "hours": "When we are open",
    "footer": "Copyright",
}


def photograph(browser, bakery, path, scale=1):
    source = path.with_suffix(".source.html")
    source.write_text(bakery.html)
    page = browser.new_page(viewport={"width": WIDTH, "height": 400}, device_scale_factor=scale)
    page.goto(source.as_uri())
    page.evaluate("document.fonts.ready")
    page.screenshot(path=path, full_page=True)
    page.close()
    source.unlink()
    return path


def _photo(seed):
    pixels = np.random.default_rng(seed).integers(30, 170, (16, 32, 3), np.uint8)
    file = io.BytesIO()
    Image.fromarray(pixels).resize((320, 160), Image.BICUBIC).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
