"""Two pages of one site, which share their header, their footer and a button."""

import base64
import io
from pathlib import Path

import numpy as np
from PIL import Image

from tracewind.core.icons import named_icon
from tracewind.writers.html import print_lines

WIDTH = 1100
BASE = Path(__file__).parent.parent / "engine/designs/base.css"
STYLE = """
header, section, footer { padding: 44px 40px; }
header { padding-block: 18px; border-bottom: 1px solid #d9dee6; }
footer { padding-block: 24px; background: #1c1917; color: #d6d3d1; }
svg { display: block; width: 32px; height: 32px; margin-bottom: 14px; color: #be123c; }
.button { display: inline-block; margin-top: 24px; }
"""
HEADER = """<header class="row"><h3 style="margin-right: auto">Crumb</h3>
<span>Loaves</span><span>Classes</span><span>Journal</span><span>Visit</span></header>"""
FOOTER = "<footer>Copyright 2027 Crumb Bakery, Harbour Street</footer>"
CARDS = (
    (("lucide", "truck"), "Early delivery", "At your door before the kettle has boiled, on every day of the week."),
    (("lucide", "wheat"), "Local flour", "Milled on stone in three valleys that we can see from the roof."),
    (("heroicons", "gift"), "Gift boxes", "A loaf, a jar and a card, wrapped by hand and sent anywhere."),
)


def home():
    cards = "".join(
        f'<div class="card">{"".join(print_lines([named_icon(*icon).element], ""))}<h3>{title}</h3><p>{text}</p></div>'
        for icon, title, text in CARDS
    )
    return f"""<section class="row" style="justify-content: space-between"><div>
    <h1 style="font-size: 42px">Bread worth waking for</h1>
    <p style="margin-top: 16px">We bake through the night, and <b style="color: #0f172a">bring it to you</b> warm.</p>
    <span class="button">Order for tomorrow</span></div><img src="{_photo()}"></section>
    <section style="background: #f5f1ea"><h2 style="font-size: 28px">Why people stay</h2>
    <div class="grid" style="margin-top: 28px">{cards}</div></section>"""


def visit():
    return """<section><h1 style="font-size: 42px">Come and see us</h1>
    <p style="margin-top: 16px">The ovens are lit at three, and the door opens at seven.</p>
    <span class="button">Book a morning</span></section>"""


def photograph(browser, content, path):
    source = path.with_suffix(".source.html")
    head = f'<!doctype html><link rel="stylesheet" href="{BASE.as_uri()}"><style>{STYLE}</style>'
    source.write_text(head + HEADER + content + FOOTER)
    page = browser.new_page(viewport={"width": WIDTH, "height": 200})
    page.goto(source.as_uri())
    page.evaluate("document.fonts.ready")
    page.screenshot(path=path, full_page=True)
    page.close()
    source.unlink()
    return path


def _photo():
    pixels = np.random.default_rng(1).integers(30, 170, (12, 20, 3), np.uint8)
    Image.fromarray(pixels).resize((360, 216), Image.BICUBIC).save(file := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
