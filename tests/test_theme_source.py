import pytest

from tracewind.core.geometry import Box
from tracewind.core.page import Asset
from tracewind.core.schema import AssetSource, Node, Paint, Schema
from tracewind.pipeline.adopting import Taken, adopt
from tracewind.writers.theme_source import with_tokens


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("@theme {\n  --a: 1;\n}\n", "@theme {\n  --a: 1;\n  --new: 2;\n}\n"),
        (
            "\ufeff/* 😀 @theme { */\r\n@theme {\r\n\t--a: '}'; /* mine */\r\n}",
            "\ufeff/* 😀 @theme { */\r\n@theme {\r\n\t--a: '}'; /* mine */\r\n\t--new: 2;\r\n}",
        ),
        ("@theme{--a:1}", "@theme{--a:1}\n\n@theme {\n  --new: 2;\n}\n"),
        ("@theme static {\n  --a: 1;\n}\n", "@theme static {\n  --a: 1;\n}\n\n@theme {\n  --new: 2;\n}\n"),
    ],
)
def test_a_token_is_added_without_touching_the_rest(before, after):
    assert with_tokens(before, [("--new", "2")]) == after


def test_new_tokens_and_pictures_give_way_to_the_pages_and_the_users(tmp_path):
    box = Box(0, 0, 10, 10)

    def schema(colours, pictures):
        assets = {name: AssetSource(file=f"{name}.webp", kind="photo", box=box, digest=each) for name, each in pictures}
        children = [Node(id=name, role="shape", box=box, paint=Paint(fill=name)) for name in colours]
        children += [Node(id=name, role="picture", box=box, asset=name) for name in assets]
        root = Node(id="page", role="page", box=box, children=tuple(children))
        return Schema(title="", language="en", breakpoint=None, colours=colours, assets=assets, root=root)

    (tmp_path / "hero.webp").touch()
    page = schema({"brand": "#111111"}, [("logo", "a")])
    fresh = schema({"brand": "#222222", "ink": "#111111", "accent": "#333333"}, [("logo", "b"), ("hero", "c")])
    files = [Asset("logo.webp", b"b"), Asset("hero.webp", b"c")]
    merged, written = adopt(page, fresh, files, Taken({"--color-accent": "red"}, tmp_path))
    assert merged.colours["brand"] == "#111111"
    assert "accent" not in merged.colours
    assert [merged.colours[node.paint.fill] for node in merged.root.children[:3]] == list(fresh.colours.values())
    assert written == {"logo-2.webp": b"b", "hero-2.webp": b"c"}
    assert [node.asset for node in merged.root.children[3:]] == ["logo-2", "hero-2"]
