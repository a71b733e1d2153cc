import { commands, window } from "vscode";
import type { Server } from "../server/server";

export async function setUp(server: Server): Promise<void> {
  await server.connect();
  void window.showInformationMessage("Tracewind is ready.", "Generate from design").then((choice) => {
    if (choice) void commands.executeCommand("tracewind.generateFromDesign");
  });
}
