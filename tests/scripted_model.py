"""Canned answers for the loopback server. They are made from the request, so they suit whatever the draft is."""

import json
import re

MARK = 'title="By the model"'
SKETCH = {
    "kind": "sketch",
    "regions": [
        {"label": "content", "name": "hero", "description": "A headline", "box": [0, 0, 768, 250], "confidence": 0.9},
        {"label": "footer", "name": "footer", "description": "A note", "box": [0, 260, 768, 360], "confidence": 0.9},
    ],
    "look": {"title": "Plans", "language": "en", "about": "A planner", "brand": "#7c2d12", "font": "lora"},
}


def marked(markup):
    """Looks the same, and shows who wrote it."""
    return markup.replace(">", f" {MARK}>", 1)


def fenced(markup):
    return f"```html\n{markup}\n```"


def faithful(asked):
    """Takes every design for a finished one, and hands back each draft with a mark."""
    if asked.task == "grounding":
        return json.dumps({"kind": "design", "regions": [], "look": None})
    if asked.task == "outline":
        return json.dumps({"sections": [], "groups": [], "pictures": [], "corrections": []})
    if asked.task == "sketch":
        return fenced(marked(asked.part("draft")).replace("></", f'><h2 class="text-brand">{asked.section}</h2></'))
    if asked.task in ("section", "change"):
        return fenced(marked(asked.part("draft" if asked.task == "section" else "code")))
    return "Ready"


def sketching(asked):
    return json.dumps(SKETCH) if asked.task == "grounding" else faithful(asked)


def except_for(words, answer):
    """As `faithful`, but `answer` writes the section whose draft holds the words."""
    return lambda asked: answer(asked) if asked.task == "section" and words in asked.part("draft") else faithful(asked)


def section_keys(asked):
    return re.findall(r"^s\d+", asked.part("measured"), re.MULTILINE)
