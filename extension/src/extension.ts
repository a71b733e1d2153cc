import { commands, type ExtensionContext, Uri, window } from "vscode";
import { Claude } from "./claude/claude";
import { checkPage } from "./commands/check";
import { setPageFont, setPageWidth } from "./commands/configure";
import { removeKey, setKey, testConnection } from "./commands/connection";
import { correct, removeCorrection } from "./commands/correct";
import {
  generate,
  generateFromPair,
  generateFromSelection,
  generateFromSketch,
  generateWithClaude,
} from "./commands/generate";
import { insert, insertPicked } from "./commands/insert";
import { changeAsOffered, regenerateSelection } from "./commands/regenerate";
import { setUp } from "./commands/setUp";
import { rebuildFromLayout, updateFromDesign } from "./commands/sync";
import { offerOnPasteAndDrop } from "./designs/transfers";
import { Conflicts } from "./editing/conflicts";
import { activePage, type Page, uncoverPage } from "./editing/page";
import { Previews } from "./preview/previews";
import { autostart } from "./server/autostart";
import { Installation } from "./server/installation";
import type { Change } from "./server/protocol";
import { Server } from "./server/server";
import { showFailure } from "./ui/failures";
import { Status } from "./ui/status";

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Tracewind", { log: true });
  const reportingFailure = async (work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      showFailure(error, log);
    }
  };
  const status = new Status();
  const installation = new Installation(context, log);
  const claude = new Claude(context);
  const server: Server = new Server(installation, status, log, claude, {
    // Lenses and code actions carry the server's commands, which by themselves show neither target nor failure.
    executeCommand: (command, all, next) =>
      all[0]?.uri
        ? reportingFailure(() => changeAsOffered(server, { command, argument: all[0] } as Change))
        : next(command, all),
  });
  const previews = new Previews({
    server,
    dist: Uri.joinPath(context.extensionUri, "extension/dist"),
    reportingFailure,
  });
  const conflicts = new Conflicts(server);
  const onPage = (command: (page: Page) => unknown) => async () => command(await activePage(server));

  // These ids differ from the server's commands, which the language client registers itself.
  const handlers: Record<string, (resource?: Uri, selected?: Uri[]) => unknown> = {
    "tracewind.generateFromDesign": () => generate(server),
    "tracewind.generateFromImage": (image, selected) => generateFromSelection(server, image, selected),
    "tracewind.generateFromPair": () => generateFromPair(server),
    "tracewind.generateWithClaude": (image) => generateWithClaude(server, image),
    "tracewind.generateFromSketch": (image) => generateFromSketch(server, image),
    "tracewind.regenerateSelection": onPage((page) => regenerateSelection(server, page)),
    "tracewind.regenerateWithClaude": onPage((page) => regenerateSelection(server, page, "claude")),
    "tracewind.acceptProposal": () => claude.reviews.decideActive(true),
    "tracewind.discardProposal": () => claude.reviews.decideActive(false),
    "tracewind.setApiKey": () => setKey(server),
    "tracewind.removeApiKey": () => removeKey(server),
    "tracewind.testConnection": () => testConnection(server),
    "tracewind.correctSelection": onPage(correct),
    "tracewind.removeCorrection": onPage(removeCorrection),
    "tracewind.setPageWidth": onPage(setPageWidth),
    "tracewind.setPageFont": onPage(setPageFont),
    "tracewind.insertFromDesign": onPage((page) => insertPicked(server, page)),
    "tracewind.updateFromDesign": onPage(updateFromDesign),
    "tracewind.rebuildFromLayout": () => rebuildFromLayout(server),
    "tracewind.showConflicts": (page) => conflicts.show(page),
    "tracewind.checkPage": onPage(checkPage),
    "tracewind.openPreview": async () => {
      await uncoverPage();
      const { editor } = await activePage(server);
      previews.open(editor.document.uri);
    },
    "tracewind.setUp": () => setUp(server),
    "tracewind.restart": async () => {
      await server.stop();
      await server.connect();
    },
    "tracewind.reinstall": async () => {
      await server.stop();
      await installation.retire();
      await server.connect();
    },
    "tracewind.showLog": () => log.show(),
  };
  context.subscriptions.push(
    ...Object.entries(handlers).map(([id, handler]) =>
      // Only the explorer sends a selection; an editor's title sends its group.
      commands.registerCommand(id, (resource?: Uri, more?: unknown) =>
        reportingFailure(() => handler(resource, Array.isArray(more) ? more : undefined)),
      ),
    ),
    offerOnPasteAndDrop(
      (page, at, source) => void reportingFailure(async () => insert(server, page, at, await source())),
    ),
    autostart(server),
    previews,
    conflicts,
    claude,
    { dispose: () => server.stop() },
    status,
    log,
  );
}
