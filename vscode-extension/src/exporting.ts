// The export commands. `formats.json` lists them, and `npm run format` copies them into the manifest.

import { posix } from "node:path";

import * as vscode from "vscode";

import type { Question } from "../../server/src/preview/pane/questions";
import FORMATS from "./formats.json";
import { nameOf, type Work } from "./languages";
import type { Wish } from "./panel";
import type { Previews } from "./previews";
import { plain, save } from "./saving";
import type { Server } from "./server";

type Format = (typeof FORMATS)[number];

const SEEDS_A_PAGE = 64;

export function registerExports(server: Server, previews: Previews): vscode.Disposable[] {
  const register = (command: string, formats: Format[]) =>
    vscode.commands.registerCommand(command, async (asked: unknown) => {
      const work = await previews.workMeant(asked);
      const format = work && (await choose(work, formats));
      if (format) await run(server, work, format, previews.wishFor(work.uri) ?? { seed: null });
    });
  return [register("retablo.export", FORMATS), ...FORMATS.map((format) => register(format.command, [format]))];
}

async function choose({ uri, kind }: Work, formats: Format[]): Promise<Format | undefined> {
  const fitting = formats.filter(({ kinds }) => kinds.includes(kind));
  if (fitting.length === 0) void vscode.window.showInformationMessage(`A .${kind} file has no such export.`);
  if (fitting.length <= 1) return fitting[0];
  const rows = fitting.map((format) => ({ ...format, label: format.title, description: `.${format.extension}` }));
  return vscode.window.showQuickPick(rows, { title: `Export ${nameOf(uri)}`, matchOnDescription: true });
}

async function run(server: Server, work: Work, format: Format, wish: Wish): Promise<void> {
  const seed = wish.seed ?? 0;
  // Each format takes what it needs of this.
  const question = { ...wish, type: "export", what: format.what, first: seed - (seed % SEEDS_A_PAGE) } as Question;
  const variant = format.what === "sheet" ? "sheet" : format.what === "picture" ? wish.seed?.toString() : undefined;
  const stem = [posix.parse(work.uri.path).name, wish.casting?.excerpt, variant].filter(Boolean).join("-");
  try {
    void announce(await save(server, work.uri, { ...question, name: `${stem}.${format.extension}` }));
  } catch (error) {
    void vscode.window.showErrorMessage(plain(`Nothing was exported. ${(error as Error).message}`));
  }
}

async function announce(files: vscode.Uri[]): Promise<void> {
  if (files.length === 0) return;
  const names = new Intl.ListFormat("en-GB").format(files.map(nameOf));
  if (await vscode.window.showInformationMessage(plain(`Exported ${names}.`), "Open")) {
    await vscode.commands.executeCommand("vscode.open", files[0]);
  }
}
