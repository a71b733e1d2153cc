import json
import re
import threading

import numpy as np
import pytest
from PIL import Image

from example_page import CARDS, name_of, section_with
from messages_server import PATIENCE
from scripted_model import MARK, except_for, faithful, fenced, marked, sketching

from .pages import HEADLINE, NOTE, Home, eight_bands


def test_sections_replace_the_draft_and_the_run_reports_its_cost(api, small):
    pages = []
    api.answer = lambda asked: pages.append(small.text) or faithful(asked)
    result = small.generate()
    assert pages[0] == small.draft()
    assert re.search(
        r"wrote 2 of 2 sections; [\d,]+ tokens in \(3,000 cached\), \d+ out, about \$0\.\d\d", result.stdout
    )
    assert "checked as text only" in result.stderr
    assert small.text.replace(f" {MARK}", "") == small.draft()
    assert [section.author for section in small.record.sections] == ["claude", "claude"]
    assert small.record.page_text == small.text
    assert len({each.prefix for each in (*api.of("grounding"), *api.of("section"))} - {None}) == 1


def test_a_rerun_pays_for_nothing_even_after_sections_got_new_names(api, small):
    named = {"sections": [{"id": "s1", "name": "promise", "purpose": ""}]}
    api.answer = lambda asked: (
        json.dumps(json.loads(faithful(asked)) | named) if asked.task == "outline" else faithful(asked)
    )
    small.generate()
    first, paid = small.text, len(api.asked)
    assert "$0.00; 4 of 4 replies reused" in small.generate().stdout
    assert (small.text, len(api.asked)) == (first, paid)


def test_a_section_that_the_user_touched_meanwhile_is_left_alone(api, small):
    def answer(asked):
        if asked.task == "outline":
            small.edit(HEADLINE, "My own headline")
        return faithful(asked)

    api.answer = answer
    assert "left alone, since you changed it" in small.generate().stderr
    assert (small.is_by_claude("My own headline"), small.is_by_claude(NOTE)) == (False, True)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda draft: draft.replace(HEADLINE, "Welcome"), f'text is missing: "{HEADLINE}"'),
        (lambda draft: draft.replace(">", "><!-- repeat for the other items -->", 1), "a comment stands in for markup"),
        (lambda draft: draft.replace('class="', 'class="text-shiny ', 1), 'does not compile "text-shiny"'),
        (lambda draft: draft + draft, "must be one root element"),
        (lambda _: "I would rather describe it.", "holds no HTML"),
    ],
    ids=["lost text", "lazy comment", "dead class", "two roots", "prose"],
)
def test_a_faulty_reply_gets_one_repair_round_and_then_the_draft_stays(api, small, spoil, fault):
    api.answer = except_for(HEADLINE, lambda asked: spoil(marked(asked.part("draft"))))
    result = small.generate()
    (repair,) = (each for each in api.asked if each.is_repair)
    assert fault in repair.part("faults")
    assert (result.exit_code, fault in result.stderr) == (0, True)
    assert section_with(small.text, HEADLINE) == section_with(small.draft(), HEADLINE)


@pytest.mark.usefixtures("with_browser")
def test_a_small_shift_is_forgiven_and_a_worse_look_is_repaired_from_the_difference(api, small):
    def answer(asked):
        if asked.task != "section":
            return faithful(asked)
        wrong = HEADLINE in asked.part("draft") and not asked.is_repair
        classes = "*:translate-x-24" if wrong else "*:translate-x-0.5 *:translate-y-0.5"
        return marked(asked.part("draft")).replace('class="', f'class="{classes} ', 1)

    api.answer = answer
    result = small.generate()
    (repair,) = (each for each in api.asked if each.is_repair)
    assert "looks less like the design than the draft" in repair.part("faults")
    red, green, _ = np.moveaxis(np.asarray(repair.images[-1], int), -1, 0)
    assert (red - green > 100).mean() > 0.01
    assert (result.stderr, small.text.count("translate-y-0.5"), "translate-x-24" in small.text) == ("", 2, False)
    assert "translate-y-0\\.5" in small.css


@pytest.mark.usefixtures("with_browser")
def test_a_reply_that_stays_worse_is_refused(api, small):
    api.answer = except_for(HEADLINE, lambda asked: asked.part("draft").replace('class="', 'class="*:opacity-0 ', 1))
    assert "refused twice: it looks less like the design" in small.generate().stderr
    assert "opacity-0" not in small.text


@pytest.mark.usefixtures("with_browser")
def test_placeholders_get_the_pictures_that_stand_in_their_places(api, tracewind, design_file):
    image, noise = Image.open(design_file), np.random.default_rng(1)
    for left in (500, 630):
        photo = Image.fromarray(noise.integers(0, 255, (12, 10, 3), np.uint8)).resize((110, 140), Image.BICUBIC)
        image.paste(photo, (left, 50))
    image.save(design_file)
    home = Home(tracewind, design_file)
    api.answer = lambda asked: re.sub(r'src="[^"]+"', 'src="photo.jpg"', faithful(asked))
    assert home.generate().stderr == ""
    assert home.draft().count("<img") == 2
    assert home.text.replace(f" {MARK}", "") == home.draft()
    assert home.text.count(MARK) == len(home.record.sections)


