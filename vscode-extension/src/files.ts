// Small things done through the editor's file system, so that a remote workspace works.

import { randomUUID } from "node:crypto";

import * as vscode from "vscode";

export function exists(file: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.stat(file).then(Boolean, () => false);
}

export async function writeAtomically(file: vscode.Uri, bytes: Uint8Array): Promise<void> {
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
