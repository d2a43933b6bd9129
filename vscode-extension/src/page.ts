// A web view's page. The pane's files come from the server, so the two always agree.

import { createHash } from "node:crypto";

import * as vscode from "vscode";

import { writeAtomically } from "./files";
import type { Server } from "./server";

export class Pages implements vscode.Disposable {
  /** Where the running server's files are. */
  private folder: Promise<vscode.Uri> | undefined;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly storage: vscode.Uri,
  ) {
    this.listener = server.onStarted(() => (this.folder = undefined));
  }

  dispose(): void {
    this.listener.dispose();
  }

  /** The page is replaced only if it differs, as it does with a server of another version. */
  async load(webview: vscode.Webview): Promise<void> {
    const folder = await (this.folder ??= this.unpack());
    const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
    webview.options = { enableScripts: true, localResourceRoots: [folder] };
    webview.html = page(
      `script-src ${webview.cspSource}; style-src ${webview.cspSource}`,
      `<link rel="stylesheet" href="${address("pane.css")}"><script type="module" src="${address("editor-main.js")}"></script>`,
      "",
    );
  }

  private async unpack(): Promise<vscode.Uri> {
    const files = await this.server.paneFiles();
    // Named for its contents and written atomically, so that windows can share the storage.
    const digest = createHash("sha256").update(JSON.stringify(files)).digest("hex");
    const folder = vscode.Uri.joinPath(this.storage, digest.slice(0, 16));
    const write = ([name, text]: [string, string]) =>
      writeAtomically(vscode.Uri.joinPath(folder, name), Buffer.from(text));
    await Promise.all(Object.entries(files).map(write));
    return folder;
  }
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
