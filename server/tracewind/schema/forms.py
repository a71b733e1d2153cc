"""Make fields into forms, and tie checkboxes to their labels."""

from dataclasses import replace

from tracewind.core.schema import FIELDS, TOGGLES
from tracewind.schema.blocks import Block, group

LABEL_GAP = 24  # CSS pixels from a checkbox to its words.
TALLEST_BAR = 76  # CSS pixels, of a frame that holds a field and its button.
BUTTON_REACH = 160  # CSS pixels below the last field.


def name_toggles(block: Block) -> None:
    """A ring before an entry of a menu is only its icon."""
    if block.role in ("navigation", "button"):
        return
    for child, after in zip(block.children, [*block.children[1:], None], strict=False):
        toggle = child.picture.toggle if child.picture and child.is_picture else None
        labelled = (
            after
            and block.flow == "row"
            and after.text
            and not after.surface
            and after.box.left - child.box.right <= LABEL_GAP
        )
        if toggle and after and labelled:
            child.role, after.role, after.level = toggle.kind, "text", None
            _tie(block, child, after)
        elif toggle and (toggle.kind == "switch" or (toggle.kind == "checkbox" and block.role == "cell")):
            child.role = toggle.kind
        else:
            name_toggles(child)


def _tie(row: Block, toggle: Block, words: Block) -> None:
    if len(row.children) == 2 and row.role == "group" and not row.section:
        row.role = "label"
    else:
        at = row.children.index(toggle)
        row.children = [
            *row.children[:at],
            replace(group([toggle, words], "row"), role="label"),
            *row.children[at + 2 :],
        ]


def name_side_labels(root: Block) -> None:
    """The words just before a field on its line."""
    blocks = list(root.walk())
    lines = [block for block in blocks if block.role == "text" and block.is_line and not block.surface]
    for field in (block for block in blocks if block.role in FIELDS and block.surface):
        for line in lines:
            level = abs(line.box.centre_y - field.box.centre_y) <= field.box.height / 4
            if (
                level
                and 0 <= field.box.left - line.box.right <= (8 if line.texts[0].words.endswith(":") else 1) * LABEL_GAP
            ):
                line.role = "label"


def name_forms(root: Block) -> None:
    """The fields of one card or section, with the button that follows them."""
    hosts: dict[Block, list[Block]] = {}
    for control in (block for block in root.walk() if block.role in FIELDS + TOGGLES):
        path = root.path(control)[:-1]
        if all(block.role != "table" for block in path):
            host = next(
                (each for each in reversed(path) if each.section or (each.painted and len(each.texts) > 1)), root
            )
            hosts.setdefault(host, []).append(control)
    for host, controls in hosts.items():
        last = controls[-1].box
        is_inset = controls[-1].role == "field" and not controls[-1].surface and host.box.height <= TALLEST_BAR
        button = next(
            (
                each
                for each in host.walk()
                if each.role == "button"
                and last.top < each.box.bottom
                and each.box.top < last.bottom + BUTTON_REACH
                and (is_inset or each.box.top >= last.bottom or 0 <= each.box.left - last.right + 2 <= 2 * LABEL_GAP)
            ),
            None,
        )
        members = [*controls, *filter(None, [button])]
        if len(members) > 1 and any(each.role in FIELDS for each in controls):
            _make_form(root, members)


def _make_form(root: Block, members: list[Block]) -> None:
    path = [steps[0] for steps in zip(*map(root.path, members), strict=False) if len(set(steps)) == 1]
    holder = path[-1]
    if any(each.role == "form" for each in (*path, *holder.walk())):
        return
    if holder.role in ("group", "list") and not holder.section and (len(path) < 2 or path[-2].role != "list"):
        holder.role = "form"
    else:
        holder.wrap_children().role = "form"
