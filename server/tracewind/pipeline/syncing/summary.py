"""Say in one line what an update does."""

from collections.abc import Collection, Sequence

from tracewind.align.alignment import Base
from tracewind.core.order import unmoved
from tracewind.core.record import Record
from tracewind.pipeline.linking import Link


def summary(link: Link, after: Record, tokens: Collection[str], conflicts: int, notes: Sequence[str]) -> str:
    old, new = ({each.id: Base(each) for each in record.written} for record in (link.record, after))
    names = {name: base.name for name, base in (old | new).items()} | {
        each.id: each.name for each in link.alignment.sections
    }
    both = [name for name in new if name in old]
    stayed = unmoved(both, [*old].index, lambda name: -len(new[name].section.markup))
    has_models = any(base.section.author != "local" for base in old.values())
    changed = [name for name in both if old[name].tag.signature != new[name].tag.signature]
    deleted = {base.section.id for base in link.alignment.missing if base not in link.alignment.rivals.values()}
    groups = {
        "updated": [*(names[name] for name in changed if name not in deleted), *tokens],
        "added with the local engine" if has_models else "added": [names[name] for name in new if name not in old],
        "moved": [names[name] for name in both if name not in stayed],
        "removed": [names[name] for name in old if name not in new],
        "changed in the design, but not in your page:": [names[name] for name in changed if name in deleted],
    }
    if not any(groups.values()) and _frame(link.record) != _frame(after):
        groups["updated"].append("the page around its sections")
    parts = [f"{verb} {', '.join(subjects)}" for verb, subjects in groups.items() if subjects]
    if not parts and not conflicts:
        was_open = link.record.has_conflicts and not after.has_conflicts
        parts = ["no conflict is left" if was_open else "no section has changed"]
    parts += [
        f"{conflicts} conflict{'s' * (conflicts > 1)} left as you have {'them' if conflicts > 1 else 'it'}"
    ] * bool(conflicts)
    text = "; ".join(parts)
    return ". ".join([text[0].upper() + text[1:], *notes])


def _frame(record: Record) -> list[str]:
    return [part for part in record.page if isinstance(part, str)]
