// The language client, across failures and restarts.

import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient, State } from "vscode-languageclient/node";

import type { FromHost } from "../../server/src/preview/pane/protocol";
import type { Question } from "../../server/src/preview/pane/questions";
import { capabilities } from "./capabilities";
import { sharesCompanions } from "./companions";
import { DOCUMENT_SELECTOR } from "./languages";
import { findProgram, type Program, workingFolder } from "./program";
import { plain } from "./saving";

const NOT_RUNNING = "The retablo server is not running. Run “retablo: Restart Server” to see why.";
const PHASES = {
  [State.Starting]: "starting",
  [State.Running]: "running",
  [State.Stopped]: "stopped",
  [State.StartFailed]: "stopped",
} as const;

export interface Status {
  phase: "starting" | "running" | "stopped";
  /** `undefined` if none was found that runs. */
  program: Program | undefined;
}

export class Server {
  status: Status = { phase: "starting", program: undefined };

  private readonly statusChanged = new vscode.EventEmitter<void>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly started = new vscode.EventEmitter<void>();
  private readonly paneAsked = new vscode.EventEmitter<{ uri: vscode.Uri; news: FromHost }>();
  readonly onStatus = this.statusChanged.event;
  /** Some answer may be different now. */
  readonly onChanged = this.changed.event;
  /** A new process is serving, which knows nothing that the last one said. */
  readonly onStarted = this.started.event;
  /** The commands `retablo.showSeed` and `retablo.audition`, which the server would answer with a browser. */
  readonly onPaneAsked = this.paneAsked.event;

  private readonly log = vscode.window.createOutputChannel("retablo", { log: true });
  private client: LanguageClient | undefined;
  private latestStart: Promise<void> = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.statusChanged, this.changed, this.started, this.paneAsked, this.log);
    context.subscriptions.push(
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("retablo.server.path")) void this.restart();
        else if (change.affectsConfiguration("retablo")) this.sendSettings().catch(() => {});
      }),
    );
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

  showLog(): void {
    this.log.show(true);
  }

  announceChange(): void {
    this.changed.fire();
  }

  /** With `aside`, a picture is drawn and the editor's hints and warnings do not take up its choices. */
  async ask<Answer>(
    work: vscode.Uri,
    question: Question & { aside?: boolean },
    token?: vscode.CancellationToken,
  ): Promise<Answer> {
    const [client, parameters] = [await this.runningClient(), { uri: work.toString(), question }];
    // The library would send an `undefined` token as a second parameter.
    return token ? client.sendRequest("retablo/ask", parameters, token) : client.sendRequest("retablo/ask", parameters);
  }

  async paneFiles(): Promise<Record<string, string>> {
    return (await this.runningClient()).sendRequest("retablo/paneFiles");
  }

  private async sendSettings(): Promise<void> {
    const client = await this.runningClient();
    await client.sendNotification(DidChangeConfigurationNotification.type, { settings: { retablo: settings() } });
  }

  private async runningClient(): Promise<LanguageClient> {
    await this.latestStart;
    if (!this.client?.isRunning()) throw new Error(NOT_RUNNING);
    return this.client;
  }

  private report(phase: Status["phase"], program: Program | undefined): void {
    this.status = { phase, program };
    this.statusChanged.fire();
  }

  private async start(): Promise<void> {
    await this.stop();
    this.report("starting", undefined);
    const program = await findProgram(this.context);
    this.log.info(`Starting ${program.version}: ${program.command}`);
    const sent = new WeakSet<vscode.TextDocumentChangeEvent>();
    const client = new LanguageClient(
      "retablo",
      { command: program.command, args: ["lsp"], options: { cwd: workingFolder() } },
      {
        documentSelector: DOCUMENT_SELECTOR,
        outputChannel: this.log,
        initializationOptions: () => ({ ...settings(), hasOwnPreview: true }),
        middleware: {
          // `sendSettings` does this. The library complains when the same change ends its server.
          workspace: { didChangeConfiguration: () => Promise.resolve() },
          // The library sends a change once for each selector that matches, and a cast that is set to Mesa matches two.
          didChange: async (change, next) => {
            if (sent.has(change)) return;
            sent.add(change);
            await next(change);
          },
          provideSignatureHelp: (document, position, context, token, next) =>
            next(document, position, withOpener(document, position, context), token),
          executeCommand: (command, args, next): unknown => {
            const tell = (news: FromHost) => this.paneAsked.fire({ uri: vscode.Uri.parse(String(args[0])), news });
            if (command === "retablo.showSeed") return tell({ type: "seed", seed: Number(args[1]) >>> 0 });
            if (command !== "retablo.audition") return next(command, args);
            return tell({ type: "audition", line: Number(args[1]), name: String(args[2]) });
          },
        },
      },
    );
    client.registerFeature(capabilities);
    client.registerFeature(sharesCompanions(client));
    client.onNotification("retablo/changed", () => this.changed.fire());
    client.onDidChangeState(({ newState }) => {
      // One that is being replaced has nothing to report.
      if (client === this.client) this.report(PHASES[newState], program);
      if (newState === State.Running) this.started.fire();
      else if (newState === State.Stopped) this.changed.fire();
    });
    this.client = client;
    await client.start();
  }

  private async complain(error: unknown): Promise<void> {
    const message = error instanceof Error ? error.message : String(error);
    this.log.error(message);
    this.report("stopped", this.status.program);
    const choice = await vscode.window.showErrorMessage(plain(message), "Open Setting", "Try Again");
    if (choice === "Open Setting")
      await vscode.commands.executeCommand("workbench.action.openSettings", "retablo.server.path");
    if (choice === "Try Again") await this.restart();
  }
}

function settings(): object | undefined {
  return vscode.workspace.getConfiguration().get("retablo");
}

/** Of triggers typed in quick succession VS Code reports the last, and in a prop only the comma of `, ` is one. */
function withOpener(
  document: vscode.TextDocument,
  position: vscode.Position,
  context: vscode.SignatureHelpContext,
): vscode.SignatureHelpContext {
  if (document.languageId !== "ips" || context.triggerCharacter !== " ") return context;
  const before = document.lineAt(position).text.slice(0, position.character).trimEnd();
  return { ...context, triggerCharacter: before.at(-1) ?? " " };
}
