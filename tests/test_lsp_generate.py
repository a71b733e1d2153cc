import asyncio

import pytest
import pytest_asyncio
from lsprotocol import types

from built_by_hand import files_under
from lsp_client import REQUEST_CANCELLED, REQUEST_FAILED, failure, running_editor
from tracewind.core.progress import Stage
from tracewind.core.record import parse_record

pytestmark = pytest.mark.asyncio(loop_scope="module")

GENERATE = "tracewind.generate"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_editor():
    capabilities = types.ClientCapabilities(window=types.WindowClientCapabilities(work_done_progress=True))
    async with running_editor(capabilities) as editor:
        yield editor


@pytest.fixture
def editor(shared_editor):
    shared_editor.reset()
    return shared_editor


@pytest.fixture
def design(design_file):
    return {"design": design_file.as_uri()}


@pytest.fixture
def page(tmp_path):
    return tmp_path / "home.html"


def last_text(editor):
    (edit,) = editor.edits[-1][-1].edits
    return edit.new_text


async def test_the_server_offers_the_command_and_syncs_whole_documents(editor):
    capabilities = editor.initialized.capabilities
    assert GENERATE in capabilities.execute_command_provider.commands
    assert capabilities.text_document_sync.change == types.TextDocumentSyncKind.Full


async def test_a_new_page_comes_as_an_edit_and_the_rest_goes_to_disk(editor, design, page, tmp_path):
    result = await editor.execute(GENERATE, design)
    assert result["page"] == page.as_uri()
    assert result["summary"].startswith("home.html: ")
    ((create, fill),) = editor.edits
    assert (create.kind, create.uri, fill.text_document.uri) == ("create", page.as_uri(), page.as_uri())
    assert "Plan less, ship more" in last_text(editor)
    assert not page.exists()
    assert (tmp_path / "home.assets/styles.css").is_file()
    assert parse_record((tmp_path / "home.tracewind.json").read_bytes(), "").page_text == last_text(editor)


@pytest.mark.parametrize("token", [None, "ours", 0])
async def test_progress_names_every_stage(editor, design, token):
    await editor.execute(GENERATE, design, token=token)
    tokens, (begin, *reports, end) = zip(*editor.progress, strict=True)
    assert len(editor.created_tokens) == (token is None)
    assert set(tokens) == (set(editor.created_tokens) or {token})
    assert (begin["kind"], begin["cancellable"], end["kind"]) == ("begin", True, "end")
    assert [report["message"] for report in reports] == [stage.value for stage in Stage]


async def test_a_client_without_progress_gets_none(design):
    async with running_editor(types.ClientCapabilities()) as plain:
        await plain.execute(GENERATE, design)
        assert (len(plain.edits), plain.progress, plain.created_tokens) == (1, [], [])


async def test_a_client_that_takes_only_plain_changes_gets_an_empty_file_to_fill(design, page, tmp_path):
    capabilities = types.ClientCapabilities(workspace=types.WorkspaceClientCapabilities(apply_edit=True))
    async with running_editor(capabilities) as plain:
        plain.accepts_edits = False
        await failure(plain.execute(GENERATE, design))
        assert set(files_under(tmp_path)) == {"home.png"}

        plain.accepts_edits = True
        await plain.execute(GENERATE, design)
        (edit,) = plain.edits[-1][page.as_uri()]
        assert "Plan less, ship more" in edit.new_text
        assert page.read_bytes() == b""


async def test_a_byte_order_mark_in_the_buffer_is_no_edit(editor, design, page):
    await editor.execute(GENERATE, design)
    editor.open(page.as_uri(), "\ufeff" + last_text(editor))
    await editor.execute(GENERATE, design)
    assert len(editor.edits) == 2


async def test_without_a_workspace_a_design_from_elsewhere_stays_within_reach(editor, design, tmp_path):
    page = tmp_path / "site/index.html"
    await editor.execute(GENERATE, design | {"output": page.as_uri()})
    page.write_text(last_text(editor))
    (linked,) = (await editor.request("tracewind/link", {"uri": page.as_uri()}))["designs"]
    assert linked["uri"] == (tmp_path / "site/index.designs/home.png").as_uri()


