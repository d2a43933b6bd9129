// Finding the `retablo` program, and saying what to do when it will not run.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { promisify } from "node:util";

import * as vscode from "vscode";

const PATIENCE_MS = 10_000;

/** The program that runs. Throws a sentence for the user if the one that should does not. */
export async function findProgram(context: vscode.ExtensionContext): Promise<string> {
  const { program, remedy } = choose(context);
  try {
    const { stdout } = await promisify(execFile)(program, ["--version"], { timeout: PATIENCE_MS });
    if (!stdout.startsWith("retablo ")) throw new Error("it is another program");
    return program;
  } catch (cause) {
    throw new Error(`retablo cannot start "${program}": ${reason(cause as NodeJS.ErrnoException)}. ${remedy}`, {
      cause,
    });
  }
}

function choose(context: vscode.ExtensionContext): { program: string; remedy: string } {
  // The setting's scope is `machine`, so no project can choose what is run.
  const configured = vscode.workspace.getConfiguration("retablo").get("server.path", "").trim();
  if (configured) {
    return {
      program: configured.replace(/^~(?=[/\\])/, () => homedir()),
      remedy: "Correct the setting retablo.server.path, or empty it to use the program inside the extension.",
    };
  }
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "dist/retablo.exe" : "dist/retablo");
  return {
    program: existsSync(bundled) ? bundled : "retablo",
    remedy: "Build it for this machine with `cargo build --release`, then set retablo.server.path to the result.",
  };
}

function reason(error: NodeJS.ErrnoException & { stderr?: string }): string {
  if (error.code === "ENOENT") return "it was not found";
  if (error.code === "EACCES") return "it is not executable";
  return (error.stderr?.trim() || error.message).split("\n")[0] ?? "";
}
