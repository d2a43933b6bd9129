// One sitting of an author's in Zed, from installing the extension on.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { coloursOf, until, Zed } from "./zed.mjs";

const zed = new Zed();
const PNG = join(zed.home, ".cache/retablo/frames/1/preview.png");
const LEFT = { x: 0, y: 110, width: 620, height: 570 };
const RIGHT = { x: 660, y: 110, width: 620, height: 570 };
/** Of the theme One Dark. */
const INK = { keyword: 0xb477cf, number: 0xbf956a, string: 0xa1c181, function: 0x73ade9 };

let hasFailed = false;

/** Each goes on from the last, so after a failure the rest would only wait in vain. */
function step(name, body) {
  test(name, async (context) => {
    if (hasFailed && !process.env.KEEP_GOING) return context.skip("an earlier step failed");
    try {
      await body();
    } catch (error) {
      hasFailed = true;
      await zed.screenshot(`failed ${name.replace(/\W+/g, " ")}`);
      throw error;
    }
  });
}

/** Thin type is blended with its ground, so few of its pixels have the ink's exact colour. */
function pixelsNear(ink, area) {
  const isNear = (colour) => [0, 8, 16].every((by) => Math.abs(((colour >> by) & 255) - ((ink >> by) & 255)) <= 14);
  return [...zed.colours(area)].reduce((sum, [colour, count]) => sum + (isNear(colour) ? count : 0), 0);
}

const source = (name) => readFileSync(join(zed.project, name), "utf8");
const lineOf = (name, piece) => source(name).split(piece)[0].split("\n").length;

async function act(title) {
  const isIt = (action) => action.title.includes(title);
  const index = (await until(title, () => offered().some(isIt) && offered())).findIndex(isIt);
  await zed.watch(() => zed.press("ctrl+period"));
  await zed.press(...Array(index).fill("Down"), "Return");
}

const offered = () => zed.answer("textDocument/codeAction") ?? [];

/** Waits until the PNG is another than `before`, and the split shows its commonest colours. */
async function splitShowsAnotherThan(before) {
  return until("the split shows a new picture", () => {
    const png = readFileSync(PNG);
    if (before?.equals(png)) return null;
    const own = [...coloursOf(png)].filter(([colour]) => colour !== 0).sort((a, b) => b[1] - a[1]);
    const shown = zed.colours(RIGHT);
    return own.slice(0, 4).every(([colour, count]) => shown.get(colour) > count / 4) && png;
  });
}

step("the extension installs from a checkout", async () => {
  await zed.start();
  zed.write("Mi película/it's $5 (new).ips", source("ips/parts/potion.ips"));
  await zed.command("zed: install dev extension", { leadsOn: true });
  await zed.press("ctrl+a");
  await zed.choose(zed.extension);
  await until("it is installed", () => existsSync(join(zed.data, "extensions/installed/retablo")));
  for (const name of ["ips", "motion", "mesa"]) assert.ok(existsSync(join(zed.extension, `grammars/${name}.wasm`)));
  await zed.press("Escape", "ctrl+b");
});

step("with no server, it says how to install one", async () => {
  await zed.open("potion-shelf.ips");
  await until("it is told", () => zed.log().includes("cargo install"));
  await zed.screenshot("no server status");
  await zed.watch(() => zed.click(330, 705));
  await zed.screenshot("no server");
  await zed.press("ctrl+w");
});

step("the server is found on PATH", async () => {
  zed.installServer("bin/retablo");
  await zed.command("editor: restart language server");
  await until("it answers", () => zed.diagnostics("potion-shelf.ips"));
  assert.equal(zed.messages("sent")[0].params.capabilities.window.showDocument, undefined);
});

for (const [name, inks, symbol] of [
  ["ips/potion-shelf.ips", ["keyword", "number", "string", "function"], "candle"],
  ["motion/first-snow.motion", ["keyword", "number", "function"], "pounce"],
  ["mesa/pan.mesa", ["keyword", "string"], "RECETA"],
]) {
  const language = name.split("/")[0];
  step(`.${language} has colours and an outline`, async () => {
    await zed.open(name);
    const isOpened = ({ params }) => params?.textDocument?.languageId === language;
    await until("it is opened in the server", () => zed.messages("sent").some(isOpened));
    for (const ink of inks) await until(ink, () => pixelsNear(INK[ink], LEFT) > 20);
    await zed.screenshot(`${language} colours`);

    await zed.openPicker("ctrl+shift+o");
    await zed.screenshot(`${language} outline`);
    await zed.choose(symbol);
    const lineAsked = () => zed.last("textDocument/codeAction").params.range.start.line;
    await until("the outline leads to its line", () => source(name).split("\n")[lineAsked()].includes(symbol));
  });
}

step("each language has inlay hints, once Zed is told to show them", async () => {
  zed.configure({ inlay_hints: { enabled: true } });
  for (const name of ["sky-island.ips", "floor-routine.motion", "siete-minutos.mesa"]) {
    await zed.open(name);
    await zed.goTo(30);
    const isAsked = () => zed.last("textDocument/inlayHint")?.params.textDocument.uri.endsWith(name);
    await until("there are hints", () => isAsked() && zed.answer("textDocument/inlayHint")?.length);
    await zed.screenshot(`${name.split(".")[1]} hints`);
  }
  zed.configure({});
});

