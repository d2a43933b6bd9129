// Real VS Code (code-server) with the packaged extension, driven through a browser.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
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
  "security.workspace.trust.startupPrompt": "never",
  "explorer.confirmDragAndDrop": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  // With no GPU, whatever moves by itself takes the processor from the tests.
  "editor.cursorBlinking": "solid",
  "workbench.reduceMotion": "on",
  "git.enabled": false,
};

export class Editor {
  static async start(files, { asksForTrust = false } = {}) {
    const editor = new Editor();
    Object.assign(editor, scratch());
    editor.write(files);
    editor.configure({});

    // VS Code may take its environment from a login shell, hence the profile.
    const PATH = `${join(editor.home, "bin")}:${process.env.PATH}`;
    writeFileSync(join(editor.home, ".profile"), `PATH='${PATH}'\n`);
    const env = { ...process.env, HOME: editor.home, PATH, EXTENSIONS_GALLERY: "{}" };
    const folders = ["--user-data-dir", join(editor.home, "data"), "--extensions-dir", join(editor.home, "extensions")];
    const common = [...folders, "--disable-telemetry", "--disable-update-check"];
    execFileSync("code-server", [...common, "--install-extension", join(EXTENSION, "retablo.vsix")], { env });
    const host = `127.0.0.1:${await freePort()}`;
    const serving = ["--auth", "none", "--bind-addr", host, ...(asksForTrust ? [] : ["--disable-workspace-trust"])];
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

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.project, name)), { recursive: true });
      writeFileSync(join(this.project, name), text);
    }
  }

  read(name) {
    return readFileSync(join(this.project, name), "utf8");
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

  /** The one on show in an editor group, counted from 0. A web view lies over its group, not inside it. */
  async paneIn(group) {
    const find = (container) => {
      const { x, y, width, height } = container.getBoundingClientRect();
      const covers = (frame) => {
        const box = frame.getBoundingClientRect();
        const isShown = frame.checkVisibility({ visibilityProperty: true });
        return isShown && Math.abs(box.x - x) < 4 && Math.abs(box.width - width) < 4 && box.y < y + height;
      };
      return [...container.ownerDocument.querySelectorAll("iframe.webview.ready")].find(covers)?.name;
    };
    const name = await eventually(`a pane in group ${group}`, () => this.groups.nth(group).evaluate(find));
    return this.page.frameLocator(`iframe.webview[name="${name}"]`).frameLocator("#active-frame");
  }

  get groups() {
    return this.page.locator(".editor-group-container");
  }

  tab(name) {
    return this.page.locator(".tab").filter({ has: this.page.getByText(name, { exact: true }) });
  }

  toast(text) {
    return this.page.locator(".notification-toast", { hasText: text }).first();
  }

  /** A line of text in sight. */
  line(text) {
    return this.page.locator(".view-line", { hasText: text }).first();
  }

  /** The processes of the language server. */
  serverIds() {
    const all = execFileSync("ps", ["-eo", "pid=,args="], { encoding: "utf8" }).split("\n");
    return all.filter((line) => line.includes(this.home) && line.endsWith("retablo lsp")).map((line) => parseInt(line));
  }

  async restartServer(ask = () => this.command("retablo: Restart Server")) {
    const before = this.serverIds();
    await ask();
    await eventually("another server", () => this.serverIds().some((id) => !before.includes(id)));
  }

  async reload() {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window").catch(() => {});
    await loaded;
  }

  async showExplorer() {
    if (!(await this.page.locator(".explorer-folders-view").isVisible())) await this.command("View: Show Explorer");
  }

  async hideSideBar() {
    if (await this.page.locator(".part.sidebar").isVisible()) await this.command("View: Close Primary Side Bar");
  }

  /** Renames a file or a folder that the explorer shows. A name with a slash moves it. */
  async renameFile(name, fresh) {
    const box = this.page.locator(".explorer-folders-view input");
    await this.showExplorer();
    await this.fileMenu(name, "Rename...");
    await box.fill(fresh);
    await box.press("Enter");
  }

  async fileMenu(name, title) {
    const item = this.page.getByRole("menuitem", { name: title });
    await this.summon(item, () => this.page.getByRole("treeitem", { name, exact: true }).click({ button: "right" }));
    await item.click();
  }

  /** Accepts the name that the dialog of an export suggests. */
  async acceptExport(open) {
    const dialog = this.page.locator(".quick-input-widget").getByRole("button", { name: /^(OK|Export)$/ });
    await this.summon(dialog, open);
    await dialog.click();
  }

  get squiggles() {
    return this.page.locator(".squiggly-error").first();
  }

  async command(title) {
    await this.#pick("F1", title, title);
  }

  /** From the list that a command has opened. */
  async choose(row) {
    const rows = this.page.locator(".quick-input-list .monaco-list-row", { hasText: row });
    await rows.waitFor();
    await this.page.locator(".quick-input-box input").fill(row);
    await rows.and(this.page.locator(".focused")).waitFor();
    await this.press("Enter");
  }

  /** A command that goes on in the same box. */
  async begin(title) {
    await this.#find("F1", title, title);
    await this.press("Enter");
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

  /** Both count from 1. */
  async goTo(line, column) {
    await this.#focusText();
    await this.#pick("Control+G", `${line}:${column}`, `line ${line}`);
    await this.page.locator(".monaco-editor.focused").waitFor();
    await this.page.locator(".statusbar-item", { hasText: `Ln ${line}, Col ${column}` }).waitFor();
  }

  /** Renames what is at the cursor. */
  async rename(name) {
    const box = this.page.locator(".rename-box input");
    await this.summon(box, () => this.press("F2"));
    await box.fill(name);
    await box.press("Enter");
  }

  /** Takes an action from the light bulb's menu. */
  async act(title) {
    const row = this.page.locator(".action-widget .monaco-list-row.action", { hasText: title });
    await this.summon(row, () => this.press("Control+."));
    const rank = (await this.page.locator(".action-widget .monaco-list-row.action").allInnerTexts()).findIndex((text) =>
      text.includes(title),
    );
    await this.press(...Array(rank).fill("ArrowDown"), "Enter");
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
    await this.#find(key, typed, row);
    await this.press("Enter");
    await this.page.locator(".quick-input-box input").waitFor({ state: "hidden" });
  }

  async #find(key, typed, row) {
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
