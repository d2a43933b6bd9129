// One web view with a pane in it. It carries the pane's messages to the server and the text editors.

import * as vscode from "vscode";

import type { FromHost, FromPane, Request } from "../../server/src/preview/pane/protocol";
import type { Lens, Options, Question, Span } from "../../server/src/preview/pane/questions";
import { isSame, isServed, nameOf } from "./languages";
import { type Pages, showFailure } from "./page";
import { save } from "./saving";
import type { Server } from "./server";
import { cursorOf, editorOf, Texts } from "./texts";

const ACTIVATION_MS = 3000;

/** A follower turns to the active editor's file, a pinned one stays, and a viewer is a binary file's own tab. */
export type Role = "follower" | "pinned" | "viewer";

/** What decides a picture. */
export type Wish = Options & { at?: number | null; lens?: Lens };

export interface Surroundings {
  server: Server;
  pages: Pages;
  /** Whether this is the one of its work's panes that the editor's hints, warnings and cursor go with. */
  leads: (panel: Panel) => boolean;
}

export class Panel {
  /** That of the picture on show. */
  wish: Wish | undefined;
  readonly texts = new Texts();
  /** What the page is to be told once it listens, or `undefined` from then on. */
  private backlog: FromHost[] | undefined = [];
  /** Counts the pages that have loaded. Each numbers its requests afresh, so none may hear another's answers. */
  private page = 0;
  private isClosed = false;

  constructor(
    readonly view: vscode.WebviewPanel,
    public work: vscode.Uri,
    public role: Role,
    private readonly around: Surroundings,
  ) {
    const listeners = [
      this.texts,
      view.onDidChangeViewState(() => this.post({ type: "visible", visible: view.visible })),
      view.webview.onDidReceiveMessage((message: FromPane) => this.receive(message)),
      around.server.onChanged(() => this.refresh()),
      around.server.onStarted(() => {
        this.post({ type: "restarted" });
        void this.load();
      }),
      vscode.window.onDidChangeTextEditorSelection((change) => this.followCursor(change)),
    ];
    view.onDidDispose(() => {
      this.isClosed = true;
      this.leave();
      for (const listener of listeners) listener.dispose();
    });
    this.show(work);
  }

  async load(): Promise<void> {
    try {
      await this.around.pages.load(this.view.webview);
    } catch (error) {
      if (!this.isClosed) showFailure(this.view.webview, (error as Error).message);
    }
  }

  show(work: vscode.Uri, role = this.role): void {
    if (!isSame(work, this.work)) this.leave();
    [this.work, this.role] = [work, role];
    if (role !== "viewer") this.view.title = `${role === "pinned" ? "Pinned" : "Preview"} ${nameOf(work)}`;
    const editor = editorOf(work);
    const cursor = editor && this.around.leads(this) ? cursorOf(editor, work) : null;
    this.post({ type: "show", work: work.toString(), cursor, isPinned: role === "pinned" });
  }

  refresh(): void {
    this.post({ type: "changed" });
  }

  /** Unlike other news, this is kept for a page that is still loading. */
  tell(message: FromHost): void {
    if (this.backlog) this.backlog.push(message);
    else this.post(message);
  }

  /** Takes back what the pane had the editors show. */
  private leave(): void {
    this.wish = undefined;
    this.texts.clearMarks();
    this.texts.dismissGuest();
    this.ask(this.work, { type: "leave", seed: null }).catch(() => {});
  }

  private followCursor(change: vscode.TextEditorSelectionChangeEvent): void {
    const { document } = change.textEditor;
    const isVisit = this.texts.isVisit(change);
    if (!isServed(document) || this.texts.isEcho(change) || !this.around.leads(this)) return;
    if (this.role !== "follower" && !isSame(document.uri, this.work) && !this.texts.isGuest(document.uri)) return;
    this.post({ type: "cursor", cursor: cursorOf(change.textEditor, this.work), isVisit });
  }

  private async receive(message: FromPane): Promise<void> {
    switch (message.type) {
      case "ready":
        return this.greet();
      case "reveal":
        return this.reveal(vscode.Uri.parse(String(message.work)), message.span, message.focus);
      case "mark":
        if (this.work.toString() === message.work) this.texts.mark(this.work, message.spans, message.follow);
        return;
      case "playing":
        if (this.work.toString() !== message.work) return;
        return this.texts.markPlaying(this.work, this.around.leads(this) ? message.lines : []);
    }
    const page = this.page;
    const outcome = await this.answer(message).then(
      (result) => ({ result }),
      (error: Error) => ({ error: error.message }),
    );
    if (page === this.page) this.post({ type: "answer", id: message.id, ...outcome });
  }

  private greet(): void {
    const backlog = this.backlog ?? [];
    this.backlog = undefined;
    this.page++;
    this.texts.clearMarks();
    this.post({ type: "visible", visible: this.view.visible });
    this.show(this.work);
    for (const message of backlog) this.post(message);
  }

  /**
   * VS Code learns of a click in a web view a moment late, and then makes it the active editor.
   * The focus can be handed to the text only after that.
   */
  private reveal(work: vscode.Uri, span: Span, focus: boolean): void {
    const { view } = this;
    this.texts.reveal(work, span, focus && view.active);
    if (!focus || view.active) return;
    const listener = view.onDidChangeViewState(() => {
      listener.dispose();
      if (view.active) this.texts.reveal(work, span, true);
    });
    setTimeout(() => void listener.dispose(), ACTIVATION_MS);
  }

  private async answer(request: Request): Promise<unknown> {
    if (request.type === "gallery") throw new Error("An editor has no gallery.");
    const work = vscode.Uri.parse(String(request.work));
    if (request.type === "ask") return this.ask(work, request.question);
    return (await save(this.around.server, work, request.question)).map(nameOf);
  }

  private async ask(work: vscode.Uri, question: Question): Promise<unknown> {
    const { server, leads } = this.around;
    if (question.type === "view") {
      if (isSame(work, this.work)) this.wish = question;
      return server.ask(work, { ...question, aside: !leads(this) });
    }
    const answer = await server.ask(work, question);
    // Another pane of the same work may be the one to go by now.
    if (question.type === "leave") server.announceChange();
    return answer;
  }

  private post(message: FromHost): void {
    if (!this.isClosed && !this.backlog) void this.view.webview.postMessage(message);
  }
}