@pytest.mark.parametrize("how", ["request", "progress"])
async def test_a_cancel_stops_the_work(editor, design, tmp_path, tmp_path_factory, how):
    def cancel(token, value):
        if value.get("message") == Stage.READ.value:
            editor.cancel_request("job") if how == "request" else editor.cancel_progress(token)

    editor.on_progress = cancel
    assert (await failure(editor.execute(GENERATE, design, token="first", request_id="job"))).code == REQUEST_CANCELLED

    # Jobs run in turn, so once another is done, the cancelled one can do no more.
    editor.on_progress = lambda *_: None
    other = (tmp_path_factory.mktemp("other") / "other.html").as_uri()
    await editor.execute(GENERATE, design | {"output": other})
    assert [changes[0].uri for changes in editor.edits] == [other]
    assert set(files_under(tmp_path)) == {"home.png"}
    first = [value.get("message", value["kind"]) for token, value in editor.progress if token == "first"]
    assert first[-1] == "end"
    assert Stage.WRITE.value not in first


async def test_a_cancel_after_the_edit_is_too_late_to_leave_half_a_page(editor, design, page, tmp_path):
    editor.on_edit = lambda: editor.cancel_request("late")
    assert (await editor.execute(GENERATE, design, request_id="late"))["page"] == page.as_uri()
    assert (tmp_path / "home.tracewind.json").is_file()


async def test_a_refused_edit_leaves_the_earlier_files_whole(editor, design, page, tmp_path):
    await editor.execute(GENERATE, design)
    page.write_bytes(last_text(editor).encode())
    before = files_under(tmp_path)
    editor.accepts_edits = False
    error = await failure(editor.execute(GENERATE, design | {"scale": 2}))
    assert (error.code, error.data) == (REQUEST_FAILED, None)
    assert "refused the edit" in error.message
    assert files_under(tmp_path) == before


async def test_the_users_page_is_replaced_only_by_force(editor, design, page):
    page.write_bytes("one\r\ntwo\u2028😀".encode())
    error = await failure(editor.execute(GENERATE, design))
    assert (error.code, error.data, editor.edits) == (REQUEST_FAILED, {"reason": "exists"}, [])

    await editor.execute(GENERATE, design | {"force": True})
    ((change,),) = editor.edits
    assert change.edits[0].range == types.Range(types.Position(0, 0), types.Position(1, 6))
    assert last_text(editor).startswith("<!doctype html>\r\n")


async def test_an_open_page_gets_a_versioned_edit_under_the_clients_uri(editor, design, page):
    await editor.execute(GENERATE, design)
    page.touch()  # As VS Code leaves a page that it has created and not yet saved.
    uri = page.as_uri().replace("home.html", "%68ome.html")
    editor.open(uri, last_text(editor), version=7)
    assert (await editor.execute(GENERATE, design))["page"] == uri
    (change,) = editor.edits[-1]
    assert (change.text_document.uri, change.text_document.version) == (uri, 7)


async def test_typing_during_the_work_is_kept(editor, design, page, tmp_path):
    editor.open(page.as_uri(), "")
    editor.on_progress = lambda _, value: (
        value.get("message") == Stage.READ.value and editor.change(page.as_uri(), "mine", 2)
    )
    error = await failure(editor.execute(GENERATE, design))
    assert "unsaved edits" in error.message
    assert (error.data, editor.edits) == ({"reason": "exists"}, [])
    assert set(files_under(tmp_path)) == {"home.png"}


async def test_one_page_is_generated_once_at_a_time(editor, design):
    first, second = await asyncio.gather(editor.execute(GENERATE, design), failure(editor.execute(GENERATE, design)))
    assert "summary" in first
    assert "already being worked on" in second.message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "0 arguments"),
        (["home.png"], "bad argument"),
        ([{}], "bad design"),
        ([{"design": "untitled:Untitled-1"}], "not the URI of a file"),
        ([{"design": "file:///a.png", "force": "no"}], "bad force"),
    ],
)
async def test_bad_arguments_get_one_clear_line(editor, arguments, words):
    error = await failure(editor.execute(GENERATE, *arguments))
    assert (error.code, error.data) == (REQUEST_FAILED, None)
    assert words in error.message


async def test_a_bad_design_gets_one_clear_line(editor, design, design_file):
    design_file.write_bytes(b"")
    error = await failure(editor.execute(GENERATE, design))
    assert (error.code, error.message) == (REQUEST_FAILED, f"{design_file} is empty. Export the design again.")
