"""The `tracewind/propose` request: where a design's page could go in its project."""

import asyncio
from pathlib import Path

from tracewind.deliver.destination import StackName
from tracewind.deliver.source_tree import route_folders
from tracewind.deliver.workspace import Workspace
from tracewind.lsp.arguments import Arguments, validated
from tracewind.lsp.documents import path_of, workspace_of
from tracewind.lsp.server import Server
from tracewind.pipeline.projects import package_of
from tracewind.pipeline.stacks.proposing import project_stack, proposed_page

ROUTED_FRAMEWORKS = ("next", "nuxt")
ROUTE_FILES = ("page", "index")


class Propose(Arguments):
    design: str


async def propose(server: Server, params: object) -> object:
    """The project's own stack first."""
    design = path_of(validated(Propose, "tracewind/propose", params).design)
    workspace = workspace_of(server, design)

    def pages() -> list[dict[str, str | None]]:
        stacks: list[StackName] = [project_stack(design, workspace), "html"]
        return [_described(each, proposed_page(design, each, workspace), workspace) for each in dict.fromkeys(stacks)]

    return {"pages": await asyncio.to_thread(pages)}


def _described(stack: StackName, page: Path, workspace: Workspace) -> dict[str, str | None]:
    package = package_of(page, workspace) if stack != "html" else None
    framework = package.framework if package else None
    route = _route(page) if framework in ROUTED_FRAMEWORKS else None
    return {"uri": page.as_uri(), "stack": stack, "framework": framework, "route": route}


def _route(page: Path) -> str:
    return "/" + "/".join([*route_folders(page)[1:], *[page.stem] * (page.stem not in ROUTE_FILES)])
