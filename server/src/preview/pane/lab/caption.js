// One line of words under the timeline: what is pointed at, or else what was just said, or else what is playing.

import { element, prose } from "../dom.js";

/** @import { Line } from "../questions.js" */

/** @typedef {Pick<Line, "label" | "start" | "warning">} Legend */

export class Caption {
  root = element("div", { className: "caption" });
  /** @type {Legend | null} */
  #playing = null;
  /** @type {Legend | null} */
  #pointed = null;
  /** @type {Legend | string | null} */
  #said = null;
  /** @type {Legend | string | null} */
  #shown = null;

  /** @param {Legend | null} line */
  play(line) {
    this.#playing = line;
    this.#show();
  }

  /** @param {Legend | null} line */
  point(line) {
    this.#pointed = line;
    this.#show();
  }

  /** @param {Legend | string | null} news which stays until it is taken back */
  say(news) {
    this.#said = news;
    this.root.ariaLive = news ? "polite" : "off";
    this.#show();
  }

  #show() {
    const subject = this.#pointed ?? this.#said ?? this.#playing;
    if (subject === this.#shown) return;
    this.#shown = subject;
    if (subject === null || typeof subject === "string") {
      this.root.title = subject ?? "";
      return this.root.replaceChildren(element("span", {}, ...prose(subject ?? "")));
    }
    const { start, label, warning } = subject;
    this.root.title = warning?.message ?? "";
    this.root.replaceChildren(
      element("span", { className: "quiet number" }, `${start.line}`),
      element("code", {}, label),
    );
    if (warning) this.root.append(element("span", { className: warning.severity }, ...prose(warning.message)));
  }
}
