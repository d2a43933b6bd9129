// The server's entries among the language status items, behind the braces in the status bar.

import * as vscode from "vscode";

import { isServed, LANGUAGES, NOT_ON_DISK } from "./languages";
import type { Server } from "./server";

export function showStatus(server: Server): vscode.Disposable[] {
  // An item has room for one command.
  const state = item("retablo.state", "retablo Server", { title: "Restart", command: "retablo.restartServer" });
  const source = item("retablo.program", "retablo Program", { title: "Show Log", command: "retablo.showLog" });
  const show = () => {
    const { phase, program } = server.status;
    const document = vscode.window.activeTextEditor?.document;
    state.text = `retablo is ${phase}`;
    state.detail = document && !isServed(document) ? NOT_ON_DISK : "";
    state.busy = phase === "starting";
    state.severity = vscode.LanguageStatusSeverity[phase === "stopped" ? "Error" : "Information"];
    source.text = program?.version ?? "No retablo program";
    source.severity = program ? vscode.LanguageStatusSeverity.Information : state.severity;
    source.detail = program?.origin ?? "";
  };
  show();
  return [state, source, server.onStatus(show), vscode.window.onDidChangeActiveTextEditor(show)];
}

function item(id: string, name: string, command: vscode.Command): vscode.LanguageStatusItem {
  return Object.assign(vscode.languages.createLanguageStatusItem(id, LANGUAGES), { name, command });
}
