import { commands, type ExtensionContext, type Uri, window } from "vscode";
import { generate } from "./commands/generate";
import { setUp } from "./commands/setUp";
import { autostart } from "./server/autostart";
import { Installation } from "./server/installation";
import { Server } from "./server/server";
import { showFailure } from "./ui/failures";
import { Status } from "./ui/status";

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Tracewind", { log: true });
  const status = new Status();
  const installation = new Installation(context, log);
  const server = new Server(installation, status, log);

  // These ids differ from the server's commands, which the language client registers itself.
  const handlers: Record<string, (resource?: Uri) => unknown> = {
    "tracewind.generateFromDesign": () => generate(server),
    "tracewind.generateFromImage": (image) => generate(server, image),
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
  const registered = Object.entries(handlers).map(([id, handler]) =>
    commands.registerCommand(id, async (resource?: Uri) => {
      try {
        await handler(resource);
      } catch (error) {
        showFailure(error, log);
      }
    }),
  );
  context.subscriptions.push(...registered, autostart(server), { dispose: () => server.stop() }, status, log);
}
