"""The three-way merge, on markup alone."""

import pytest

from tracewind.align.alignment import align
from tracewind.align.merge.merging import merge
from tracewind.align.merge.sides import Decisions, Version
from tracewind.core.record import Fingerprint, Section

HERO = """\
  <section data-region="hero" class="px-6 py-14">
    <h1 class="text-3xl font-bold">Bread worth waking for</h1>
    <p>From <strong>three</strong> local mills.</p>
    <img src="home.assets/loaf.webp" alt="" width="320" height="160">
    <a href="#" class="mt-8 bg-brand px-7">Order</a>
    <input type="checkbox" class="accent-brand">
  </section>
"""
RYE = '      <li class="p-5"><a href="#">Seeded rye</a></li>\n'
BUNS = '      <li class="p-5"><a href="#">Cardamom buns</a></li>\n'
WALNUT = '      <li class="p-5"><a href="#">Walnut baguette</a></li>\n'
LOAVES = f'  <section data-region="loaves">\n    <h2>This week</h2>\n    <ul>\n{RYE}{BUNS}    </ul>\n  </section>\n'
STAR = '<svg viewBox="0 0 24 24" class="size-6"><path d="M1 1h9"></path></svg>'
CLOCK = '<svg viewBox="0 0 24 24" class="size-6"><circle r="9"></circle><path d="M2 2v5"></path></svg>'
FOOTER = f'  <footer data-region="footer">\n    <p>Harbour Street</p>\n    {STAR}\n  </footer>\n'
HOURS = '  <section data-region="hours">\n    <h2>Open from seven</h2>\n  </section>\n'
BASE = f"<body>\n{HERO}{LOAVES}{FOOTER}</body>\n"
LOOP = """\
      {% for loaf in loaves %}
      <li class="p-5"><a href="{{ loaf.url }}">{{ loaf }}</a></li>
      {% endfor %}
"""


