// The window that the subjects share, since starting one takes longer than most of them.

import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe } from "node:test";

import { Editor } from "../editor.mjs";
import { EXTENSION, story } from "../rig.mjs";

/** Set before a subject's first step. */
export let editor;

/** A file in which `run.sh` has the subjects that pass listed, so that a second try leaves them out. */
const { PASSED_SUBJECTS } = process.env;
const passed = PASSED_SUBJECTS ? readFileSync(PASSED_SUBJECTS, "utf8").split("\n") : [];

/** A subject that fails may leave the window in any state, so the next gets a new one. */
let isSound = false;

after(() => editor?.stop());

/** Steps that start with nothing open, so that their file can be run alone. */
export function subject(name, files, steps) {
  if (passed.includes(name)) return;
  describe(name, () => {
    before(async () => {
      const isReused = isSound;
      isSound = false;
      await (isReused ? tidy() : startAnew());
      editor.write(files);
      await editor.hideSideBar();
    });
    const step = story(() => editor.page);
    let left = 0;
    steps((title, body) => {
      left++;
      step(title, async () => {
        await body();
        isSound = --left === 0;
        if (isSound && PASSED_SUBJECTS) appendFileSync(PASSED_SUBJECTS, `${name}\n`);
      });
    });
  });
}

async function startAnew() {
  await editor?.stop();
  editor = await Editor.start({});
}

async function tidy() {
  editor.configure({});
  await editor.press("Escape", "Escape");
  if (await editor.page.locator(".tab.dirty").count()) await editor.command("File: Save All Files");
  await editor.page.locator(".tab.dirty").first().waitFor({ state: "detached" });
  await editor.command("View: Close All Editor Groups");
  await editor.page.locator(".tab").first().waitFor({ state: "detached" });
  // The explorer draws only the rows that fit.
  const fixtures = readdirSync(join(EXTENSION, "..", "fixtures"));
  for (const name of readdirSync(editor.project)) {
    if (!fixtures.includes(name)) rmSync(join(editor.project, name), { recursive: true });
  }
}

export function picture(pane = editor.pane) {
  return pane.locator(".pane:not(.waiting) .picture");
}

/** Opens a file, with the preview beside it. */
export async function show(name) {
  await editor.open(name);
  if ((await editor.page.locator(".tab", { hasText: "Preview" }).count()) === 0) await editor.press("Control+K", "v");
  await editor.tab(`Preview ${name.split("/").at(-1)}`).waitFor();
  await picture().waitFor({ state: "attached" });
  await editor.pane.locator(".pane.waiting").waitFor({ state: "detached" });
}

export function status(text) {
  return editor.page.locator(".statusbar-item", { hasText: text }).waitFor();
}
