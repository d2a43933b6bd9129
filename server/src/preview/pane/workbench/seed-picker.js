// The seed on show.

import { button, clamp, element, icon } from "../dom.js";
import { numberField, showValue } from "../fields.js";

/** @import { Bench } from "./workbench.js" */

export const LAST_SEED = 2 ** 32 - 1;
const RANDOM_SEEDS = 100_000;

export class SeedPicker {
  #bench;
  #field = numberField("Seed", { min: 0, max: LAST_SEED }, (seed) => this.#bench.choose({ seed }));
  keys = { ArrowLeft: () => this.#step(-1), ArrowRight: () => this.#step(1), r: () => this.#roll() };
  root = element(
    "div",
    { className: "group seed" },
    element("label", {}, "Seed", this.#field),
    button("Previous seed (←)", icon("previous"), this.keys.ArrowLeft),
    button("Next seed (→)", icon("next"), this.keys.ArrowRight),
    button("Random seed (R)", icon("dice"), this.keys.r),
  );

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  showChoices() {
    showValue(this.#field, String(this.#bench.surface.choices.seed ?? 0));
  }

  #roll() {
    this.#bench.choose({ seed: Math.floor(Math.random() * RANDOM_SEEDS) });
  }

  /** @param {number} by */
  #step(by) {
    this.#bench.choose({ seed: clamp((this.#bench.surface.choices.seed ?? 0) + by, 0, LAST_SEED) });
  }
}
