// Saving what the pane exports. The editor's file system does it, so a remote workspace works.

import { randomUUID } from "node:crypto";
import { homedir } from "node:os";
import { posix } from "node:path";

import * as vscode from "vscode";

import type { Questions } from "../../server/src/preview/pane/questions";

type Files = Questions["export"]["answer"]["files"];

/**
 * The files are made once their name is known, since one may refer to another. Gives the names
 * that were written, and none if the author declines.
 */
export async function save(work: vscode.Uri, name: string, make: (name: string) => Promise<Files>): Promise<string[]> {
  const home = vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
  const extension = posix.extname(name).slice(1);
  const chosen = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.joinPath(work.scheme === "file" ? vscode.Uri.joinPath(work, "..") : home, name),
    filters: { [extension.toUpperCase()]: [extension] },
    saveLabel: "Export",
  });
  if (!chosen) return [];
  const beside = (name: string) => vscode.Uri.joinPath(chosen, "..", posix.basename(name));
  const files = await make(posix.basename(chosen.path));
  if (new Set(files.map(({ name }) => name)).size < files.length) throw new Error(`End the name in .${extension}.`);
  // The dialog has asked only about the name that was chosen.
  const others = files.filter(({ name }) => name !== posix.basename(chosen.path));
  for (const { name } of others) if (!(await mayWrite(beside(name), name))) return [];
  for (const { name, base64 } of files) await writeAtomically(beside(name), Buffer.from(base64, "base64"));
  return files.map(({ name }) => name);
}

async function mayWrite(file: vscode.Uri, name: string): Promise<boolean> {
  if (!(await vscode.workspace.fs.stat(file).then(Boolean, () => false))) return true;
  return Boolean(await vscode.window.showWarningMessage(`${name} already exists.`, { modal: true }, "Replace"));
}

async function writeAtomically(file: vscode.Uri, bytes: Uint8Array): Promise<void> {
  const { fs } = vscode.workspace;
  const temporary = vscode.Uri.joinPath(file, "..", `.retablo-${randomUUID()}`);
  try {
    await fs.writeFile(temporary, bytes);
    await fs.rename(temporary, file, { overwrite: true });
  } catch (error) {
    await fs.delete(temporary).then(undefined, () => {});
    throw error;
  }
}
