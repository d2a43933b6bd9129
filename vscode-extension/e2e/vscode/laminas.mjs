// A lámina in either envelope, and a take.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";

import { eventually, EXTENSION, screenshot } from "../rig.mjs";
import { editor, picture, subject } from "./session.mjs";

const ROOT = join(EXTENSION, "..");

function copyCase(format, name) {
  const cases = join(editor.home, format);
  mkdirSync(cases);
  execFileSync("python3", [join(ROOT, "conformance", format, "cases.py"), cases]);
  cpSync(join(cases, name), join(editor.project, name), { recursive: true });
}

/** It is coloured in only after it is inked. */
function isPotRed(canvas) {
  const [red, green] = canvas.getContext("2d").getImageData(canvas.width * 0.36, canvas.height * 0.45, 1, 1).data;
  return red > green + 80;
}

/** A window that has just started may not be watching the disk yet. */
async function listFiles() {
  await editor.showExplorer();
  await editor.page.locator(".explorer-folders-view").hover();
  await editor.page.getByRole("button", { name: "Refresh Explorer" }).click();
}

async function click(name) {
  await listFiles();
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
    await eventually("the coloured pot", () => picture().evaluate(isPotRed));
    await screenshot(editor.page, "lamina-tab");
    await editor.command("View: Close All Editor Groups");
    await click("no-end.take");
    await editor.pane.locator(".inventory li", { hasText: "TAKE-001" }).waitFor();
    await editor.pane.locator(".inventory td", { hasText: "1920 × 1080" }).waitFor();
    await screenshot(editor.page, "take-tab");
  });

  step("a lámina that is a folder opens from the explorer's menu or its manifest, and follows the disk", async () => {
    await editor.command("View: Close All Editor Groups");
    copyCase("lamina", "whole-folder.lamina");
    await listFiles();
    await editor.fileMenu("whole-folder.lamina", "Open Preview to the Side");
    await editor.pane.locator(".inventory td", { hasText: "El faro" }).waitFor();
    rmSync(join(editor.project, "whole-folder.lamina", "capas", "tinta-1.png"));
    await editor.pane.locator(".inventory li", { hasText: "L003" }).waitFor();
    await screenshot(editor.page, "lamina-folder");
    await editor.command("View: Close All Editor Groups");
    await editor.open("whole-folder.lamina/manifiesto.json");
    await editor.page.getByRole("button", { name: /^Open Preview to the Side/ }).click();
    await editor.tab("Preview whole-folder.lamina").waitFor();

    await editor.command("View: Close All Editor Groups");
    await editor.open("whole-folder.lamina/manifiesto.json");
    await editor.command("retablo: Open Preview to the Side");
    await editor.tab("Preview whole-folder.lamina").waitFor();
  });
});
