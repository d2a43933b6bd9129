// The preview beside the editor. It follows the active file and carries the pane's messages.

import * as vscode from "vscode";

import type { FromHost, FromPane, Request } from "../../server/src/preview/pane/protocol";
import type { Question, Questions, Span } from "../../server/src/preview/pane/questions";
import { isCompiled, isServed } from "./languages";
import { loadPane, showFailure } from "./page";
import { save } from "./saving";
import type { Server } from "./server";
import { cursorOf, editorOf, Texts } from "./texts";

const VIEW_TYPE = "retablo.pane";
const LAST_SHOWN = "lastShown";
const ACTIVATION_MS = 3000;

export class Preview implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private shown: vscode.Uri | undefined;
  private isReady = false;
  /** Counts the pages that have loaded. Each numbers its requests afresh, so none may hear another's answers. */
  private page = 0;
  /** The seed to turn to once the pane is ready. */
  private awaitedSeed: number | undefined;
  private readonly texts = new Texts();
  private readonly listeners: vscode.Disposable[];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.listeners = [
      this.texts,
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => this.restore(panel),
      }),
      vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()),
      // A document is opened anew when its language is chosen, as in a new tab.
      vscode.workspace.onDidOpenTextDocument((opened) => {
        if (opened === vscode.window.activeTextEditor?.document) this.followEditor();
      }),
      vscode.window.onDidChangeTextEditorSelection((change) => this.followCursor(change)),
      server.onChanged(() => this.post({ type: "changed" })),
      server.onShowSeed(({ uri, seed }) => void this.showSeed(uri, seed)),
      server.onStarted(() => {
        this.post({ type: "restarted" });
        void this.load();
      }),
    ];
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  async open(asked: vscode.Uri | undefined): Promise<void> {
    const uri = await previewable(asked instanceof vscode.Uri ? asked : vscode.window.activeTextEditor?.document.uri);
    if (!uri) {
      void vscode.window.showInformationMessage("Open a .ips, .iprop, .motion or .mesa file to preview it.");
      return;
    }
    if (this.panel) {
      const wouldHideEditor = this.panel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
      this.panel.reveal(wouldHideEditor ? vscode.ViewColumn.Beside : undefined, true);
      this.show(uri);
      return;
    }
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    // Kept while hidden, so that coming back shows the picture at once. It asks for nothing meanwhile.
    await this.adopt(
      vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", place, { retainContextWhenHidden: true }),
      uri,
    );
  }

  private async showSeed(uri: vscode.Uri, seed: number): Promise<void> {
    await this.open(uri);
    if (this.isReady) this.post({ type: "seed", seed });
    else this.awaitedSeed = seed;
  }

  private async restore(panel: vscode.WebviewPanel): Promise<void> {
    const last = this.context.workspaceState.get<string>(LAST_SHOWN);
    if (last && !this.panel) await this.adopt(panel, vscode.Uri.parse(last));
    else panel.dispose();
  }

  private async adopt(panel: vscode.WebviewPanel, uri: vscode.Uri): Promise<void> {
    this.panel = panel;
    this.isReady = false;
    panel.onDidDispose(() => {
      this.leave();
      this.panel = this.shown = undefined;
    });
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
    if (uri.toString() !== this.shown?.toString()) this.leave();
    this.shown = uri;
    if (this.panel) this.panel.title = `Preview ${uri.path.split("/").at(-1)}`;
    const editor = editorOf(uri);
    this.post({ type: "show", work: uri.toString(), cursor: editor ? cursorOf(editor, uri) : null });
    void this.context.workspaceState.update(LAST_SHOWN, uri.toString());
  }

  /** Takes back what the pane had the editors show. */
  private leave(): void {
    this.texts.clearMarks();
    this.texts.dismissGuest();
    if (this.shown) this.ask(this.shown.toString(), { type: "leave", seed: null }).catch(() => {});
  }

  /** A part that the pane went into is edited with the whole prop still on show. */
  private followEditor(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (this.panel && document && isServed(document) && !this.texts.isGuest(document.uri)) this.show(document.uri);
  }

  private followCursor(change: vscode.TextEditorSelectionChangeEvent): void {
    const isVisit = this.texts.isVisit(change);
    if (!this.shown || !isServed(change.textEditor.document) || this.texts.isEcho(change)) return;
    this.post({ type: "cursor", cursor: cursorOf(change.textEditor, this.shown), isVisit });
  }

  private async receive(message: FromPane): Promise<void> {
    switch (message.type) {
      case "ready":
        this.isReady = true;
        this.page++;
        this.texts.clearMarks();
        this.post({ type: "visible", visible: this.panel?.visible ?? false });
        if (this.shown) this.show(this.shown);
        if (this.awaitedSeed !== undefined) this.post({ type: "seed", seed: this.awaitedSeed });
        this.awaitedSeed = undefined;
        return;
      case "reveal":
        return this.reveal(vscode.Uri.parse(String(message.work)), message.span, message.focus);
      case "mark":
        if (this.shown?.toString() === message.work) this.texts.mark(this.shown, message.spans, message.follow);
        return;
      case "playing":
        if (this.shown?.toString() === message.work) this.texts.markPlaying(this.shown, message.lines);
        return;
    }
    const page = this.page;
    const outcome = await this.answer(message).then(
      (result) => ({ result }),
      (error: Error) => ({ error: error.message }),
    );
    if (page === this.page) this.post({ type: "answer", id: message.id, ...outcome });
  }

  /**
   * VS Code learns of a click in a web view a moment late, and then makes it the active editor.
   * The focus can be handed to the text only after that.
   */
  private reveal(work: vscode.Uri, span: Span, focus: boolean): void {
    const panel = this.panel;
    this.texts.reveal(work, span, focus && panel?.active === true);
    if (!focus || !panel || panel.active) return;
    const listener = panel.onDidChangeViewState(() => {
      listener.dispose();
      if (panel.active) this.texts.reveal(work, span, true);
    });
    setTimeout(() => void listener.dispose(), ACTIVATION_MS);
  }

  private async answer(request: Request): Promise<unknown> {
    if (request.type === "gallery") throw new Error("An editor has no gallery.");
    const work = String(request.work);
    if (request.type === "ask") return this.ask(work, request.question);
    return save(vscode.Uri.parse(work), request.question.name, async (name) => {
      const question = { ...request.question, name };
      return (await this.ask<Questions["export"]["answer"]>(work, question)).files;
    });
  }

  private ask<Answer>(uri: string, question: Question): Promise<Answer> {
    return this.server.ask("retablo/ask", { uri, question });
  }

  private post(message: FromHost): void {
    void this.panel?.webview.postMessage(message);
  }
}

async function previewable(uri: vscode.Uri | undefined): Promise<vscode.Uri | undefined> {
  return uri && (isCompiled(uri) || isServed(await vscode.workspace.openTextDocument(uri))) ? uri : undefined;
}
