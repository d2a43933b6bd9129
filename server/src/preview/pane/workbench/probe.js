// From a pixel to the statement that painted it.

import { clamp, element } from "../dom.js";
import { Errand } from "../errand.js";
import { pointOn } from "../picture.js";

/** @import { Picked, Place } from "../questions.js" */
/** @import { Trail } from "./trail.js" */
/** @import { Bench } from "./workbench.js" */

/** @typedef {{ x: number, y: number }} Pixel */

export class Probe {
  root = element("div", { className: "probe", hidden: true });
  /** The pixel under the pointer. */
  pointer = element("span", { className: "pointer", ariaHidden: "true" });
  #bench;
  #trail;
  #picked;
  /** @type {(Pixel & { depth: number }) | null} */
  #at = null;
  /** Only the viewer's own pick moves the editor. A new picture merely renews the trail. */
  #reveals = false;
  #errand = new Errand(() => this.#fetch());
  keys = {
    "Shift+ArrowLeft": () => this.#move(-1, 0),
    "Shift+ArrowRight": () => this.#move(1, 0),
    "Shift+ArrowUp": () => this.#move(0, -1),
    "Shift+ArrowDown": () => this.#move(0, 1),
    Enter: () => this.#move(0, 0),
  };

  /**
   * @param {Bench} bench
   * @param {Trail} trail
   * @param {(stroke: number | null, place: Place | null) => void} picked
   */
  constructor(bench, trail, picked) {
    this.#bench = bench;
    this.#trail = trail;
    this.#picked = picked;
    const { board } = bench.surface;
    board.onclick = (event) => this.#pick(this.#under(event));
    board.onpointermove = (event) => (this.pointer.textContent = Object.values(this.#under(event)).join(", "));
    board.onpointerleave = () => (this.pointer.textContent = "");
  }

  update() {
    if (this.#at && this.#bench.state === "drawn" && this.#holds(this.#at)) this.#errand.run();
    else this.clear();
  }

  clear() {
    this.#at = null;
    this.root.hidden = true;
    this.#trail.set("pick", null);
  }

  /** @param {MouseEvent} event */
  #under(event) {
    const { x, y, width, height } = pointOn(this.#bench.surface.canvas, event);
    return { x: clamp(Math.floor(x), 0, width - 1), y: clamp(Math.floor(y), 0, height - 1) };
  }

  /** @param {Pixel} pixel */
  #holds({ x, y }) {
    const { width, height } = this.#bench.surface.canvas;
    return x >= 0 && y >= 0 && x < width && y < height;
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  #move(across, down) {
    const { width, height } = this.#bench.surface.canvas;
    this.#pick(this.#at ? { x: this.#at.x + across, y: this.#at.y + down } : { x: width >> 1, y: height >> 1 });
    this.root.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * The same pixel again means the paint that shows through from beneath.
   * @param {Pixel} pixel
   */
  #pick(pixel) {
    if (!this.#bench.controls?.hasSource || !this.#holds(pixel)) return;
    const again = this.#at?.x === pixel.x && this.#at.y === pixel.y;
    this.#at = { ...pixel, depth: again && this.#at ? this.#at.depth + 1 : 0 };
    this.#reveals = true;
    this.#errand.run();
  }

  async #fetch() {
    const at = this.#at;
    if (!at) return;
    const { canvas, ask, editor } = this.#bench.surface;
    const box = { left: at.x / canvas.width, top: at.y / canvas.height };
    for (const [side, share] of Object.entries({ ...box, width: 1 / canvas.width, height: 1 / canvas.height })) {
      this.root.style.setProperty(side, `${100 * share}%`);
    }
    this.root.hidden = false;
    const answer = await ask("pick", at).catch((/** @type {Error} */ error) => error);
    if (at !== this.#at || this.#errand.superseded) return;
    const reveals = this.#reveals;
    this.#reveals = false;
    if (answer instanceof Error) return this.#trail.set("pick", { facts: [], chain: [], otherwise: answer.message });
    at.depth = answer.depth;
    const [statement = null] = answer.chain;
    this.#picked(answer.stroke, statement);
    this.#trail.set("pick", {
      facts: facts(at, answer),
      chain: answer.chain,
      otherwise: "Nothing painted this pixel.",
    });
    if (reveals && statement) editor?.reveal(statement, false);
  }
}

/**
 * @param {Pixel} pixel
 * @param {Picked} picked
 */
function facts({ x, y }, { color, painters, depth }) {
  const swatch = element("span", { className: "swatch" });
  swatch.style.setProperty("--color", color);
  const coats = element("span", { className: "quiet" }, `coat ${depth + 1} of ${painters}`);
  coats.title = "Pick this pixel again for the paint beneath";
  const hex = element("code", {}, color.replace(/ff$/, ""));
  return [swatch, hex, element("span", { className: "quiet" }, `${x}, ${y}`), painters > 1 ? coats : ""];
}
