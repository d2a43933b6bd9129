// The export commands, and the tabs of a compiled prop and of a package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { becomes, PROGRAM, screenshot } from "../rig.mjs";
import { editor, picture, show, subject } from "./session.mjs";

const tile = (colour) =>
  `asset Tile {\n  size 8x8\n  draw {\n    rect(0, 0, 8, 8, ${colour})\n    pixel(1 to 7, 1 to 7, #fff)\n  }\n}\n`;

const FILES = {
  "tile.ips": tile("#c33"),
  "nod.motion": "nod head down 20 over 0.1 s\n",
  "long.motion": "repeat 55:\n  spin left 360 over 2 s\n",
};

const bytes = (name) => readFileSync(join(editor.project, name));
const retablo = (...words) => execFileSync(PROGRAM, words, { cwd: editor.project });

async function exported(title, name) {
  await editor.acceptExport(() => editor.begin(`retablo: ${title}`));
  await editor.toast(`Exported ${name}`).waitFor();
  return bytes(name);
}

subject("exporting", FILES, (step) => {
  step("the palette exports the seed on show, as the command line draws it", async () => {
    await show("tile.ips");
    await editor.pane.getByRole("spinbutton", { name: "Seed" }).fill("5");
    await editor.pane.locator(".cells [aria-current]", { hasText: "5" }).waitFor();
    retablo("render", "tile.ips", "--seed", "5", "-o", "expected.png");
    assert.deepEqual(await exported("Export Picture as PNG", "tile-5.png"), bytes("expected.png"));
  });

  step("the editor's menu has its language's formats", async () => {
    await editor.open("tile.ips");
    const items = editor.page.getByRole("menuitem", { name: /^Export/ });
    const open = () => editor.groups.first().getByRole("button", { name: "More Actions" }).click();
    await editor.summon(items.first(), open);
    const titles = ["Picture as PNG", "Sprite Sheet as PNG", "Program as IPROP"].map((title) => `Export ${title}…`);
    assert.deepEqual(await items.allInnerTexts(), titles);
    await screenshot(editor.page, "export-menu");
    await editor.acceptExport(() => items.last().click());
    await editor.toast("Exported tile.iprop").waitFor();
  });

  step("a move needs no preview to be exported", async () => {
    await editor.command("View: Close All Editor Groups");
    await editor.open("nod.motion");
    assert.match(String(await exported("Export Animation as GIF", "nod.gif")), /^GIF89a/);
    await editor.acceptExport(async () => {
      await editor.begin("retablo: Export…");
      await editor.page.locator(".quick-input-list .monaco-list-row", { hasText: "for a 3D program" }).click();
    });
    await editor.toast("Exported nod.bvh").waitFor();
    assert.match(editor.read("nod.bvh"), /^HIERARCHY/);
  });

  step("an export that is cancelled writes nothing", async () => {
    await editor.open("long.motion");
    await editor.acceptExport(() => editor.begin("retablo: Export Animation as GIF"));
    const progress = editor.toast("Exporting long.gif");
    await progress.waitFor();
    await screenshot(editor.page, "export-progress");
    await progress.getByRole("button", { name: "Cancel" }).click();
    await progress.waitFor({ state: "detached" });
    assert.ok(!existsSync(join(editor.project, "long.gif")));
  });

  step("a broken text exports nothing, and says why", async () => {
    await editor.goToEndOf(2);
    await editor.page.keyboard.insertText(" ?");
    await editor.open("tile.ips");
    await editor.goToEndOf(4);
    await editor.page.keyboard.insertText(" ?");
    await editor.acceptExport(() => editor.begin("retablo: Export Sprite Sheet as PNG"));
    await editor.toast(/Nothing was exported.*line 4/).waitFor();
    assert.ok(!existsSync(join(editor.project, "tile-sheet.png")));
    await editor.command("File: Save All Files");
    await editor.command("Notifications: Clear All Notifications");
  });

  step("a click opens a .iprop, which follows the disk with no text open", async () => {
    await editor.command("View: Close All Editor Groups");
    await editor.showExplorer();
    await editor.page.getByRole("treeitem", { name: "tile.iprop" }).click();
    await becomes(picture(), 0, 0, "cc3333ff");
    editor.write({ "tile.ips": tile("#369") });
    retablo("build", "tile.ips");
    await becomes(picture(), 0, 0, "336699ff");
    await screenshot(editor.page, "iprop-tab");
    await exported("Export Sprite Sheet as PNG", "tile-sheet.png");
    assert.equal(JSON.parse(editor.read("tile-sheet.json")).frames.length, 64);
  });

  step("a damaged .iprop says what is wrong", async () => {
    editor.write({ "tile.iprop": bytes("tile.iprop").subarray(0, 30) });
    await editor.pane.locator(".stale .notice").waitFor();
    await editor.command("Notifications: Clear All Notifications");
  });

  step("a click opens a .mesapack, with its film, its contents and its problems", async () => {
    editor.write({ "aviso.mesa": "Hay luz en el faro.\n" });
    retablo("mesa", "empaqueta", "aviso.mesa");
    await editor.command("View: Close All Editor Groups");
    await editor.page.getByRole("treeitem", { name: "aviso.mesapack" }).click();
    await editor.pane.locator('.pane[data-kind="film"] .inventory td', { hasText: "el pliego" }).waitFor();
    await editor.pane.locator('canvas.picture:not([width="0"])').waitFor();
    await screenshot(editor.page, "package-tab");
    assert.match(String(await exported("Export Storyboard as HTML", "aviso.html")), /Hay luz en el faro/);
    editor.write({ "aviso.mesapack": bytes("aviso.mesapack").subarray(0, 30) });
    await editor.pane.locator(".inventory li", { hasText: "P001" }).waitFor();
  });
});
