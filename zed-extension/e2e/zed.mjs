// A real Zed on a screen of its own, in a scratch home, with the server's traffic on record.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const EXTENSION = dirname(import.meta.dirname);
const SCREENSHOTS = join(import.meta.dirname, "screenshots");
const ZED = join(process.env.RIGS, "zed");
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
/** Nothing tells when Zed has taken a key and drawn the result. */
const KEY_MS = Number(process.env.KEY_MS ?? 400);
export const SCREEN = { width: 1280, height: 720 };
/** Where every picker has its field, and its colour in the theme. */
const PICKER = { area: { x: 560, y: 120, width: 160, height: 30 }, ground: 0x2f343e };

const SETTINGS = {
  telemetry: { diagnostics: false, metrics: false },
  auto_update: false,
  disable_ai: true,
  auto_install_extensions: { html: false },
  session: { trust_all_worktrees: true },
  use_system_path_prompts: false,
  use_system_prompts: false,
  theme: "One Dark",
  cursor_blink: false,
  buffer_font_size: 14,
};

process.once("SIGTERM", () => process.exit(1));

/** Gives the first truthy result. */
export async function until(what, probe) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(200)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`never came true: ${what}`);
}

export class Zed {
  home = fs.mkdtempSync(join(tmpdir(), "retablo-zed-"));
  project = join(this.home, "Mi película");
  extension = join(this.home, "checkout", "zed-extension");
  data = join(this.home, ".local/share/zed");
  #display = "";

  async start() {
    this.#furnish();
    const { width, height } = SCREEN;
    const screen = `-displayfd 1 -screen 0 ${width}x${height}x24 -nolisten tcp -extension Composite`;
    const xvfb = spawn("Xvfb", screen.split(" "), { stdio: ["ignore", "pipe", "ignore"] });
    let zed;
    process.once("exit", () => {
      if (zed?.exitCode === null) process.kill(-zed.pid, "SIGKILL");
      xvfb.kill();
      for (const side of ["sent", "received"]) fs.writeFileSync(join(SCREENSHOTS, `${side}.log`), this.read(side));
      fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    });
    this.#display = `:${String((await once(xvfb.stdout, "data"))[0]).trim()}`;
    const env = {
      HOME: this.home,
      DISPLAY: this.#display,
      SHELL: "/bin/sh",
      LANG: "C.UTF-8",
      PATH: `${this.home}/bin:/usr/bin:/bin`,
      XDG_RUNTIME_DIR: join(this.home, "run"),
      ZED_ALLOW_EMULATED_GPU: "1",
      VK_ICD_FILENAMES: "/usr/share/vulkan/icd.d/lvp_icd.x86_64.json",
    };
    const asNobody = ["--reuid=nobody", "--regid=nogroup", "--clear-groups"];
    const program = join(ZED, "lib/zed/zed-editor");
    const log = fs.openSync(join(SCREENSHOTS, "zed.log"), "w");
    zed = spawn("setpriv", [...asNobody, program, this.project], { env, detached: true, stdio: ["ignore", log, log] });
    const place = `search --sync --onlyvisible --class zed windowmove 0 0 windowsize ${width} ${height} windowfocus`;
    this.#run("xdotool", place.split(" "));
    await until("Zed draws", () => this.colours().size > 50);
    await sleep(5 * KEY_MS);
  }

  #furnish() {
    fs.rmSync(SCREENSHOTS, { recursive: true, force: true });
    fs.mkdirSync(SCREENSHOTS);
    fs.mkdirSync(join(this.home, "run"));
    fs.cpSync(join(EXTENSION, "../fixtures"), this.project, { recursive: true });
    fs.copyFileSync(process.env.RETABLO, join(this.home, "retablo"));
    execFileSync(join(EXTENSION, "tests/checkout.sh"), [dirname(this.extension)]);
    execFileSync(join(this.extension, "prepare.sh"));
    this.configure({});
    this.write(".profile", 'export PATH="$HOME/bin:$PATH"\n');
    this.#script("bin/zed", `exec "${ZED}/bin/zed" --zed "${ZED}/lib/zed/zed-editor" "$@"`);
    this.#script("bin/xdg-open", 'echo "$1" >>"$HOME/opened"');

