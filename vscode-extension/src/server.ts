// The language client, across failures and restarts.

import * as vscode from "vscode";
import { LanguageClient, State, type StaticFeature } from "vscode-languageclient/node";

import { sharesCompanions } from "./companions";
import { DOCUMENT_SELECTOR } from "./languages";
import { findProgram } from "./program";

const NOT_RUNNING = "The retablo server is not running. Run “retablo: Restart Server” to see why.";

export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly started = new vscode.EventEmitter<void>();
  private readonly seedAsked = new vscode.EventEmitter<{ uri: vscode.Uri; seed: number }>();
  /** Some answer may be different now. */
  readonly onChanged = this.changed.event;
  /** A new process is serving, which knows nothing that the last one said. */
  readonly onStarted = this.started.event;
  /** The command `retablo.showSeed`, which the server would answer with a browser. */
  readonly onShowSeed = this.seedAsked.event;

  private readonly log = vscode.window.createOutputChannel("retablo", { log: true });
  private client: LanguageClient | undefined;
  private latestStart: Promise<void> = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.changed, this.started, this.seedAsked, this.log);
  }

  restart(): Promise<void> {
    this.latestStart = this.latestStart.then(() => this.start()).catch((error: unknown) => void this.complain(error));
    return this.latestStart;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // One that has hung is ended by the library all the same.
    if (client?.isRunning()) await client.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  async ask<Answer>(method: string, ...parameters: [object] | []): Promise<Answer> {
    await this.latestStart;
    if (!this.client?.isRunning()) throw new Error(NOT_RUNNING);
    return parameters.length ? this.client.sendRequest(method, parameters[0]) : this.client.sendRequest(method);
  }

  private async start(): Promise<void> {
    await this.stop();
    const command = await findProgram(this.context);
    const client = new LanguageClient(
      "retablo",
      { command, args: ["lsp"] },
      {
        documentSelector: DOCUMENT_SELECTOR,
        outputChannel: this.log,
        initializationOptions: () => vscode.workspace.getConfiguration().get("retablo"),
        synchronize: { configurationSection: "retablo" },
        middleware: {
          executeCommand: (command, args, next): unknown => {
            if (command !== "retablo.showSeed") return next(command, args);
            return this.seedAsked.fire({ uri: vscode.Uri.parse(String(args[0])), seed: Number(args[1]) >>> 0 });
          },
        },
      },
    );
    client.registerFeature(reopensSuggestions);
    client.registerFeature(sharesCompanions(client));
    client.onNotification("retablo/changed", () => this.changed.fire());
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.started.fire();
      else if (newState === State.Stopped) this.changed.fire();
    });
    this.client = client;
    await client.start();
  }

  private async complain(error: unknown): Promise<void> {
    const message = error instanceof Error ? error.message : String(error);
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Try Again");
    if (choice === "Open Setting")
      await vscode.commands.executeCommand("workbench.action.openSettings", "retablo.server.path");
    if (choice === "Try Again") await this.restart();
  }
}

/** Lets a completion that ends where another choice is due open the list again. */
const reopensSuggestions: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { commands: { commands: ["editor.action.triggerSuggest"] } };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};