step("a mistake is underlined, and its fix comes before the previews", async () => {
  const name = "motion/first-snow.motion";
  const [clean, line] = [source(name), lineOf(name, "lower neck 60")];
  await zed.open(name);
  await zed.goTo(line, "  lower ne".length + 1);
  await zed.type("e");
  await zed.press("Escape", "End");
  await until("it is reported", () => zed.diagnostics("first-snow.motion")?.length === 1);
  await zed.goTo(line, 10);
  await zed.press("ctrl+k ctrl+i");
  await zed.screenshot("diagnostic");
  await zed.press("Escape");
  await until("a fix is offered", () => offered()[0]?.kind === "quickfix");
  assert.equal(offered().at(-1).kind, "source.preview");
  await zed.watch(() => zed.press("ctrl+period"));
  await zed.screenshot("fix");
  await zed.press("Return");
  await until("it is mended", () => zed.diagnostics("first-snow.motion").length === 0);
  await zed.press("ctrl+s");
  assert.equal(source(name), clean);
});

step("a hover has a picture", async () => {
  await zed.goTo(lineOf("motion/first-snow.motion", "bow 22"), 4);
  await zed.press("ctrl+k ctrl+i");
  const hover = await until("it is answered", () =>
    zed.answer("textDocument/hover")?.contents.value.match(/base64,([^)\s"]+)/),
  );
  const [[ground]] = [...coloursOf(Buffer.from(hover[1], "base64"))].sort((a, b) => b[1] - a[1]).filter(([one]) => one);
  await until("it is drawn", () => zed.colours().get(ground) > 100);
  await zed.screenshot("hover");
  await zed.press("Escape");
});

step("a new line in a block is indented, and saving formats", async () => {
  const name = "motion/first-snow.motion";
  const clean = source(name);
  await zed.press("ctrl+End");
  await zed.type("REPEAT   2:");
  await zed.press("Escape", "Return");
  await zed.type("wag    1");
  await zed.press("Escape");
  await zed.screenshot("before saving");
  await zed.press("ctrl+s");
  await until("the file is tidy", () => source(name) === `${clean}repeat 2:\n  wag 1\n`);
  await zed.screenshot("after saving");
});

step("the live PNG opens in a tab, and in a split follows the cursor and the unsaved text", async () => {
  const name = "motion/beach-toll.motion";
  await zed.open(name);
  await zed.goTo(lineOf(name, "Lunch at last"));
  await act("Preview as a live PNG");
  await until("it is written", () => existsSync(PNG));
  await until("its tab is open", () => zed.title().includes("preview.png"));
  await zed.command("pane: split and move right");
  let png = await splitShowsAnotherThan(null);
  await zed.press("ctrl+k ctrl+Left");
  await zed.goTo(lineOf(name, "All right!"), 5);
  png = await splitShowsAnotherThan(png);
  await zed.screenshot("motion preview");

  await zed.open("siete-minutos.mesa");
  await zed.goTo(lineOf("mesa/siete-minutos.mesa", "\npon: ") + 1);
  png = await splitShowsAnotherThan(png);
  await zed.screenshot("mesa preview");

  const prop = "ips/potion-shelf.ips";
  await zed.open(prop);
  await zed.goTo(lineOf(prop, "const color ink"), 80);
  png = await splitShowsAnotherThan(png);
  await zed.screenshot("ips preview");
  await zed.press("ctrl+BackSpace");
  await until("it is broken", () => zed.diagnostics("potion-shelf.ips").length > 0);
  assert.ok(readFileSync(PNG).equals(png), "the last good picture stays");
  await zed.type("ff00ff");
  await until("the new ink is on show", () => zed.colours(RIGHT).get(0xff00ff) > 1000);
  assert.ok(source(prop).includes("#17111f"), "nothing was saved");
});

step("the pane opens in the browser, with the unsaved text", async () => {
  await zed.press("Escape", "Up");
  await act("Preview in the browser");
  const url = (await until("a browser is started", () => zed.read("opened"))).trim();
  await zed.screenshot("browser");
  const frame = Buffer.from(await (await fetch(`${url}frame.png`)).arrayBuffer());
  assert.ok(coloursOf(frame).has(0xff00ff));
});

step("the split says when it is stopped, and serves again", async () => {
  await zed.press("Down");
  await act("Stop the live PNG");
  await until("the prop has gone", () => !zed.colours(RIGHT).has(0xff00ff));
  await zed.screenshot("stopped");
  await zed.press("Down");
  await act("Preview as a live PNG");
  await until("the prop is back", () => zed.colours(RIGHT).has(0xff00ff));
  await zed.screenshot("started again");
  await until("it is opened again", () => zed.title().includes("preview.png"));
  await zed.press("ctrl+w");
});

step("a task renders a file, whatever its name", async () => {
  await zed.open("(new).ips");
  await zed.command("task: spawn", { leadsOn: true });
  await zed.screenshot("tasks");
  await zed.choose("retablo: render it");
  await until("it is rendered", () => readdirSync(zed.project).some((name) => /^it's \$5 \(new\).*\.png$/.test(name)));
  await zed.screenshot("task");
  await zed.press("ctrl+alt+y");
});

step("settings reach the server without a restart", async () => {
  await zed.open("pan.mesa");
  await zed.press("ctrl+Home", "Down", "End");
  await zed.type(" · zzz");
  const message = () => zed.diagnostics("pan.mesa")?.[0]?.message;
  const [spanish, starts] = [await until("it is reported", message), zed.read("started")];
  zed.configure({ lsp: { retablo: { settings: { mesa: { language: "en" } } } } });
  await until("it speaks English", () => message() && message() !== spanish);
  zed.configure({});
  await until("it speaks Spanish again", () => message() === spanish);
  assert.equal(zed.read("started"), starts);
});

step("a setting outranks PATH", async () => {
  zed.installServer("elsewhere/retablo");
  const path = join(zed.home, "elsewhere/retablo");
  zed.configure({ lsp: { retablo: { binary: { path, arguments: ["lsp"] } } } });
  await until("it is started", () => zed.read("started").includes(path));
});
