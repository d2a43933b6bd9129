// A lámina in either envelope, and a take.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";

import { EXTENSION, screenshot } from "../rig.mjs";
import { editor, picture, subject } from "./session.mjs";

const ROOT = join(EXTENSION, "..");

function copyCase(format, name) {
  const cases = join(editor.home, format);
  mkdirSync(cases);
  execFileSync("python3", [join(ROOT, "conformance", format, "cases.py"), cases]);
  cpSync(join(cases, name), join(editor.project, name), { recursive: true });
}

async function click(name) {
  await editor.showExplorer();
  await editor.page.getByRole("treeitem", { name, exact: true }).click();
}

subject("laminas and takes", {}, (step) => {
  step("a click opens a packed lámina or a take, with its contents and its problems", async () => {
    cpSync(join(ROOT, "fixtures", "laminas", "cafetera.lamina"), join(editor.project, "cafetera.lamina"));
    copyCase("take", "no-end.take");
    await click("cafetera.lamina");
    await editor.pane.locator(".inventory td", { hasText: "Ya sube el café" }).waitFor();
    await editor.pane.getByRole("button", { name: "Pause" }).click();
    await editor.pane.locator(".scrubber").fill("6");
    await picture().waitFor();
    await screenshot(editor.page, "lamina-tab");
    await editor.command("View: Close All Editor Groups");
    await click("no-end.take");
    await editor.pane.locator(".inventory li", { hasText: "TAKE-001" }).waitFor();
    await editor.pane.locator(".inventory td", { hasText: "1920 × 1080" }).waitFor();
    await screenshot(editor.page, "take-tab");
  });

  step("the explorer's menu opens a lámina that is a folder, which follows the disk", async () => {
    await editor.command("View: Close All Editor Groups");
    copyCase("lamina", "whole-folder.lamina");
    await editor.showExplorer();
    await editor.fileMenu("whole-folder.lamina", "Open Preview to the Side");
    await editor.pane.locator(".inventory td", { hasText: "El faro" }).waitFor();
    rmSync(join(editor.project, "whole-folder.lamina", "capas", "tinta-1.png"));
    await editor.pane.locator(".inventory li", { hasText: "L003" }).waitFor();
    await screenshot(editor.page, "lamina-folder");
  });
});