def changed(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def generated(text):
    return Version.generated(text, [part.partition('"')[0] for part in text.split('data-region="')[1:]])


def merged(mine, new, **decisions):
    blank = Fingerprint(columns=1, rgb="AAAA")
    parts = {"hero": HERO, "loaves": LOAVES, "footer": FOOTER}
    sections = tuple(
        Section(id=name, author="local", fingerprint=blank, nodes=(), markup=tuple(text.splitlines()))
        for name, text in parts.items()
    )
    return merge(generated(BASE), Version.edited(align(mine, sections)), generated(new), Decisions(**decisions))


SEPARATE = {
    "link and its words": (('href="#" class="mt-8', 'href="/order" class="mt-8'), (">Order<", ">Order now<")),
    "handler and class": (('px-7">', 'px-7" onclick="buy()">'), ("mt-8", "mt-10")),
    "two classes": (("bg-brand", "bg-brand shadow"), ("px-7", "px-8")),
    "class removed": ((" font-bold", ""), ("text-3xl", "text-4xl")),
    "variant": (("py-14", "py-14 md:py-20"), ("py-14", "py-16")),
    "comment and words": (("<h1", "<!-- legal agreed -->\n    <h1"), ("waking for", "the alarm")),
    "alt and picture": (('alt=""', 'alt="A loaf"'), ("loaf.webp", "loaf-2.webp")),
    "bold word and the text after it": ((">three<", ">four<"), ("local mills", "small mills")),
    "tag and words": (("h2>", "h3>"), ("This week", "Next week")),
    "wrapper": (("<h2>This week</h2>", "<header><h2>This week</h2></header>"), ("This week", "Next week")),
    "name and words": (('"hero"', '"top"'), ("waking for", "the alarm")),
    "condition around a text": (("Harbour Street", "{% if a %}Harbour Street{% endif %}"), ("Harbour", "Dock")),
    "item and an added one": (('"#">Seeded', '"/rye">Seeded'), (BUNS, BUNS + WALNUT)),
    "item and a removed one": (('"#">Seeded', '"/rye">Seeded'), (BUNS, "")),
    "loop and its classes": ((RYE + BUNS, LOOP), ("p-5", "p-6")),
    "loop with a class of its own": ((RYE + BUNS, LOOP.replace("p-5", "p-5 shadow")), ("p-5", "p-6")),
    "link around the words": (("Harbour Street", '<a href="/map">Harbour Street</a>'), ("Harbour", "Dock")),
    "icon's title and its shapes": (('size-6">', 'size-8"><title>Mine</title>'), ('<path d="M1', '<g></g><path d="M2')),
    "own section and an added one": (("<body>\n", "<body>\n  <aside>Mine</aside>\n"), (FOOTER, HOURS + FOOTER)),
    "section deleted and one added": ((LOAVES, ""), (FOOTER, HOURS + FOOTER)),
    "edit and a section removed": (("Harbour", "Dock"), (LOAVES, "")),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("case", SEPARATE)
def test_separate_edits_merge_without_a_conflict(case, line_end):
    mine, new = SEPARATE[case]
    result = merged(changed(BASE, mine).replace("\n", line_end), changed(BASE, new))
    assert (result.text, result.conflicts) == (changed(BASE, mine, new).replace("\n", line_end), [])


@pytest.mark.parametrize("move", [(RYE + BUNS, BUNS + RYE), (HERO + LOAVES, LOAVES + HERO)])
def test_an_edit_goes_with_what_moves(move):
    edits = (('"#">Seeded', '"/rye">Seeded'), ('"#">Cardamom', '"/buns">Cardamom'), (">Order<", ">Buy<"))
    result = merged(changed(BASE, *edits), changed(BASE, move))
    assert (result.text, result.conflicts) == (changed(BASE, move, *edits), [])


def test_a_text_that_gets_another_tag_keeps_its_edits():
    mine = changed(BASE, ("<p>Harbour", '<p id="address">Harbour'))
    result = merged(mine, changed(BASE, ("<p>Harbour Street</p>", '<a href="#" class="block">Harbour Street</a>')))
    assert '<a id="address" href="#" class="block">Harbour Street</a>' in result.text
    assert not result.conflicts


def test_a_deleted_section_stays_deleted_when_its_design_changes():
    result = merged(changed(BASE, (LOAVES, "")), changed(BASE, ("This week", "Next week")))
    assert (result.text, result.conflicts) == (changed(BASE, (LOAVES, "")), [])


def test_the_same_change_on_both_sides_is_made_once():
    both = changed(BASE, ("waking for", "the alarm"), ("mt-8", "mt-10"), (BUNS, BUNS + WALNUT))
    assert (merged(both, both).text, merged(both, both).conflicts) == (both, [])


CONFLICTS = {
    "words": (("waking for", "a walk"), ("waking for", "the alarm")),
    "one property": (("mt-8", "mt-2"), ("mt-8", "mt-10")),
    "picture": (("home.assets/loaf.webp", "mine.jpg"), ("loaf.webp", "loaf-2.webp")),
    "edited item removed": (('"#">Cardamom', '"/buns">Cardamom'), (BUNS, "")),
    "edited section removed": (("This week", "Today"), (LOAVES, "")),
    "removed element changed": (
        ('    <h1 class="text-3xl font-bold">Bread worth waking for</h1>\n', ""),
        ("waking", "baking"),
    ),
    "item added to a loop": ((RYE + BUNS, LOOP), (BUNS, BUNS + WALNUT)),
    "item taken from a loop": ((RYE + BUNS, LOOP), (BUNS, "")),
    "a loop's items reordered": ((RYE + BUNS, LOOP), (RYE + BUNS, BUNS + RYE)),
    "one of a loop's items restyled": ((RYE + BUNS, LOOP), (BUNS, BUNS.replace("p-5", "p-5 bg-brand"))),
    "two icons": (('<path d="M1 1h9"></path>', '<rect x="1"></rect><rect x="5"></rect>'), (STAR, CLOCK)),
    "icon replaced by a font's": ((STAR, '<i class="fa fa-star"></i>'), (STAR, CLOCK)),
    "a control's colour": (("accent-brand", "accent-black"), ("accent-brand", "accent-ink")),
    "rewritten text with a bold word": (
        ("<p>From <strong>three</strong> local mills.</p>", "<strong>three</strong>"),
        ("local mills", "small mills"),
    ),
    "two orders": ((LOAVES + FOOTER, FOOTER + LOAVES), (HERO + LOAVES, LOAVES + HERO)),
}


@pytest.mark.parametrize("case", CONFLICTS)
def test_a_conflict_leaves_that_part_alone_and_merges_the_rest(case):
    (mine, new), other = CONFLICTS[case], ("Harbour", "Dock")
    result = merged(changed(BASE, mine), changed(BASE, new, other))
    (conflict,) = result.conflicts
    assert result.text == changed(BASE, mine, other)

    taken = merged(changed(BASE, mine), changed(BASE, new, other), taken=[conflict.key])
    assert not taken.conflicts
    if not any(word in case for word in ("loop", "font's", "rewritten")):  # There, the user's own markup stays too.
        assert taken.text == changed(BASE, new, other)


def test_a_picture_whose_file_was_replaced_conflicts_with_a_new_one():
    result = merged(BASE, changed(BASE, ("loaf.webp", "loaf-2.webp"), ("320", "300")), own_files=["loaf.webp"])
    assert (result.text, len(result.conflicts)) == (BASE, 1)
