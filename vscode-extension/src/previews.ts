// A window's previews: one that follows the active editor, any number that are pinned, and the tabs of binary files.

import * as vscode from "vscode";

import type { FromHost, PageState } from "../../server/src/preview/pane/protocol";
import { isSame, isServed, kindOf, NOT_ON_DISK, type Work, workAt } from "./languages";
import { moved, Moves } from "./moves";
import { Pages, showFailure } from "./page";
import { Panel, type Role, type Wish } from "./panel";
import type { Server } from "./server";

const VIEW_TYPE = "retablo.pane";
const VIEWER_TYPE = "retablo.viewer";
/** For a page from an older server, whose state does not say what it shows. */
const LAST_SHOWN = "lastShown";
/** Kept while hidden, so that coming back shows the picture at once. It asks for nothing meanwhile. */
const VIEW_OPTIONS = { retainContextWhenHidden: true };

export class Previews implements vscode.Disposable {
  /** The one that was last active comes first. */
  private panels: Panel[] = [];
  private readonly pages: Pages;
  private readonly moves: Moves;
  private readonly listeners: vscode.Disposable[];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    this.pages = new Pages(server, context.globalStorageUri);
    this.moves = new Moves(context.workspaceState);
    this.listeners = [
      this.pages,
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (view, state?: Partial<PageState>) => this.restore(view, state),
      }),
      vscode.window.registerCustomEditorProvider(
        VIEWER_TYPE,
        {
          openCustomDocument: (uri) => ({ uri, dispose() {} }),
          resolveCustomEditor: ({ uri }: vscode.CustomDocument, view: vscode.WebviewPanel) =>
            uri.scheme === "file" ? this.adopt(view, uri, "viewer").load() : showFailure(view.webview, NOT_ON_DISK),
        },
        { webviewOptions: VIEW_OPTIONS, supportsMultipleEditorsPerDocument: true },
      ),
      vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()),
      // A document is opened anew when its language is chosen, as in a new tab.
      vscode.workspace.onDidOpenTextDocument((opened) => {
        if (opened === vscode.window.activeTextEditor?.document) this.followEditor();
      }),
      vscode.workspace.onDidRenameFiles((renamed) => this.followMoves(renamed)),
      server.onPaneAsked(({ uri, news }) => void this.tell(uri, news)),
    ];
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  /** What a command is about. A menu names its tab's resource, which for a preview is not the work. */
  workMeant(asked: unknown): Promise<Work | undefined> {
    if (asked instanceof vscode.Uri && asked.scheme !== "webview-panel") return workAt(asked);
    return workAt(this.active?.work ?? vscode.window.activeTextEditor?.document.uri);
  }

  /** The choices with which a work is on show, if it is. */
  wishFor(work: vscode.Uri): Wish | undefined {
    const showing = this.panels.filter((panel) => isSame(panel.work, work));
    return (showing.find((panel) => panel.view.active) ?? this.leaderOf(work) ?? showing[0])?.wish;
  }

  async open(asked: unknown): Promise<Panel | undefined> {
    const uri = (await this.workMeant(asked))?.uri;
    if (!uri) return;
    const { follower } = this;
    if (!follower) return this.create(uri, "follower");
    const wouldHideEditor = follower.view.viewColumn === vscode.window.activeTextEditor?.viewColumn;
    follower.view.reveal(wouldHideEditor ? this.freeColumn() : undefined, true);
    this.turn(follower, uri);
    return follower;
  }

  async openPinned(asked: unknown): Promise<void> {
    const work = await this.workMeant(asked);
    if (work) await this.create(work.uri, "pinned");
  }

  pin(): void {
    const { follower } = this;
    if (follower) this.turn(follower, follower.work, "pinned");
  }

  /** There is one follower, so the one that was has to go. */
  unpin(): void {
    const panel = this.panels.find(({ role }) => role === "pinned");
    if (!panel) return;
    this.follower?.view.dispose();
    this.turn(panel, panel.work, "follower");
  }

  private get follower(): Panel | undefined {
    return this.panels.find(({ role }) => role === "follower");
  }

  private get active(): Panel | undefined {
    return this.panels.find(({ view }) => view.active);
  }

  private leaderOf(work: vscode.Uri): Panel | undefined {
    const inSight = this.panels.filter((panel) => isSame(panel.work, work) && panel.view.visible);
    return inSight.find(({ role }) => role === "follower") ?? inSight[0];
  }

  private async tell(uri: vscode.Uri, news: FromHost): Promise<void> {
    (this.leaderOf(uri) ?? (await this.open(uri)))?.tell(news);
  }

  private async create(work: vscode.Uri, role: Role): Promise<Panel> {
    const place = { viewColumn: this.freeColumn(), preserveFocus: true };
    const panel = this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", place, VIEW_OPTIONS), work, role);
    await panel.load();
    return panel;
  }

  /** The nearest to the right of the active one in which no preview would be covered. */
  private freeColumn(): vscode.ViewColumn {
    const taken = this.panels.filter(({ view }) => view.visible).map(({ view }) => view.viewColumn);
    const beside: vscode.ViewColumn = vscode.window.tabGroups.activeTabGroup.viewColumn + 1;
    let column = beside;
    while (taken.includes(column)) column++;
    // Beside obeys the author's choice of direction.
    return column === beside ? vscode.ViewColumn.Beside : Math.min(column, vscode.ViewColumn.Nine);
  }

  private async restore(view: vscode.WebviewPanel, state: Partial<PageState> | undefined): Promise<void> {
    const last = state?.shown ?? this.context.workspaceState.get<string>(LAST_SHOWN);
    const work = last && (await this.moves.trace(vscode.Uri.parse(last)));
    if (!work || (!state?.isPinned && this.follower)) return void view.dispose();
    const panel = this.adopt(view, work, state?.isPinned ? "pinned" : "follower");
    if (work.toString() !== last) panel.tell({ type: "moved", from: last, to: work.toString() });
    await panel.load();
  }

  private adopt(view: vscode.WebviewPanel, work: vscode.Uri, role: Role): Panel {
    const others = () => this.panels.filter((other) => other.view !== view);
    // First of all listeners, since a view that has closed throws when it is asked anything.
    view.onDidDispose(() => {
      this.panels = others();
      this.publish();
    });
    const leads = (panel: Panel) => (this.leaderOf(panel.work) ?? panel) === panel;
    const panel = new Panel(view, work, role, { server: this.server, pages: this.pages, leads });
    view.onDidChangeViewState(() => {
      if (view.active) this.panels = [panel, ...others()];
      panel.refresh();
      this.publish();
    });
    this.panels.unshift(panel);
    this.publish();
    return panel;
  }

  private turn(panel: Panel, work: vscode.Uri, role?: Role): void {
    panel.show(work, role);
    this.publish();
  }

  /** For the `when` clauses of the manifest. */
  private publish(): void {
    const { active, follower } = this;
    const latest = active ?? this.panels.find(({ role }) => role !== "viewer");
    const keys = { kind: active && kindOf(active.work), isPinned: latest?.role === "pinned" };
    for (const [name, value] of Object.entries(keys)) {
      void vscode.commands.executeCommand("setContext", `retablo.preview.${name}`, value);
    }
    if (follower) void this.context.workspaceState.update(LAST_SHOWN, follower.work.toString());
  }

  /** A part that the pane went into is edited with the whole prop still on show. */
  private followEditor(): void {
    const [{ follower }, document] = [this, vscode.window.activeTextEditor?.document];
    if (follower && document && isServed(document) && !follower.texts.isGuest(document.uri)) {
      this.turn(follower, document.uri);
    }
  }

  /** VS Code itself opens a binary file's tab anew. */
  private followMoves(renamed: vscode.FileRenameEvent): void {
    for (const move of this.moves.note(renamed)) {
      for (const panel of this.panels.filter(({ role }) => role !== "viewer")) {
        panel.tell({ type: "moved", ...move });
        this.turn(panel, moved(panel.work, move));
      }
    }
  }
}
