// One work's pane: its picture, what is wrong with it, and the controls that suit it.

import { element, prose } from "./dom.js";
import { Feed } from "./feed.js";
import { FilmView } from "./film-view.js";
import { paint, room } from "./picture.js";
import { StillView } from "./still-view.js";

/** @import { Update } from "./feed.js" */
/** @import { Choices, Notice, Outline, Work } from "./protocol.js" */
/** @import { Transport } from "./transport.js" */

/**
 * What the pane lends to its view.
 * @typedef {object} Surface
 * @property {HTMLElement} stage
 * @property {HTMLCanvasElement} canvas
 * @property {Choices} choices
 * @property {() => void} refresh asks for the frame that the choices now call for
 * @property {() => void} remember
 * @property {(line: number) => void} [reveal]
 */

/**
 * @typedef {object} Host
 * @property {Transport} transport
 * @property {Choices | undefined} choices
 * @property {(choices: Choices) => void} remember
 * @property {(line: number) => void} [reveal] goes to a line, where there is an editor
 * @property {(name: string) => void} [entitle]
 * @property {() => void} [shown] is told each time that the pane has something to show
 */

export class Pane {
  #canvas = element("canvas", { width: 0, height: 0, role: "img", ariaLabel: "The preview" });
  #stage = element("div", { className: "stage", tabIndex: 0 }, this.#canvas);
  #notice = element("div", { className: "notice", role: "status", hidden: true });
  #staleMark = element("div", { className: "stale-mark" }, "Last good picture");
  #controls = element("div", { className: "controls" });
  root = element(
    "main",
    { className: "pane" },
    element("div", { className: "screen" }, this.#stage, this.#staleMark, this.#notice),
    this.#controls,
  );
  #host;
  #feed;
  #surface;
  #resizes = new ResizeObserver(() => this.#resized());
  #shownNotice = "";
  #visible = true;
  /** @type {number | null} */
  #cursorLine = null;
  /** @type {StillView | FilmView | null} */
  #view = null;

  /**
   * @param {Work} work
   * @param {Host} host
   */
  constructor(work, host) {
    this.#host = host;
    const choices = host.choices ?? { seed: null, zoom: null, at: null, playing: null };
    const wish = () => {
      const moment = this.#view?.moment() ?? { at: choices.at, playing: false };
      return { seed: choices.seed, ...moment, ...(this.#view?.room() ?? room(this.#stage)) };
    };
    this.#feed = new Feed(host.transport, work, wish, (update) => this.#update(update));
    /** @type {Surface} */
    this.#surface = {
      stage: this.#stage,
      canvas: this.#canvas,
      choices,
      refresh: () => this.#feed.refresh(),
      remember: () => host.remember(choices),
      reveal: host.reveal,
    };
    // The first observation comes once the pane is laid out, and asks for the first frame.
    this.#resizes.observe(this.#stage);
  }

  refresh() {
    this.#feed.refresh();
  }

  restart() {
    this.#feed.restart();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    if (visible && !this.#visible && this.#view instanceof FilmView) this.#view.resume();
    this.#visible = visible;
    this.#feed.setActive(visible);
  }

  /** @param {number} line */
  followCursor(line) {
    this.#cursorLine = line;
    if (this.#view instanceof FilmView) this.#view.followCursor(line);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
    // After picking a beat, Space means to play from it.
    const pressesButton =
      event.target instanceof HTMLButtonElement && event.key === " " && !event.target.closest(".strip");
    if (isTyping || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.#view?.keys[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  close() {
    this.#resizes.disconnect();
    this.#feed.setActive(false);
    this.#surface.remember();
  }

  #resized() {
    this.#view?.lay();
    this.#feed.refresh();
  }

  /** @param {Update} update */
  #update({ name, stale, trapped, notice, outline, frame }) {
    if (name) this.#host.entitle?.(name);
    const isNewFilm = outline?.kind === "timed" && !(this.#view instanceof FilmView);
    if (outline) this.#adopt(outline);
    if (isNewFilm) {
      // This frame was asked for before the controls took their room and chose their moment.
      frame?.bitmap.close();
      if (this.#cursorLine !== null) this.followCursor(this.#cursorLine);
      return this.#feed.restart();
    }
    if (frame) {
      paint(this.#canvas, frame.bitmap);
      this.#view?.lay();
      if (this.#view instanceof FilmView) this.#view.shown(frame.at);
    }
    const isBlank = this.#canvas.width === 0;
    if (trapped && !this.#view) this.#adopt({ kind: "still", width: 0, height: 0 });
    this.root.classList.toggle("blank", isBlank);
    this.root.classList.toggle("stale", stale && !isBlank);
    this.#tell(notice);
    this.#host.shown?.();
  }

  /** @param {Outline} outline */
  #adopt(outline) {
    if (outline.kind === "still") {
      if (!(this.#view instanceof StillView)) this.#view = new StillView(this.#surface);
    } else {
      const view = this.#view instanceof FilmView ? this.#view : new FilmView(this.#surface);
      this.#view = view;
      view.setOutline(outline);
    }
    this.root.dataset.kind = outline.kind;
    if (!this.#controls.contains(this.#view.root)) this.#controls.replaceChildren(this.#view.root);
  }

  /** @param {Notice | null} notice */
  #tell(notice) {
    // Rebuilding an unchanged notice would have it read aloud again on every frame.
    if (JSON.stringify(notice) === this.#shownNotice) return;
    this.#shownNotice = JSON.stringify(notice);
    this.#notice.hidden = !notice;
    if (!notice) return;
    const { line, message, more, severity } = notice;
    const reveal = this.#host.reveal;
    this.#notice.dataset.severity = severity;
    this.#notice.replaceChildren(element("span", { className: "message" }, ...prose(message)));
    if (more > 0) this.#notice.append(element("span", { className: "quiet" }, `+${more} more`));
    if (line === null) return;
    const place = reveal ? element("button", { onclick: () => reveal(line) }) : element("span");
    this.#notice.prepend(Object.assign(place, { className: "place", textContent: `Line ${line}` }));
  }
}
