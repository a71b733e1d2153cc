import pytest

from example_page import (
    CARDS,
    FOOTER,
    HEADLINE,
    as_prettier_would,
    card_with,
    minified,
    name_of,
    record_of,
    section_with,
    with_tabs_and_crlf,
)
from tracewind.align.alignment import ConflictError, align
from tracewind.align.markup import parse
from tracewind.align.selection import elements_at, sections_at
from tracewind.align.splices import carried, inserting, room_near, spliced
from tracewind.align.tokens import Span


@pytest.fixture(scope="module")
def record(converted_site):
    return record_of(converted_site)


@pytest.fixture
def text(record):
    return record.page_text


@pytest.fixture
def select(record):
    def select(text, first, last=None, find=elements_at):
        start = text.index(first)
        span = Span(start, text.index(last, start) + len(last) if last else start)
        return [target.span.of(text) for target in find(align(text, record.sections), record.tree, span)]

    return select


def edits_of(record, text):
    return [edit.of(text) for section in align(text, record.sections).sections for edit in section.edits]


@pytest.mark.parametrize(
    "reformat",
    [
        minified,
        as_prettier_would,
        with_tabs_and_crlf,
        lambda text: f"\ufeff<!-- 😀\u2028 -->{text}",
        lambda text: text.replace('data-region="', 'data-region="my-'),
        lambda text: text.replace('"', "'").replace("<div", "<DIV").replace("©", "&copy;"),
        lambda text: text.replace("home.assets/", "../static/home.assets/"),
    ],
)
def test_formatting_is_no_edit(record, text, reformat):
    original, changed = (align(each, record.sections) for each in (text, reformat(text)))
    assert changed.distance == (0, 0)
    for before, after in zip(original.sections, changed.sections, strict=True):
        assert {node: tag.words for node, tag in after.nodes.items()} == {
            node: tag.words for node, tag in before.nodes.items()
        }


def test_a_section_is_found_without_its_name_and_under_anothers(record, text, select):
    hero, footer = (section_with(text, words) for words in (HEADLINE, FOOTER))
    unnamed = hero.replace(f' data-region="{name_of(hero)}"', "")
    assert select(text.replace(hero, unnamed), "<h1", find=sections_at) == [unnamed]
    swapped = text.replace(hero, hero.replace(name_of(hero), name_of(footer), 1))
    swapped = swapped.replace(footer, footer.replace(f'"{name_of(footer)}"', f'"{name_of(hero)}"', 1))
    assert align(swapped, record.sections).distance == (0, 0)


def test_a_copied_section_is_a_conflict_until_it_is_renamed(text, select):
    hero = section_with(text, HEADLINE)
    with pytest.raises(ConflictError, match=r"could be the one on line \d+ and \d+"):
        select(text.replace(hero, hero + hero.replace(HEADLINE, "Run")), "<h1")
    renamed = hero.replace(name_of(hero), "copy", 1)
    assert select(text.replace(hero, f"{renamed}\n{hero}"), hero, find=sections_at) == [hero]


def test_cards_are_followed_when_moved_wrapped_and_edited(record, text):
    first, _, last = (card_with(text, words) for words in CARDS)
    ids = {
        tag.span.of(text): node for each in align(text, record.sections).sections for node, tag in each.nodes.items()
    }
    edited = first.replace(CARDS[0], "Paper maps 🗺")
    changed = text.replace(first, "\0").replace(last, f"<x-card>{edited}</x-card>").replace("\0", last)
    found = {node: tag for each in align(changed, record.sections).sections for node, tag in each.nodes.items()}
    assert (found[ids[first]].span.of(changed), found[ids[last]].span.of(changed)) == (edited, last)


def test_a_copied_card_is_a_conflict(text, select):
    card = card_with(text, CARDS[1])
    with pytest.raises(ConflictError, match="one of several copies"):
        select(text.replace(card, card * 2), card, "</li>")


def test_edits_are_located(record, text):
    changed = text.replace(CARDS[0], "Mine").replace("<h1", "<!-- note --><b>new</b><h1 id=top")
    assert [edit[:10] for edit in edits_of(record, changed)] == ["<!-- note ", "<b>new</b>", "<h1 id=top", "Mine"]
    (parent,) = edits_of(record, text.replace(card_with(text, CARDS[1]), ""))
    assert parent.startswith("<ul")


