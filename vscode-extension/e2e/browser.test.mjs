// `retablo preview FOLDER` in a browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { changed, EXTENSION, openBrowser, pixels, scratch, screenshot, settled } from "./rig.mjs";

const dot = (colour) => `asset Dot {\n  size 9x9\n  draw {\n    oval(4, 4, 3, 3, ${colour})\n  }\n}\n`;
const NAME = "<b>dot & co.ips";

let folders, server, address, browser, page;
const complaints = [];

before(async () => {
  folders = scratch();
  const program = join(EXTENSION, "dist", "retablo");
  server = spawn(program, ["preview", folders.project, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  [address] = await once(createInterface(server.stdout), "line");
  ({ browser, page } = await openBrowser(folders.home, { viewport: { width: 1280, height: 1100 } }));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(address);
});

after(async () => {
  await browser?.close();
  server?.kill();
  folders?.remove();
});

test("every fixture has a picture in the gallery", async () => {
  await page.locator(".card").nth(5).waitFor();
  for (const card of await page.locator(".card").all()) {
    await card.scrollIntoViewIfNeeded();
    await changed(card.locator("canvas"), null);
  }
  assert.equal(await page.locator(".notice:visible").count(), 0);
  await page.locator("h1").scrollIntoViewIfNeeded();
  await screenshot(page, "gallery");
});

test("the gallery follows a file from its creation to its deletion", async () => {
  const card = page.locator(".card", { hasText: NAME });
  writeFileSync(join(folders.project, NAME), dot("#c33"));
  const red = await settled(card.locator("canvas"));
  writeFileSync(join(folders.project, NAME), dot("#33c"));
  const blue = await changed(card.locator("canvas"), red);
  writeFileSync(join(folders.project, NAME), dot("blue"));
  await card.locator(".notice", { hasText: "Line 4" }).waitFor();
  assert.equal(await pixels(card.locator("canvas")), blue);
  rmSync(join(folders.project, NAME));
  await card.waitFor({ state: "detached" });
});

for (const [extension, key] of [
  [".ips", "ArrowRight"],
  [".motion", "End"],
  [".mesa", "ArrowRight"],
]) {
  test(`a ${extension} card opens a pane that works by keyboard`, async () => {
    await page.goto(address);
    await page.locator(".card", { hasText: extension }).first().click();
    const canvas = page.locator(".stage canvas");
    const first = await changed(canvas, null);
    await page.keyboard.press(key);
    await changed(canvas, first);
    await settled(canvas);
    await screenshot(page, `browser${extension}`);
  });
}

test("Space plays from the beat that was clicked", async () => {
  await page.locator(".beats button").last().click();
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await page.getByRole("button", { name: "Play" }).waitFor();
  const [at, length] = (await page.locator(".time").innerText()).split(" / ");
  assert.equal(at, length);
});

test("a narrow pane keeps every control in sight", async () => {
  await page.goto(address);
  await page.locator(".card", { hasText: ".ips" }).first().click();
  await page.setViewportSize({ width: 220, height: 480 });
  const last = await page.getByRole("button", { name: "Zoom in" }).boundingBox();
  assert.ok(last.x + last.width <= 220);
  await settled(page.locator(".stage canvas"));
  await screenshot(page, "narrow");
});

test("a pane whose server has gone keeps its picture and says so", async () => {
  assert.deepEqual(complaints, []);
  server.kill();
  await page.locator(".stale .notice", { hasText: "retablo has stopped" }).waitFor();
  assert.ok(await pixels(page.locator("canvas")));
});
