"""A page of our own, photographed at two widths, through `generate`, `regenerate` and `sync`."""

import math
import shutil

import pytest
from bs4 import BeautifulSoup

from built_by_hand import files_under
from sync.site import edit, linked, sync, tracewind
from tools import running_browser
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.pipeline.generate import Request, begin
from tracewind.pipeline.syncing.marks import Marker

from .conftest import DESKTOP, PHONE, opened, shown_words

IN_PLACE = 8  # CSS pixels.


def placed(page, expected):
    found = shown_words(page)
    hits = [
        any(word == other and math.dist(at, there) <= IN_PLACE for other, *there in found) for word, *at in expected
    ]
    return sum(hits) / max(len(expected), len(found))


def classes(site):
    return [tag.get("class") for tag in BeautifulSoup((site / "home.html").read_text(), "html.parser").find_all()]


def test_one_page_matches_both_designs_and_its_menu_opens(site, studio):
    with running_browser() as browser:
        desktop, tablet, phone = (opened(browser, site / "home.html", width) for width in (DESKTOP, 768, PHONE))
        assert placed(desktop, studio[1]["home"]) >= 0.9
        assert placed(phone, studio[1]["phone"]) >= 0.9
        assert [page.evaluate("document.documentElement.scrollWidth") for page in (tablet, phone)] == [768, PHONE]
        assert not phone.get_by_text("Gallery").is_visible()
        phone.get_by_label("Menu").click()
        assert phone.get_by_text("Gallery").is_visible()


def test_shared_content_is_written_once_and_cards_stay_alike(site):
    body = BeautifulSoup((site / "home.html").read_text(), "html.parser").body
    assert [body.text.count(words) for words in ("Clay Studio", "first bowl", "Book a place", "Taster")] == [1] * 4
    cards = [heading.parent for heading in body.find_all("h3")]
    assert len(cards) == 3
    on_phones = [
        [name for tag in (card, *card.find_all()) for name in tag.get("class", ()) if ":" not in name] for card in cards
    ]
    assert on_phones[0] == on_phones[1] == on_phones[2]
    assert "lg:hidden" in body.find(string="Or ring the workshop until six").parent["class"]
    assert linked(site).record.mobile.path == "phone.png"


def test_regenerating_keeps_the_phone_layout_without_the_phone_design(site):
    def on_phones():
        nodes = linked(site).record.tree.root.walk()
        return [(node.text, node.narrow or node.layout) for node in nodes if node.role != "link"]

    before = on_phones()
    (site / "phone.png").unlink()
    for section in linked(site).record.tree.sections[:2]:
        assert tracewind("regenerate", "home.html", "--region", section.region).exit_code == 0
    assert on_phones() == before
    assert all(words in (site / "home.html").read_text() for words in ("Or ring the workshop", "<details"))


def test_a_changed_desktop_design_keeps_the_phone_layout(site, studio):
    before = (site / "home.html").read_text()
    shutil.copy(studio[0] / "reworded.png", site / "home.png")
    assert "The phone design is unchanged" in sync()
    assert (site / "home.html").read_text() == before.replace("a course", "a class")


def test_a_changed_phone_design_is_marked_and_merged_with_edits(site, studio):
    edit(site / "home.html", "Book a place", "Reserve now")
    shutil.copy(studio[0] / "roomier.png", site / "phone.png")
    assert [mark.message for mark in Marker().marks(linked(site))] == ["The phone design phone.png has changed."]
    before = classes(site)
    sync()
    changed = [new for old, new in zip(before, classes(site), strict=True) if old != new]
    assert any("grid" in names and "gap-10" in names for names in changed)
    assert "Reserve now" in (site / "home.html").read_text()
    assert not Marker().marks(linked(site))


def test_generating_again_takes_the_recorded_phone_design(site):
    def phone(design="home.png", **options):
        return begin(Request(site / design, site / "home.html", **options), Progress()).phone

    assert phone().source == linked(site).record.mobile
    assert phone(mobile=False) is None
    (site / "phone.png").unlink()
    with pytest.raises(TracewindError, match=r"phone design phone\.png is not in .*--no-mobile"):
        phone()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("generate", "phone.png", "--mobile", "home.png"), 1, "Swap them"),
        (("generate", "home.png", "--mobile", "home.png"), 1, "a phone design has less than 768"),
        (("generate", "phone.png", "--mobile", "phone.png"), 1, "a desktop design has at least 768"),
        (("generate", "home.png", "--mobile", "absent.png"), 1, "absent.png"),
        (("generate", "home.png", "--layout", "pinned"), 1, "use the flow layout"),
        (("generate", "home.png", "--mobile", "phone.png", "--engine", "claude"), 2, "does not go with"),
        (("sync", "home.html", "--mobile", "home.png"), 1, "a phone design has less than 768"),
    ],
)
def test_what_is_no_pair_is_refused_and_nothing_changes(site, arguments, status, message):
    files = files_under(site)
    result = tracewind(*arguments)
    assert result.exit_code == status
    assert message in " ".join(result.stderr.split())
    assert files_under(site) == files


@pytest.mark.asyncio(loop_scope="session")
async def test_the_server_orders_two_selected_designs_and_generates_from_them(site_editor, site):
    home, phone = ((site / name).as_uri() for name in ("home.png", "phone.png"))
    pair = await site_editor.request("tracewind/pair", {"first": phone, "second": home})
    assert pair == {"design": home, "mobile": phone}
    result = await site_editor.execute("tracewind.generate", {**pair, "output": (site / "other.html").as_uri()})
    assert "on phones, from phone.png" in result["summary"]
    assert "Or ring the workshop" in site_editor.edits[-1][-1].edits[0].new_text
