"""From a section's HTML to its components."""

from dataclasses import replace
from pathlib import Path

import pytest

from tracewind.core.icons import named_icon
from tracewind.writers.html import print_lines
from tracewind.writers.stacks.icon_packages import imported_icon
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.stacks.next_fonts import font_rules, fonts_module

from .printing import SAMPLER, printed

ROOT = Path("/site").absolute()
REACT = Kit(
    "react", ROOT / "src/pages/Home.tsx", ROOT / "src/components/home", ROOT / "src/assets/home", public=ROOT / "public"
)
VUE = replace(REACT, kind="vue", page=ROOT / "src/views/Home.vue")
NEXT = replace(REACT, router="app")
CARDS = """
<ul>
  <li class="p-6"><img src="../assets/home/maps.webp" alt="" width="48" height="48"><h3 class="font-bold text-red-500">Maps</h3><a href="#">More</a></li>
  <li class="p-6"><img src="../assets/home/huts.webp" alt="" width="48" height="48"><h3 class="font-bold">Huts</h3><a href="#">More</a></li>
  <li class="p-6"><img src="../assets/home/maps.webp" alt="" width="48" height="48"><h3 class="font-bold">Rain</h3><a href="#">More</a></li>
</ul>
"""  # noqa: E501


def files(content, kit):
    html = content if "data-region" in content else f'<section data-region="tools">{content}</section>'
    return {path.relative_to(kit.folder).as_posix(): text for path, text in printed(html, kit).items()}


def code(content, kit):
    """The section's own file, on one line."""
    return " ".join(next(iter(files(content, kit).values())).split())


def svg(icon_set, name, stroke=None):
    return "".join(print_lines([replace(named_icon(icon_set, name).stroked(stroke).element, classes=("size-6",))], ""))


def test_repeated_items_become_a_typed_component_and_an_array():
    assert files(CARDS, REACT) == {
        "ToolsSection.tsx": """\
import hutsImage from "../../assets/home/huts.webp";
import mapsImage from "../../assets/home/maps.webp";

interface ToolsCardProps {
  image: string;
  title: string;
  titleClass: string;
  href: string;
}

const cards: ToolsCardProps[] = [
  { image: mapsImage, title: "Maps", titleClass: "text-red-500", href: "#" },
  { image: hutsImage, title: "Huts", titleClass: "", href: "#" },
  { image: mapsImage, title: "Rain", titleClass: "", href: "#" },
];

function ToolsCard({ image, title, titleClass, href }: ToolsCardProps) {
  return (
    <li className="p-6">
      <img src={image} alt="" width={48} height={48} />
      <h3 className={`font-bold ${titleClass}`}>{title}</h3>
      <a href={href}>More</a>
    </li>
  );
}

export function ToolsSection() {
  return (
    <section data-region="tools">
      <ul>
        {cards.map((item) => (
          <ToolsCard key={item.title} {...item} />
        ))}
      </ul>
    </section>
  );
}
"""
    }


def test_in_vue_an_item_has_a_file_of_its_own():
    assert '<ToolsCard v-for="item in cards" :key="item.title" v-bind="item" />' in code(CARDS, VUE)
    item = files(CARDS, VUE)["ToolsCard.vue"]
    assert "defineProps<ToolsCardProps>();" in item
    assert '<h3 class="font-bold" :class="titleClass">{{ title }}</h3>' in item


def test_lists_of_different_lengths_within_items_are_nested_arrays():
    section = code(SAMPLER, REACT)
    assert '{ title: "About", links: [ { href: "#", label: "Story" }, ], }' in section
    assert "links: Section404LinkProps[];" in section


def test_a_tables_fields_are_named_for_its_columns_and_equal_rows_are_keyed_by_index():
    section = code(SAMPLER, REACT)
    assert 'fullName: "Ben", classText: "Second", keyText: "Off"' in section
    assert "rows.map((item, index) => ( <Section404Row key={index}" in section


@pytest.mark.parametrize(
    "content",
    [
        "<p>One</p><p>Two</p><p>Three</p>",
        "<ul><li>One</li><li>Two</li></ul>",
        '<p>See <a href="#">one</a>, <a href="#">two</a> or <a href="#">three</a></p>',
        '<div class="flex"><button type="submit">A</button><button type="reset">B</button><button>C</button></div>',
    ],
)
def test_prose_and_unlike_siblings_stay_markup(content):
    assert ".map(" not in code(content, REACT)


