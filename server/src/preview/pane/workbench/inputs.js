// What a game would pass in: each input, and the size to draw at.

import { button, element } from "../dom.js";
import { fieldRow, FIELDS, numberField, showValue } from "../fields.js";

/** @import { Setting, Size } from "../questions.js" */
/** @import { Bench } from "./workbench.js" */

const SIDES = { min: 1, max: 4096 };

export class Inputs {
  name = "Inputs";
  startsOpen = true;
  badge = element("span", { className: "badge", title: "Changed from the prop's own" });
  root = element("section", { className: "rows" });
  #bench;
  #listed = "";
  /** @type {(() => boolean)[]} Each shows its row's value, and says whether the viewer chose it. */
  #rows = [];

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
  }

  showChoices() {
    const inputs = this.#bench.controls?.inputs ?? [];
    if (JSON.stringify(inputs) !== this.#listed) {
      this.#listed = JSON.stringify(inputs);
      this.root.replaceChildren();
      this.#rows = [...inputs.map((input) => this.#addInput(input)), this.#addSize()];
    }
    this.badge.textContent = String(this.#rows.filter((show) => show()).length || "");
  }

  /**
   * A value whose input is gone is kept, since an undo may bring the input back.
   * @param {Setting} input
   */
  #addInput({ name, kind, value: own }) {
    const chosen = () => this.#bench.surface.choices.inputs ?? [];
    const others = () => chosen().filter((setting) => setting.name !== name);
    const field = FIELDS[kind](name, own, (value) =>
      this.#bench.choose({ inputs: [...others(), { name, kind, value }] }),
    );
    const row = fieldRow(element("code", {}, name), field.parts, name, () => this.#bench.choose({ inputs: others() }));
    this.root.append(row.root);
    return () => {
      const setting = chosen().find((setting) => setting.name === name && setting.kind === kind);
      field.show(setting?.value ?? own);
      row.showChanged(Boolean(setting));
      return Boolean(setting);
    };
  }

  #addSize() {
    const bench = this.#bench;
    // A pane that opens on a broken text has no controls, only the last good picture.
    const own = () => bench.controls?.size ?? bench.still?.units;
    /** @returns {Size} */
    const size = () => bench.surface.choices.size ?? own() ?? [1, 1];
    const set = (/** @type {Size} */ size) => bench.choose({ size: String(size) === String(own()) ? null : size });
    const scale = (/** @type {number} */ by) => {
      const [width, height] = [Math.ceil(size()[0] * by), Math.ceil(size()[1] * by)];
      if (Math.max(width, height) <= SIDES.max) set([width, height]);
    };
    const width = numberField("Width", SIDES, (width) => set([width, size()[1]]));
    const height = numberField("Height", SIDES, (height) => set([size()[0], height]));
    width.className = height.className = "side";
    const parts = [width, "×", height, button("Half the size", "½", () => scale(0.5))];
    parts.push(button("Twice the size", "×2", () => scale(2)));
    const row = fieldRow("Size", parts, "the size", () => bench.choose({ size: null }));
    this.root.append(row.root);
    return () => {
      showValue(width, String(size()[0]));
      showValue(height, String(size()[1]));
      row.showChanged(Boolean(bench.surface.choices.size));
      return Boolean(bench.surface.choices.size);
    };
  }
}
