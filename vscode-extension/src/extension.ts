// Wires the server and the previews into the editor.

import * as vscode from "vscode";

import { registerExports } from "./exporting";
import { Previews } from "./previews";
import { Server } from "./server";
import { registerStarters } from "./starters";
import { showStatus } from "./status";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (running = new Server(context));
  const previews = new Previews(context, server);
  // `retablo.preview` is the server's own command, which the client library registers.
  const commands: Record<string, (asked: unknown) => unknown> = {
    "retablo.openPreview": async (asked) => void (await previews.open(asked)),
    "retablo.openPinnedPreview": (asked) => previews.openPinned(asked),
    "retablo.pinPreview": () => previews.pin(),
    "retablo.unpinPreview": () => previews.unpin(),
    "retablo.restartServer": () => server.restart(),
    "retablo.showLog": () => server.showLog(),
  };
  context.subscriptions.push(
    previews,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
    ...registerExports(server, previews),
    ...registerStarters(context, previews),
    ...showStatus(server),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
