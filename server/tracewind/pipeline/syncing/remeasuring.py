"""Measure the sections that a new export changes, and no others."""

from collections.abc import Sequence
from functools import partial

from tracewind.core.page import Asset
from tracewind.core.progress import Progress
from tracewind.core.schema import Node, Paint, Schema
from tracewind.pipeline.adopting import Taken, adopt, renamed, renumbered, without_unused
from tracewind.pipeline.convert import convert
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.revise import convert_into, reconvert
from tracewind.pipeline.syncing.exports import Exports
from tracewind.pipeline.syncing.faint import is_untouched
from tracewind.pipeline.syncing.noticing import Notice
from tracewind.schema.grafting import Graft, apply
from tracewind.schema.identity import inherit_ids
from tracewind.schema.landmarks import SIGNATURES
from tracewind.schema.naming import slug, unused_name
from tracewind.schema.updating.recolouring import recoloured, with_new_grounds, with_steady_texts
from tracewind.schema.updating.spacing import is_near
from tracewind.schema.updating.steadying import steadied
from tracewind.schema.updating.trees import SEAT, with_children, with_fields_of

Files = dict[str, bytes]


def remeasured(
    old: Schema, found: Notice, taken: Taken, names: set[str], progress: Progress, originals: Originals
) -> tuple[Schema, Files]:
    """The page's new schema, and its new pictures. `names` are those that a new section must not have."""
    schema, files = old.model_copy(update={"root": found.root}), Files()
    if found.is_whole:
        schema, files = _whole(old, found, taken, progress, originals)
    for change in () if found.is_whole else found.changes:
        if change.kind in ("changed", "added"):
            former = next(iter(old.path(change.section)[-1:]), None)
            fresh, assets = _measured(_with_pictures_in_place(old, schema), change.section, found, progress, originals)
            fresh, cut = adopt(schema, fresh, assets, taken)
            node = fresh.path(change.section)[-1]
            node = _steadied(former, node, found) if former else _named(node, schema, names)
            staying = {each.id for each in apply(schema.root, Graft((node.id,), ())).walk()}
            is_empty = not (former or node.children or node.is_picture or node.paint != Paint())
            graft = Graft((node.id,), () if is_empty else renumbered([node], staying))
            schema, files = fresh.model_copy(update={"root": apply(schema.root, graft)}), files | cut
    trimmed = without_unused(_with_tokens_changed(old, _with_title(old, schema)), old)
    unused = {source.file for name, source in schema.assets.items() if name not in trimmed.assets}
    return _with_pictures_in_place(old, trimmed), {name: data for name, data in files.items() if name not in unused}


def _measured(
    page: Schema, section: str, found: Notice, progress: Progress, originals: Originals
) -> tuple[Schema, Sequence[Asset]]:
    old = page.path(section)[-1]
    if old.inherits or found.corrections.areas:
        revision = reconvert(found.design, page, [section], found.corrections, progress, originals)
        return revision.schema, revision.assets
    # Only the whole crop tells where an inserted component now ends.
    revision = convert_into(found.design, page, found.index, progress, originals)
    new = revision.schema.root.children[-1].model_copy(update={"region": old.region})
    new = inherit_ids(revision.schema.model_copy(update={"root": new}), page, old).root
    return revision.schema.model_copy(update={"root": apply(page.root, Graft((section,), (new,)))}), revision.assets


def _steadied(old: Node, new: Node, found: Notice) -> Node:
    is_same = is_untouched if old.id in found.faint and found.exports.is_exact(old) else Exports.is_part_at
    node = steadied(old, new, partial(is_same, found.exports, old))
    return node if old.inherits else with_fields_of(node, new, SEAT)


def _whole(old: Schema, found: Notice, taken: Taken, progress: Progress, originals: Originals) -> tuple[Schema, Files]:
    inserts = [node for node in old.root.children if node.design]
    own = old.model_copy(update={"root": with_children(old.root, [n for n in old.root.children if not n.design])})
    conversion = convert(found.design, progress, own, found.corrections, originals=originals)
    schema, files = adopt(old, conversion.schema, conversion.page.assets, taken)
    (root,) = renumbered([schema.root], {each.id for node in inserts for each in node.walk()})
    formers = {node.id: node for node in own.sections}
    for node in (each for each in root.walk() if each.id in formers):
        former = formers[node.id]
        same = _steadied(former, node, found) if is_near(former.box.width, node.box.width) else node
        same = with_fields_of(same, node, SEAT).model_copy(update={"region": former.region})
        root = apply(root, Graft((node.id,), (same,)))
    names = {node.region or "" for node in old.sections}
    for node in (each for each in root.walk() if each.region and each.id not in formers):
        names.add(name := unused_name(node.region or "", names))
        root = apply(root, Graft((node.id,), (node.model_copy(update={"region": name}),)))
    head = {"title": old.title, "language": old.language}
    return schema.model_copy(update={"root": with_children(root, [*root.children, *inserts]), **head}), files


def _named(node: Node, page: Schema, names: set[str]) -> Node:
    is_signed = any(mark in node.text.lower() for mark in SIGNATURES)
    if is_signed and all(each.role != "footer" for each in page.sections):
        node = node.model_copy(update={"role": "footer"})
    texts = sorted((each for each in node.walk() if each.runs), key=lambda each: each.role != "heading")
    stem = node.role if node.role == "footer" else next(filter(None, (slug(each.text) for each in texts)), "gallery")
    return node.model_copy(
        update={"region": unused_name(stem, {*names, *(each.region or "" for each in page.sections)})}
    )


def _with_title(old: Schema, new: Schema) -> Schema:
    """A title that was the headline goes on being that."""
    before, after = (next((node.text for node in each.root.walk() if node.level == 1), None) for each in (old, new))
    return new.model_copy(update={"title": after}) if after and before == old.title else new


def _with_tokens_changed(old: Schema, new: Schema) -> Schema:
    new = new.model_copy(update={"root": with_new_grounds(old, new.root)})
    values, tokens = recoloured(old, new)
    new = new.model_copy(update={"root": renamed(new.root, tokens), "colours": new.colours | values})
    return new.model_copy(update={"root": with_steady_texts(old, new)})


def _with_pictures_in_place(old: Schema, new: Schema) -> Schema:
    """A picture is known by its place, so that moves with the node that shows it."""
    before, assets = {node.id: node for node in old.root.walk()}, dict(new.assets)
    for node in new.root.walk():
        name, former = node.asset or node.paint.backdrop or "", before.get(node.id)
        source = old.assets.get(name)
        if former and source and name in (former.asset, former.paint.backdrop) and source.box.share_in(former.box):
            box = source.box.moved(node.box.left - former.box.left, node.box.top - former.box.top)
            assets[name] = source.model_copy(update={"box": box})
    return new.model_copy(update={"assets": assets})
