// A first file in each language, as the walkthrough and File > New File offer.

import * as vscode from "vscode";

import { exists } from "./files";
import type { Previews } from "./previews";

const STARTERS = [
  { command: "retablo.newProp", stem: "mushroom", language: "ips" },
  { command: "retablo.newMove", stem: "hello", language: "motion" },
  { command: "retablo.newFilm", stem: "faro", language: "mesa" },
];

export function registerStarters(context: vscode.ExtensionContext, previews: Previews): vscode.Disposable[] {
  return STARTERS.map(({ command, stem, language }) =>
    vscode.commands.registerCommand(command, async () => {
      const model = vscode.Uri.joinPath(context.extensionUri, "starters", `${stem}.${language}`);
      const document = await create(stem, language, await vscode.workspace.fs.readFile(model));
      await vscode.window.showTextDocument(document, { viewColumn: vscode.ViewColumn.One, preview: false });
      await previews.open(document.uri);
    }),
  );
}

/** With no folder on the disk to put it in, it is left for the author to save. */
async function create(stem: string, language: string, contents: Uint8Array): Promise<vscode.TextDocument> {
  const active = vscode.window.activeTextEditor?.document.uri;
  const folders = [active && vscode.workspace.getWorkspaceFolder(active), ...(vscode.workspace.workspaceFolders ?? [])];
  const folder = folders.find((folder) => folder?.uri.scheme === "file")?.uri;
  if (folder) {
    const file = await unusedName(folder, stem, language);
    // Unlike a write, this fails if the name has been taken meanwhile.
    const edit = new vscode.WorkspaceEdit();
    edit.createFile(file, { overwrite: false, contents });
    if (await vscode.workspace.applyEdit(edit)) return vscode.workspace.openTextDocument(file);
  }
  return vscode.workspace.openTextDocument({ language, content: new TextDecoder().decode(contents) });
}

async function unusedName(folder: vscode.Uri, stem: string, extension: string): Promise<vscode.Uri> {
  for (let number = 1; ; number++) {
    const file = vscode.Uri.joinPath(folder, `${stem}${number > 1 ? `-${number}` : ""}.${extension}`);
    if (!(await exists(file))) return file;
  }
}
