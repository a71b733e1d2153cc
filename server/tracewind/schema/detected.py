"""Note on each block what the detectors took it for, and let that settle what its look leaves open."""

from itertools import pairwise

from tracewind.core.detections import Detection, Detections
from tracewind.core.geometry import Box
from tracewind.core.scene import Text
from tracewind.core.schema import Role
from tracewind.schema.blocks import Block
from tracewind.schema.wording import is_link_row

SAME_BOX = 0.6  # IoU.
ON_TEXT = 0.7  # Of a detected line, within a text's box; and of the text's width, within such lines.
REGION, HEADING, LINK, BUTTON, FIELD = 50, 30, 60, 70, 80  # The least scores that are believed, in percent.
UNLIKELY = 15  # Below this, bold words that are barely larger than the body are only stressed.
BARELY_LARGER = 1.25
LONGEST_TITLE = 2  # Words. So few, in bold, head what follows them anyway.
LONGEST_HEADING = 2  # Lines.


def note_detections(root: Block, found: Detections) -> None:
    lines = [each for each in found.elements if each.label in ("heading", "link")]
    shapes = [each for each in found.elements if each.label not in ("heading", "link")]
    seams = [
        each.box for each in found.regions if 100 * each.score >= REGION and each.label in ("hero", "section", "footer")
    ]
    for block in root.walk():
        if block.text and found.elements:
            _note_lines(block, lines)
        elif block.surface or block.picture:
            _note_shapes(block, shapes)
        for above, below in pairwise(block.children if block.flow == "stack" else ()):
            below.opens = any(
                above.box.bottom <= box.top <= below.box.top and below.box.share_in(box) > 0.5 for box in seams
            )


def note_regions(root: Block, found: Detections) -> None:
    for block in root.walk():
        if block.section:
            _note_shapes(block, [*found.regions])


def _note_shapes(block: Block, found: list[Detection]) -> None:
    for each in found:
        if each.box.iou(block.box) > SAME_BOX:
            block.seen[each.label] = max(block.seen[each.label], round(100 * each.score))


def _note_lines(block: Block, found: list[Detection]) -> None:
    """The mean score along its lines."""
    text = block.texts[0]
    size = text.lettering.size
    for label in ("heading", "link"):
        scores = []
        for baseline in text.baselines:
            line = Box(text.left, baseline - size, text.right, baseline + size / 2)
            on_it = [
                each
                for each in found
                if each.label == label
                and each.box.share_in(line)
                and min(
                    each.box.overlap_y(line) / each.box.height,
                    each.box.overlap_x(line) / min(each.box.width, line.width),
                )
                > ON_TEXT
            ]
            is_whole = len(text.baselines) > 1 or sum(each.box.width for each in on_it) > ON_TEXT * line.width
            scores.append(max((each.score for each in on_it), default=0) * is_whole)
        block.seen[label] = round(100 * sum(scores) / len(scores))


def follow_detections(block: Block, usual_size: float) -> None:
    """After the rules have given each text a role. A table's cells look like a menu's entries to the detectors."""
    if block.role in ("button", "table") or (block.role == "link" and block.surface):
        return
    if block.text and not block.surface and "heading" in block.seen:
        block.role = _settled(block, block.text, usual_size)
    for child in block.children:
        follow_detections(child, usual_size)


def _settled(block: Block, text: Text, usual_size: float) -> Role:
    words, heading, link = text.words, block.seen["heading"], block.seen["link"]
    if block.role == "text" and sum(map(str.isalpha, words)) > len(words) / 2 and not is_link_row(words):
        if heading >= max(HEADING, link) and len(text.baselines) <= LONGEST_HEADING:
            return "heading"
        # Small capitals are more often a label, and a figure is a fact.
        is_label = (words.isupper() and text.lettering.size < usual_size) or any(map(str.isdigit, words))
        return "link" if link >= LINK and block.is_line and not is_label else "text"
    if block.role == "heading" and heading < UNLIKELY and not words.isupper():
        if link >= LINK:
            return "link"
        if text.lettering.size < BARELY_LARGER * usual_size and len(words.split()) > LONGEST_TITLE:
            return "text"
    return block.role
