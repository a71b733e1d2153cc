import re

import pytest

from example_page import CARDS, card_with, name_of, only_changed, section_with, with_tabs_and_crlf
from messages_server import Reply
from scripted_model import MARK, fenced, marked

from .pages import Home

OWN = '<a href="https://example.com/maps" onclick="track(\'maps\')" data-test=more>{{ t("more") }}</a>'


@pytest.fixture
def home(api, tracewind, site):
    return Home(tracewind, site / "home.png")


def darkened(asked):
    return fenced(asked.part("code").replace('class="', 'class="bg-slate-950 ', 1))


def test_an_instruction_changes_the_users_current_code_and_keeps_what_they_wrote(api, home):
    card = card_with(home.text, CARDS[0])
    home.edit(card, card.replace("</li>", f"{OWN}<!-- Ask Ana --><script>boot()</script></li>"))
    before, record = home.text, home.record
    section = section_with(before, CARDS[0])
    api.answer = darkened
    result = home.regenerate("--region", name_of(section), "--instruction", "make this dark")
    assert (result.exit_code, result.stderr) == (0, "")
    assert api.asked[0].part("instruction") == "make this dark"
    assert only_changed(before, home.text, section) == section.replace('class="', 'class="bg-slate-950 ', 1)
    assert re.findall(r"(?m)^([-+]) +<\w+ data-region", result.stdout) == ["-", "+"]
    assert ".bg-slate-950" in home.css
    assert home.record.sections == record.sections


def test_tags_around_a_change_keep_their_spelling(api, home):
    section = section_with(home.text, CARDS[0])
    home.edit(section, re.sub(r'<ul class="(.*?)"', r"<ul class='\1'  ID=cards", section, count=1))
    before = home.text
    api.answer = lambda asked: asked.part("code").replace(CARDS[1], "Huts")
    home.regenerate("--region", name_of(section), "--instruction", "shorter")
    assert "ID=cards" in before
    assert home.text == before.replace(CARDS[1], "Huts")


def test_the_model_cannot_add_a_handler_or_an_address_of_its_own(api, home):
    home.edit(CARDS[0], f"{CARDS[0]} {OWN}")
    added = '<a href="https://example.com/shop">Shop</a><a href="https://example.org" onclick="steal()">Win</a>'
    api.answer = lambda asked: asked.part("code").replace(">", f">{added}", 1)
    name = name_of(section_with(home.text, CARDS[0]))
    result = home.regenerate("--region", name, "--instruction", "link to https://example.com/shop.")
    assert re.findall(r'href="(https.*?)"', home.text) == ["https://example.com/shop", "https://example.com/maps"]
    assert ("steal" in home.text, OWN in home.text, "Removed from the reply" in result.stderr) == (False, True, True)


def test_dropping_the_users_own_markup_is_repaired_or_needs_force(api, home):
    home.edit(CARDS[0], f"{CARDS[0]} {OWN}")
    before, options = home.text, ("--region", name_of(section_with(home.text, CARDS[0])), "--instruction", "tidy")
    api.answer = lambda asked: asked.part("code").replace(OWN, "")
    result = home.regenerate(*options)
    assert "onclick" in api.asked[-1].part("faults")
    assert (result.exit_code, "--force" in result.stderr, home.text) == (1, True, before)
    assert (home.regenerate(*options, "--force").exit_code, OWN in home.text) == (0, False)


def test_an_instruction_finds_its_region_by_name(api, home):
    home.edit(f'data-region="{name_of(section_with(home.text, CARDS[0]))}"', 'data-region="sidebar"')
    api.answer = lambda asked: marked(asked.part("code"))
    assert home.regenerate("--instruction", "Narrow the sidebar, and leave the footer").exit_code == 0
    assert (home.is_by_claude(CARDS[0]), home.text.count(MARK)) == (True, 1)

    result = home.regenerate("--instruction", "Make it pop")
    assert (result.exit_code, "names no section" in result.stderr, len(api.asked)) == (1, True, 1)


def test_a_dry_run_shows_the_diff_and_a_failure_changes_nothing(api, home):
    before = home.text
    api.answer = darkened
    assert "bg-slate-950" in home.regenerate("--instruction", "a dark footer", "--dry-run").stdout
    api.answer = lambda _: Reply("<footer>", stop="max_tokens")
    assert "The page is as it was" in home.regenerate("--instruction", "a long footer").stderr
    assert home.text == before


def test_a_page_with_a_mark_tabs_and_crlf_gets_the_same_change(api, home):
    clean = home.text
    api.answer = darkened
    home.regenerate("--instruction", "a dark footer")
    wanted = "\ufeff" + with_tabs_and_crlf(home.text)
    home.path.write_bytes(("\ufeff" + with_tabs_and_crlf(clean)).encode())
    home.regenerate("--instruction", "a dark footer")
    assert home.path.read_bytes().decode() == wanted
