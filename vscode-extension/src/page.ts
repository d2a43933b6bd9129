// The web view's page. The pane's files come from the server, so the two always agree.

import { createHash } from "node:crypto";

import * as vscode from "vscode";

import type { Server } from "./server";

export async function loadPane(webview: vscode.Webview, server: Server, storage: vscode.Uri): Promise<void> {
  const files = await server.ask<Record<string, string>>("retablo/paneFiles");
  // Named for its contents, so that windows with different servers can share the storage.
  const folder = vscode.Uri.joinPath(
    storage,
    createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 16),
  );
  const write = ([name, text]: [string, string]) =>
    vscode.workspace.fs.writeFile(vscode.Uri.joinPath(folder, name), Buffer.from(text));
  await Promise.all(Object.entries(files).map(write));

  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  webview.html = page(
    `script-src ${webview.cspSource}; style-src ${webview.cspSource}`,
    `<link rel="stylesheet" href="${address("pane.css")}"><script type="module" src="${address("editor-main.js")}"></script>`,
    "",
  );
}

export function showFailure(webview: vscode.Webview, message: string): void {
  webview.html = page("", "", `<p>${message.replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</p>`);
}

function page(allowed: string, head: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allowed}">${head}</head>
<body>${body}</body>
</html>`;
}
