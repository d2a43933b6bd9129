// What the pane does to the text editors: selecting a span, and marking some.

import * as vscode from "vscode";

import type { Cursor, Position, Span } from "../../server/src/preview/pane/questions";
import { isBinary } from "./languages";
import { plain } from "./saving";

const NEAR_COLUMNS = 50;

export class Texts implements vscode.Disposable {
  /** The first span, and the others: a statement, and the calls that led to it. */
  private readonly styles = [
    vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor("editor.stackFrameHighlightBackground"),
      border: "1px solid",
      borderColor: new vscode.ThemeColor("focusBorder"),
      overviewRulerColor: new vscode.ThemeColor("focusBorder"),
    }),
    vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor("editor.focusedStackFrameHighlightBackground"),
    }),
  ];
  private readonly playingStyle = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.wordHighlightStrongBackground"),
    borderStyle: "solid",
    borderWidth: "0 0 0 2px",
    borderColor: new vscode.ThemeColor("focusBorder"),
    overviewRulerColor: new vscode.ThemeColor("focusBorder"),
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  private playing: { work: string; lines: vscode.Range[] } | undefined;
  /** Where the cursor was last, and in which version of which text. */
  private lastCursor: { document: vscode.TextDocument; version: number; line: number } | undefined;
  private marks: vscode.Location[] = [];
  private readonly listener = vscode.window.onDidChangeVisibleTextEditors(() => this.decorate());
  /** One thing is shown at a time, so that the last to be asked for is the one that stays. */
  private queue: Promise<unknown> = Promise.resolve();
  private opening = 0;
  /** The file that the pane sent the editor to last. */
  private guest: string | undefined;
  private selected: vscode.Location | undefined;

  dispose(): void {
    for (const owned of [...this.styles, this.playingStyle, this.listener]) owned.dispose();
  }

  /**
   * Whether a document is in an editor at the pane's request, as a part of the previewed prop is.
   * That lasts until the author turns to another.
   */
  isGuest(active: vscode.Uri): boolean {
    if (this.opening === 0 && active.toString() !== this.guest) this.guest = undefined;
    return this.opening > 0 || this.guest !== undefined;
  }

  dismissGuest(): void {
    this.guest = undefined;
  }

  /** Whether a selection is the pane's own doing, and so no news to it. */
  isEcho({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): boolean {
    const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
    const isSelected =
      this.selected?.uri.toString() === textEditor.document.uri.toString() &&
      this.selected.range.isEqual(textEditor.selection);
    if (kind !== Keyboard && kind !== Mouse && (this.opening > 0 || isSelected)) return true;
    this.selected = undefined;
    return false;
  }

  /** Whether the author went to another line, rather than typed. It must hear of every selection. */
  isVisit({ textEditor: { document, selection }, kind }: vscode.TextEditorSelectionChangeEvent): boolean {
    const last = this.lastCursor;
    this.lastCursor = { document, version: document.version, line: selection.active.line };
    if (kind === vscode.TextEditorSelectionChangeKind.Mouse) return true;
    if (last?.document !== document) return kind !== undefined && !document.isDirty;
    return last.version === document.version && last.line !== selection.active.line;
  }

  reveal(work: vscode.Uri, span: Span, focus: boolean): void {
    const location = locate(work, span);
    this.bring(work, location, focus, (editor) => {
      this.selected = location;
      // The cursor goes to the start, where the statement that it is in cannot be in doubt.
      editor.selection = new vscode.Selection(location.range.end, location.range.start);
    });
  }

  mark(work: vscode.Uri, spans: Span[], follow: boolean): void {
    this.marks = spans.map((span) => locate(work, span));
    this.decorate();
    if (follow && this.marks[0]) this.bring(work, this.marks[0], false);
  }

  markPlaying(work: vscode.Uri, lines: number[]): void {
    this.playing = { work: work.toString(), lines: lines.map((line) => new vscode.Range(line - 1, 0, line - 1, 0)) };
    this.decoratePlaying();
  }

  clearMarks(): void {
    this.marks = [];
    this.playing = undefined;
    this.decorate();
  }

  private decoratePlaying(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const lines = editor.document.uri.toString() === this.playing?.work ? this.playing.lines : [];
      editor.setDecorations(this.playingStyle, lines);
    }
  }

  private decorate(): void {
    this.decoratePlaying();
    for (const editor of vscode.window.visibleTextEditors) {
      const isHere = (mark: vscode.Location) => mark.uri.toString() === editor.document.uri.toString();
      this.styles.forEach((style, rank) => {
        const marks = rank === 0 ? this.marks.slice(0, 1) : this.marks.slice(1);
        editor.setDecorations(
          style,
          marks.filter(isHere).map((mark) => mark.range),
        );
      });
    }
  }

  /** Into sight, in the editor that already shows it, or else in the one that shows the work. */
  private bring(
    work: vscode.Uri,
    { uri, range }: vscode.Location,
    focus: boolean,
    then?: (editor: vscode.TextEditor) => void,
  ): void {
    // The source that a package holds is in no editor.
    if (isBinary(uri)) return;
    const show = async () => {
      const host = editorOf(uri) ?? editorOf(work) ?? vscode.window.visibleTextEditors[0];
      const options = { viewColumn: host?.viewColumn ?? vscode.ViewColumn.One, preserveFocus: !focus };
      // A tab that is only being looked at would be replaced, and the work closed with it.
      const preview = !vscode.window.tabGroups.all.some((group) => group.tabs.some((tab) => isPreviewOf(tab, work)));
      const editor = (!focus && editorOf(uri)) || (await vscode.window.showTextDocument(uri, { ...options, preview }));
      this.guest = uri.toString();
      then?.(editor);
      // Revealing the whole of a long statement would scroll the start of every line out of sight.
      const start = range.start.character < NEAR_COLUMNS ? range.start.with({ character: 0 }) : range.start;
      editor.revealRange(new vscode.Range(start, start), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    };
    this.opening++;
    this.queue = this.queue
      .then(show)
      .catch((error: Error) => void vscode.window.showErrorMessage(plain(error.message)))
      .finally(() => this.opening--);
  }
}

export function editorOf(uri: vscode.Uri): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find((editor) => editor.document.uri.toString() === uri.toString());
}

export function cursorOf({ document, selection }: vscode.TextEditor, work: vscode.Uri): Cursor {
  const path = document.uri.toString() === work.toString() ? null : document.uri.fsPath;
  return { path, line: selection.active.line + 1, column: selection.active.character + 1 };
}

function locate(work: vscode.Uri, { path, start, end }: Span): vscode.Location {
  const position = ({ line, column }: Position) => new vscode.Position(line - 1, column - 1);
  const range = new vscode.Range(position(start), position(end));
  return new vscode.Location(path === null ? work : vscode.Uri.file(path), range);
}

function isPreviewOf(tab: vscode.Tab, uri: vscode.Uri): boolean {
  return tab.isPreview && tab.input instanceof vscode.TabInputText && tab.input.uri.toString() === uri.toString();
}
