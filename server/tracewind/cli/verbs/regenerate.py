"""`tracewind regenerate`."""

from functools import partial
from typing import Annotated

import typer

from tracewind.cli.verbs.engine import Cap, Concurrency, Engine, EngineOption, Model, NoCache, Timeout
from tracewind.cli.verbs.options import Debug, LinkedPage
from tracewind.model.access import Access

verbs = typer.Typer()


@verbs.command()
def regenerate(
    page: LinkedPage,
    region: Annotated[
        str | None, typer.Option(metavar="ID", help="The section's data-region name, unless the instruction names it.")
    ] = None,
    instruction: Annotated[str, typer.Option(metavar="TEXT", help="What to change. Needs the Claude engine.")] = "",
    force: Annotated[bool, typer.Option("--force", help="Replace the section even if you edited it.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show an instruction's diff.")] = False,
    engine: EngineOption = Engine.LOCAL,
    model: Model = Access.model,
    concurrency: Concurrency = Access.concurrency,
    cap: Cap = Access.cap,
    timeout: Timeout = Access.timeout,
    no_cache: NoCache = False,
    debug: Debug = False,
) -> None:
    """Write one section again, and leave the rest of the page as it is."""
    instruction = instruction.strip()
    if region is None and not instruction:
        raise typer.BadParameter("name the section to regenerate.", param_hint="--region")
    if dry_run and not instruction:
        raise typer.BadParameter("it shows the diff of an instruction, so give one.", param_hint="--dry-run")

    from tracewind.cli.reporting import run_job

    if engine is Engine.LOCAL:
        from tracewind.cli.linked import regenerate_section

        job = partial(regenerate_section, page, region or "", instruction, force=force)
    else:
        from tracewind.claude.options import Options
        from tracewind.cli.claude import instruct, rewrite_section

        options = Options(Access(model, concurrency, cap, timeout, not no_cache), instruction)
        if instruction:
            job = partial(instruct, page, region, options, force=force, dry_run=dry_run)
        else:
            job = partial(rewrite_section, page, region or "", options, force=force)
    if not run_job(page, job, debug=debug, prompts=bool(instruction)):
        raise typer.Exit(1)
