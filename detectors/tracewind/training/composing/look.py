"""A page's stylesheet. The numbers are the ranges in which designs vary, not thresholds."""

from tracewind.training.composing.dice import Dice
from tracewind.training.pages.materials import random_font

LAYOUT = """*{box-sizing:border-box}body{margin:0}img,svg{vertical-align:middle;flex:none}img{max-width:100%}
.row{display:flex;align-items:center;gap:var(--gap)}.wrap{flex-wrap:wrap}.apart{justify-content:space-between}
.tight{gap:10px}.top{align-items:flex-start}.fill{flex:1;min-width:0}.centre{text-align:center}
.centre .row{justify-content:center}.stack>*+*{margin-top:12px}.muted{color:var(--muted)}.small{font-size:.85em}
.grid{display:grid;gap:var(--gap);grid-template-columns:repeat(var(--n),minmax(0,1fr))}.plain{list-style:none;padding:0}
.cover{display:block;object-fit:cover;width:100%}.tint{color:var(--brand)}li{margin:var(--li) 0}
.band{background:var(--ground);color:var(--ink)}table{border-collapse:collapse;width:100%;text-align:left}
.quiet a:not(.btn),a.quiet,h1 a,h2 a,h3 a,h4 a{color:inherit;text-decoration:none}.inset{padding:var(--pad)}
.disc{display:inline-flex;align-items:center;justify-content:center;flex:none}
@media(max-width:700px){.grid{grid-template-columns:1fr}.wide{display:none!important}.row{flex-wrap:wrap}}"""


def tones(dice: Dice, hue: int, kind: str) -> str:
    """The colour variables of a light, tinted, dark or brand-coloured ground."""
    grey = dice.pick(0, 0, 12, 25)
    brand = f"hsl({hue} {dice.between(55, 95)}% {dice.between(36, 56)}%)"
    if kind in ("light", "tinted"):
        tint = dice.pick(f"hsl(220 {grey}% {dice.between(92, 98)}%)", f"hsl({hue} 50% {dice.between(88, 97)}%)")
        return (
            f"--ground:{'#fff' if kind == 'light' else tint};--panel:#fff;--brand:{brand};--on:#fff;"
            f"--ink:hsl(220 {grey}% {dice.between(0, 38)}%);--strong:hsl(220 {grey}% {dice.between(0, 28)}%);"
            f"--muted:hsl(220 {grey}% {dice.between(36, 62)}%);--line:hsl(220 {grey}% {dice.between(76, 92)}%);"
        )
    if kind == "dark":
        shade, light = dice.pick(220, 220, hue), dice.between(3, 22)
        return (
            f"--ground:hsl({shade} {grey}% {light}%);--panel:hsl({shade} {grey}% {light + 6}%);--on:#fff;"
            f"--brand:hsl({hue} 80% 60%);--ink:hsl(0 0% {dice.between(72, 100)}%);--strong:#fff;"
            f"--muted:hsl(220 8% {dice.between(55, 75)}%);--line:hsl({shade} {grey}% {light + 16}%);"
        )
    ground = dice.pick(brand, brand, f"linear-gradient(120deg,{brand},hsl({hue + 45} 70% 42%))")
    return (
        f"--ground:{ground};--panel:#fff2;--brand:#fff;--on:{brand};"
        "--ink:#fff;--strong:#fff;--muted:#fffc;--line:#fff6;"
    )


