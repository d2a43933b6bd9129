// `retablo preview FOLDER` in a browser.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";

import {
  becomes,
  changed,
  clickPixel,
  eventually,
  openPreview,
  pixels,
  scratch,
  screenshot,
  settled,
  story,
} from "./rig.mjs";
import { SALUTE } from "./salute.mjs";
import { YARD } from "./yard.mjs";

const dot = (colour) => `asset Dot {\n  size 9x9\n  draw {\n    oval(4, 4, 3, 3, ${colour})\n  }\n}\n`;
const NAME = "<b>dot & co.ips";

let folders, preview, address, page;
const complaints = [];
const step = story(() => page);

before(async () => {
  folders = scratch();
  preview = await openPreview(folders.project, folders.home, { width: 1280, height: 1100 });
  ({ address, page } = preview);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(address);
});

after(async () => {
  await preview?.close();
  folders?.remove();
});

step("every fixture has a picture in the gallery", async () => {
  await page.locator(".card").nth(5).waitFor();
  for (const card of await page.locator(".card").all()) {
    await card.scrollIntoViewIfNeeded();
    await changed(card.locator("canvas"), null);
  }
  assert.equal(await page.locator(".notice:visible").count(), 0);
  await page.locator("h1").scrollIntoViewIfNeeded();
  await screenshot(page, "gallery");
});

