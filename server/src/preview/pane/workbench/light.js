// From a statement to its pixels. The rest of the picture dims for a moment, and then only an
// outline stays, so that colours can be judged while the statement is edited.

import { counted, element, shape } from "../dom.js";
import { Errand } from "../errand.js";
import { decode, paint } from "../picture.js";
import { cursorAt } from "../spans.js";
import { edges } from "./edges.js";

/** @import { Cursor, Lit, Place } from "../questions.js" */
/** @import { Trail } from "./trail.js" */
/** @import { Bench } from "./workbench.js" */

/** Tracing runs the prop again, which is not worth doing between two keystrokes. */
const PAUSE_MS = 90;
const DIMMING = { opacity: [0, 0.72, 0.72, 0], offset: [0, 0.08, 0.65, 1] };
const DIMMING_MS = 1800;

export class Light {
  veil = element("canvas", { className: "veil", ariaHidden: "true" });
  outline = shape("svg", { class: "outline", preserveAspectRatio: "none", "aria-hidden": "true" });
  #bench;
  #trail;
  #on = true;
  /** @type {Cursor | null} */
  #cursor = null;
  /** @type {Cursor | null} What the pointer is on, which outranks the cursor while it lasts. */
  #glanced = null;
  /** The line that was lit last. Typing in it passes through texts in which nothing is. */
  #lastLine = "";
  #pause = 0;
  #errand = new Errand(() => this.#fetch());

  /**
   * @param {Bench} bench
   * @param {Trail} trail
   */
  constructor(bench, trail) {
    this.#bench = bench;
    this.#trail = trail;
  }

  /** @param {boolean} on */
  setOn(on) {
    this.#on = on;
    this.update();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    this.#errand.setActive(visible);
  }

  /** @param {Cursor | null} cursor */
  follow(cursor) {
    this.#cursor = cursor;
    this.#glanced = null;
    this.update();
  }

  /** @param {Place | null} place */
  hold(place) {
    this.follow(place && cursorAt(place));
  }

  /** @param {Place | null} place */
  glance(place) {
    if (!place && !this.#glanced) return;
    this.#glanced = place && cursorAt(place);
    this.update();
  }

  update() {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#errand.run(), PAUSE_MS);
  }

  async #fetch() {
    const { surface, state, controls } = this.#bench;
    const isGlance = this.#glanced !== null;
    const cursor = this.#glanced ?? this.#cursor;
    const canTell = this.#on && state === "drawn" && controls?.hasSource;
    const lit = cursor && canTell ? await surface.ask("light", { cursor }).catch(() => null) : null;
    const bitmap = lit && (await decode(lit.veil));
    if (this.#errand.superseded) return bitmap?.close();
    if (!isGlance) this.#trail.set("light", lit && { facts: facts(lit), chain: [lit.place] });
    this.veil.hidden = !lit;
    this.veil.classList.toggle("held", isGlance);
    if (!lit || !bitmap) {
      if (state === "drawn") this.#lastLine = "";
      return this.outline.replaceChildren();
    }
    this.#draw(bitmap);
    if (isGlance) return;
    const line = `${lit.place.path}:${lit.place.start.line}`;
    if (line !== this.#lastLine) this.veil.animate(DIMMING, DIMMING_MS);
    this.#lastLine = line;
  }

  /** @param {ImageBitmap} bitmap */
  #draw(bitmap) {
    const context = this.veil.getContext("2d", { willReadFrequently: true });
    if (!context) return;
    paint(this.veil, bitmap);
    const { width, height, data } = context.getImageData(0, 0, this.veil.width, this.veil.height);
    const shows = edges(width, height, (pixel) => data[4 * pixel + 3] === 0);
    const reaches = edges(width, height, (pixel) => data[4 * pixel + 3] !== 255);
    this.outline.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.outline.replaceChildren(
      shape("path", { class: "covered", d: reaches }),
      shape("path", { class: "halo", d: shows }),
      shape("path", { class: "shows", d: shows }),
    );
    context.globalCompositeOperation = "source-in";
    context.fillStyle = getComputedStyle(document.body).backgroundColor;
    context.fillRect(0, 0, width, height);
  }
}

/** @param {Lit} lit */
function facts({ shows, covered }) {
  const hidden = covered > 0 ? `, ${covered.toLocaleString("en")} painted over` : "";
  return [element("span", { className: "quiet" }, counted(shows, "pixel") + hidden)];
}