def stylesheet(dice: Dice, *, classic: bool) -> str:
    pick, between = dice.pick, dice.between
    size = pick(12, 13, 13, 14, 14, 15, 16, 16, 18) if classic else pick(13, 14, 14, 15, 16, 16, 16, 17, 18, 20)
    radius = pick(0, 0, 0, 3, 5) if classic else pick(0, 2, 4, 4, 6, 8, 12, 16)
    system = 0.75 if classic else 0.15
    step = dice.chance.uniform(1.13, 1.33)
    capitals = "text-transform:uppercase;letter-spacing:.06em;"
    line, shadow = "border:1px solid var(--line)", f"box-shadow:0 {between(1, 8)}px {between(3, 26)}px #0002"
    underline = "underline" if dice.odds(0.55 if classic else 0.15) else "none"
    link = pick("var(--brand)", "var(--link,var(--brand))") if classic else "var(--brand)"
    link = "inherit" if underline != "none" and dice.odds(0.25) else link
    field = pick(*[f"{line};background:var(--panel)"] * 4, "border:0;background:#8882", f"border:0;{_RULED}")
    fields = f"""input:not([type]),select,textarea{{font:inherit;font-size:.92em;color:var(--ink);width:100%;
        padding:{between(5, 14)}px 12px;border-radius:{radius}px;{field}}}::placeholder{{color:var(--muted)}}
        [type=checkbox],[type=radio]{{accent-color:var(--brand);width:{(tick := between(13, 20))}px;height:{tick}px}}"""
    return f"""{random_font(dice.chance, "text", system)}{random_font(dice.chance, "display", system)}{LAYOUT}
    :root{{--gap:{between(14, 36)}px;--pad:{between(14, 30)}px;--li:{between(0, 5 if classic else 11)}px;
        --radius:{radius}px}}
    body{{font:{pick(300, 400, 400, 400, 400, 400)} {size}px/{pick(1.25, 1.4, 1.5, 1.6, 1.75)} var(--text)}}
    h1,h2,h3,h4,h5{{font-family:var(--{pick("text", "display")});
        font-weight:{pick(300, 400, 500, 600, 700, 700, 700, 800)};
        line-height:{pick(1.1, 1.2, 1.3)};margin:.5em 0;{dice.maybe(0.13, capitals)}
        color:var(--{pick("strong", "strong", "ink", "brand" if classic else "strong")})}}
    {"".join(f"h{level}{{font-size:{step ** (5 - level) * 1.02:.2f}em}}" for level in range(1, 6))}
    p{{margin:.7em 0}}a{{color:{link};text-decoration:{underline};{dice.maybe(0.15, "font-weight:600")}}}
    .caps{{{capitals}font-size:.78em;font-weight:600}}
    .big{{font-size:{step**3:.2f}em;font-weight:700;color:var(--strong)}}
    .tabs{{font-size:{pick(0.85, 0.9, 1, 1, 1.1)}em;
        font-weight:{pick(400, 400, 500, 600, 700)};{dice.maybe(0.3, capitals)}}}
    .btn{{display:inline-flex;gap:8px;align-items:center;justify-content:center;text-decoration:none;white-space:nowrap;
        padding:{between(4, 13)}px {between(12, 30)}px;
        font-size:{pick(0.8, 0.9, 1)}em;font-weight:{pick(400, 500, 600, 700)};
        border-radius:{pick(radius, radius, 99)}px;
        background:var(--brand);color:var(--on);border:1px solid var(--brand);
        {dice.maybe(0.25, capitals)}{dice.maybe(0.15, shadow)}}}
    .btn.outline{{background:none;color:var(--{(edge := pick("brand", "ink"))});border-color:var(--{edge})}}
    .btn.soft{{background:#8883;color:var(--ink);border-color:transparent}}
    .btn.inky{{background:var(--strong);color:var(--panel);border:0}}
    .panel{{background:var(--panel);border-radius:{radius}px;
        overflow:hidden;{pick(line, line, shadow, f"{line};{shadow}")}}}
    .badge{{font-size:.75em;font-weight:600;padding:2px 8px;border-radius:{pick(3, 99)}px;white-space:nowrap}}
    td,th{{padding:{between(3, 14)}px 10px;{pick(_RULED, _RULED, line, "")}}}
    th{{{pick("", "background:#8882", f"{capitals}font-size:.75em;color:var(--muted)")}}}
    {dice.maybe(0.3, "tr:nth-child(even){background:#8881}")}hr{{border:0;{_RULED}}}
    pre,code{{background:#8882;font-size:.9em}}pre{{padding:12px;white-space:pre-wrap}}
    {"" if classic and dice.odds(0.6) else fields}"""


_RULED = "border-bottom:1px solid var(--line)"