def test_selections_resolve_to_whole_elements(text, select):
    first, second, _ = (card_with(text, words) for words in CARDS)
    hero, features = section_with(text, HEADLINE + ", worry less</h1"), section_with(text, CARDS[0])
    assert select(text, CARDS[1], find=sections_at) == [features]
    assert select(text, CARDS[1])[0].startswith("<h")
    assert select(text, second, "</li>") == [second]
    assert select(text, "booking<", "</p") == [second[second.index("<h") : second.index("</p>") + 4]]
    assert select(text, CARDS[0], CARDS[1]) == [text[text.index(first) : text.index(second) + len(second)]]
    assert select(text, "<h1", CARDS[0]) == [hero, features]


def test_a_neighbours_tag_caught_by_a_sloppy_selection_does_not_count(record, text):
    second = card_with(text, CARDS[1])
    start = text.index(second)
    span = Span(text.rindex("li>", 0, start), text.index("<li", start + 1) + 5)
    (target,) = elements_at(align(text, record.sections), record.tree, span)
    assert target.span.of(text) == second


def test_broken_tags_stop_only_what_they_make_unclear(text, select):
    hero, features = (section_with(text, words) for words in ("<h1", CARDS[0]))
    broken = features.replace("</div>", "", 1)
    changed = text.replace(features, broken)
    assert select(changed, CARDS[0], find=sections_at) == [broken]
    with pytest.raises(ConflictError, match="not closed properly"):
        select(changed, CARDS[0])
    changed = text.replace(hero, hero.removesuffix("</section>"))
    with pytest.raises(ConflictError, match="not closed properly"):
        select(changed, "<h1", find=sections_at)
    assert select(changed, FOOTER, find=sections_at) == [section_with(text, FOOTER)]


@pytest.mark.parametrize(
    "junk", ["</p></div>", "{% if a < b %}", "a < b > c", "<", "<p", "<?php echo 1 ?>", "\0", "& &#;"]
)
def test_junk_between_sections_hides_none(record, text, junk):
    hero = section_with(text, "<h1")
    assert align(text.replace(hero, f"{junk}\n{hero}\n{junk}"), record.sections).distance == (0, 0)


def test_a_section_does_not_run_on_through_an_open_comment(text, select):
    changed = text.replace("</h1>", "</h1><!--").replace(CARDS[0], "-->")
    with pytest.raises(ConflictError, match="not closed properly"):
        select(changed, "<h1", find=sections_at)


def test_no_depth_exhausts_the_stack():
    root = parse("<div>" * 5000 + "deep")
    assert (len(list(root.walk())), root.words) == (5001, "deep")
    assert root.signature != parse("<div>").signature


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<body>\n\t<p>a|b</p>\n</body>", "<body>\n\t<p>ab</p>\n\t<hr>\n\t\t<i>\n</body>"),
        (
            '<body>\r\n  <div cl|ass="a"></div>\r\n</body>',
            '<body>\r\n  <div class="a"></div>\r\n  <hr>\r\n    <i>\r\n</body>',
        ),
        ("<div>\n    <p>a</p>\n|\n</div>", "<div>\n    <p>a</p>\n    <hr>\n        <i>\n</div>"),
        ("<div><!-- a|b --><p>c</p></div>", "<div><!-- ab --><hr><i><p>c</p></div>"),
        ("<title>|</title>\n<body>\n</body>", "<title></title>\n<body>\n  <hr>\n    <i>\n</body>"),
        ("<ul><li>a|</li></ul><p>", "<ul><li>a</li></ul><hr><i><p>"),
        ("|", "<hr>\n  <i>"),
    ],
)
def test_an_insertion_goes_where_an_element_may_stand(before, after):
    text = before.replace("|", "")
    assert spliced(text, [inserting(text, room_near(text, before.index("|"), []), ["<hr>", "  <i>"])]) == after


def test_a_place_is_carried_through_typing_on_both_sides():
    assert carried(8, "<p>a</p><p>b</p>", "<p>😀 a</p><p>b c</p>") == 10