@pytest.mark.parametrize(
    ("html", "jsx", "template"),
    [
        ("{a}", '{"{a}"}', "{a}"),
        ("&#123;{ b }}", '{"{{ b }}"}', "&#123;&#123; b }}"),
        ("&lt;c&gt;", "&lt;c&gt;", "&lt;c&gt;"),
        ("It's &amp;amp; R &amp; D", "It&apos;s &amp;amp; R & D", "It's &amp;amp; R & D"),
        ("// note", '{"// note"}', "// note"),
        ("a&nbsp;b\u2028c", "a&nbsp;b&#8232;c", "a&nbsp;b&#8232;c"),
    ],
)
def test_words_stay_text(html, jsx, template):
    assert f"<p>{jsx}</p>" in code(f"<p>{html}</p>", REACT)
    assert f"<p>{template}</p>" in code(f"<p>{html}</p>", VUE)


def test_data_cannot_end_a_script():
    assert code("<ul><li>a</li><li>b</li><li>&lt;/script&gt;</li></ul>", VUE).count("</script>") == 1


def test_a_line_never_breaks_so_that_a_space_is_lost():
    long = "word" * 14
    content = f"<p>{long} <strong>{long}</strong> <em>{long}</em></p>"
    assert f'{long}{{" "}} <strong>{long}</strong>{{" "}} <em>' in code(content, REACT)
    assert f"</strong> <em>{long}" in files(content, VUE)["ToolsSection.vue"]


def test_a_picture_in_public_is_named_by_its_url_and_any_other_is_imported():
    content = (
        '<img src="../../public/a%20b.svg" alt="" width="9" height="9.4"><hr><img src="../my%20art/2024.png" alt="">'
    )
    for kit in (REACT, VUE, NEXT):
        assert 'src="/a%20b.svg"' in code(content, kit)
        assert 'import image2024 from "../../my art/2024.png";' in code(content, kit)


def test_next_gets_its_own_image_and_link():
    section = code(CARDS, NEXT)
    assert 'import Image, { type StaticImageData } from "next/image"; import Link from "next/link";' in section
    assert '<Image src={image} alt="" width={48} height={48} />' in section
    assert "<Link href={href}>More</Link>" in section


def test_buttons_of_one_look_share_a_component():
    look = "rounded bg-brand px-4 py-2 text-white"
    content = f'<a href="#" class="mt-8 {look}">Go</a><hr><a href="#" class="{look}">Stop</a>'
    larger = content + f'<hr><a href="#" class="{look.replace("px-4", "px-6")}">Wait</a>'
    assert list(files(larger, REACT)) == ["ToolsSection.tsx", "BrandButton.tsx", "LargeBrandButton.tsx"]
    assert '<BrandButton href="#" className="mt-8"> Go </BrandButton>' in code(content, REACT)
    assert f'<a class="{look}">' in files(content, VUE)["BrandButton.vue"]


def test_icons_of_one_name_from_two_sets_get_two_files():
    content = svg("lucide", "gift", 1.5) + svg("tabler", "gift") + svg("lucide", "gift")
    assert list(files(content, REACT))[1:] == ["icons/GiftIcon.tsx", "icons/TablerGiftIcon.tsx"]
    assert '<GiftIcon strokeWidth={1.5} className="size-6" />' in code(content, REACT)


def test_an_icons_file_that_holds_another_drawing_is_left_alone():
    kit = replace(REACT, existing={REACT.file("icons/GiftIcon"): "// Mine."})
    assert list(files(svg("lucide", "gift"), kit))[1:] == ["icons/LucideGiftIcon.tsx"]


def test_an_import_leads_back_to_its_icon():
    assert imported_icon("@heroicons/vue/24/solid", "Squares2X2Icon").name == "squares-2x2-solid"
    assert imported_icon("@tabler/icons-react", "IconArrowUp").name == "arrow-up"
    assert imported_icon("react-icons/fa6", "FaRegBell").name == "bell-regular"
    assert imported_icon("./icons/GiftIcon", "GiftIcon") is None


def test_only_a_stylesheet_of_nothing_but_fonts_becomes_a_module():
    css = '@font-face { font-family: "Open Sans"; font-weight: 700; src: url("fonts/a.woff2") format("woff2"); }'
    assert font_rules(f"{css} p {{ color: red }}", REACT.assets) is None
    text, (font,) = fonts_module(font_rules(css, REACT.assets), REACT.folder / "fonts.ts")
    assert f"export const {font.name} = localFont(" in text
    assert 'path: "../../assets/home/fonts/a.woff2", weight: "700",' in text
