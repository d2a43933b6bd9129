// Real VS Code (code-server) with the packaged extension, driven through a browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually, EXTENSION, openBrowser, scratch } from "./rig.mjs";

const POPUP_MS = 8000;

const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoUpdate": false,
  "extensions.autoCheckUpdates": false,
  "chat.disableAIFeatures": true,
  "workbench.enableExperiments": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "remote.autoForwardPorts": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
};

export class Editor {
  static async start(files) {
    const editor = new Editor();
    Object.assign(editor, scratch());
    for (const [name, text] of Object.entries(files)) writeFileSync(join(editor.project, name), text);
    editor.configure({});

    const env = { ...process.env, HOME: editor.home, EXTENSIONS_GALLERY: "{}" };
    const folders = ["--user-data-dir", join(editor.home, "data"), "--extensions-dir", join(editor.home, "extensions")];
    const common = [...folders, "--disable-telemetry", "--disable-update-check"];
    execFileSync("code-server", [...common, "--install-extension", join(EXTENSION, "retablo.vsix")], { env });
    const host = `127.0.0.1:${await freePort()}`;
    const serving = ["--auth", "none", "--bind-addr", host, "--disable-workspace-trust"];
    editor.server = spawn("code-server", [...common, ...serving], { env, detached: true, stdio: "ignore" });
    process.once("exit", () => editor.#kill());
    await eventually("code-server", () => fetch(`http://${host}/healthz`).catch(() => null));

    Object.assign(editor, await openBrowser(editor.home));
    await editor.page.goto(`http://${host}/?folder=${editor.project}`);
    await editor.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    return editor;
  }

  async stop() {
    await this.browser?.close();
    this.#kill();
    this.remove();
  }

  #kill() {
    const { server } = this;
    this.server = undefined;
    if (server?.exitCode === null && server.signalCode === null) process.kill(-server.pid, "SIGKILL");
  }

  configure(settings) {
    // In a remote window, such as this one, settings of the `machine` scope have their own file.
    for (const scope of ["User", "Machine"]) {
      mkdirSync(join(this.home, "data", scope), { recursive: true });
      writeFileSync(join(this.home, "data", scope, "settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
    }
  }

  get pane() {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  get squiggles() {
    return this.page.locator(".squiggly-error").first();
  }

  async command(title) {
    await this.#pick("F1", title, title);
  }

  async open(name) {
    await this.#focusText();
    await this.openHere(name);
  }

  /** In the group that has the focus. */
  async openHere(name) {
    await this.#pick("Control+P", name, name.split("/").at(-1));
    await this.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  /** Puts the cursor at the end of a line, counted from 1. */
  async goToEndOf(line) {
    await this.#focusText();
    await this.#pick("Control+G", String(line), `line ${line}`);
    await this.page.locator(".monaco-editor.focused").waitFor();
    await this.page.locator(".statusbar-item", { hasText: `Ln ${line},` }).waitFor();
    await this.press("End");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text) {
    await this.page.keyboard.type(text, { delay: 25 });
  }

  /** The rows of the quick fix menu, which is left open. */
  async quickFixes() {
    const rows = this.page.locator(".action-widget .monaco-list-row.action");
    await this.summon(rows.first(), () => this.press("Control+."));
    return rows.allInnerTexts();
  }

  async #focusText() {
    const tab = this.page.locator(".editor-group-container").first().locator(".tab.active");
    if (await tab.count()) await tab.click();
  }

  async #pick(key, typed, row) {
    const input = this.page.locator(".quick-input-box input");
    await this.summon(this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: row }), async () => {
      await this.press(key);
      await input.waitFor({ timeout: POPUP_MS });
      // Not through the keyboard: if the box has just closed, that would type into the document.
      await input.evaluate((box, text) => {
        box.value += text;
        box.dispatchEvent(new Event("input", { bubbles: true }));
      }, typed);
    });
    await this.press("Enter");
    await input.waitFor({ state: "hidden" });
  }

  /** VS Code closes a popup when the focus moves, which an earlier action may still cause. */
  async summon(popup, open) {
    await eventually("a popup", async () => {
      try {
        await open();
        await popup.waitFor({ timeout: POPUP_MS });
        await sleep(200);
        if (await popup.isVisible()) return true;
      } catch (error) {
        if (error.name !== "TimeoutError") throw error;
      }
      await this.press("Escape");
      return false;
    });
  }
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
