"""A conversion's result, for testing what comes after it."""

import numpy as np

from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.page import Asset, AssetLink, Element, Face, Page, Theme
from tracewind.core.schema import Node, Schema
from tracewind.deliver.destination import Destination
from tracewind.pipeline.recording import assemble, design_source

THEME = Theme((("--color-brand", "#4e73df"), ("--font-sans", '"Inter", sans-serif')), (Face("inter", 400),))


def page_of(*children, theme=THEME, title="Home", assets=()):
    return Page(title, "en", Element("body", children=children), theme, assets)


def output_for(page_path, headline="Hello", picture="logo.png", colour="text-brand"):
    """Two sections: a headline, and a footer with a picture."""
    design = Design("home", np.full((200, 400, 3), 255, np.uint8), 1.0, "0" * 64)
    sections = (
        Node(id="n1", role="section", region="hero", box=Box(0, 0, 400, 120)),
        Node(id="n2", role="footer", region="footer", box=Box(0, 120, 400, 200)),
    )
    root = Node(id="n0", role="page", box=design.box, children=sections)
    schema = Schema(title="Home", language="en", breakpoint=None, root=root)
    heading = Element("h1", (colour,), children=(headline,), node_id="n3")
    image = Element("img", attributes=(("src", AssetLink(picture)), ("alt", "")))
    page = page_of(
        Element("section", (), (("data-region", "hero"),), (heading,), "n1"),
        Element("footer", (), (("data-region", "footer"),), (image,), "n2"),
        assets=(Asset(picture, b"pixels\r\nof " + picture.encode()),),
    )
    destination = Destination.of(page_path)
    source = design_source(design, page_path.parent / "home.png", destination, None)
    return assemble(design, source, schema, page, destination)


def files_under(folder):
    """Every file's bytes, and None for every folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None for path in folder.rglob("*")
    }
