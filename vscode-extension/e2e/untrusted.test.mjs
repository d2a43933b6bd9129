// A folder that VS Code does not trust, and a file that is on no disk.

import assert from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe } from "node:test";

import { Editor } from "./editor.mjs";
import { changed, screenshot, story } from "./rig.mjs";

const FILES = {
  ".vscode/settings.json": JSON.stringify({ "retablo.server.path": "./tools/retablo" }),
  "tools/retablo": '#!/bin/sh\ntouch "$(dirname "$0")/ran"\necho retablo 0\n',
  "slip.motion": "bend left elbwo 80\n",
};

describe("untrusted", () => {
  let editor;
  const step = story(() => editor.page);
  const hasRun = () => existsSync(join(editor.project, "tools", "ran"));

  before(async () => {
    editor = await Editor.start(FILES, { asksForTrust: true });
    chmodSync(join(editor.project, "tools", "retablo"), 0o755);
  });

  after(() => editor?.stop());

  step("the problems of a closed file are listed before any file is opened", async () => {
    await editor.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
    await editor.command("View: Toggle Problems");
    await editor.page.locator(".markers-panel .monaco-list-row", { hasText: "elbwo" }).waitFor();
  });

  step("a preview works", async () => {
    await editor.open("ips/parts/lantern.ips");
    await editor.press("Control+K", "v");
    await changed(editor.pane.locator(".pane:not(.waiting) .picture"), null);
    await screenshot(editor.page, "untrusted");
  });

  step(
    "the folder cannot choose the program, by its own setting or through a relative path of the user's",
    async () => {
      await editor.restartServer();
      editor.configure({ "retablo.server.path": "./tools/retablo" });
      await editor.toast("it was not found").waitFor();
      assert.ok(!hasRun());
    },
  );

  step("a file that is on no disk is told why it has no preview", async () => {
    editor.configure({});
    await editor.command("Preferences: Open Default Keyboard Shortcuts (JSON)");
    await editor.page.locator(".monaco-editor.focused[data-uri$='keybindings.json']").waitFor();
    await editor.begin("Change Language Mode");
    await editor.page.getByPlaceholder("Select Language Mode").fill("motion");
    await editor.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: "Motion" }).waitFor();
    await editor.press("Enter");
    await editor.page.locator(".statusbar-item", { hasText: "Motion" }).waitFor();
    await editor.press("Control+K", "v");
    await editor.toast("on the workspace's disk").waitFor();
    await screenshot(editor.page, "virtual");
  });
});
