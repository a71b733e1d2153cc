"""Pages in React, Next.js and Vue, printed from one that was converted to HTML, so that none is converted again."""

import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from example_page import record_of
from tracewind.cli.linked import linked_page
from tracewind.core.record import parse_record, print_record
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.output import Output
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.stacks.printing import in_stack

PAGES = {"react": "src/pages/HomePage.tsx", "next": "src/app/home/page.tsx", "vue": "src/views/HomeView.vue"}
every_stack = pytest.mark.parametrize("stack", PAGES)
both_dialects = pytest.mark.parametrize("stack", ["next", "vue"])


@dataclass
class App:
    root: Path
    stack: str

    @property
    def page(self):
        return self.root / PAGES[self.stack]

    @property
    def destination(self):
        return Destination.of(self.page)

    @property
    def link(self):
        return linked_page(self.page)

    @property
    def texts(self):
        return {path: path.read_bytes().decode() for path in sorted(self.root.glob(f"src/**/*{self.page.suffix}"))}

    def file_with(self, words):
        return next(path for path, text in self.texts.items() if words in text and path != self.page)

    def edit(self, beside, old, new):
        """In the component that holds those words. Each may be a pair: for React, and for Vue."""
        beside, old, new = (
            each[self.stack == "vue"] if isinstance(each, tuple) else each for each in (beside, old, new)
        )
        path = self.file_with(beside)
        assert old in self.texts[path]
        path.write_bytes(self.texts[path].replace(old, new, 1).encode())
        return path

    def moved_in(self, record):
        """The HTML page's record, with the paths that this page has."""
        text = print_record(record).replace("home.assets/", f"{self.destination.assets_from_page}/")
        design = relative_path(self.root / "home.png", self.destination.components)
        return parse_record(text.encode(), "home").with_design(0, path=design)

    def updated(self, update):
        link = self.link
        record = self.moved_in(update.record).model_copy(update={"stack": link.record.stack})
        return replace(update, link=link, record=record, copies={})


def app_from(site, root, stack):
    app = App(root, stack)
    app.page.parent.mkdir(parents=True)
    (root / "package.json").write_text(json.dumps({"dependencies": {stack: "*"}}))
    shutil.copy(site / "home.png", root / "home.png")
    assets = Path(shutil.copytree(site / "home.assets", app.destination.assets))
    sheets = {path.name: path.read_bytes() for path in assets.glob("*.css")}
    output = in_stack(Output(app.moved_in(record_of(site)), sheets), app.destination, Workspace(root))
    record = {app.destination.record: print_record(output.record).encode()}
    for path, data in {**output.components, **record, app.page: output.page_text.encode()}.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return app
