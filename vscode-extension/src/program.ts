// Finding the `retablo` program, and saying what to do when it will not run.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { parse } from "node:path";
import { promisify } from "node:util";

import * as vscode from "vscode";

const PATIENCE_MS = 10_000;

export interface Program {
  command: string;
  /** Its name and number. */
  version: string;
  /** A few words for which one it is. */
  origin: string;
}

/** The program that runs. Throws a sentence for the user if the one that should does not. */
export async function findProgram(context: vscode.ExtensionContext): Promise<Program> {
  const { program, origin, remedy } = choose(context);
  try {
    const { stdout } = await promisify(execFile)(program, ["--version"], {
      timeout: PATIENCE_MS,
      cwd: workingFolder(),
    });
    if (!stdout.startsWith("retablo ")) throw new Error("it is another program");
    return { command: program, version: stdout.trim(), origin };
  } catch (cause) {
    throw new Error(`retablo cannot start "${program}": ${reason(cause as NodeJS.ErrnoException)}. ${remedy}`, {
      cause,
    });
  }
}

/**
 * A relative path is looked up from there, and on Windows so is a bare name. It must never be a
 * project's folder, or the project could supply the program.
 */
export function workingFolder(): string {
  return existsSync(homedir()) ? homedir() : parse(process.execPath).root;
}

function choose(context: vscode.ExtensionContext): { program: string; origin: string; remedy: string } {
  // The setting's scope is `machine`, so no project can choose what is run.
  const configured = vscode.workspace.getConfiguration("retablo").get("server.path", "").trim();
  if (configured) {
    return {
      program: configured.replace(/^~(?=[/\\])/, () => homedir()),
      origin: configured,
      remedy: "Correct the setting retablo.server.path, or empty it to use the program inside the extension.",
    };
  }
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "dist/retablo.exe" : "dist/retablo");
  return {
    program: existsSync(bundled) ? bundled : "retablo",
    origin: existsSync(bundled) ? "inside the extension" : "on PATH",
    remedy: "Build it for this machine with `cargo build --release`, then set retablo.server.path to the result.",
  };
}

function reason(error: NodeJS.ErrnoException & { stderr?: string }): string {
  if (error.code === "ENOENT") return "it was not found";
  if (error.code === "EACCES") return "it is not executable";
  return (error.stderr?.trim() || error.message).split("\n")[0] ?? "";
}
