// The files and folders that the editor has moved. VS Code restores a preview only when it first comes
// into sight, which may be long after its file has moved.

import * as vscode from "vscode";

import type { Move } from "../../server/src/preview/pane/protocol";
import { exists } from "./files";

const KEY = "moves";
const MOST_KEPT = 200;

export class Moves {
  constructor(private readonly memory: vscode.Memento) {}

  note({ files }: vscode.FileRenameEvent): Move[] {
    const moves = files.map(({ oldUri, newUri }) => ({ from: oldUri.toString(), to: newUri.toString() }));
    void this.memory.update(KEY, [...this.all(), ...moves].slice(-MOST_KEPT));
    return moves;
  }

  /** Where a file is that was once at `uri`. */
  async trace(uri: vscode.Uri): Promise<vscode.Uri> {
    return uri.scheme !== "file" || (await exists(uri)) ? uri : this.all().reduce(moved, uri);
  }

  private all(): Move[] {
    return this.memory.get(KEY, []);
  }
}

export function moved(uri: vscode.Uri, { from, to }: Move): vscode.Uri {
  const text = uri.toString();
  return `${text}/`.startsWith(`${from}/`) ? vscode.Uri.parse(to + text.slice(from.length)) : uri;
}