    // Zed would download both compilers. It finds these instead: Debian's clang, and a cargo that has already run.
    const built = "target/wasm32-wasip2/debug/zed_retablo.wasm";
    fs.cpSync(join(EXTENSION, built), join(this.extension, built));
    fs.mkdirSync(join(this.home, "rust/lib/rustlib/wasm32-wasip2"), { recursive: true });
    this.#script("bin/rustc", 'echo "$HOME/rust"');
    this.#script("bin/cargo", "true");
    const clang = 'exec clang-19 --target=wasm32-wasi -nostdlib -Wl,--no-entry,--allow-undefined "$@"';
    this.#script(".local/share/zed/extensions/build/wasi-sdk/bin/clang", clang);
    execFileSync("chown", ["-R", "nobody:nogroup", this.home]);
  }

  /** Puts the server at a path under the home folder, behind a tap. */
  installServer(path) {
    const tap = 'tee -a "$HOME/sent" | "$HOME/retablo" lsp | tee -a "$HOME/received"';
    this.#script(path, `[ "$1" = lsp ] || exec "$HOME/retablo" "$@"\necho "$0" >>"$HOME/started"\n${tap}`);
  }

  configure(settings) {
    this.write(".config/zed/settings.json", JSON.stringify({ ...SETTINGS, ...settings }));
  }

  write(path, text, mode = 0o666) {
    fs.mkdirSync(dirname(join(this.home, path)), { recursive: true });
    fs.writeFileSync(join(this.home, path), text, { mode });
  }

  /** Empty if there is no such file. */
  read(path) {
    return fs.existsSync(join(this.home, path)) ? fs.readFileSync(join(this.home, path), "utf8") : "";
  }

  #script(path, body) {
    this.write(path, `#!/bin/sh\n${body}\n`, 0o755);
  }

  /** @param {"sent" | "received"} side as Zed sees it */
  messages(side) {
    const bodies = this.read(side).split(/Content-Length: \d+\r\n\r\n/);
    return bodies.flatMap((body) => {
      try {
        return [JSON.parse(body)];
      } catch {
        return [];
      }
    });
  }

  log() {
    return fs.readFileSync(join(SCREENSHOTS, "zed.log"), "utf8");
  }

  title() {
    return String(this.#run("xdotool", ["getwindowfocus", "getwindowname"]));
  }

  last(method) {
    return this.messages("sent").findLast((message) => message.method === method);
  }

  /** The result of Zed's last request of that method, once it has come. */
  answer(method) {
    const id = this.last(method)?.id;
    return this.messages("received").findLast((message) => !message.method && message.id === id)?.result;
  }

  /** The last that were published for a file. */
  diagnostics(name) {
    const isOfFile = ({ params }) => params?.diagnostics && params.uri.endsWith(`/${name}`);
    return this.messages("received").findLast(isOfFile)?.params.diagnostics;
  }

  async press(...keys) {
    for (const key of keys) {
      this.#run("xdotool", ["key", ...key.split(" ")]);
      await sleep(KEY_MS);
    }
  }

  async type(text) {
    this.#run("xdotool", ["type", "--delay", "25", "--", text]);
    await sleep(KEY_MS);
  }

  async click(x, y) {
    this.#run("xdotool", ["mousemove", `${x}`, `${y}`, "click", "1", "mousemove", "640", "5"]);
    await sleep(KEY_MS);
  }

  /** For what must show before the next key: on a busy machine, that may take Zed seconds. */
  async watch(action) {
    const look = () => this.#run("import", ["-window", "root", "-crop", BELOW_THE_TITLE, ...AS_BYTES]);
    let last = look();
    const differs = () => {
      const [before, now] = [last, (last = look())];
      return !now.equals(before);
    };
    await action();
    await until("the screen changes", differs);
    await until("the screen settles", () => !differs());
  }

  /** Keys that came before a picker is up would be typed into the file. */
  async openPicker(key) {
    await this.#untilPicker(false);
    await this.press(key);
    await this.#untilPicker(true);
  }

  /** Takes the open picker's best match for `text`. It `leadsOn` if that is to another picker. */
  async choose(text, { leadsOn = false } = {}) {
    await this.watch(() => this.type(text));
    await this.watch(() => this.press("Return"));
    await this.#untilPicker(leadsOn);
  }

  #untilPicker(isOpen) {
    const shows = () => this.colours(PICKER.area).get(PICKER.ground) > 1000;
    return until(isOpen ? "a picker opens" : "the picker closes", () => shows() === isOpen);
  }

  async pick(key, text, options) {
    await this.openPicker(key);
    await this.choose(text, options);
  }

  command(name, options) {
    return this.pick("ctrl+shift+p", name, options);
  }

  open(name) {
    return this.pick("ctrl+p", name);
  }

  goTo(line, column = 1) {
    return this.pick("ctrl+g", `${line}:${column}`);
  }

  async screenshot(name) {
    await sleep(KEY_MS);
    this.#run("import", ["-window", "root", join(SCREENSHOTS, `${name}.png`)]);
  }

  /** How many pixels of each colour a part of the screen has. */
  colours({ x = 0, y = 0, width = SCREEN.width, height = SCREEN.height } = {}) {
    return tally(this.#run("import", ["-window", "root", "-crop", `${width}x${height}+${x}+${y}`, ...AS_BYTES]));
  }

  #run(program, args) {
    const env = { ...process.env, DISPLAY: this.#display, LC_ALL: "C.UTF-8" };
    return execFileSync(program, args, { env, maxBuffer: 1 << 26, timeout: PATIENCE_MS });
  }
}

const BELOW_THE_TITLE = `${SCREEN.width}x${SCREEN.height - 80}+0+40`;
const AS_BYTES = ["-depth", "8", "rgb:-"];

/** @param {Buffer} png */
export function coloursOf(png) {
  return tally(execFileSync("convert", ["png:-", ...AS_BYTES], { input: png, maxBuffer: 1 << 26 }));
}

/** @param {Buffer} rgb */
function tally(rgb) {
  const counts = new Map();
  for (let at = 0; at < rgb.length; at += 3) {
    const colour = rgb.readUIntBE(at, 3);
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  return counts;
}
