// The fuel that was used, a budget to try, and the lines that spend most.

import { element } from "../dom.js";
import { Errand } from "../errand.js";
import { fieldRow, numberField, showValue } from "../fields.js";
import { placeButton, placeName } from "./places.js";

/** @import { Spending } from "../questions.js" */
/** @import { Light } from "./light.js" */
/** @import { Bench } from "./workbench.js" */

export class Fuel {
  name = "Fuel";
  badge = element("span", { className: "badge quiet", title: "Of the budget" });
  #bench;
  #light;
  #budget = numberField("Fuel budget", { min: 1, max: 1 }, (fuel) => this.#bench.choose({ fuel }));
  #row = fieldRow("Budget", [this.#budget], "the budget", () => this.#bench.choose({ fuel: null }));
  #meter = element("span", { className: "meter" });
  #used = element("span", { className: "used" });
  #lines = element("div", { className: "spenders" });
  root = element(
    "section",
    { className: "fuel" },
    element(
      "div",
      { className: "rows" },
      this.#row.root,
      element(
        "div",
        { className: "row" },
        element("span", { className: "name" }, "Used"),
        element("span", { className: "parts" }, this.#used, this.#meter),
      ),
    ),
    this.#lines,
  );
  #errand = new Errand(() => this.#fetch());

  /**
   * @param {Bench} bench
   * @param {Light} light
   */
  constructor(bench, light) {
    this.#bench = bench;
    this.#light = light;
    this.#budget.className = "long";
  }

  /** @param {boolean} inSight */
  setInSight(inSight) {
    this.#errand.setActive(inSight);
  }

  showChoices() {
    this.#budget.max = String(this.#bench.controls?.mostFuel ?? 1);
    showValue(this.#budget, String(this.#allowed()));
    this.#row.showChanged(Boolean(this.#bench.surface.choices.fuel));
  }

  /** @param {boolean} isNews */
  update(isNews) {
    const { state, still, controls } = this.#bench;
    this.#lines.hidden = !controls?.hasSource;
    this.#lines.inert = state === "broken";
    if (state === "drawn" && still) this.#showUsed(still.fuel);
    // After a trap, only the record of the run can tell how much it used.
    if (state === "trapped" && (!controls?.hasSource || this.root.hidden)) this.#showUsed(null);
    if (isNews && state !== "broken" && controls?.hasSource) this.#errand.run();
  }

  #allowed() {
    return this.#bench.surface.choices.fuel ?? this.#bench.controls?.fuel ?? 1;
  }

  /** @param {number | null} used */
  #showUsed(used) {
    const share = (used ?? 0) / this.#allowed();
    this.badge.textContent = used === null ? "" : percent(share);
    this.#used.textContent = used === null ? "Trapped" : used.toLocaleString("en");
    this.#meter.style.setProperty("--share", String(Math.min(share, 1)));
    for (const part of [this.badge, this.#meter]) part.classList.toggle("alarm", share > 0.9);
  }

  async #fetch() {
    const spending = await this.#bench.surface.ask("spending", {}).catch(() => null);
    // A button that is removed under the pointer is never told that it left.
    this.#light.glance(null);
    if (!spending) return this.#lines.replaceChildren();
    if (this.#bench.state === "trapped") this.#showUsed(spending.total);
    this.#lines.replaceChildren(...spending.lines.map((line) => this.#line(line, spending.total)));
  }

  /**
   * @param {Spending["lines"][number]} line
   * @param {number} total
   */
  #line({ place, fuel }, total) {
    const row = placeButton(this.#bench.surface, place, this.#light);
    row.title = `${fuel.toLocaleString("en")} fuel: ${place.text}`;
    row.style.setProperty("--share", String(fuel / total));
    row.replaceChildren(
      element("span", { className: "share" }, percent(fuel / total)),
      element("code", {}, place.text),
      element("span", { className: "quiet" }, placeName(place, true)),
    );
    return row;
  }
}

/** @param {number} share */
function percent(share) {
  return share > 0 && share < 0.01 ? "<1%" : `${Math.round(100 * share)}%`;
}
