// The server's status, and what becomes of a window without one.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";

import { changed, screenshot } from "../rig.mjs";
import { editor, picture, show, subject } from "./session.mjs";

async function statusItem(text) {
  const item = editor.page.locator(".hover-language-status", { hasText: text });
  await editor.summon(item, () => editor.page.locator("[id='status.languageStatus']").click());
  return item;
}

subject("server", {}, (step) => {
  step("the status says which server runs, and restarts it", async () => {
    await show("ips/parts/lantern.ips");
    await changed(picture(), null);
    const running = await statusItem("retablo is running");
    await screenshot(editor.page, "status");
    await editor.restartServer(() => running.getByText("Restart").click());
    await editor.press("Escape");
    await (await statusItem(/retablo \d.*inside the extension/)).getByText("Show Log").click();
    await editor.line(/Starting\sretablo/).waitFor();
    await editor.command("View: Toggle Panel Visibility");
  });

  step("a server that is killed comes back by itself", async () => {
    await editor.restartServer(() => process.kill(editor.serverIds()[0], "SIGKILL"));
    const before = await changed(picture(), null);
    await editor.pane.getByRole("textbox", { name: "paper", exact: true }).fill("#369");
    await changed(picture(), before);
  });

  step("a server that cannot start says what to do", async () => {
    editor.configure({ "retablo.server.path": join(editor.home, "nowhere", "retablo") });
    const toast = editor.toast("it was not found");
    await toast.waitFor();
    assert.match(await toast.innerText(), /Correct the setting retablo\.server\.path/);
    await editor.pane.locator(".notice", { hasText: "not running" }).waitFor();
    await editor.open("ips/parts/lantern.ips");
    await statusItem("retablo is stopped");
    await screenshot(editor.page, "no-server");
    assert.equal(await editor.toast("failed").count(), 0);
  });

  step("mending the setting starts it", async () => {
    editor.configure({});
    await editor.pane.locator(".notice").waitFor({ state: "hidden" });
  });

  step("with no program inside the extension, the one on PATH starts", async () => {
    const extensions = join(editor.home, "extensions");
    const own = readdirSync(extensions).find((name) => name.startsWith("retablo."));
    const [bundled, onPath] = [join(extensions, own, "dist", "retablo"), join(editor.home, "bin", "retablo")];
    mkdirSync(dirname(onPath));
    renameSync(bundled, onPath);
    await editor.command("Notifications: Clear All Notifications");
    await editor.command("retablo: Restart Server");
    await statusItem(/retablo \d.*on PATH/);
    await editor.page.locator(".hover-language-status", { hasText: "retablo is running" }).waitFor();
    renameSync(onPath, bundled);
  });
});
