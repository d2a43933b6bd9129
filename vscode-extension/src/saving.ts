// Exporting: asks where to, has the server make the files, and writes them.

import { homedir } from "node:os";
import { posix } from "node:path";

import * as vscode from "vscode";

import type { Question, Questions } from "../../server/src/preview/pane/questions";
import { exists, writeAtomically } from "./files";
import { isSame, nameOf } from "./languages";
import type { Server } from "./server";

type Made = Questions["export"]["answer"];

/**
 * The files are made once their name is known, since one may refer to another. Gives those that
 * were written, and none if the author declines or cancels.
 */
export async function save(
  server: Server,
  work: vscode.Uri,
  question: Question & { name: string },
): Promise<vscode.Uri[]> {
  const extension = posix.extname(question.name).slice(1);
  const chosen = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(folderOf(work), question.name),
    filters: { [extension.toUpperCase()]: [extension] },
    saveLabel: "Export",
  });
  if (!chosen) return [];
  if (isSame(chosen, work)) throw new Error("An export cannot replace the file that it is made from.");

  const made = await make(server, work, { ...question, name: nameOf(chosen) });
  const files = (made?.files ?? []).map(({ name, base64 }) => ({
    uri: vscode.Uri.joinPath(chosen, "..", posix.basename(name)),
    bytes: Buffer.from(base64, "base64"),
  }));
  if (new Set(files.map(({ uri }) => uri.path)).size < files.length) throw new Error(`End the name in .${extension}.`);
  // The dialog has asked only about the name that was chosen.
  for (const { uri } of files) if (!isSame(uri, chosen) && !(await mayWrite(uri))) return [];
  for (const { uri, bytes } of files) await writeAtomically(uri, bytes);
  if (made?.note) void vscode.window.showInformationMessage(plain(made.note));
  return files.map(({ uri }) => uri);
}

function folderOf(work: vscode.Uri): vscode.Uri {
  if (work.scheme === "file") return vscode.Uri.joinPath(work, "..");
  return vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
}

function make(server: Server, work: vscode.Uri, question: Question & { name: string }): Thenable<Made | undefined> {
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress(
    { location, title: `Exporting ${plain(question.name)}`, cancellable: true },
    async (_, token) => {
      try {
        const made = await server.ask<Made>(work, question, token);
        return token.isCancellationRequested ? undefined : made;
      } catch (error) {
        if (!token.isCancellationRequested) throw error;
      }
    },
  );
}

async function mayWrite(file: vscode.Uri): Promise<boolean> {
  if (!(await exists(file))) return true;
  return Boolean(await vscode.window.showWarningMessage(`${nameOf(file)} already exists.`, { modal: true }, "Replace"));
}

/** A notification turns `[words](command:…)` into a link that runs a command, and has no way to escape it. */
export function plain(text: string): string {
  return text.replaceAll("](", "]\u2060(");
}
