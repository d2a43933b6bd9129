// A film's beats in a row, by chapter, each as wide as it is long.

import { clock, element } from "./dom.js";

/** @import { Cue } from "./questions.js" */

export class BeatStrip {
  root = element("nav", { className: "strip", ariaLabel: "Beats", hidden: true });
  #pick;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #marked = -1;

  /** @param {(cue: Cue) => void} pick */
  constructor(pick) {
    this.#pick = pick;
  }

  /** @param {Cue[]} cues */
  setCues(cues) {
    const scrolled = this.root.scrollLeft;
    const chapters = document.createDocumentFragment();
    let row = element("div");
    this.#buttons = cues.map((cue, index) => {
      if (index === 0 || cue.group !== cues[index - 1]?.group) {
        row = element("div", { className: "beats" });
        chapters.append(element("section", {}, element("h2", {}, element("span", {}, cue.group ?? "")), row));
      }
      return row.appendChild(this.#button(cue));
    });
    this.root.replaceChildren(chapters);
    this.root.hidden = cues.length === 0;
    this.root.scrollLeft = scrolled;
    this.#buttons[this.#marked]?.setAttribute("aria-current", "true");
  }

  /** @param {number} index */
  mark(index) {
    if (index === this.#marked) return;
    this.#buttons[this.#marked]?.removeAttribute("aria-current");
    this.#marked = index;
    this.#buttons[index]?.setAttribute("aria-current", "true");
    this.#buttons[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Cue} cue */
  #button(cue) {
    const seconds = cue.end - cue.start;
    const beat = element(
      "button",
      { type: "button", title: `${cue.label} (line ${cue.line})`, onclick: () => this.#pick(cue) },
      element("span", { className: "label" }, cue.label),
      element("span", { className: "quiet" }, clock(seconds)),
    );
    beat.style.setProperty("--seconds", String(seconds));
    return beat;
  }
}
