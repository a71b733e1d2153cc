from textwrap import dedent
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from built_by_hand import page_of
from tracewind.core.page import AssetLink, Element
from tracewind.writers.html import lines_of, print_lines, print_parts


def print_page(page, assets_folder):
    return "".join(f"{line}\n" for line in lines_of(print_parts(page, assets_folder)))


def tag(name, classes="", *children):
    return Element(name, tuple(classes.split()), children=children)


def test_a_page_is_a_whole_indented_document_without_node_ids():
    picture = Element("img", ("size-12",), (("src", AssetLink("logo.png")), ("alt", "")), node_id="n2")
    section = Element("section", ("py-20",), (("data-region", "hero"),), (picture, tag("h1", "", "Hello")), "n1")
    assert print_page(page_of(section), "home.assets") == dedent("""\
        <!doctype html>
        <html lang="en">
          <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Home</title>
            <link rel="stylesheet" href="home.assets/styles.css">
          </head>
          <body>
            <section data-region="hero" class="py-20">
              <img src="home.assets/logo.png" alt="" class="size-12">
              <h1>Hello</h1>
            </section>
          </body>
        </html>
        """)


@pytest.mark.parametrize(
    ("element", "lines"),
    [
        (tag("p", "", "Read ", tag("a", "", "this"), "."), ["<p>Read <a>this</a>.</p>"]),
        (tag("h1", "", tag("span", "", "Trace"), tag("b", "", "wind")), ["<h1><span>Trace</span><b>wind</b></h1>"]),
        (tag("li", "", tag("a", "", "Home")), ["<li><a>Home</a></li>"]),
        (tag("li", "", tag("a", "block", "Home")), ['<li><a class="block">Home</a></li>']),
        (tag("div"), ["<div></div>"]),
        (
            tag("nav", "flex", tag("a", "", "A"), tag("a", "", "B")),
            ['<nav class="flex">', "  <a>A</a>", "  <a>B</a>", "</nav>"],
        ),
        (
            tag("nav", "flex md:block", tag("a", "", "A"), tag("a", "", "B")),
            ['<nav class="flex md:block"><a>A</a><a>B</a></nav>'],
        ),
        (
            tag("div", "", tag("hr"), tag("a", "", "A"), tag("a", "", "B"), tag("a", "block", "C")),
            ["<div>", "  <hr>", "  <a>A</a><a>B</a>", '  <a class="block">C</a>', "</div>"],
        ),
    ],
)
def test_lines_break_only_where_white_space_does_not_show(element, lines):
    assert print_lines([element], "home.assets") == list(lines)


@given(st.text(st.sampled_from("<>&\"'{}%#;/= \n\r\xa0ab中😀"), min_size=1).filter(str.strip))
def test_any_text_stays_text(text):
    (printed,) = print_lines([Element("p", attributes=(("title", text),), children=(text,))], "home.assets")
    (paragraph,) = BeautifulSoup(printed, "html.parser").find_all()
    assert (paragraph.get_text(), paragraph["title"]) == (text, text)
    assert "\n" not in printed
    assert not any(opening in printed for opening in ("{{", "{%", "{#"))


def test_a_title_cannot_close_its_tag():
    title = "</title><script>alert(1)</script>"
    soup = BeautifulSoup(print_page(page_of(title=title), "home.assets"), "html.parser")
    assert (soup.title.string, soup.script) == (title, None)


@pytest.mark.parametrize("stem", ["my page", "no#1", "100%25", 'it\'s "new"', "首页", "why?", "javascript:x", "a\\b"])
def test_links_reach_the_assets_of_any_page_name(stem):
    link = BeautifulSoup(print_page(page_of(), f"{stem}.assets"), "html.parser").link["href"]
    assert unquote(urlsplit(link).path) == f"{stem}.assets/styles.css"
