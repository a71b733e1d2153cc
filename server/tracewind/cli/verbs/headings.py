"""List the commands under headings, which typer does only in its boxed style of help, and find those of two words."""

from collections import defaultdict
from typing import Any

from typer.core import TyperGroup

RESEARCH = "Research"


class HeadedGroup(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        """`data pairs` cannot be a subcommand, since `data` takes arguments itself."""
        name = " ".join(args[:2])
        return super().resolve_command(ctx, [name, *args[2:]] if name in self.commands else args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        room = formatter.width - 6 - max(map(len, self.commands))  # Less the indent and the gaps.
        rows = defaultdict[str, list[tuple[str, str]]](list, Commands=[])
        for name, command in self.commands.items():
            heading = RESEARCH if getattr(command, "rich_help_panel", None) == RESEARCH else "Commands"
            rows[heading].append((name, command.get_short_help_str(room)))
        for heading, listed in rows.items():
            with formatter.section(heading):
                formatter.write_dl(listed)