def test_eight_sections_wait_for_two_rounds_of_replies(api, tracewind, tmp_path):
    """A round's replies are held until all its requests are in, so a third round, or a queue, would never end."""
    eight_bands().save(tmp_path / "home.png")
    survey, sections = threading.Barrier(2), threading.Barrier(8)

    def answer(asked):
        (sections if asked.task == "section" else survey).wait(PATIENCE)
        return faithful(asked)

    api.answer = answer
    assert "wrote 8 of 8 sections" in Home(tracewind, tmp_path / "home.png").generate().stdout
    assert len(api.asked) == 10


def test_the_concurrency_is_obeyed(api, small):
    alone, overlaps = threading.Lock(), []

    def answer(asked):
        overlaps.append(alone.locked())
        with alone:
            api.closing.wait(0.1)
            return faithful(asked)

    api.answer = answer
    small.generate("--concurrency", "1")
    assert overlaps == [False] * 4


def test_a_users_label_names_the_section_that_it_covers(api, small):
    found = {"label": "Small print", "box": [0, 255, 768, 360]}
    grounding = json.dumps({"kind": "design", "regions": [found]})
    api.answer = lambda asked: grounding if asked.task == "grounding" else faithful(asked)
    small.generate("--label", "Small print")
    assert "`Small print`" in api.of("grounding")[0].text
    assert name_of(section_with(small.text, NOTE)) == "small-print"


@pytest.mark.usefixtures("with_browser")
def test_an_instruction_frees_only_the_sections_that_it_concerns(api, small):
    said = [{"id": key, "name": "", "purpose": "", "instructed": key == "s1"} for key in ("s1", "s2")]

    def answer(asked):
        if asked.task == "outline":
            return json.dumps(json.loads(faithful(asked)) | {"sections": said})
        return faithful(asked).replace('class="', 'class="bg-red-600! ', 1)

    api.answer = answer
    small.generate("--instruction", "a red hero")
    assert (small.is_by_claude(HEADLINE), small.is_by_claude(NOTE)) == (True, False)
    assert [HEADLINE in each.part("draft") for each in api.of("section") if "a red hero" in each.text] == [True]


@pytest.mark.parametrize("options", [("--sketch",), ()], ids=["declared", "recognised"])
def test_a_sketch_becomes_a_styled_page_and_not_a_tracing(api, small, options):
    had_draft = []
    api.answer = lambda asked: had_draft.append(small.path.exists()) or sketching(asked)
    assert small.generate(*options).exit_code == 0
    assert set(had_draft) == {not options}
    assert re.findall(r'data-region="(.*?)"', small.text) == ["hero", "footer"]
    assert HEADLINE not in small.text
    assert ("#7c2d12" in small.css, "Lora" in small.css, ".text-brand" in small.css) == (True, True, True)

    api.answer = lambda asked: sketching(asked).replace("</h2>", " again</h2>")
    assert small.regenerate("--region", "hero").exit_code == 0
    assert small.text.count(" again") == 1
    assert small.generate(*options).exit_code == 0


def test_a_sketchs_section_without_a_usable_reply_shows_its_part_of_the_sketch(api, small):
    api.answer = lambda asked: "No." if asked.section == "footer" else sketching(asked)
    assert "footer: the reply was refused twice" in small.generate("--sketch").stderr
    assert (small.path.parent / re.search(r'src="(.*footer-sketch.png)"', small.text)[1]).is_file()


def test_no_sketch_overrules_the_model(api, small):
    api.answer = sketching
    small.generate("--no-sketch")
    assert small.is_by_claude(HEADLINE)


def test_a_faithful_model_changes_nothing_in_a_whole_page_and_sees_no_path_data(api, tracewind, tmp_path):
    home = Home.of_example(tracewind, "landing.png", tmp_path)
    home.generate()
    assert home.text.count(MARK) == len(home.record.sections)
    assert home.text.replace(f" {MARK}", "").split() == home.draft().split()
    assert not [each for each in api.asked if "<path" in each.text]
    (cards,) = (each for each in api.of("section") if CARDS[0] in each.part("draft"))
    assert len(cards.images) == 2
    assert CARDS[0] in cards.part("layout")
    assert "--color-" in cards.part("theme")


def test_a_stronger_model_rewrites_one_section_and_edits_are_protected_before_paying(api, small, tracewind):
    tracewind("generate", small.design)
    small.edit(HEADLINE, "Mine")
    name, footer = name_of(section_with(small.text, "Mine")), section_with(small.text, NOTE)
    assert ("--force" in small.regenerate("--region", name).stderr, api.connections) == (True, 0)

    api.answer = lambda _: fenced("<div>Nothing like it</div>")
    refused = small.regenerate("--region", name, "--force")
    assert (refused.exit_code, "Mine" in small.text) == (1, True)

    api.answer = faithful
    assert "Claude rewrote" in small.regenerate("--region", name, "--force", "--model", "claude-opus-5-6").stdout
    assert api.asked[-1].body["model"] == "claude-opus-5-6"
    assert (small.is_by_claude(HEADLINE), section_with(small.text, NOTE)) == (True, footer)

    assert tracewind("regenerate", small.path, "--region", name).exit_code == 0
    assert MARK not in small.text


@pytest.mark.parametrize("option", ["--instruction=dark", "--label=prices", "--sketch"])
def test_claudes_options_do_not_choose_that_engine(api, tracewind, design_file, option):
    result = tracewind("generate", design_file, option)
    assert (result.exit_code, "--engine claude" in result.stderr, api.connections) == (2, True, 0)
