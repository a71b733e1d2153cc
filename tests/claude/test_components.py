"""The Claude engine on a page in React or Vue."""

import pytest

from component_pages import PAGES, app_from, both_dialects
from example_page import HEADLINE
from scripted_model import MARK, fenced
from tracewind.cli.linked import linked_page


@pytest.mark.parametrize("suffix", [".tsx", ".vue"])
def test_its_sections_go_into_the_drafts_components(api, tracewind, design_file, suffix):
    page = design_file.with_name(f"HomePage{suffix}")
    result = tracewind("generate", design_file, "-o", page, "--engine", "claude")
    assert "wrote 2 of 2 sections" in result.stdout, result.output
    link = linked_page(page)
    assert [(MARK in each.tag.span.of(link.source.text), each.is_edited) for each in link.alignment.sections] == [
        (True, False)
    ] * 2


@both_dialects
def test_an_instruction_shows_the_files_diff_and_keeps_the_users_code(api, tracewind, converted_site, tmp_path, stack):
    app = app_from(converted_site, tmp_path, stack)
    own = ("<h1 onClick={() => go(1)} {...rest}", '<h1 @click="go(1)" v-bind="rest"')
    hero = app.edit(HEADLINE, "<h1", own)
    before = hero.read_text()
    api.answer = lambda asked: fenced(asked.part("code").replace('class="', 'class="bg-slate-950 ', 1))
    result = tracewind("regenerate", PAGES[stack], "--region", "hero", "--engine", "claude", "--instruction", "darker")
    assert (result.exit_code, result.stderr) == (0, "")
    assert f"/{hero.name}\n@@" in result.stdout
    assert hero.read_text().replace("bg-slate-950 ", "") == before != hero.read_text()
