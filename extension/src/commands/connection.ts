import { window } from "vscode";
import { execute } from "../server/requests";
import type { Server } from "../server/server";
import { claudeSettings } from "../settings";
import { plainText } from "../ui/plainText";
import { withProgress } from "../ui/progress";
import { requireTrust } from "../ui/trust";

const PATIENCE_SECONDS = 30; // For a reply of one word.

export async function testConnection(server: Server): Promise<void> {
  requireTrust();
  await server.claude.account.use();
  const client = await server.connect();
  const settings = claudeSettings();
  const argument = { ...settings, timeout: Math.min(settings.timeout, PATIENCE_SECONDS) };
  const { summary } = await withProgress("Testing the connection", (progress) =>
    execute(client, "tracewind.checkConnection", argument, progress),
  );
  void window.showInformationMessage(plainText(`${summary}.`));
}

export async function setKey(server: Server): Promise<void> {
  await server.claude.account.askForKey();
  await testConnection(server);
}

export async function removeKey(server: Server): Promise<void> {
  const { origin, inheritedKey } = await server.claude.account.removeKey();
  await server.restartIfNeeded();
  const rest = inheritedKey && " The one in ANTHROPIC_API_KEY still applies.";
  void window.showInformationMessage(`No key is stored for ${origin} any more.${rest}`);
}
