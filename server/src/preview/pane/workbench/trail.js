// Two lines under the picture: the statement in question, and the calls that led to it.

import { element } from "../dom.js";
import { placeButton } from "./places.js";

/** @import { Surface } from "../pane.js" */
/** @import { Place } from "../questions.js" */
/** @import { Attention } from "./places.js" */

/** @typedef {{ facts: (Node | string)[], chain: Place[], otherwise?: string }} Entry */

/** Who may write there. The first that has something to say is shown. */
const SPEAKERS = /** @type {const} */ (["step", "pick", "light"]);

export class Trail {
  #facts = element("span", { className: "facts" });
  #chain = element("span", { className: "chain" });
  #text = element("div", { className: "statement" });
  root = element(
    "div",
    { className: "trail", role: "group", ariaLabel: "The statement", ariaLive: "polite" },
    element("div", {}, this.#facts, this.#chain),
    this.#text,
  );
  #surface;
  #attention;
  /** @type {Partial<Record<(typeof SPEAKERS)[number], Entry | null>>} */
  #entries = {};
  /** @type {Entry | null | undefined} */
  #shown;

  /**
   * @param {Surface} surface
   * @param {Attention} attention
   */
  constructor(surface, attention) {
    this.#surface = surface;
    this.#attention = attention;
    this.set("pick", null);
  }

  /**
   * @param {(typeof SPEAKERS)[number]} speaker
   * @param {Entry | null} entry
   */
  set(speaker, entry) {
    this.#entries[speaker] = entry;
    const first = SPEAKERS.map((speaker) => this.#entries[speaker]).find(Boolean) ?? null;
    if (first === this.#shown) return;
    this.#shown = first;
    const { facts = [], chain = [], otherwise = "Click a pixel to find what painted it." } = first ?? {};
    const showText = (/** @type {Place | undefined} */ place) =>
      this.#text.replaceChildren(
        place ? element("code", {}, place.text) : element("span", { className: "quiet" }, otherwise),
      );
    const glance = (/** @type {Place | null} */ place) => {
      showText(place ?? chain[0]);
      this.#attention.glance(place);
    };
    const attention = { ...this.#attention, glance };
    // A button that is removed under the pointer is never told that it left.
    if (this.#chain.firstChild) this.#attention.glance(null);
    this.#facts.replaceChildren(...facts);
    this.#chain.replaceChildren(...chain.map((place) => placeButton(this.#surface, place, attention)));
    showText(chain[0]);
  }
}
