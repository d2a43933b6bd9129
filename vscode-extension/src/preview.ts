// The preview beside the editor. It follows the active file and carries the pane's messages.

import * as vscode from "vscode";

import type { FromHost, FromPane } from "../../server/src/preview/pane/protocol";
import { isServed } from "./languages";
import { loadPane, showFailure } from "./page";
import type { Server } from "./server";

const VIEW_TYPE = "retablo.pane";
const LAST_SHOWN = "lastShown";

export class Preview implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private shown: vscode.Uri | undefined;
  /** The line that the pane last sent the cursor to, until the cursor leaves it. */
  private revealed: number | undefined;
  private readonly listeners: vscode.Disposable[];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.listeners = [
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => this.restore(panel),
      }),
      vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()),
      // A document is opened anew when its language is chosen, as in a new tab.
      vscode.workspace.onDidOpenTextDocument(() => this.followEditor()),
      vscode.window.onDidChangeTextEditorSelection((change) => this.followCursor(change)),
      server.onChanged(() => this.post({ type: "changed" })),
      server.onStarted(() => {
        this.post({ type: "restarted" });
        void this.load();
      }),
    ];
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  async open(uri: vscode.Uri | undefined): Promise<void> {
    const document =
      uri instanceof vscode.Uri
        ? await vscode.workspace.openTextDocument(uri)
        : vscode.window.activeTextEditor?.document;
    if (!document || !isServed(document)) {
      void vscode.window.showInformationMessage("Open a .ips, .motion or .mesa file to preview it.");
      return;
    }
    if (this.panel) {
      const wouldHideEditor = this.panel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
      this.panel.reveal(wouldHideEditor ? vscode.ViewColumn.Beside : undefined, true);
      this.show(document.uri);
      return;
    }
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    // Kept while hidden, so that coming back shows the picture at once. It asks for nothing meanwhile.
    await this.adopt(
      vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", place, { retainContextWhenHidden: true }),
      document.uri,
    );
  }

  private async restore(panel: vscode.WebviewPanel): Promise<void> {
    const last = this.context.workspaceState.get<string>(LAST_SHOWN);
    if (last && !this.panel) await this.adopt(panel, vscode.Uri.parse(last));
    else panel.dispose();
  }

  private async adopt(panel: vscode.WebviewPanel, uri: vscode.Uri): Promise<void> {
    this.panel = panel;
    panel.onDidDispose(() => (this.panel = undefined));
    panel.onDidChangeViewState(() => this.post({ type: "visible", visible: panel.visible }));
    panel.webview.onDidReceiveMessage((message: FromPane) => this.receive(message));
    this.show(uri);
    await this.load();
  }

  /** The page is replaced only if it differs, as it does with a server of another version. */
  private async load(): Promise<void> {
    const webview = this.panel?.webview;
    if (!webview) return;
    try {
      await loadPane(webview, this.server, this.context.globalStorageUri);
    } catch (error) {
      if (this.panel) showFailure(webview, (error as Error).message);
    }
  }

  private show(uri: vscode.Uri): void {
    this.shown = uri;
    if (this.panel) this.panel.title = `Preview ${uri.path.split("/").at(-1)}`;
    const cursor = editorOf(uri)?.selection.active;
    this.post({ type: "show", work: uri.toString(), line: cursor ? cursor.line + 1 : null });
    void this.context.workspaceState.update(LAST_SHOWN, uri.toString());
  }

  private followEditor(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (this.panel && document && isServed(document)) this.show(document.uri);
  }

  private followCursor({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    if (textEditor.document.uri.toString() !== this.shown?.toString()) return;
    const line = textEditor.selection.active.line + 1;
    // A selection that `reveal` made must not seek the pane that asked for it.
    if (kind === vscode.TextEditorSelectionChangeKind.Command && line === this.revealed) return;
    this.revealed = undefined;
    this.post({ type: "cursor", line });
  }

  private async receive(message: FromPane): Promise<void> {
    if (message.type === "ready" && this.shown) this.show(this.shown);
    if (message.type === "reveal") {
      this.revealed = message.line;
      await reveal(vscode.Uri.parse(String(message.work)), message.line);
    }
    if (message.type !== "view") return;
    const { id, work, request } = message;
    try {
      this.post({ type: "answer", id, result: await this.server.ask("retablo/view", { uri: work, request }) });
    } catch (error) {
      this.post({ type: "answer", id, error: (error as Error).message });
    }
  }

  private post(message: FromHost): void {
    void this.panel?.webview.postMessage(message);
  }
}

function editorOf(uri: vscode.Uri): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find((editor) => editor.document.uri.toString() === uri.toString());
}

/** Goes to a line, counted from 1, in the editor that already shows it if there is one. */
async function reveal(uri: vscode.Uri, line: number): Promise<void> {
  const viewColumn = editorOf(uri)?.viewColumn ?? vscode.ViewColumn.One;
  const editor = await vscode.window.showTextDocument(uri, { viewColumn });
  const start = new vscode.Position(line - 1, 0);
  editor.selection = new vscode.Selection(start, start);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
