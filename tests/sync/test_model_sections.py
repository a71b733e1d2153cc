"""A section that a model wrote stays the model's."""

import pytest

from example_page import section_with
from tracewind.core.record import print_record

from .site import edit, export, linked, part_of, sync

WRITTEN = """\
<section data-region="welcome" aria-labelledby="welcome" class="px-6 py-14 text-center">
  <hgroup>
    <h1 id="welcome" class="font-serif text-4xl font-bold">Bread worth waking for</h1>
    <p class="mt-4 text-lg">{lead}</p>
  </hgroup>
  <a href="#" class="mt-8 inline-block bg-brand px-7 py-2.5 text-white">Order for tomorrow</a>
</section>"""
LEAD = "We bake through the night with flour from three local mills, and bring it to your door."


def written_by_a_model(site, lead):
    link, page = linked(site), site / "home.html"
    hero = next(node.id for node in link.record.tree.sections if part_of(node) == "hero")
    lines = tuple(f"      {line}" for line in WRITTEN.format(lead=lead).split("\n"))
    changes = {"author": "claude", "markup": lines, "nodes": (hero, None, None, None, None)}
    parts = (
        each.model_copy(update=changes) if getattr(each, "id", None) == hero else each for each in link.record.page
    )
    record = link.record.model_copy(update={"page": tuple(parts)})
    link.destination.record.write_text(print_record(record))
    page.write_text(record.page_text)
    return page


def authors(site):
    return [section.author for section in linked(site).record.sections]


@pytest.mark.parametrize(
    ("version", "old", "new"), [("headline", "waking for", "the early alarm"), ("one digit", "29 e", "39 e")]
)
def test_a_change_is_carried_into_its_markup(site, exports, version, old, new):
    page = written_by_a_model(site, LEAD)
    edit(page, '"#" class="mt-8 inline', '"/order" class="mt-8 inline')
    before = page.read_text()
    export(site, exports[version])
    sync()
    assert (page.read_text(), authors(site).count("claude")) == (before.replace(old, new), 1)


@pytest.mark.parametrize("side", ["mine", "design"])
def test_a_change_that_does_not_fit_is_a_conflict(site, exports, side):
    page = written_by_a_model(site, "We bake through the night with <em>flour</em> from three local mills.")
    before = page.read_text()
    export(site, exports["longer text"])
    for _ in range(2):
        assert 'Claude wrote "welcome"' in sync(status=1)
        assert page.read_text() == before
    sync("--resolve", side)
    assert ("claude" in authors(site)) == (page.read_text() == before) == (side == "mine")
    assert ("tied with string" in section_with(page.read_text(), '"welcome"')) == (side == "design")
    assert "is up to date" in sync()