step("the gallery follows a file from its creation to its deletion", async () => {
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
  step(`a ${extension} card opens a pane that works by keyboard`, async () => {
    await page.goto(address);
    await page.locator(".card", { hasText: extension }).first().click();
    const canvas = page.locator(".picture");
    const first = await changed(canvas, null);
    await page.keyboard.press(key);
    await changed(canvas, first);
    await settled(canvas);
    await screenshot(page, `browser${extension}`);
  });
}

step("Space plays from the beat that was clicked", async () => {
  await page.locator(".beats button").last().click();
  const hasEnded = async () => new Set((await page.locator(".time").innerText()).split(" / ")).size === 1;
  assert.ok(!(await hasEnded()));
  await page.keyboard.press("Space");
  await eventually("the film's end", hasEnded);
  await page.getByRole("button", { name: "Play" }).waitFor();
});

step("the lab's choices survive a reload, and the loss of its define wedges nothing", async () => {
  const write = (text) => writeFileSync(join(folders.project, "salute.motion"), text);
  const [picture, time] = [page.locator(".picture"), page.locator(".time")];
  write(SALUTE);
  await page.goto(address);
  await page.locator(".card", { hasText: "salute.motion" }).click();
  await page.getByLabel("What plays").selectOption("salute");
  await time.filter({ hasText: "/ 1.0 s" }).waitFor();
  await page.getByRole("button", { name: "left", exact: true }).click();
  await page.keyboard.press("End");
  const box = await picture.boundingBox();
  await page.mouse.move(box.x + 100, box.y + 100);
  await page.mouse.down();
  await page.mouse.move(box.x + 200, box.y + 120);
  await page.mouse.up();
  await page.keyboard.press("o");
  await page.getByRole("button", { name: "Onion skin", pressed: true }).waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Camera", pressed: false }).waitFor();
  await page.getByRole("button", { name: "left", exact: true, pressed: true }).waitFor();
  write(SALUTE.replaceAll("salute", "greet"));
  await time.filter({ hasNotText: "/ 1.0 s" }).waitFor();
  write(SALUTE);
  await time.filter({ hasText: "1.0 s / 1.0 s" }).waitFor();
});

step("a click on a speech bubble names its line", async () => {
  const scene = 'cast:\n  sam = sam at 0 0\nsam:\n  wait 0.2\n  says "Over here, if you please!"\n  wait 0.2\n';
  writeFileSync(join(folders.project, "call.motion"), scene);
  await page.goto(address);
  await page.locator(".card", { hasText: "call.motion" }).click();
  await page.getByRole("slider").fill("1");
  const picture = page.locator(".picture");
  await settled(picture);
  // The bubble is the only white that is this wide.
  const position = await eventually("a bubble", () =>
    picture.evaluate((canvas) => {
      if (!canvas.width) return null;
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const isWhite = (rgba) => [0, 8, 16].every((shift) => ((rgba >> shift) & 255) >= 245);
      let run = 0;
      const at = new Uint32Array(data.buffer).findIndex((rgba) => (run = isWhite(rgba) ? run + 1 : 0) > 100);
      const zoom = canvas.clientWidth / canvas.width;
      return at >= 0 && { x: ((at % canvas.width) - 20) * zoom, y: (Math.floor(at / canvas.width) + 8) * zoom };
    }),
  );
  await page.locator(".glass").click({ position });
  await page.locator(".caption[aria-live=polite]", { hasText: /^5says/ }).waitFor();
  await screenshot(page, "browser-bubble");
});

const tool = (name) => page.getByRole("navigation").getByRole("button", { name });
const writeYard = (from, to) => writeFileSync(join(folders.project, "yard.ips"), YARD["yard.ips"].replace(from, to));

step("the sheet marks the seeds that trap, and a click picks one", async () => {
  for (const [name, text] of Object.entries(YARD)) writeFileSync(join(folders.project, name), text);
  await page.goto(address);
  await page.locator(".card", { hasText: "yard.ips" }).click();
  await page.locator(".cells[aria-busy=false] .trapped").first().click();
  await page.locator(".stale .notice", { hasText: /Line 15.*zero/ }).waitFor();
  await page.keyboard.press("PageDown");
  await page
    .locator(".cells button:not(.outdated, .trapped)", { hasText: /^1\d\d$/ })
    .first()
    .click();
  await page.locator(".stale").waitFor({ state: "detached" });
  assert.match(await page.getByRole("spinbutton", { name: "Seed" }).inputValue(), /^1\d\d$/);
});

step("an input survives a reload, and its loss wedges nothing", async () => {
  const picture = page.locator(".picture");
  await page.getByRole("textbox", { name: "soil", exact: true }).fill("#f80");
  await becomes(picture, 8, 10, "ff8800ff");
  await page.reload();
  await becomes(picture, 8, 10, "ff8800ff");
  writeYard("input color soil = #630", "const color soil = #123");
  await becomes(picture, 8, 10, "112233ff");
  writeYard("", "");
  await becomes(picture, 8, 10, "ff8800ff");
  await page.getByRole("button", { name: "Reset soil" }).click();
  await becomes(picture, 8, 10, "663300ff");
  await page.locator(".outputs text", { hasText: "bed" }).waitFor();
});

step("the zoom and the scrolling survive edits, and no frame between them is blank", async () => {
  const picture = page.locator(".picture");
  for (let times = 0; times < 12; times++) await page.getByRole("button", { name: "Zoom in" }).click();
  await page.locator(".stage").evaluate((stage) => stage.scrollTo(40, 60));
  const place = await picture.boundingBox();
  assert.equal(await page.locator(".stage").evaluate((stage) => stage.scrollTop), 60);
  await page.locator("body").evaluate((body) => {
    const look = () => {
      const canvas = body.querySelector(".picture");
      if (!canvas?.width || !canvas.getContext("2d").getImageData(8, 10, 1, 1).data[3]) body.dataset.wasBlank = "yes";
      body.ownerDocument.defaultView.requestAnimationFrame(look);
    };
    look();
  });
  writeYard("soil = #630", "soil = #6");
  await page.locator(".notice").waitFor();
  assert.deepEqual(await picture.boundingBox(), place);
  writeYard("soil = #630", "soil = #123");
  await becomes(picture, 8, 10, "112233ff");
  writeYard("", "");
  await becomes(picture, 8, 10, "663300ff");
  assert.deepEqual(await picture.boundingBox(), place);
  assert.equal(await page.locator("body").getAttribute("data-was-blank"), null);
  await page.getByRole("button", { name: "Fit to the pane" }).click();
});

step("a pixel names its statement, and the keys step on from it", async () => {
  await clickPixel(page.locator(".picture"), 3, 3);
  await page.locator(".trail", { hasText: /yard\.ips:9.*yard\.ips:13.*rect\(x, 2/ }).waitFor();
  await page.keyboard.press(",");
  await page.locator(".trail", { hasText: /Stroke 1 of.*yard\.ips:12/ }).waitFor();
  await becomes(page.locator(".unfinished"), 3, 7, "663300ff");
  await page.keyboard.press("Escape");
  await page.locator(".picture").waitFor();
});

step("a budget that runs out still shows what spent it", async () => {
  await tool("Fuel").click();
  await page.getByRole("spinbutton", { name: "Fuel budget" }).fill("100");
  await page.locator(".stale .notice", { hasText: "fuel" }).waitFor();
  await page.locator(".spenders button", { hasText: "line 12" }).waitFor();
  await page.getByRole("button", { name: "Reset the budget" }).click();
  await page.locator(".stale").waitFor({ state: "detached" });
});

step("a sprite sheet is two downloads, once no seed traps", async () => {
  await tool("Export").click();
  const button = page.getByRole("button", { name: "Sprite sheet" });
  await button.click();
  await page.locator(".exports .alarm", { hasText: /No sheet.*zero/ }).waitFor();
  writeYard("8 / ", "8 + ");
  await eventually("a sheet with no traps", async () => (await page.locator(".cells .trapped").count()) === 0);
  const downloads = [];
  const collect = (download) => downloads.push(download);
  page.on("download", collect);
  await button.click();
  await eventually("two downloads", () => downloads.length === 2);
  page.off("download", collect);
  const named = (name) => downloads.find((download) => download.suggestedFilename() === name).path();
  assert.equal(readFileSync(await named("yard-sheet.png")).toString("latin1", 1, 4), "PNG");
  assert.match(readFileSync(await named("yard-sheet.json"), "utf8"), /"yard-sheet\.png"/);
});

step("an export is a download, and is refused while the picture is stale", async () => {
  const button = page.getByRole("button", { name: "Picture" });
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  assert.match(download.suggestedFilename(), /^yard-1\d\d\.png$/);
  assert.equal(readFileSync(await download.path()).toString("latin1", 1, 4), "PNG");
  await screenshot(page, "browser-workbench");
  writeYard("post(3", "psot(3");
  await button.and(page.locator(":disabled")).waitFor();
});

step("a narrow pane keeps every control in sight", async () => {
  await page.goto(address);
  await page.locator(".card", { hasText: ".ips" }).first().click();
  await page.setViewportSize({ width: 220, height: 480 });
  const last = await page.getByRole("button", { name: "Zoom in" }).boundingBox();
  assert.ok(last.x + last.width <= 220);
  await settled(page.locator(".picture"));
  await screenshot(page, "narrow");
});

step("a pane whose server has gone keeps its picture and says so", async () => {
  assert.deepEqual(complaints, []);
  preview.server.kill();
  await page.locator(".stale .notice", { hasText: "retablo has stopped" }).waitFor();
  assert.ok(await pixels(page.locator(".picture")));
});
