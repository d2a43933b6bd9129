// Saving what is on show. Each file is made anew from the newest text, or not at all.

import { element, icon, prose, withoutExtension } from "../dom.js";

/** @import { Export } from "../questions.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Bench } from "./workbench.js" */

const OBSTACLES = {
  drawn: "",
  trapped: "This seed traps, so it has no picture to export.",
  broken: "The picture is out of date. Mend the error to export it.",
};

export class Exports {
  name = "Export";
  #bench;
  #sheet;
  #state = "";
  #picture = this.#choice("Picture", () => this.#save({ what: "picture" }, `-${this.#seed()}.png`));
  #sprites = this.#choice("Sprite sheet", () => this.#save({ what: "sheet", first: this.#sheet.first }, "-sheet.png"));
  #program = this.#choice("Program", () => this.#save({ what: "compiled" }, ".iprop"));
  #status = element("p", { className: "quiet", role: "status" });
  root = element(
    "section",
    { className: "exports" },
    element("div", {}, this.#picture.root, this.#sprites.root, this.#program.root),
    this.#status,
  );

  /**
   * @param {Bench} bench
   * @param {Sheet} sheet
   */
  constructor(bench, sheet) {
    this.#bench = bench;
    this.#sheet = sheet;
    sheet.onTurn = () => this.showChoices();
  }

  showChoices() {
    const { first, count } = this.#sheet;
    this.#picture.detail.textContent = `seed ${this.#seed()} · PNG`;
    this.#sprites.detail.textContent = `${first}–${first + count - 1} · PNG, JSON`;
    this.#program.detail.textContent = ".iprop";
  }

  update() {
    const { state, controls } = this.#bench;
    this.#picture.root.disabled = state !== "drawn";
    this.#sprites.root.disabled = this.#program.root.disabled = state === "broken";
    this.#program.root.hidden = !controls?.hasSource;
    if (state !== this.#state) this.#say(OBSTACLES[state], false);
    this.#state = state;
  }

  #seed() {
    return this.#bench.surface.choices.seed ?? 0;
  }

  /**
   * @param {string} title
   * @param {() => void} onclick
   */
  #choice(title, onclick) {
    const detail = element("span", { className: "quiet" });
    const root = element("button", { type: "button", onclick }, icon("download"), element("span", {}, title), detail);
    return { root, detail };
  }

  /**
   * @param {Export} request
   * @param {string} ending
   */
  async #save(request, ending) {
    const name = withoutExtension(this.#bench.name) + ending;
    this.#say("Exporting…", false);
    try {
      const { names: saved } = await this.#bench.surface.save({ ...request, name });
      this.#say(saved.length ? `Exported ${saved.join(" and ")}.` : "", false);
    } catch (error) {
      this.#say(/** @type {Error} */ (error).message, true);
    }
    this.#status.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} message
   * @param {boolean} isFailure
   */
  #say(message, isFailure) {
    this.#status.replaceChildren(...prose(message));
    this.#status.classList.toggle("alarm", isFailure);
  }
}
