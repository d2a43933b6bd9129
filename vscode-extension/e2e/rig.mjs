// What the end-to-end tests share: a browser, scratch folders, and waiting.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

export const EXTENSION = dirname(import.meta.dirname);
export const PROGRAM = process.env.RETABLO ?? join(EXTENSION, "dist", "retablo");
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

// The runner ends a file that is over its time with this signal, and `exit` handlers must still run.
process.once("SIGTERM", () => process.exit(1));

/**
 * Gives a `test` for steps that each go on from the last. One that fails leaves a screenshot, and
 * the rest are skipped, since each would only wait in vain.
 */
export function story(currentPage) {
  let hasFailed = false;
  return (name, body) =>
    test(name, async (context) => {
      if (hasFailed) return context.skip("an earlier step failed");
      try {
        await body();
      } catch (error) {
        hasFailed = true;
        await photograph(currentPage(), `failed ${name.replace(/\W+/g, " ")}`).catch(() => {});
        throw error;
      }
    });
}

/** A home folder, with a project in it that holds a copy of the fixtures. */
export function scratch() {
  const home = mkdtempSync(join(tmpdir(), "retablo-e2e-"));
  const project = join(home, "project");
  cpSync(join(EXTENSION, "..", "fixtures"), project, { recursive: true });
  return { home, project, remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }) };
}

export async function openBrowser(home, pageOptions = {}) {
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    env: { ...process.env, HOME: home },
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, ...pageOptions });
  page.setDefaultTimeout(PATIENCE_MS);
  return { browser, page };
}

/** `retablo preview` of a file or a folder, and a browser that has yet to go to its address. */
export async function openPreview(path, home, viewport) {
  const server = spawn(PROGRAM, ["preview", path, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  process.once("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(PATIENCE_MS) });
  const { browser, page } = await openBrowser(home, { viewport });
  const close = () => browser.close().finally(() => server.kill());
  return { server, address, page, close };
}

/** For a person to look at, and so only on request: each costs a full repaint. */
export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await photograph(page, name);
}

async function photograph(page, name) {
  const folder = join(import.meta.dirname, "screenshots");
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`) });
}

/** The first truthy result of `attempt`. */
export async function eventually(what, attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const result = await attempt();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`waited in vain for ${what}`);
    await sleep(100);
  }
}

/** What a canvas shows, or `null` while it is blank. */
export function pixels(canvas) {
  return canvas.evaluate((element) => (element.width ? element.toDataURL() : null));
}

/** The picture, once it has stopped changing. */
export function settled(canvas) {
  return eventually("a steady picture", async () => {
    const first = await pixels(canvas);
    await sleep(500);
    return first === (await pixels(canvas)) && first;
  });
}

/** One pixel of a canvas, as `rrggbbaa`. */
export function pixel(canvas, x, y) {
  return canvas.evaluate(
    (element, at) =>
      [...element.getContext("2d").getImageData(...at, 1, 1).data]
        .map((channel) => channel.toString(16).padStart(2, "0"))
        .join(""),
    [x, y],
  );
}

export function becomes(canvas, x, y, colour) {
  return eventually(`${colour} at ${x}, ${y}`, async () => (await pixel(canvas, x, y)) === colour);
}

export async function clickPixel(canvas, x, y) {
  const zoom = await canvas.evaluate((element) => element.clientWidth / element.width);
  await canvas.click({ position: { x: (x + 0.5) * zoom, y: (y + 0.5) * zoom } });
}

export function changed(canvas, before) {
  return eventually("the picture to change", async () => {
    const now = await pixels(canvas);
    return now !== before && now;
  });
}
