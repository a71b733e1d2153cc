"""One composed page."""

import random

from tracewind.training.composing import application, classic, marketing
from tracewind.training.composing.look import stylesheet
from tracewind.training.composing.parts import Parts
from tracewind.training.pages.materials import Materials

SHARES = {
    marketing.landing: 36,
    marketing.shop: 7,
    application.dashboard: 20,
    application.sign_in: 3,
    classic.site: 34,
}


def composed_page(chance: random.Random, materials: Materials, width: int) -> str:
    compose = chance.choices(list(SHARES), list(SHARES.values()))[0]
    parts = Parts(chance, materials, width, classic=compose is classic.site and chance.random() < 0.8)
    browser_blue = "--link:#00e;" if parts.classic and not parts.dark else ""
    return (
        f'<!doctype html><meta charset="utf-8"><style>{stylesheet(parts, classic=parts.classic)}</style>'
        f'<body class="band" style="{parts.tone("light")}{browser_blue}">{compose(parts)}'
    )
