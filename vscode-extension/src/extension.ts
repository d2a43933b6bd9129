// Wires the server and the preview into the editor.

import * as vscode from "vscode";

import { Preview } from "./preview";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const started = new Server(context);
  const preview = new Preview(context, started);
  server = started;
  context.subscriptions.push(
    preview,
    // `retablo.preview` is the server's own command, which the client library registers.
    vscode.commands.registerCommand("retablo.openPreview", (uri?: vscode.Uri) => preview.open(uri)),
    vscode.commands.registerCommand("retablo.restartServer", () => started.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("retablo.server.path")) void started.restart();
    }),
  );
  await started.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
